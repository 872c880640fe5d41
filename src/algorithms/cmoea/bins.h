/* One island's bins: the subtasks of each, and who sits in it. */
#ifndef PDEME_ALGORITHMS_CMOEA_BINS_H
#define PDEME_ALGORITHMS_CMOEA_BINS_H

#include "src/algorithms/cmoea/subtasks.h"

typedef struct pdeme_bins {
    const pdeme_algorithm_setup *setup;
    uint64_t seed;
    size_t first; /* its number among the bins of all islands */
    size_t count;
    uint64_t generation;
    pdeme_subset *subsets;
    size_t filled;   /* how many sit in each; all are offered the same designs */
    uint32_t *seats; /* bin_size for each bin: places among the members */
} pdeme_bins;

/* The most that one island is dealt. */
size_t pdeme_most_bins(const pdeme_algorithm_setup *setup);

/* Borrows `setup`, and deals those of island 0. Returns false if memory runs out. The bins must be
 * released either way. */
bool pdeme_bins_init(pdeme_bins *bins, const pdeme_algorithm_setup *setup);
void pdeme_bins_release(pdeme_bins *bins);

/* Islands get consecutive blocks. If they outnumber the bins, each gets one, in turn. */
void pdeme_bins_deal(pdeme_bins *bins, uint64_t seed, size_t island);

/* Ends a generation, after which a sampled bin may draw new subtasks. */
void pdeme_bins_advance(pdeme_bins *bins);

static inline uint32_t *pdeme_seats_of(const pdeme_bins *bins, size_t bin)
{
    return bins->seats + bin * bins->setup->tuning.bin_size;
}

/* The memory is the generation, `filled`, and then each bin's subset and seats. */
size_t pdeme_bins_memory_size(const pdeme_bins *bins);
void pdeme_bins_save(const pdeme_bins *bins, double *memory);

/* Any numbers are safe to restore. */
void pdeme_bins_restore(pdeme_bins *bins, size_t members, const double *memory);

#endif
