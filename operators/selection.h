/* Choosing survivors and parents by rank, then by crowding (Deb et al., 2002). */
#ifndef PDEME_OPERATORS_SELECTION_H
#define PDEME_OPERATORS_SELECTION_H

#include "operators/crowding.h"
#include "operators/random.h"

typedef struct pdeme_standing {
    uint32_t rank;
    double crowding;
} pdeme_standing;

static inline bool pdeme_stands_above(pdeme_standing a, pdeme_standing b)
{
    return (a.rank < b.rank) | ((a.rank == b.rank) & (a.crowding > b.crowding));
}

/* Moves the best `keep` of the ranked points to the start of `ranking->order`, and sets their
 * `crowding`. Whole fronts go first, and the next is thinned with pdeme_thin(). */
void pdeme_select_survivors(pdeme_ranking *ranking, pdeme_points points, size_t keep,
                            pdeme_chain_link *links, double *crowding);

/* Fills `winners` by binary tournaments among `members`, of whom there are at least two. They meet
 * in the order of a shuffled `deck` (room for `members`), so all enter equally often. */
void pdeme_tournament(const pdeme_standing *standing, size_t members, pdeme_rng rng, uint32_t *deck,
                      uint32_t *winners, size_t count);

/* Sets the first `count` of `deck` (room for `members`) to different members, drawn at random. */
void pdeme_draw_members(size_t members, pdeme_rng rng, uint32_t *deck, size_t count);

#endif
