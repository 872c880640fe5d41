/* Rivals, such as operators, get shares of a generation by what their children have lately gained.
 * This is probability matching, with a floor that lets a loser come back. */
#ifndef PDEME_ALGORITHMS_AUTO_SHARES_H
#define PDEME_ALGORITHMS_AUTO_SHARES_H

#include <stdbool.h>
#include <stddef.h>

enum { PDEME_MOST_RIVALS = 6 };

typedef struct pdeme_shares {
    bool competes[PDEME_MOST_RIVALS]; /* at least one does */
    double *records;                  /* of each: a fading mean of its gain for a child */

    /* Of the generation that is being told. */
    double children[PDEME_MOST_RIVALS];
    double gains[PDEME_MOST_RIVALS];
} pdeme_shares;

/* The rival whose share holds `place`, which lies from 0 to 1. */
size_t pdeme_shares_pick(const pdeme_shares *shares, double place);

/* Credit each child with a gain from 0 to 1, and then close the generation. */
void pdeme_shares_credit(pdeme_shares *shares, size_t rival, double gain);
void pdeme_shares_close(pdeme_shares *shares);

#endif
