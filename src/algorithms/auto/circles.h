/* Parents come from nested circles of members. The first holds all, and each of the others is the
 * best spread few of the one before. So a large population can search as fast as a small one. */
#ifndef PDEME_ALGORITHMS_AUTO_CIRCLES_H
#define PDEME_ALGORITHMS_AUTO_CIRCLES_H

#include "src/algorithms/auto/cull.h"
#include "src/algorithms/auto/gauge.h"

enum { PDEME_CIRCLES = 5 };

/* Members are known by their seats: a circle of size n has the first n. */
typedef struct pdeme_circles {
    const pdeme_population *members;
    uint32_t *seated; /* the member in each seat */
    double *placed;   /* and its objectives, by the gauge */
    size_t size[PDEME_CIRCLES];
    size_t ends[PDEME_CIRCLES][PDEME_OBJECTIVE_LIMIT]; /* the best seat in each objective */
    bool favours_ends;
    pdeme_gauge gauge;
} pdeme_circles;

/* Returns false if memory runs out. They must be released either way. */
bool pdeme_circles_init(pdeme_circles *circles, const pdeme_pool *pool);
void pdeme_circles_release(pdeme_circles *circles);

/* Seats the pool's members, of whom there is at least one, and sets the gauge. */
void pdeme_circles_form(pdeme_circles *circles, pdeme_pool *pool, pdeme_culler *culler);

static inline const double *pdeme_seated_row(const pdeme_circles *circles, int column, size_t seat)
{
    return pdeme_row(circles->members, column, circles->seated[seat]);
}

/* Any seat of a circle, or at times an end of its front if those are favoured. */
size_t pdeme_circles_draw(const pdeme_circles *circles, pdeme_rng *rng, size_t circle);

/* Of so many random other seats in a circle, the nearest to `seat` by its objectives. */
size_t pdeme_circles_near(const pdeme_circles *circles, pdeme_rng *rng, size_t circle, size_t seat,
                          size_t tries);

#endif
