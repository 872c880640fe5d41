#include "tests/run/lockstep.h"
#include "src/algorithms/rebreed.h"
#include "src/migration/migration.h"
#include "src/study/algorithms.h"

#include <check.h>
#include <stdlib.h>

typedef struct lockstep {
    const pdeme_plan *plan;
    const pdeme_algorithm_kind *kind;
    pdeme_algorithm *algorithms[MOST_ISLANDS];
    pdeme_migration *migration;
    pdeme_rebreeder *rebreeder;
    pdeme_population (*left_after)[MOST_ISLANDS]; /* each generation */
    pdeme_population batch;
    uint64_t evaluations;
} lockstep;

static pdeme_population room_for_an_island(const lockstep *all)
{
    pdeme_population room = pdeme_population_like(&all->batch);
    ck_assert(pdeme_population_reserve(&room, all->plan->settings.population + 1));
    return room;
}

static void admit_migrants(lockstep *all, pdeme_stream_key key)
{
    const pdeme_settings *settings = &all->plan->settings;
    const int64_t sent_after = (int64_t)key.generation - 1 - (int64_t)settings->delay;
    if (sent_after < 1 || (uint64_t)sent_after % settings->interval != 0) {
        return;
    }
    all->batch.count = 0;
    for (uint32_t source = 0; source < settings->islands; source++) {
        pdeme_neighbours targets;
        ck_assert(pdeme_network_targets(&all->plan->network, source, &targets));
        for (size_t i = 0; i < targets.count; i++) {
            ck_assert(targets.list[i] != key.island ||
                      pdeme_population_extend(&all->batch, &all->left_after[sent_after][source]));
        }
        free(targets.list);
    }
    ck_assert(pdeme_migration_admit(all->migration, all->algorithms[key.island], key, &all->batch));
}

static void advance(lockstep *all, uint32_t island, uint64_t generation, uint64_t budget)
{
    const pdeme_plan *plan = all->plan;
    pdeme_population *batch = &all->batch;
    pdeme_stream_key key = {
        .seed = plan->settings.seed, .island = island, .generation = generation};
    admit_migrants(all, key);
    all->kind->ask(all->algorithms[island], key, batch);
    if (plan->settings.rebreed) {
        pdeme_rebreed(all->rebreeder, all->algorithms[island], key, batch);
    }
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
    all->kind->tell(all->algorithms[island], batch);
    all->left_after[generation][island] = room_for_an_island(all);
    key.generation++;
    pdeme_migration_choose(all->migration, all->algorithms[island], key,
                           &all->left_after[generation][island]);
}

void run_in_lockstep(const pdeme_plan *plan, pdeme_population *islands)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    const uint64_t per_generation = settings->islands * settings->population;
    const uint64_t budget = settings->stop_evaluations
                                ? settings->stop_evaluations
                                : settings->stop_generations * per_generation;
    const uint64_t rows = budget / per_generation + 2;
    lockstep all = {plan, pdeme_algorithm_at(settings->algorithms.at[0]),
                    .left_after = calloc(rows, sizeof *all.left_after), .batch = setup.shape};
    const pdeme_migration_rules rules = {settings->migrants, settings->emigrants,
                                         settings->replace};
    all.migration = pdeme_migration_create(all.kind, &setup, rules);
    all.rebreeder = pdeme_rebreeder_create(all.kind, &setup);
    ck_assert(pdeme_population_reserve(&all.batch, settings->population + 1));
    for (size_t island = 0; island < settings->islands; island++) {
        all.algorithms[island] = all.kind->create(&setup);
    }
    for (uint64_t generation = 1; all.evaluations < budget; generation++) {
        for (uint32_t island = 0; island < settings->islands && all.evaluations < budget;
             island++) {
            advance(&all, island, generation, budget);
        }
    }
    for (size_t island = 0; island < settings->islands; island++) {
        islands[island] = room_for_an_island(&all);
        all.kind->copy_best(all.algorithms[island], settings->population, &islands[island]);
        all.kind->destroy(all.algorithms[island]);
        for (uint64_t row = 0; row < rows; row++) {
            pdeme_population_release(&all.left_after[row][island]);
        }
    }
    pdeme_population_release(&all.batch);
    pdeme_migration_destroy(all.migration);
    pdeme_rebreeder_destroy(all.rebreeder);
    free(all.left_after);
}
