/* Simulated binary crossover (Deb and Agrawal, 1995), in its form for bounded variables. Each gene
 * of a crossed pair takes part with chance 1/2, and its two children go to either side. */
#include "operators/points.h"
#include "operators/variation.h"

#include <math.h>
#include <string.h>

enum { GENES_PER_DRAW = 64, PAIRS_AHEAD = 4 };

/* Parents closer than this share of the range count as equal, since the formula divides by their
 * gap. */
static const double least_gap = 1e-14;

typedef struct crossings {
    pdeme_gene_batch batch;
    double *lower_child[PDEME_BATCH];
    double *upper_child[PDEME_BATCH];
} crossings;

static void flush(const pdeme_variation *how, crossings *pending)
{
    how->kernels->sbx(&pending->batch, how->eta);
    for (size_t i = 0; i < pending->batch.count; i++) {
        *pending->lower_child[i] = pending->batch.gene[i];
        *pending->upper_child[i] = pending->batch.mate[i];
    }
    pending->batch.count = 0;
}

/* Queues a random half of the next genes, from `first` on, of the pair that starts at `pair`. */
static void queue(const pdeme_bounds *box, pdeme_rng *rng, double *pair, size_t first,
                  crossings *pending)
{
    const size_t width = box->count;
    uint64_t chosen = pdeme_rng_bits(rng);
    if (width - first < GENES_PER_DRAW) {
        chosen &= (UINT64_C(1) << (width - first)) - 1;
    }
    pdeme_gene_batch *batch = &pending->batch;
    size_t slot = batch->count;
    for (; chosen; chosen &= chosen - 1) {
        const size_t i = first + (size_t)__builtin_ctzll(chosen);
        const uint64_t bits = pdeme_rng_bits(rng);
        const size_t side = (bits & 1) * width;
        const double gene = pair[i];
        const double mate = pair[width + i];
        const double lower = box->lower[i];
        const double upper = box->upper[i];
        batch->gene[slot] = gene;
        batch->mate[slot] = mate;
        batch->lower[slot] = lower;
        batch->upper[slot] = upper;
        batch->draw[slot] = pdeme_unit_of(bits);
        pending->lower_child[slot] = pair + side + i;
        pending->upper_child[slot] = pair + (width - side) + i;
        /* Filled first and kept afterwards, because a branch here cannot be predicted. */
        slot += fabs(gene - mate) > least_gap * (upper - lower);
    }
    batch->count = slot;
}

void pdeme_sbx(const pdeme_variation *how, pdeme_rng rng, const double *genes,
               const uint32_t *parents, size_t pairs, double *children)
{
    const size_t width = how->box.count;
    crossings pending;
    pending.batch.count = 0;
    for (size_t p = 0; p < pairs; p++) {
        double *pair = children + 2 * p * width;
        if (p + PAIRS_AHEAD < pairs) {
            pdeme_prefetch_row(genes + parents[2 * (p + PAIRS_AHEAD)] * width, width);
            pdeme_prefetch_row(genes + parents[2 * (p + PAIRS_AHEAD) + 1] * width, width);
        }
        memcpy(pair, genes + parents[2 * p] * width, width * sizeof *genes);
        memcpy(pair + width, genes + parents[2 * p + 1] * width, width * sizeof *genes);
        if (pdeme_rng_unit(&rng) >= how->rate) {
            continue;
        }
        for (size_t first = 0; first < width; first += GENES_PER_DRAW) {
            if (pending.batch.count > PDEME_BATCH - GENES_PER_DRAW) {
                flush(how, &pending);
            }
            queue(&how->box, &rng, pair, first, &pending);
        }
    }
    flush(how, &pending);
}
