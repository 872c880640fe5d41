/* The arithmetic of variation, on batches of genes, built once for each instruction set.
 * Every build gives the same bits. */
#ifndef PDEME_OPERATORS_SIMD_KERNELS_H
#define PDEME_OPERATORS_SIMD_KERNELS_H

#include <stddef.h>

/* A batch stays in the first-level cache. Kernels may pad it up to a whole vector. */
enum { PDEME_BATCH = 256 };

/* Genes that vary, with their bounds and a uniform draw for each. */
typedef struct pdeme_gene_batch {
    size_t count;
    _Alignas(32) double gene[PDEME_BATCH];
    double mate[PDEME_BATCH]; /* crossover only */
    double lower[PDEME_BATCH];
    double upper[PDEME_BATCH];
    double draw[PDEME_BATCH];
} pdeme_gene_batch;

typedef struct pdeme_kernels {
    const char *name;
    /* Replaces `gene` by the lower child and `mate` by the upper. The parents must differ. */
    void (*sbx)(pdeme_gene_batch *batch, double eta);
    /* The bounds must differ. */
    void (*polynomial_mutation)(pdeme_gene_batch *batch, double eta);
    /* In place, on positive numbers; `count` is a multiple of 4, and at most a batch. */
    void (*log2)(double *values, size_t count);
} pdeme_kernels;

extern const pdeme_kernels pdeme_kernels_portable;
extern const pdeme_kernels pdeme_kernels_avx2;

/* The fastest build that this processor can run. */
const pdeme_kernels *pdeme_kernels_best(void);

#endif
