#include "tests/migration/support.h"
#include "tests/support/harness.h"

START_TEST(batches_become_one_of_their_best_distinct_members)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        colony home = colony_sample(0, seed);
        const size_t migrants = 1 + pdeme_rng_below(&home.rng, (uint32_t)home.setup.population);
        pdeme_population designs =
            colony_designs(&home, pdeme_rng_below(&home.rng, 5 * (uint32_t)migrants));
        pdeme_population batches = with_repeats(&home, &designs, &home.setup.shape);
        pdeme_migration *migration = migration_for(&home, migrants, "random", "random");
        EXPECT(pdeme_migration_merge(migration, &batches), "no memory");
        EXPECT(batches.count == (migrants < designs.count ? migrants : designs.count), "seed %d",
               (int)seed);
        expect_best_fronts(&designs, &batches);
        pdeme_migration_destroy(migration);
        pdeme_population_release(&designs);
        pdeme_population_release(&batches);
        colony_destroy(&home);
    }
}
END_TEST

START_TEST(the_ends_of_a_front_stay)
{
    colony home = colony_create(0, plain_setup(4, 2, 2), 1);
    pdeme_population line = line_of(&home, 30);
    pdeme_migration *migration = migration_for(&home, 2, "best", "compete");
    ck_assert(pdeme_migration_merge(migration, &line));
    ck_assert_uint_eq(line.count, 2);
    ck_assert_double_eq(line.column[PDEME_ID][0], 1.0);
    ck_assert_double_eq(line.column[PDEME_ID][1], 30.0);
    pdeme_migration_destroy(migration);
    pdeme_population_release(&line);
    colony_destroy(&home);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("merge");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, batches_become_one_of_their_best_distinct_members);
    tcase_add_test(tests, the_ends_of_a_front_stay);
    return run_suite("merge", tests);
}
