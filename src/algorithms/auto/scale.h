/* A scale puts objectives of any units on a par, by their ranges among some points. */
#ifndef PDEME_ALGORITHMS_AUTO_SCALE_H
#define PDEME_ALGORITHMS_AUTO_SCALE_H

#include "operators/points.h"

#include <stdint.h>

/* Halved, so that the difference of two huge values stays finite. */
typedef struct pdeme_scale {
    size_t objectives;
    double half_least[PDEME_OBJECTIVE_LIMIT];
    double half_span[PDEME_OBJECTIVE_LIMIT]; /* above 0 */
} pdeme_scale;

/* The `chosen` points come to lie between 0 and 1, but for those whose `violation` is infinite. */
void pdeme_scale_fit(pdeme_scale *scale, pdeme_points points, const double *violation,
                     const uint32_t *chosen, size_t count);

/* The results are small enough to be squared and summed. They may replace the objectives. */
void pdeme_scale_place(const pdeme_scale *scale, const double *objectives, double *placed);

#endif
