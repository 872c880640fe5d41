/* Hypervolume from random rays, after Deng and Zhang (2019).
 *
 * Scaled so that the reference point is 0 and the best value of each objective is 1, the dominated
 * region is a star around 0 in the unit cube. A ray to a uniform point on the cube's far faces
 * leaves it at a share t of the way, and the mean of t^m is its volume. */
#include "operators/hypervolume.h"
#include "operators/sort.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 8 };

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

/* For the rays to one face, the points by falling reach towards it. No point takes such a ray
 * further than that, so a search ends early. They are laid out in blocks, an objective at a time,
 * only as far as some ray has needed. */
typedef struct face_view {
    pdeme_points reach;
    pdeme_sorter sorter;
    double *blocks;
    size_t laid;
} face_view;

static void turn_to(face_view *view, size_t face)
{
    for (uint32_t i = 0; i < view->reach.count; i++) {
        view->sorter.items[i] = (pdeme_keyed){-pdeme_point(view->reach, i)[face], i};
    }
    pdeme_sort(&view->sorter, view->reach.count);
    view->laid = 0;
}

static void lay_block(face_view *view)
{
    const pdeme_points reach = view->reach;
    double *block = view->blocks + view->laid * reach.dimensions;
    for (size_t i = 0; i < BLOCK; i++, view->laid++) {
        const size_t at = view->laid < reach.count ? view->laid : 0;
        const double *point = pdeme_point(reach, view->sorter.items[at].index);
        for (size_t d = 0; d < reach.dimensions; d++) {
            block[d * BLOCK + i] = point[d];
        }
    }
}

static double longest_share(const double *block, const double *inverse_ray, size_t dimensions)
{
    double shares[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) {
        shares[i] = block[i] * inverse_ray[0];
    }
    for (size_t d = 1; d < dimensions; d++) {
        /* Unrolled first, gcc would not make vectors of it. */
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCK; i++) {
            const double limit = block[d * BLOCK + i] * inverse_ray[d];
            shares[i] = shares[i] < limit ? shares[i] : limit;
        }
    }
    double longest = 0.0;
    for (size_t i = 0; i < BLOCK; i++) {
        longest = shares[i] > longest ? shares[i] : longest;
    }
    return longest;
}

static double share_inside(face_view *view, const double *inverse_ray)
{
    const size_t dimensions = view->reach.dimensions;
    double longest = 0.0;
    for (size_t i = 0; i < view->reach.count && -view->sorter.items[i].key > longest; i += BLOCK) {
        if (i == view->laid) {
            lay_block(view);
        }
        const double share = longest_share(view->blocks + i * dimensions, inverse_ray, dimensions);
        longest = share > longest ? share : longest;
    }
    return longest;
}

/* Rays are followed a face at a time, but drawn and summed in their own order. */
typedef struct ray {
    pdeme_rng rng;
    double cone;
    struct ray *next; /* to the same face */
} ray;

static double cone_of(face_view *view, size_t face, pdeme_rng rng)
{
    const size_t dimensions = view->reach.dimensions;
    double inverse_ray[PDEME_OBJECTIVE_LIMIT];
    for (size_t d = 0; d < dimensions; d++) {
        inverse_ray[d] = d == face ? 1.0 : 1.0 / (1.0 - pdeme_rng_unit(&rng));
    }
    const double share = share_inside(view, inverse_ray);
    double cone = 1.0;
    for (size_t d = 0; d < dimensions; d++) {
        cone *= share;
    }
    return cone;
}

static double mean_cone(face_view *view, pdeme_rng rng, ray *rays, size_t samples)
{
    const size_t dimensions = view->reach.dimensions;
    ray *first[PDEME_OBJECTIVE_LIMIT] = {0};
    for (size_t i = 0; i < samples; i++) {
        const size_t face = pdeme_rng_below(&rng, (uint32_t)dimensions);
        rays[i] = (ray){rng, .next = first[face]};
        first[face] = &rays[i];
        for (size_t d = 1; d < dimensions; d++) {
            pdeme_rng_bits(&rng);
        }
    }
    for (size_t face = 0; face < dimensions; face++) {
        if (first[face]) {
            turn_to(view, face);
        }
        for (ray *one = first[face]; one; one = one->next) {
            one->cone = cone_of(view, face, one->rng);
        }
    }
    double total = 0.0;
    for (size_t i = 0; i < samples; i++) {
        total += rays[i].cone;
    }
    return total / (double)samples;
}

bool pdeme_hypervolume_estimate(pdeme_points points, const double *reference, pdeme_rng rng,
                                size_t samples, double *volume)
{
    const size_t dimensions = points.dimensions;
    double *scaled = calloc(points.count * dimensions + 1, sizeof *scaled);
    ray *rays = malloc((samples + 1) * sizeof *rays);
    face_view view = {.blocks = malloc((points.count + BLOCK) * dimensions * sizeof(double))};
    const bool has_room =
        pdeme_sorter_init(&view.sorter, points.count) && scaled && rays && view.blocks;
    if (has_room) {
        double box = 0.0;
        view.reach = (pdeme_points){scaled, scale(points, reference, scaled, &box), dimensions};
        /* An extent that overflows also spoils the scaled points. */
        *volume = isfinite(box) ? box * mean_cone(&view, rng, rays, samples) : INFINITY;
    }
    pdeme_sorter_release(&view.sorter);
    free(view.blocks);
    free(rays);
    free(scaled);
    return has_room;
}
