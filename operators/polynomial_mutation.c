/* Polynomial mutation (Deb and Goyal, 1996), in its form for bounded variables. The gaps between
 * mutated genes are drawn from a geometric distribution, so untouched genes cost nothing. */
#include "operators/variation.h"

enum { GAPS_AT_ONCE = 32 };

typedef struct gaps {
    double per_log2; /* 1 / log2(1 - rate) */
    size_t left;
    double log2_draw[GAPS_AT_ONCE];
} gaps;

typedef struct mutations {
    pdeme_gene_batch batch;
    double *home[PDEME_BATCH];
} mutations;

/* How many genes to pass over before the next mutation. */
static double next_gap(const pdeme_kernels *kernels, pdeme_rng *rng, gaps *drawn)
{
    if (drawn->left == 0) {
        for (size_t i = 0; i < GAPS_AT_ONCE; i++) {
            drawn->log2_draw[i] = 1.0 - pdeme_rng_unit(rng);
        }
        kernels->log2(drawn->log2_draw, GAPS_AT_ONCE);
        drawn->left = GAPS_AT_ONCE;
    }
    return drawn->log2_draw[--drawn->left] * drawn->per_log2;
}

static void flush(const pdeme_variation *how, mutations *pending)
{
    how->kernels->polynomial_mutation(&pending->batch, how->eta);
    for (size_t i = 0; i < pending->batch.count; i++) {
        *pending->home[i] = pending->batch.gene[i];
    }
    pending->batch.count = 0;
}

void pdeme_polynomial_mutation(const pdeme_variation *how, pdeme_rng rng, double *genes,
                               size_t rows)
{
    double log2_spared[4] = {1.0 - how->rate, 1.0, 1.0, 1.0};
    how->kernels->log2(log2_spared, 4);
    if (log2_spared[0] == 0.0) {
        return;
    }
    gaps drawn = {.per_log2 = 1.0 / log2_spared[0]};
    mutations pending;
    pdeme_gene_batch *batch = &pending.batch;
    batch->count = 0;

    const size_t total = rows * how->box.count;
    for (size_t at = 0;; at++) {
        const double gap = next_gap(how->kernels, &rng, &drawn);
        if (gap >= (double)(total - at)) {
            break;
        }
        at += (size_t)gap;
        const size_t i = at % how->box.count;
        const size_t slot = batch->count;
        batch->gene[slot] = genes[at];
        batch->lower[slot] = how->box.lower[i];
        batch->upper[slot] = how->box.upper[i];
        batch->draw[slot] = pdeme_rng_unit(&rng);
        pending.home[slot] = &genes[at];
        batch->count += how->box.lower[i] < how->box.upper[i];
        if (batch->count == PDEME_BATCH) {
            flush(how, &pending);
        }
    }
    flush(how, &pending);
}
