#include "src/algorithms/auto/scale.h"

#include <math.h>

static const double farthest = 1e6;

void pdeme_scale_fit(pdeme_scale *scale, pdeme_points points, const double *violation,
                     const uint32_t *chosen, size_t count)
{
    scale->objectives = points.dimensions;
    for (size_t d = 0; d < points.dimensions; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double half = 0.5 * pdeme_point(points, chosen[i])[d];
            if (!isinf(violation[chosen[i]])) {
                least = half < least ? half : least;
                most = half > most ? half : most;
            }
        }
        least = isinf(least) ? 0.0 : least;
        scale->half_least[d] = least;
        scale->half_span[d] = most > least ? most - least : least != 0.0 ? fabs(least) : 1.0;
    }
}

void pdeme_scale_place(const pdeme_scale *scale, const double *objectives, double *placed)
{
    for (size_t d = 0; d < scale->objectives; d++) {
        const double share = (0.5 * objectives[d] - scale->half_least[d]) / scale->half_span[d];
        placed[d] = share > -farthest ? (share < farthest ? share : farthest) : -farthest;
    }
}
