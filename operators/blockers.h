/* Which points of a front in three objectives border on what each alone dominates.
 *
 * A ray from a point along an axis ends where it enters what another dominates: that one is its
 * blocker. Two points are neighbours just if one blocks the other, so a point has six on average
 * (the Schnyder wood of an orthogonal surface; Miller, 2002). Ties are broken as if each point were
 * a little worse than the one before it in the first objective, and a little better in the rest. */
#ifndef PDEME_OPERATORS_BLOCKERS_H
#define PDEME_OPERATORS_BLOCKERS_H

#include "operators/sort.h"

/* Of one point, along one axis. Point 0 stands for the reference. */
typedef struct pdeme_ray_end {
    uint32_t blocker;
    uint32_t first_blocked;
    uint32_t previous; /* of those that have the same blocker */
    uint32_t next;
} pdeme_ray_end;

typedef struct pdeme_blockers {
    const double *rows;
    pdeme_ray_end (*ends)[3];
    pdeme_sorter sorter;
    uint32_t *place;
    uint32_t *at_place;
    uint64_t *staircase;
} pdeme_blockers;

/* Returns false if memory runs out. They must be released either way. */
bool pdeme_blockers_init(pdeme_blockers *web, size_t capacity);
void pdeme_blockers_release(pdeme_blockers *web);

/* Begins with the rows 1 to `count`, in O(n log n). They must be in rising order of their first
 * value, and none may be better than a later one in both of the others. They are borrowed. */
void pdeme_blockers_find(pdeme_blockers *web, const double *rows, size_t count);

/* Lists the neighbours of a point in `web->sorter.items`, by index and as keys. Returns how many.
 */
size_t pdeme_blockers_list_neighbours(pdeme_blockers *web, uint32_t point);

/* Changes only the point's neighbours. */
void pdeme_blockers_remove(pdeme_blockers *web, uint32_t point);

#endif
