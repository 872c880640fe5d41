/* The volume that points dominate, up to a reference point. Only points strictly below it in every
 * objective count, and their order never changes a bit of the result. One that overflows is
 * infinity, never NaN. */
#ifndef PDEME_OPERATORS_HYPERVOLUME_H
#define PDEME_OPERATORS_HYPERVOLUME_H

#include "operators/points.h"
#include "operators/random.h"

/* Exact. O(n log n) up to three objectives, O(n^2) for four, and exponential in their number
 * beyond. Both functions return false if memory runs out. */
bool pdeme_hypervolume(pdeme_points points, const double *reference, double *volume);

/* An unbiased estimate from `samples` random rays, in O(samples n m). */
bool pdeme_hypervolume_estimate(pdeme_points points, const double *reference, pdeme_rng rng,
                                size_t samples, double *volume);

/* Whether the exact volume of so many points is cheap: always up to three objectives, and beyond
 * that if it takes at most about 20 ms. */
bool pdeme_hypervolume_is_affordable(size_t count, size_t dimensions);

static inline bool pdeme_is_inside(const double *point, const double *reference, size_t dimensions)
{
    bool inside = true;
    for (size_t d = 0; d < dimensions; d++) {
        inside &= point[d] < reference[d];
    }
    return inside;
}

#endif
