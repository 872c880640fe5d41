/* Hypervolume from random rays, after Deng and Zhang (2019).
 *
 * Scaled so that the reference point is 0 and the best value of each objective is 1, the dominated
 * region is a star around 0 in the unit cube. A ray to a uniform point on the cube's far faces
 * leaves it at a share t of the way, and the mean of t^m is its volume. */
#include "operators/hypervolume.h"

#include <math.h>
#include <stdlib.h>

/* Fills `reach` with the scaled points inside the reference. Returns their count. */
static size_t scale(pdeme_points points, const double *reference, double *reach, double *box)
{
    const size_t dimensions = points.dimensions;
    double extent[PDEME_OBJECTIVE_LIMIT] = {0};
    size_t count = 0;
    for (size_t i = 0; i < points.count; i++) {
        if (!pdeme_is_inside(pdeme_point(points, i), reference, dimensions)) {
            continue;
        }
        double *row = reach + count++ * dimensions;
        for (size_t d = 0; d < dimensions; d++) {
            row[d] = reference[d] - pdeme_point(points, i)[d];
            extent[d] = row[d] > extent[d] ? row[d] : extent[d];
        }
    }
    *box = 1.0;
    for (size_t d = 0; d < dimensions; d++) {
        *box *= extent[d];
        for (size_t i = 0; i < count; i++) {
            reach[i * dimensions + d] /= extent[d];
        }
    }
    return count;
}

static double share_inside(pdeme_points reach, const double *inverse_ray)
{
    double longest = 0.0;
    for (size_t i = 0; i < reach.count; i++) {
        double share = 1.0;
        for (size_t d = 0; d < reach.dimensions; d++) {
            const double limit = pdeme_point(reach, i)[d] * inverse_ray[d];
            share = limit < share ? limit : share;
        }
        longest = share > longest ? share : longest;
    }
    return longest;
}

bool pdeme_hypervolume_estimate(pdeme_points points, const double *reference, pdeme_rng rng,
                                size_t samples, double *volume)
{
    const size_t dimensions = points.dimensions;
    double *scaled = calloc(points.count * dimensions + 1, sizeof *scaled);
    if (!scaled) {
        return false;
    }
    double box = 0.0;
    const pdeme_points reach = {scaled, scale(points, reference, scaled, &box), dimensions};
    double total = 0.0;
    for (size_t sample = 0; sample < samples; sample++) {
        const size_t face = pdeme_rng_below(&rng, (uint32_t)dimensions);
        double inverse_ray[PDEME_OBJECTIVE_LIMIT];
        for (size_t d = 0; d < dimensions; d++) {
            inverse_ray[d] = d == face ? 1.0 : 1.0 / (1.0 - pdeme_rng_unit(&rng));
        }
        const double share = share_inside(reach, inverse_ray);
        double cone = 1.0;
        for (size_t d = 0; d < dimensions; d++) {
            cone *= share;
        }
        total += cone;
    }
    free(scaled);
    /* An extent that overflows also spoils the scaled points. */
    *volume = isfinite(box) ? box * (total / (double)samples) : INFINITY;
    return true;
}
