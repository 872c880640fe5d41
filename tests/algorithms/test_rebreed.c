#include "src/algorithms/rebreed.h"
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <string.h>

enum { MOST_CHILDREN = 64, GENERATIONS = 60 };

typedef struct breeding {
    size_t population;
    size_t variables;
    size_t objectives;
    double crossover_rate;
    double mutation_rate;
} breeding;

/* The default rates first, and then low ones. */
static const breeding breedings[] = {
    {2, 1, 1, 0.9, 0.5},  {3, 1, 2, 0.9, 0.5},   {64, 1, 2, 0.9, 0.5}, {2, 2, 2, 0.9, 0.5},
    {33, 2, 1, 0.9, 0.5}, {40, 2, 2, 0.9, 0.01}, {40, 4, 2, 0.0, 0.1}, {40, 1, 2, 0.9, 0.01},
};

static pdeme_algorithm_setup setup_for(breeding how)
{
    pdeme_algorithm_setup setup = plain_setup(how.population, how.variables, how.objectives);
    setup.breeding.crossover.rate = how.crossover_rate;
    setup.breeding.mutation.rate = how.mutation_rate;
    return setup;
}

static size_t count_duplicates(const colony *home, const pdeme_population *batch)
{
    const pdeme_population *members = colony_members(home);
    size_t duplicates = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const double *child = pdeme_row(batch, PDEME_VARIABLES, i);
        duplicates +=
            has_variables(members, members->count, child) || has_variables(batch, i, child);
    }
    return duplicates;
}

/* Objective d is the squared distance from a point of its own, within the box. */
static void evaluate(pdeme_population *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        for (size_t d = 0; d < batch->width[PDEME_OBJECTIVES]; d++) {
            double sum = 0.0;
            for (size_t v = 0; v < batch->width[PDEME_VARIABLES]; v++) {
                const double off = pdeme_row(batch, PDEME_VARIABLES, i)[v] - 0.3 * (double)(d + 1);
                sum += off * off;
            }
            pdeme_row(batch, PDEME_OBJECTIVES, i)[d] = sum;
        }
    }
}

static void rebreed_plainly(colony *home, pdeme_stream_key key, pdeme_population *batch)
{
    pdeme_population known = copy_of(colony_members(home));
    pdeme_population offer = colony_designs(home, batch->count);
    bool settled[MOST_CHILDREN] = {false};
    for (key.attempt = 0; key.attempt <= PDEME_REBREED_ATTEMPTS; key.attempt++) {
        home->kind->ask(home->algorithm, key, &offer);
        for (size_t i = 0; i < batch->count; i++) {
            const double *child = pdeme_row(&offer, PDEME_VARIABLES, i);
            if (!settled[i]) {
                memcpy(pdeme_row(batch, PDEME_VARIABLES, i), child,
                       batch->width[PDEME_VARIABLES] * sizeof *child);
                settled[i] = !has_variables(&known, known.count, child);
                append_copy(&known, &offer, i);
            }
        }
    }
    pdeme_population_release(&known);
    pdeme_population_release(&offer);
}

typedef struct duplicates {
    size_t bred;
    size_t left;
} duplicates;

/* Checks each generation against the plain way. */
static duplicates evolve(colony *home)
{
    pdeme_rebreeder *rebreeder = pdeme_rebreeder_create(home->kind, &home->setup);
    pdeme_population batch = colony_designs(home, home->setup.population);
    duplicates found = {0};
    for (pdeme_stream_key key = {7, 3, 1}; key.generation <= GENERATIONS; key.generation++) {
        home->kind->ask(home->algorithm, key, &batch);
        found.bred += count_duplicates(home, &batch);
        pdeme_population wanted = copy_of(&batch);
        rebreed_plainly(home, key, &wanted);
        pdeme_rebreed(rebreeder, home->algorithm, key, &batch);
        EXPECT(same_members_in_order(&batch, &wanted), "generation %d", (int)key.generation);
        found.left += count_duplicates(home, &batch);
        evaluate(&batch);
        for (size_t i = 0; i < batch.count; i++) {
            batch.column[PDEME_ID][i] = (double)++home->designs_made;
        }
        home->kind->tell(home->algorithm, &batch);
        pdeme_population_release(&wanted);
    }
    pdeme_population_release(&batch);
    pdeme_rebreeder_destroy(rebreeder);
    return found;
}

START_TEST(duplicates_vanish)
{
    size_t bred = 0;
    for (int kind = 0; kind < algorithm_count(); kind++) {
        const pdeme_algorithm_setup setup = fitted_setup(kind, setup_for(breedings[_i]), 0);
        if (serves(kind, &setup)) {
            colony home = colony_create(kind, setup, 1);
            const duplicates found = evolve(&home);
            bred += found.bred;
            /* Bins and cells may hold a single design, which then only mutation can vary. */
            const bool may_stall = home.kind->capacity && breedings[_i].mutation_rate < 0.1;
            EXPECT(found.left == 0 || may_stall, "%s leaves %zu", home.kind->name, found.left);
            colony_destroy(&home);
        }
    }
    ck_assert_uint_gt(bred, 0);
}
END_TEST

START_TEST(a_large_archive_is_followed_as_it_changes)
{
    const int kind = index_of_kind(&pdeme_mapelites);
    const pdeme_grid_axis fine[] = {{0, 1, 40}, {0, 1, 40}};
    pdeme_algorithm_setup setup = fitted_setup(kind, setup_for(breedings[_i]), 0);
    setup.grid = fine;
    setup.shape.width[PDEME_OBJECTIVES] = 1;
    setup.breeding.mutation.rate = 0.3;
    colony home = colony_create(kind, setup, 1);
    pdeme_population start = colony_designs(&home, 900);
    for (size_t i = 0; i < 2 * start.count; i++) {
        start.column[PDEME_BEHAVIOURS][i] = pdeme_rng_unit(&home.rng);
    }
    home.kind->admit(home.algorithm, &start);
    ck_assert_uint_gt(colony_members(&home)->count, 500);
    ck_assert_uint_gt(evolve(&home).bred, 0);
    pdeme_population_release(&start);
    colony_destroy(&home);
}
END_TEST

START_TEST(gives_up_when_the_box_holds_too_few_designs)
{
    /* Holds -0.0, 0.0 and the two least doubles besides: three designs. */
    const double lower[] = {-0x1p-1074};
    const double upper[] = {0x1p-1074};
    pdeme_algorithm_setup setup = fitted_setup(_i, plain_setup(8, 1, objectives_for(_i, 2)), 0);
    setup.breeding.crossover.box = setup.breeding.mutation.box = (pdeme_bounds){1, lower, upper};
    colony home = colony_create(_i, setup, 1);
    const size_t left = evolve(&home).left;
    /* A design that has left the population is new again. */
    ck_assert_uint_ge(left, (size_t)(8 - 3) * GENERATIONS);
    ck_assert_uint_le(left, 8 * GENERATIONS - 3);
    colony_destroy(&home);
}
END_TEST

START_TEST(negative_zero_is_a_duplicate_of_zero)
{
    colony home = colony_create(_i, plain_setup(4, 1, objectives_for(_i, 2)), 1);
    pdeme_population batch = colony_designs(&home, 4);
    batch.column[PDEME_VARIABLES][0] = 0.0;
    home.kind->tell(home.algorithm, &batch);
    const double children[] = {0.25, -0.0, 0.25, 0.5};
    memcpy(batch.column[PDEME_VARIABLES], children, sizeof children);
    pdeme_rebreeder *rebreeder = pdeme_rebreeder_create(home.kind, &home.setup);
    pdeme_rebreed(rebreeder, home.algorithm, (pdeme_stream_key){1, 0, 2}, &batch);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(batch.column[PDEME_VARIABLES][i] == children[i], i == 0 || i == 3);
    }
    pdeme_rebreeder_destroy(rebreeder);
    pdeme_population_release(&batch);
    colony_destroy(&home);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("rebreed");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, duplicates_vanish, 0, COUNT_OF(breedings));
    tcase_add_loop_test(tests, a_large_archive_is_followed_as_it_changes, 0, 3);
    tcase_add_loop_test(tests, gives_up_when_the_box_holds_too_few_designs, 0, algorithm_count());
    tcase_add_loop_test(tests, negative_zero_is_a_duplicate_of_zero, 0, plain_algorithm_count());
    return run_suite("rebreed", tests);
}
