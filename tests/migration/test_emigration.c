#include "tests/migration/support.h"
#include "tests/support/harness.h"

#include <string.h>

static pdeme_population emigrants(colony *home, size_t migrants, const char *policy,
                                  uint64_t generation)
{
    pdeme_migration *migration = migration_for(home, migrants, policy, "compete");
    const pdeme_stream_key key = {1, 0, generation};
    pdeme_population out = colony_designs(home, 1);
    pdeme_migration_choose(migration, home->algorithm, key, &out);
    pdeme_population first = copy_of(&out);
    pdeme_migration_choose(migration, home->algorithm, key, &out);
    EXPECT(same_members_in_order(&first, &out), "%s keeps something between calls", policy);
    pdeme_population_release(&first);
    pdeme_migration_destroy(migration);
    return out;
}

static void check_sample(int kind, uint64_t seed, const char *policy)
{
    colony home = colony_sample(kind, seed);
    pdeme_population members = copy_of(colony_members(&home));
    const size_t migrants = 1 + pdeme_rng_below(&home.rng, (uint32_t)home.setup.population);
    pdeme_population out = emigrants(&home, migrants, policy, seed);
    const size_t wanted = migrants < members.count ? migrants : members.count;
    EXPECT(out.count == wanted && count_held(&out, &members) == wanted, "%s, seed %d", policy,
           (int)seed);
    EXPECT(same_members_in_order(&members, colony_members(&home)), "%s changes the island", policy);
    if (strcmp(policy, "random") != 0) {
        expect_best_fronts(&members, &out);
    }
    pdeme_population_release(&members);
    pdeme_population_release(&out);
    colony_destroy(&home);
}

START_TEST(emigrants_are_different_members_and_the_best_unless_random)
{
    for (size_t policy = 0; pdeme_emigration_name(policy); policy++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            check_sample(_i, seed, pdeme_emigration_name(policy));
        }
    }
}
END_TEST

START_TEST(random_sends_everyone_equally_often)
{
    enum { SIZE = 8, MIGRANTS = 3, TRIALS = 4000 };
    colony home = colony_create(_i, plain_setup(SIZE, 2, 1), 1);
    pdeme_population members = colony_designs(&home, SIZE);
    home.kind->tell(home.algorithm, &members);
    size_t sent[SIZE] = {0};
    for (uint64_t generation = 0; generation < TRIALS; generation++) {
        pdeme_population out = emigrants(&home, MIGRANTS, "random", generation);
        for (size_t i = 0; i < SIZE; i++) {
            sent[i] += holds(&out, &members, i);
        }
        pdeme_population_release(&out);
    }
    for (size_t i = 0; i < SIZE; i++) {
        expect_rate(sent[i], TRIALS, (double)MIGRANTS / SIZE);
    }
    pdeme_population_release(&members);
    colony_destroy(&home);
}
END_TEST

/* The places of `members` that the policy sends, as bits. */
static uint64_t places_sent(colony *home, pdeme_population *members, size_t migrants,
                            const char *policy)
{
    home->kind->adopt(home->algorithm, members);
    pdeme_population out = emigrants(home, migrants, policy, 1);
    uint64_t places = 0;
    for (size_t i = 0; i < members->count; i++) {
        places |= (uint64_t)holds(&out, members, i) << i;
    }
    pdeme_population_release(&out);
    return places;
}

START_TEST(spread_is_even_where_best_bunches)
{
    colony home = colony_create(_i, plain_setup(17, 2, 2), 1);
    pdeme_population line = line_of(&home, 17);
    ck_assert_uint_eq(places_sent(&home, &line, 1, "spread"), 0x00100);
    ck_assert_uint_eq(places_sent(&home, &line, 5, "spread"), 0x11111);
    ck_assert_uint_ne(places_sent(&home, &line, 5, "best"), 0x11111);
    pdeme_population_release(&line);
    colony_destroy(&home);
}
END_TEST

START_TEST(spread_fills_up_from_the_next_feasible_front)
{
    colony home = colony_create(_i, plain_setup(11, 2, 2), 1);
    pdeme_population members = line_of(&home, 11);
    for (size_t i = 9; i < 11; i++) {
        pdeme_row(&members, PDEME_OBJECTIVES, i)[0] = -(double)i;
    }
    members.column[PDEME_VIOLATION][10] = 1.0;
    ck_assert_uint_eq(places_sent(&home, &members, 4, "spread"), 0x311);
    pdeme_population_release(&members);
    colony_destroy(&home);
}
END_TEST

START_TEST(spread_sends_copies_last)
{
    colony home = colony_create(_i, plain_setup(6, 2, 1), 1);
    pdeme_population members = colony_designs(&home, 6);
    pdeme_row(&members, PDEME_OBJECTIVES, 0)[0] = -1.0;
    for (size_t i = 1; i < 4; i++) {
        pdeme_population_copy_member(&members, i, &members, 0);
    }
    home.kind->tell(home.algorithm, &members);
    for (size_t migrants = 1; migrants <= 6; migrants++) {
        pdeme_population out = emigrants(&home, migrants, "spread", 1);
        ck_assert_uint_eq(out.count, migrants);
        ck_assert_uint_eq(count_distinct(&out), migrants < 3 ? migrants : 3);
        pdeme_population_release(&out);
    }
    pdeme_population_release(&members);
    colony_destroy(&home);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("emigration");
    tcase_set_timeout(tests, 60);
    const int kinds = plain_algorithm_count();
    tcase_add_loop_test(tests, emigrants_are_different_members_and_the_best_unless_random, 0,
                        kinds);
    tcase_add_loop_test(tests, random_sends_everyone_equally_often, 0, kinds);
    tcase_add_loop_test(tests, spread_is_even_where_best_bunches, 0, kinds);
    tcase_add_loop_test(tests, spread_fills_up_from_the_next_feasible_front, 0, kinds);
    tcase_add_loop_test(tests, spread_sends_copies_last, 0, kinds);
    return run_suite("emigration", tests);
}
