/* Making and varying real genes. A genome is a row of `box->count` doubles. */
#ifndef PDEME_OPERATORS_VARIATION_H
#define PDEME_OPERATORS_VARIATION_H

#include "operators/random.h"
#include "operators/simd/kernels.h"

typedef struct pdeme_bounds {
    size_t count;
    const double *lower;
    const double *upper;
} pdeme_bounds;

typedef struct pdeme_variation {
    const pdeme_kernels *kernels;
    pdeme_bounds box;
    double rate; /* crossover: the chance for a pair; mutation: for a gene */
    double eta;  /* the larger, the closer children stay to their parents */
} pdeme_variation;

/* Draws `rows` genomes uniformly from the box. */
void pdeme_sample_uniform(const pdeme_bounds *box, pdeme_rng rng, double *genes, size_t rows);

/* Crosses rows parents[2i] and parents[2i + 1] of `genes` into rows 2i and 2i + 1 of `children`. */
void pdeme_sbx(const pdeme_variation *how, pdeme_rng rng, const double *genes,
               const uint32_t *parents, size_t pairs, double *children);

void pdeme_polynomial_mutation(const pdeme_variation *how, pdeme_rng rng, double *genes,
                               size_t rows);

#endif
