/* A set of mutually non-dominated points in the plane: x rises as y falls.
 *
 * It is a treap (Seidel and Aragon, 1996) in the caller's array, so every operation takes
 * O(log n) and none allocates. Several staircases can share one array. Index 0 means "none". */
#ifndef PDEME_OPERATORS_STAIRCASE_H
#define PDEME_OPERATORS_STAIRCASE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct pdeme_step {
    double x;
    double y;
    uint32_t child[2]; /* smaller x, larger x */
} pdeme_step;

/* Whether some step is nowhere worse than (x, y). */
static inline bool pdeme_staircase_covers(const pdeme_step *steps, uint32_t root, double x,
                                          double y)
{
    for (uint32_t at = root; at;) {
        const bool reaches_x = steps[at].x <= x;
        const bool reaches_y = steps[at].y <= y;
        /* A step that is worse in both rules out its neighbours on either side. */
        if (reaches_x == reaches_y) {
            return reaches_x;
        }
        at = steps[at].child[reaches_x];
    }
    return false;
}

/* Adds (x, y), which the staircase must not cover, in the unused slot `step`. */
void pdeme_staircase_add(pdeme_step *steps, uint32_t *root, uint32_t step, double x, double y);

#endif
