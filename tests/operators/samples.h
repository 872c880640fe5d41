/* Seeded inputs for the operators. */
#ifndef PDEME_TESTS_OPERATORS_SAMPLES_H
#define PDEME_TESTS_OPERATORS_SAMPLES_H

#include "operators/points.h"
#include "operators/random.h"
#include "operators/simd/kernels.h"

pdeme_rng seeded(uint64_t seed);

/* Fills `values` with whole numbers below `levels`. Few levels give many ties and equal points. */
pdeme_points grid_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions,
                         uint32_t levels);

/* Fills `values` with points of the unit sphere, none of which dominates another. */
pdeme_points sphere_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions);

typedef enum sample_shape {
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_BOWL,     /* the sphere, turned inside out */
    SHAPE_TERRACES, /* the sphere, rounded, so with ties and copies */
    SHAPE_ROD,      /* around the cube's diagonal, so with very many fronts */
    SHAPE_CHAIN,    /* on that diagonal */
    SHAPE_LINE,     /* only the last objective conflicts with the first */
    SHAPE_CLIFF,    /* a sphere in all objectives but the first, which is random */
    SHAPE_EXTREMES, /* the cube, with some values huge, tiny, or zeros of either sign */
    SAMPLE_SHAPES
} sample_shape;

/* Fills `values` with points, which lie from 0 to 1 in all shapes but the last. */
pdeme_points shaped_points(pdeme_rng *rng, double *values, size_t count, size_t dimensions,
                           sample_shape shape);

/* Pairs of a lower and a greater upper bound: plain ones first, then the extremes. */
enum { PLAIN_RANGES = 3, SAMPLE_RANGES = 10 };
extern const double sample_ranges[SAMPLE_RANGES][2];

enum { SAMPLE_ETAS = 6 };
extern const double sample_etas[SAMPLE_ETAS];

/* A gene in `range`, which is often on a bound or very near one. */
double sample_gene(pdeme_rng *rng, const double range[2]);

/* Fills a batch with differing parents in the first `ranges` sample ranges, and draws above 0. */
void sample_batch(pdeme_rng *rng, size_t count, uint32_t ranges, pdeme_gene_batch *batch);

#endif
