/* Sets of subtasks, and how well a design does on one. */
#ifndef PDEME_ALGORITHMS_CMOEA_SUBTASKS_H
#define PDEME_ALGORITHMS_CMOEA_SUBTASKS_H

#include "operators/points.h"
#include "src/algorithms/algorithm.h"

/* A word is exact as a double, as a checkpoint needs. */
enum { PDEME_SUBSET_WORDS = PDEME_OBJECTIVE_LIMIT / 32 };

typedef struct pdeme_subset {
    uint32_t words[PDEME_SUBSET_WORDS];
} pdeme_subset;

static inline bool pdeme_subset_has(const pdeme_subset *subset, size_t subtask)
{
    return subset->words[subtask / 32] >> subtask % 32 & 1;
}

/* A subset as a rising list. */
typedef struct pdeme_subtasks {
    size_t count;
    uint8_t at[PDEME_OBJECTIVE_LIMIT];
} pdeme_subtasks;

static inline size_t pdeme_subtask_count(const pdeme_algorithm_setup *setup)
{
    return setup->shape.width[PDEME_OBJECTIVES] - setup->tuning.auxiliaries;
}

/* The bins whose subtasks never change come first, and bin 0 has all subtasks. */
size_t pdeme_bin_count(const pdeme_algorithm_setup *setup);
size_t pdeme_fixed_bin_count(const pdeme_algorithm_setup *setup);
pdeme_subset pdeme_fixed_subset(const pdeme_algorithm_setup *setup, size_t bin);

/* Has each subtask with a chance of a half, and is never empty. */
pdeme_subset pdeme_draw_subset(const pdeme_algorithm_setup *setup, pdeme_rng *rng);

pdeme_subtasks pdeme_subtasks_of(const pdeme_algorithm_setup *setup, pdeme_subset subset);

/* Sets a row of `terms` for each design, with a number for each subtask: what it adds to the
 * performance in any bin. */
void pdeme_find_terms(const pdeme_algorithm_setup *setup, const pdeme_population *designs,
                      double *terms);

/* The geometric or arithmetic mean of one design's scores. It is finite, and higher is better. */
double pdeme_performance(const pdeme_algorithm_setup *setup, const pdeme_subtasks *subtasks,
                         const double *objectives, const double *terms);

#endif
