#include "tests/migration/support.h"
#include "tests/support/harness.h"

/* A sampled island, before and after a migration. */
typedef struct arrival {
    size_t size;
    pdeme_population before;
    pdeme_population newcomers; /* the immigrants, without repeats */
    pdeme_population after;
} arrival;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void admit(colony *home, const char *policy, uint64_t generation,
                  const pdeme_population *immigrants)
{
    pdeme_migration *migration = migration_for(home, 1, "best", policy);
    pdeme_population crowd = copy_of(immigrants);
    const pdeme_stream_key key = {1, 0, generation};
    EXPECT(pdeme_migration_admit(migration, home->algorithm, key, &crowd), "no memory");
    pdeme_population_release(&crowd);
    pdeme_migration_destroy(migration);
}

static arrival sample_arrival(int kind, uint64_t seed, const char *policy, bool repeats)
{
    colony home = colony_sample(kind, seed);
    arrival event = {.size = home.setup.population, .before = copy_of(colony_members(&home))};
    const uint32_t most = (uint32_t)event.size * (seed % 2 ? 1 : 5);
    event.newcomers = colony_designs(&home, pdeme_rng_below(&home.rng, most + 1));
    pdeme_population mixed = with_repeats(&home, &event.newcomers, &event.before);
    admit(&home, policy, seed, repeats ? &mixed : &event.newcomers);
    event.after = copy_of(colony_members(&home));
    pdeme_population_release(&mixed);
    colony_destroy(&home);
    return event;
}

static void release(arrival *event)
{
    pdeme_population_release(&event->before);
    pdeme_population_release(&event->newcomers);
    pdeme_population_release(&event->after);
}

/* Fails unless those of `group` that are members afterwards are its best. */
static void expect_best_stay(const arrival *event, const pdeme_population *group)
{
    pdeme_population staying = pdeme_population_like(group);
    for (size_t i = 0; i < group->count; i++) {
        if (holds(&event->after, group, i)) {
            append_copy(&staying, group, i);
        }
    }
    expect_best_fronts(group, &staying);
    pdeme_population_release(&staying);
}

START_TEST(an_island_fills_up_with_intact_designs_and_ignores_repeats)
{
    for (size_t index = 0; pdeme_replacement_name(index); index++) {
        const char *policy = pdeme_replacement_name(index);
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            arrival event = sample_arrival(_i, seed, policy, true);
            arrival plain = sample_arrival(_i, seed, policy, false);
            const size_t wanted = least(event.size, event.before.count + event.newcomers.count);
            const size_t known = count_held(&event.after, &event.before) +
                                 count_held(&event.after, &event.newcomers);
            EXPECT(event.after.count == wanted && known == wanted, "%s, seed %d", policy,
                   (int)seed);
            EXPECT(same_members_in_order(&event.after, &plain.after), "%s, seed %d: repeats count",
                   policy, (int)seed);
            release(&event);
            release(&plain);
        }
    }
}
END_TEST

START_TEST(compete_keeps_the_best_of_both)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        arrival event = sample_arrival(_i, seed, "compete", true);
        /* Fronts are those of each turn, but one objective is in the same order in all. */
        if (event.newcomers.count <= event.size || event.after.width[PDEME_OBJECTIVES] == 1) {
            EXPECT(pdeme_population_extend(&event.before, &event.newcomers), "no memory");
            expect_best_fronts(&event.before, &event.after);
        }
        release(&event);
    }
}
END_TEST

START_TEST(the_best_immigrants_take_the_empty_places_and_up_to_half_of_the_others)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const char *policy = seed % 4 < 2 ? "worst" : "random";
        arrival event = sample_arrival(_i, seed, policy, true);
        const size_t safe = (event.before.count + 1) / 2;
        EXPECT(count_held(&event.after, &event.newcomers) ==
                   least(event.newcomers.count, event.size - safe),
               "%s, seed %d", policy, (int)seed);
        expect_best_stay(&event, &event.newcomers);
        release(&event);
    }
}
END_TEST

START_TEST(worst_keeps_the_best_members)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        arrival event = sample_arrival(_i, seed, "worst", true);
        expect_best_stay(&event, &event.before);
        release(&event);
    }
}
END_TEST

START_TEST(random_evicts_everyone_equally_often)
{
    enum { SIZE = 8, MIGRANTS = 3, TRIALS = 4000 };
    colony home = colony_create(_i, plain_setup(SIZE, 2, 1), 1);
    pdeme_population members = colony_designs(&home, SIZE);
    pdeme_population immigrants = colony_designs(&home, MIGRANTS);
    size_t evicted[SIZE] = {0};
    for (uint64_t generation = 0; generation < TRIALS; generation++) {
        home.kind->adopt(home.algorithm, &members);
        admit(&home, "random", generation, &immigrants);
        for (size_t i = 0; i < SIZE; i++) {
            evicted[i] += !holds(colony_members(&home), &members, i);
        }
    }
    for (size_t i = 0; i < SIZE; i++) {
        expect_rate(evicted[i], TRIALS, (double)MIGRANTS / SIZE);
    }
    pdeme_population_release(&members);
    pdeme_population_release(&immigrants);
    colony_destroy(&home);
}
END_TEST

START_TEST(its_own_members_leave_an_island_as_it_was)
{
    for (size_t policy = 0; pdeme_replacement_name(policy); policy++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            colony home = colony_sample(_i, seed);
            pdeme_population before = copy_of(colony_members(&home));
            admit(&home, pdeme_replacement_name(policy), 1, &before);
            EXPECT(same_members_in_order(&before, colony_members(&home)), "seed %d", (int)seed);
            pdeme_population_release(&before);
            colony_destroy(&home);
        }
    }
}
END_TEST

/* Which islands share working room depends on the ranks, so its past must not show. */
START_TEST(used_room_gives_the_same_island_as_new_room)
{
    for (size_t index = 0; pdeme_replacement_name(index); index++) {
        const char *policy = pdeme_replacement_name(index);
        colony home = colony_create(_i, plain_setup(9, 2, 3), 1);
        colony twin = colony_create(_i, home.setup, 1);
        home.levels = 4;
        pdeme_migration *used = migration_for(&home, 1, "best", policy);
        for (pdeme_stream_key key = {1, 0, 1}; key.generation < 100; key.generation++) {
            pdeme_population crowd =
                colony_designs(&home, pdeme_rng_below(&home.rng, (uint32_t)key.generation));
            admit(&twin, policy, key.generation, &crowd);
            ck_assert(pdeme_migration_admit(used, home.algorithm, key, &crowd));
            ck_assert(same_members_in_order(colony_members(&home), colony_members(&twin)));
            pdeme_population_release(&crowd);
        }
        pdeme_migration_destroy(used);
        colony_destroy(&home);
        colony_destroy(&twin);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("replacement");
    tcase_set_timeout(tests, 60);
    const int kinds = plain_algorithm_count();
    tcase_add_loop_test(tests, an_island_fills_up_with_intact_designs_and_ignores_repeats, 0,
                        kinds);
    tcase_add_loop_test(tests, compete_keeps_the_best_of_both, 0, kinds);
    tcase_add_loop_test(
        tests, the_best_immigrants_take_the_empty_places_and_up_to_half_of_the_others, 0, kinds);
    tcase_add_loop_test(tests, worst_keeps_the_best_members, 0, kinds);
    tcase_add_loop_test(tests, random_evicts_everyone_equally_often, 0, kinds);
    tcase_add_loop_test(tests, its_own_members_leave_an_island_as_it_was, 0, kinds);
    tcase_add_loop_test(tests, used_room_gives_the_same_island_as_new_room, 0, kinds);
    return run_suite("replacement", tests);
}
