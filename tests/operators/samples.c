#include "tests/operators/samples.h"

#include <float.h>
#include <math.h>

const double sample_ranges[SAMPLE_RANGES][2] = {
    {0.0, 1.0},          {-5.0, 5.0},
    {0.125, 300.0},      {-1e300, 1e300},
    {9e299, 1e300},      {-1e300, -1e-300},
    {0.0, 1e-300},       {1.0, 1.0 + DBL_EPSILON},
    {-1e9 - 1e-6, -1e9}, {-DBL_TRUE_MIN, 2 * DBL_TRUE_MIN},
};

const double sample_etas[SAMPLE_ETAS] = {0.0, 0.5, 2.0, 15.0, 20.0, 1000.0};

pdeme_rng seeded(uint64_t seed)
{
    return pdeme_rng_open((pdeme_stream_key){.seed = seed}, PDEME_FOR_START);
}

pdeme_points grid_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions,
                         uint32_t levels)
{
    for (size_t i = 0; i < count * dimensions; i++) {
        values[i] = pdeme_rng_below(rng, levels);
    }
    return (pdeme_points){values, count, dimensions};
}

pdeme_points sphere_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions)
{
    for (size_t i = 0; i < count; i++) {
        double *point = values + i * dimensions;
        double square = 0.0;
        for (size_t d = 0; d < dimensions; d++) {
            point[d] = 1.0 - pdeme_rng_unit(rng);
            square += point[d] * point[d];
        }
        for (size_t d = 0; d < dimensions; d++) {
            point[d] /= sqrt(square);
        }
    }
    return (pdeme_points){values, count, dimensions};
}

static double extreme(pdeme_rng *rng)
{
    const double sizes[] = {0.0, DBL_TRUE_MIN, 1e300, DBL_MAX};
    const double size = sizes[pdeme_rng_below(rng, 4)];
    return pdeme_rng_below(rng, 2) ? size : -size;
}

static void reshape(pdeme_rng *rng, double *point, size_t dimensions, sample_shape shape)
{
    const double along = pdeme_rng_unit(rng);
    for (size_t d = 0; d < dimensions; d++) {
        const double unit = pdeme_rng_unit(rng);
        const double by_shape[SAMPLE_SHAPES] = {
            [SHAPE_CUBE] = unit,
            [SHAPE_SPHERE] = point[d],
            [SHAPE_BOWL] = 1.0 - point[d],
            [SHAPE_TERRACES] = round(16.0 * point[d]) / 16.0,
            [SHAPE_ROD] = 0.95 * along + 0.05 * unit,
            [SHAPE_CHAIN] = along,
            [SHAPE_LINE] = d + 1 < dimensions ? along : 1.0 - along,
            [SHAPE_CLIFF] = unit,
            [SHAPE_EXTREMES] = unit < 0.2 ? extreme(rng) : unit,
        };
        point[d] = by_shape[shape];
    }
    if (shape == SHAPE_CLIFF) {
        sphere_points(rng, point + 1, 1, dimensions - 1);
    }
}

pdeme_points shaped_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions,
                           sample_shape shape)
{
    const pdeme_points points = sphere_points(rng, values, count, dimensions);
    for (size_t i = 0; i < count; i++) {
        reshape(rng, values + i * dimensions, dimensions, shape);
    }
    return points;
}

/* In [0, 1), and for half the draws within some power of two of an end. */
static double share_favouring_ends(pdeme_rng *rng)
{
    const double small = ldexp(1.0, -1 - (int)pdeme_rng_below(rng, 53));
    switch (pdeme_rng_below(rng, 4)) {
    case 0:
        return small;
    case 1:
        return 1.0 - small;
    default:
        return pdeme_rng_unit(rng);
    }
}

double sample_gene(pdeme_rng *rng, const double range[2])
{
    const uint32_t pick = pdeme_rng_below(rng, 10);
    if (pick < 2) {
        return range[pick];
    }
    return fmin(range[0] + share_favouring_ends(rng) * (range[1] - range[0]), range[1]);
}

void sample_batch(pdeme_rng *rng, size_t count, uint32_t ranges, pdeme_gene_batch *batch)
{
    batch->count = count;
    for (size_t i = 0; i < count; i++) {
        const double *range = sample_ranges[pdeme_rng_below(rng, ranges)];
        batch->lower[i] = range[0];
        batch->upper[i] = range[1];
        batch->gene[i] = sample_gene(rng, range);
        do {
            batch->mate[i] = sample_gene(rng, range);
        } while (batch->mate[i] == batch->gene[i]);
        batch->draw[i] = fmax(share_favouring_ends(rng), 0x1p-53);
    }
}
