/* What migration, rebreeding and checkpoints rely on, in every algorithm. */
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <stdlib.h>

enum { SEEDS = 400 };

START_TEST(adopted_members_are_the_only_ones_and_are_ranked)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        colony home = colony_sample(_i, seed);
        const size_t count = 1 + pdeme_rng_below(&home.rng, (uint32_t)home.setup.population);
        pdeme_population given = colony_designs(&home, count);
        pdeme_population best = colony_designs(&home, 0);
        home.kind->adopt(home.algorithm, &given);
        const pdeme_population *kept = colony_members(&home);
        EXPECT(home.kind->capacity ? kept->count > 0 : kept->count == count, "seed %d", (int)seed);
        EXPECT(count_held(kept, &given) == kept->count, "seed %d", (int)seed);
        home.kind->copy_best(home.algorithm, kept->count / 2, &best);
        EXPECT(best.count == kept->count / 2, "seed %d", (int)seed);
        /* The order of cmoea is by performance, which test_cmoea.c checks. */
        if (home.kind != &pdeme_cmoea) {
            expect_best_fronts(kept, &best);
        }
        pdeme_population_release(&given);
        pdeme_population_release(&best);
        colony_destroy(&home);
    }
}
END_TEST

START_TEST(another_attempt_gives_other_children_and_changes_nothing)
{
    colony home =
        colony_create(_i, fitted_setup(_i, plain_setup(20, 4, objectives_for(_i, 2)), 0), 1);
    pdeme_population first = colony_designs(&home, 20);
    home.kind->tell(home.algorithm, &first);
    pdeme_population again = colony_designs(&home, 20);
    const size_t bytes = sizeof(double) * 20 * 4;
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2}, &first);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2, .attempt = 1}, &again);
    ck_assert_mem_ne(first.column[PDEME_VARIABLES], again.column[PDEME_VARIABLES], bytes);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2}, &again);
    ck_assert_mem_eq(first.column[PDEME_VARIABLES], again.column[PDEME_VARIABLES], bytes);
    pdeme_population_release(&first);
    pdeme_population_release(&again);
    colony_destroy(&home);
}
END_TEST

START_TEST(a_restored_algorithm_goes_on_as_the_saved_one)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        colony saved = colony_sample(_i, seed);
        colony restored = colony_create(_i, saved.setup, seed);
        pdeme_population told = colony_designs(&saved, saved.setup.population);
        saved.kind->tell(saved.algorithm, &told);
        double *memory = memory_of(&saved);
        saved.kind->restore(restored.algorithm, colony_members(&saved), memory);
        pdeme_population expected = copy_of(&told);
        HOLDS(pdeme_population_reserve(&expected, told.count + 1));
        saved.kind->ask(saved.algorithm, (pdeme_stream_key){seed, 0, 2}, &expected);
        saved.kind->ask(restored.algorithm, (pdeme_stream_key){seed, 0, 2}, &told);
        EXPECT(same_members_in_order(&told, &expected), "seed %d", (int)seed);
        free(memory);
        pdeme_population_release(&told);
        pdeme_population_release(&expected);
        colony_destroy(&saved);
        colony_destroy(&restored);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("contract");
    tcase_add_loop_test(tests, adopted_members_are_the_only_ones_and_are_ranked, 0,
                        algorithm_count());
    tcase_add_loop_test(tests, a_restored_algorithm_goes_on_as_the_saved_one, 0, algorithm_count());
    tcase_add_loop_test(tests, another_attempt_gives_other_children_and_changes_nothing, 0,
                        algorithm_count());
    return run_suite("contract", tests);
}
