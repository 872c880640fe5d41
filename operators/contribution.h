/* The hypervolume that one point alone adds to a front, which may lose points meanwhile. */
#ifndef PDEME_OPERATORS_CONTRIBUTION_H
#define PDEME_OPERATORS_CONTRIBUTION_H

#include "operators/blockers.h"
#include "operators/contribution_rays.h"
#include "operators/ranking.h"

enum { PDEME_EXACT_CONTRIBUTION_LIMIT = 3 };

typedef struct pdeme_corner {
    double x;
    double y;
} pdeme_corner;

typedef struct pdeme_contributions {
    size_t dimensions; /* from 2 */
    double reference;  /* in every objective */
    /* Distinct points in lexicographic order, none of which dominates another. They are numbered
     * from 1, and those that are left form a ring with 0. */
    double *rows;
    uint32_t *before;
    uint32_t *after;
    pdeme_corner *corners;
    pdeme_blockers blockers; /* for three objectives */
    pdeme_rays rays;         /* for more */
} pdeme_contributions;

/* Returns false if memory runs out. They must be released either way. */
bool pdeme_contributions_init(pdeme_contributions *front, size_t dimensions, size_t capacity);
void pdeme_contributions_release(pdeme_contributions *front);

static inline double *pdeme_contributor(const pdeme_contributions *front, size_t point)
{
    return front->rows + point * front->dimensions;
}

/* Begins with the points 1 to `count`, whose rows are filled in and lie below `reference`. */
void pdeme_contributions_start(pdeme_contributions *front, size_t count, double reference);
void pdeme_contributions_remove(pdeme_contributions *front, uint32_t point);

/* Of a point that is left. Exact for two objectives, and for three, where it looks at six
 * neighbours on average. For more it is an estimate from fixed rays, which takes about O(rays n m /
 * 64) the first time and less later. A removal never lowers it, but for rounding. */
double pdeme_contribution(pdeme_contributions *front, uint32_t point);

/* Moves `keep` of the points of a feasible front to its start. Copies go first, then the point that
 * contributes least, then the least of the rest, and so on (Beume, Naujoks and Emmerich, 2007). The
 * objectives are scaled to the front's range, and `reference` is in those units. */
void pdeme_thin_by_contribution(pdeme_contributions *room, pdeme_ranking *ranking,
                                pdeme_points points, size_t front, size_t keep, double reference);

#endif
