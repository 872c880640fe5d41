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
