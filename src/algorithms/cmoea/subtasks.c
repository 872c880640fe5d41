#include "src/algorithms/cmoea/subtasks.h"
#include "internal/elementary.h"

#include <float.h>

size_t pdeme_bin_count(const pdeme_algorithm_setup *setup)
{
    return setup->tuning.bins ? setup->tuning.bins : ((size_t)1 << pdeme_subtask_count(setup)) - 1;
}

size_t pdeme_fixed_bin_count(const pdeme_algorithm_setup *setup)
{
    return setup->tuning.bins ? pdeme_subtask_count(setup) + 1 : pdeme_bin_count(setup);
}

static void include_if(pdeme_subset *subset, size_t subtask, bool is_included)
{
    subset->words[subtask / 32] |= (uint32_t)is_included << subtask % 32;
}

pdeme_subset pdeme_fixed_subset(const pdeme_algorithm_setup *setup, size_t bin)
{
    pdeme_subset subset = {{0}};
    for (size_t i = 0; i < pdeme_subtask_count(setup); i++) {
        include_if(&subset, i, setup->tuning.bins ? bin == 0 || bin == i + 1 : !(bin >> i & 1));
    }
    return subset;
}

pdeme_subset pdeme_draw_subset(const pdeme_algorithm_setup *setup, pdeme_rng *rng)
{
    pdeme_subset subset = {{0}};
    while (pdeme_subtasks_of(setup, subset).count == 0) {
        for (size_t i = 0; i < pdeme_subtask_count(setup); i++) {
            include_if(&subset, i, pdeme_rng_below(rng, 2));
        }
    }
    return subset;
}

pdeme_subtasks pdeme_subtasks_of(const pdeme_algorithm_setup *setup, pdeme_subset subset)
{
    pdeme_subtasks subtasks = {0};
    for (size_t i = 0; i < pdeme_subtask_count(setup); i++) {
        if (pdeme_subset_has(&subset, i)) {
            subtasks.at[subtasks.count++] = (uint8_t)i;
        }
    }
    return subtasks;
}

static bool multiplies(const pdeme_algorithm_setup *setup)
{
    return setup->tuning.combination == PDEME_PRODUCT;
}

static double score_of(const pdeme_algorithm_setup *setup, double objective)
{
    return multiplies(setup) && objective >= 0.0 ? 0.0 : 0.0 - objective;
}

/* Logarithms, since the product of a hundred small scores underflows. That of 0 is -infinity. */
void pdeme_find_terms(const pdeme_algorithm_setup *setup, const pdeme_population *designs,
                      double *terms)
{
    for (size_t design = 0; design < designs->count; design++) {
        for (size_t i = 0; i < pdeme_subtask_count(setup); i++) {
            const double score = score_of(setup, pdeme_row(designs, PDEME_OBJECTIVES, design)[i]);
            *terms++ = multiplies(setup) ? pdeme_log_of(score) : score;
        }
    }
}

double pdeme_performance(const pdeme_algorithm_setup *setup, const pdeme_subtasks *subtasks,
                         const double *objectives, const double *terms)
{
    if (subtasks->count == 1) {
        return score_of(setup, objectives[subtasks->at[0]]);
    }
    double sum = 0.0;
    for (size_t i = 0; i < subtasks->count; i++) {
        sum += terms[subtasks->at[i]];
    }
    const double mean = sum / (double)subtasks->count;
    const double performance = multiplies(setup) ? pdeme_exp(mean) : mean;
    return isinf(performance) ? copysign(DBL_MAX, performance) : performance;
}
