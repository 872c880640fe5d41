#include "src/algorithms/cmoea/bins.h"

#include <stdlib.h>

size_t pdeme_most_bins(const pdeme_algorithm_setup *setup)
{
    return (pdeme_bin_count(setup) + setup->islands - 1) / setup->islands;
}

bool pdeme_bins_init(pdeme_bins *bins, const pdeme_algorithm_setup *setup)
{
    const size_t most = pdeme_most_bins(setup);
    *bins = (pdeme_bins){
        .setup = setup,
        .subsets = calloc(most, sizeof *bins->subsets),
        .seats = calloc(most * setup->tuning.bin_size, sizeof *bins->seats),
    };
    if (!bins->subsets || !bins->seats) {
        return false;
    }
    pdeme_bins_deal(bins, 0, 0);
    return true;
}

void pdeme_bins_release(pdeme_bins *bins)
{
    free(bins->subsets);
    free(bins->seats);
}

static bool is_sampled(const pdeme_bins *bins, size_t bin)
{
    return bins->first + bin >= pdeme_fixed_bin_count(bins->setup);
}

/* Keyed by the bin, so that its subtasks do not depend on which island holds it. */
static pdeme_rng stream_of(const pdeme_bins *bins, size_t bin)
{
    const pdeme_stream_key key = {bins->seed, (uint32_t)(bins->first + bin), bins->generation};
    return pdeme_rng_open(key, PDEME_FOR_BINS);
}

void pdeme_bins_deal(pdeme_bins *bins, uint64_t seed, size_t island)
{
    const pdeme_algorithm_setup *setup = bins->setup;
    const size_t all = pdeme_bin_count(setup);
    const size_t slots = all > setup->islands ? all : setup->islands;
    const size_t share = slots / setup->islands;
    const size_t extra = slots % setup->islands;
    bins->seed = seed;
    bins->first = (island * share + (island < extra ? island : extra)) % all;
    bins->count = share + (island < extra);
    for (size_t bin = 0; bin < bins->count; bin++) {
        pdeme_rng rng = stream_of(bins, bin);
        bins->subsets[bin] = is_sampled(bins, bin) ? pdeme_draw_subset(setup, &rng)
                                                   : pdeme_fixed_subset(setup, bins->first + bin);
    }
}

void pdeme_bins_advance(pdeme_bins *bins)
{
    bins->generation++;
    for (size_t bin = 0; bin < bins->count; bin++) {
        if (is_sampled(bins, bin)) {
            pdeme_rng rng = stream_of(bins, bin);
            if (pdeme_rng_unit(&rng) < bins->setup->tuning.bin_redraw) {
                bins->subsets[bin] = pdeme_draw_subset(bins->setup, &rng);
            }
        }
    }
}

size_t pdeme_bins_memory_size(const pdeme_bins *bins)
{
    return 2 + bins->count * (PDEME_SUBSET_WORDS + bins->setup->tuning.bin_size);
}

void pdeme_bins_save(const pdeme_bins *bins, double *memory)
{
    *memory++ = (double)bins->generation;
    *memory++ = (double)bins->filled;
    for (size_t bin = 0; bin < bins->count; bin++) {
        for (size_t i = 0; i < PDEME_SUBSET_WORDS; i++) {
            *memory++ = bins->subsets[bin].words[i];
        }
        for (size_t i = 0; i < bins->setup->tuning.bin_size; i++) {
            *memory++ = i < bins->filled ? pdeme_seats_of(bins, bin)[i] : 0;
        }
    }
}

static uint64_t whole_up_to(double number, double most)
{
    return (uint64_t)fmax(fmin(number, most), 0.0);
}

void pdeme_bins_restore(pdeme_bins *bins, size_t members, const double *memory)
{
    const size_t size = bins->setup->tuning.bin_size;
    bins->generation = whole_up_to(*memory++, 0x1p53);
    bins->filled = whole_up_to(*memory++, (double)(members < size ? members : size));
    for (size_t bin = 0; bin < bins->count; bin++) {
        pdeme_subset subset;
        for (size_t i = 0; i < PDEME_SUBSET_WORDS; i++) {
            subset.words[i] = (uint32_t)whole_up_to(*memory++, UINT32_MAX);
        }
        if (pdeme_subtasks_of(bins->setup, subset).count > 0) {
            bins->subsets[bin] = subset;
        }
        for (size_t i = 0; i < size; i++) {
            pdeme_seats_of(bins, bin)[i] = (uint32_t)whole_up_to(*memory++, (double)members - 1);
        }
    }
}
