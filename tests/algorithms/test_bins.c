/* CMOEA apart from survival: its bins' subtasks, its parents and a model's distance. */
#include "src/algorithms/cmoea/bins.h"
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <stdlib.h>

static pdeme_algorithm_setup setup_of(size_t subtasks, size_t bins, size_t bin_size)
{
    pdeme_algorithm_setup setup = plain_setup(4, 2, subtasks);
    setup.tuning.bins = bins;
    setup.tuning.bin_size = bin_size;
    return setup;
}

static colony colony_of(pdeme_algorithm_setup setup)
{
    return colony_create(index_of_kind(&pdeme_cmoea), setup, 0);
}

static void tell(colony *home, size_t count, const double *objectives, const double *behaviours)
{
    pdeme_population batch = colony_designs(home, count);
    memcpy(batch.column[PDEME_OBJECTIVES], objectives,
           count * batch.width[PDEME_OBJECTIVES] * sizeof(double));
    if (behaviours) {
        memcpy(batch.column[PDEME_BEHAVIOURS], behaviours, count * sizeof(double));
    }
    home->kind->tell(home->algorithm, &batch);
    pdeme_population_release(&batch);
}

START_TEST(islands_get_consecutive_blocks_and_then_repeats)
{
    pdeme_algorithm_setup setup = setup_of(3, 0, 1);
    for (setup.islands = 1; setup.islands < 17; setup.islands++) {
        pdeme_bins bins;
        HOLDS(pdeme_bins_init(&bins, &setup));
        size_t slot = 0;
        for (size_t island = 0; island < setup.islands; island++) {
            pdeme_bins_deal(&bins, 1, island);
            const size_t share = 7 / setup.islands + (island < 7 % setup.islands);
            HOLDS(bins.count == (share > 0 ? share : 1) && bins.count <= pdeme_most_bins(&setup));
            for (size_t i = 0; i < bins.count; i++, slot++) {
                HOLDS(bins.subsets[i].words[0] == 7 - slot % 7);
            }
        }
        pdeme_bins_release(&bins);
    }
}
END_TEST

START_TEST(sampled_bins_are_redrawn_at_their_rate_and_the_fixed_ones_never)
{
    enum { SUBTASKS = 100, FIXED = SUBTASKS + 1, SAMPLED = 40, GENERATIONS = 200 };
    pdeme_algorithm_setup setup = setup_of(SUBTASKS, FIXED + SAMPLED, 1);
    setup.tuning.bin_redraw = 0.1;
    pdeme_bins bins;
    HOLDS(pdeme_bins_init(&bins, &setup));
    size_t redrawn = 0;
    size_t included[SUBTASKS] = {0};
    for (size_t generation = 0; generation < GENERATIONS; generation++) {
        pdeme_subset before[FIXED + SAMPLED];
        memcpy(before, bins.subsets, sizeof before);
        pdeme_bins_advance(&bins);
        for (size_t bin = 0; bin < FIXED + SAMPLED; bin++) {
            const bool differs = memcmp(&before[bin], &bins.subsets[bin], sizeof *before) != 0;
            redrawn += differs;
            for (size_t i = 0; i < SUBTASKS; i++) {
                const bool has = pdeme_subset_has(&bins.subsets[bin], i);
                included[i] += differs && has;
                HOLDS(bin >= FIXED || has == (bin == 0 || bin == i + 1));
            }
        }
    }
    expect_rate(redrawn, (size_t)SAMPLED * GENERATIONS, 0.1);
    for (size_t i = 0; i < SUBTASKS; i++) {
        expect_rate(included[i], redrawn, 0.5);
    }
    pdeme_bins_release(&bins);
}
END_TEST

START_TEST(no_subset_is_empty_and_none_depends_on_the_islands)
{
    pdeme_algorithm_setup alone = setup_of(2, 30, 1);
    alone.tuning.bin_redraw = 0.5;
    pdeme_algorithm_setup among_three = alone;
    among_three.islands = 3;
    pdeme_bins all;
    pdeme_bins last;
    HOLDS(pdeme_bins_init(&all, &alone) && pdeme_bins_init(&last, &among_three));
    pdeme_bins_deal(&all, 5, 0);
    pdeme_bins_deal(&last, 5, 2);
    for (size_t generation = 0; generation < 50; generation++) {
        for (size_t i = 0; i < 10; i++) {
            const uint32_t subset = last.subsets[i].words[0];
            HOLDS(subset >= 1 && subset <= 3 && subset == all.subsets[20 + i].words[0]);
        }
        pdeme_bins_advance(&all);
        pdeme_bins_advance(&last);
    }
    pdeme_bins_release(&all);
    pdeme_bins_release(&last);
}
END_TEST

START_TEST(damaged_memory_seats_only_members)
{
    const double damage[] = {NAN, -1, INFINITY, 1e300, 0};
    colony home = colony_of(setup_of(2, 5, 2));
    tell(&home, 3, (double[]){1, 5, 5, 1, 2, 2}, NULL);
    pdeme_population members = copy_of(colony_members(&home));
    double *memory = memory_of(&home);
    for (size_t place = 0; place < home.kind->memory_size(home.algorithm); place++) {
        const double sound = memory[place];
        for (size_t i = 0; i < COUNT_OF(damage); i++) {
            memory[place] = damage[i];
            home.kind->restore(home.algorithm, &members, memory);
            tell(&home, 1, (double[]){9, 9}, NULL);
            HOLDS(count_held(&members, colony_members(&home)) + 1 >= colony_members(&home)->count);
        }
        memory[place] = sound;
    }
    free(memory);
    pdeme_population_release(&members);
    colony_destroy(&home);
}
END_TEST

START_TEST(a_product_of_many_small_scores_does_not_vanish)
{
    enum { SUBTASKS = 100 };
    pdeme_algorithm_setup setup = setup_of(SUBTASKS, SUBTASKS + 1, 1);
    setup.tuning.combination = PDEME_PRODUCT;
    double objectives[SUBTASKS];
    double terms[SUBTASKS];
    for (size_t i = 0; i < SUBTASKS; i++) {
        objectives[i] = i % 2 ? -1e-9 : -1e-11;
    }
    pdeme_population design = setup.shape;
    design.count = 1;
    design.column[PDEME_OBJECTIVES] = objectives;
    pdeme_find_terms(&setup, &design, terms);
    const pdeme_subtasks all = pdeme_subtasks_of(&setup, pdeme_fixed_subset(&setup, 0));
    ck_assert_double_eq_tol(pdeme_performance(&setup, &all, objectives, terms), 1e-10, 1e-22);
}
END_TEST

START_TEST(a_parent_is_drawn_by_bin_and_then_by_seat)
{
    enum { CHILDREN = 6000 };
    pdeme_algorithm_setup setup = setup_of(2, 0, 2);
    setup.population = CHILDREN;
    setup.breeding.crossover.rate = setup.breeding.mutation.rate = 0.0;
    colony home = colony_of(setup);
    const pdeme_population *members = colony_members(&home);
    pdeme_population batch = colony_designs(&home, 0);

    /* While the bins are not full, children are random. */
    tell(&home, 1, (double[]){0, 0}, NULL);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2}, &batch);
    HOLDS(!has_variables(&batch, CHILDREN, members->column[PDEME_VARIABLES]));

    tell(&home, 2, (double[]){1, 2, 9, 1}, NULL);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 3}, &batch);
    const double seats_by_id[] = {0, 3, 2, 1};
    ck_assert_uint_eq(members->count, 3);
    for (size_t member = 0; member < 3; member++) {
        size_t copies = 0;
        for (size_t i = 0; i < CHILDREN; i++) {
            copies += pdeme_same_point(pdeme_row(&batch, PDEME_VARIABLES, i),
                                       pdeme_row(members, PDEME_VARIABLES, member), 2);
        }
        expect_rate(copies, CHILDREN, seats_by_id[(size_t)members->column[PDEME_ID][member]] / 6);
    }
    pdeme_population_release(&batch);
    colony_destroy(&home);
}
END_TEST

/* Only a behaviour of 2 is unlike any other, by as much as the context says. */
static double distance_from_two(void *context, const double *first, const double *second,
                                size_t count)
{
    HOLDS(count == 1);
    return (*first == 2) != (*second == 2) ? *(double *)context : 0.0;
}

static const struct {
    size_t key;
    double distance;
    double companion; /* the id that stays beside the best */
    bool is_fault;
} distances[] = {
    {PDEME_DISTANCE_AUTO, 1, 3},         {PDEME_L1, 1, 4},
    {PDEME_NO_DISTANCE, 1, 2},           {PDEME_DISTANCE_AUTO, -1, 2, true},
    {PDEME_DISTANCE_AUTO, NAN, 2, true}, {PDEME_DISTANCE_AUTO, INFINITY, 2, true},
};

START_TEST(auto_takes_the_distance_of_a_model_that_is_bound_late)
{
    pdeme_binding binding = {0};
    pdeme_algorithm_setup setup = setup_of(1, 0, 2);
    setup.shape.width[PDEME_BEHAVIOURS] = 1;
    setup.breeding.binding = &binding;
    setup.tuning.distance = distances[_i].key;
    colony home = colony_of(setup);
    double distance = distances[_i].distance;
    binding = (pdeme_binding){{.distance = distance_from_two}, &distance};
    tell(&home, 4, (double[]){1, 2, 3, 4}, (double[]){1, 1, 2, 50});
    const double *ids = colony_members(&home)->column[PDEME_ID];
    ck_assert(ids[0] == 1 && ids[1] == distances[_i].companion);
    ck_assert_int_eq(binding.fault != NULL, distances[_i].is_fault);
    colony_destroy(&home);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("bins");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, islands_get_consecutive_blocks_and_then_repeats);
    tcase_add_test(tests, sampled_bins_are_redrawn_at_their_rate_and_the_fixed_ones_never);
    tcase_add_test(tests, no_subset_is_empty_and_none_depends_on_the_islands);
    tcase_add_test(tests, damaged_memory_seats_only_members);
    tcase_add_test(tests, a_product_of_many_small_scores_does_not_vanish);
    tcase_add_test(tests, a_parent_is_drawn_by_bin_and_then_by_seat);
    tcase_add_loop_test(tests, auto_takes_the_distance_of_a_model_that_is_bound_late, 0,
                        COUNT_OF(distances));
    return run_suite("bins", tests);
}
