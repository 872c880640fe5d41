#include "tests/run/lockstep.h"
#include "src/algorithms/algorithm.h"

#include <check.h>
#include <stdlib.h>

typedef struct lockstep {
    const pdeme_plan *plan;
    pdeme_algorithm *algorithms[MOST_ISLANDS];
    pdeme_population (*best_after)[MOST_ISLANDS]; /* each generation */
    pdeme_population batch;
    uint64_t evaluations;
} lockstep;

static pdeme_population best_of(const lockstep *all, size_t island, size_t count)
{
    pdeme_population best = pdeme_population_like(&all->batch);
    ck_assert(pdeme_population_reserve(&best, count + 1));
    pdeme_nsga2.copy_best(all->algorithms[island], count, &best);
    return best;
}

static void admit_migrants(lockstep *all, size_t island, uint64_t generation)
{
    const pdeme_settings *settings = &all->plan->settings;
    const int64_t sent_after = (int64_t)generation - 1 - (int64_t)settings->delay;
    if (sent_after < 1 || (uint64_t)sent_after % settings->interval != 0) {
        return;
    }
    for (size_t source = 0; source < settings->islands; source++) {
        const bool is_before = (source + 1) % settings->islands == island;
        const bool is_after = (island + 1) % settings->islands == source;
        if (source != island && (is_before || (is_after && !settings->directed))) {
            pdeme_nsga2.admit(all->algorithms[island], &all->best_after[sent_after][source]);
        }
    }
}

static void advance(lockstep *all, uint32_t island, uint64_t generation, uint64_t budget)
{
    const pdeme_plan *plan = all->plan;
    pdeme_population *batch = &all->batch;
    admit_migrants(all, island, generation);
    pdeme_nsga2.ask(all->algorithms[island],
                    (pdeme_stream_key){plan->settings.seed, island, generation}, batch);
    size_t i = 0;
    for (; i < batch->count && all->evaluations < budget; i++) {
        plan->problem->evaluate(
            &(pdeme_trial){pdeme_row(batch, PDEME_VARIABLES, i), batch->width[PDEME_VARIABLES],
                           pdeme_row(batch, PDEME_OBJECTIVES, i), batch->width[PDEME_OBJECTIVES],
                           pdeme_row(batch, PDEME_CONSTRAINTS, i)});
        batch->column[PDEME_ID][i] = (double)++all->evaluations;
    }
    batch->count = i;
    pdeme_layout_measure_violation(&plan->layout, batch);
    pdeme_nsga2.tell(all->algorithms[island], batch);
    all->best_after[generation][island] = best_of(all, island, plan->settings.migrants);
}

void run_in_lockstep(const pdeme_plan *plan, pdeme_population *islands)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_bounds box = {settings->variables, plan->layout.lower, plan->layout.upper};
    const pdeme_algorithm_setup setup = {
        pdeme_layout_population(&plan->layout),
        settings->population,
        {&pdeme_kernels_portable, box, settings->crossover_rate, settings->crossover_eta},
        {&pdeme_kernels_portable, box, settings->mutation_rate, settings->mutation_eta},
    };
    const uint64_t per_generation = settings->islands * settings->population;
    const uint64_t budget = settings->stop_evaluations
                                ? settings->stop_evaluations
                                : settings->stop_generations * per_generation;
    const uint64_t rows = budget / per_generation + 2;
    lockstep all = {plan, .best_after = calloc(rows, sizeof *all.best_after), .batch = setup.shape};
    ck_assert(pdeme_population_reserve(&all.batch, settings->population + 1));
    for (size_t island = 0; island < settings->islands; island++) {
        all.algorithms[island] = pdeme_nsga2.create(&setup);
    }
    for (uint64_t generation = 1; all.evaluations < budget; generation++) {
        for (uint32_t island = 0; island < settings->islands && all.evaluations < budget;
             island++) {
            advance(&all, island, generation, budget);
        }
    }
    for (size_t island = 0; island < settings->islands; island++) {
        islands[island] = best_of(&all, island, settings->population);
        pdeme_nsga2.destroy(all.algorithms[island]);
        for (uint64_t row = 0; row < rows; row++) {
            pdeme_population_release(&all.best_after[row][island]);
        }
    }
    pdeme_population_release(&all.batch);
    free(all.best_after);
}
