/* auto as a whole: whom it keeps, what its model is worth, and damage to its memory. */
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef void problem(const double *x, double *objectives, double *constraint);

static colony auto_colony(pdeme_algorithm_setup setup, uint64_t seed)
{
    return colony_create(index_of_kind(&pdeme_auto), setup, seed);
}

static void evolve(colony *home, problem *evaluate, uint64_t generations)
{
    const pdeme_limit limit = home->setup.limits ? *home->setup.limits : (pdeme_limit){0, 1};
    pdeme_population batch = colony_designs(home, 0);
    for (pdeme_stream_key key = {home->seed, 0, 1}; key.generation <= generations;
         key.generation++) {
        home->kind->ask(home->algorithm, key, &batch);
        for (size_t i = 0; i < batch.count; i++) {
            const double *x = pdeme_row(&batch, PDEME_VARIABLES, i);
            for (size_t v = 0; v < batch.width[PDEME_VARIABLES]; v++) {
                HOLDS(x[v] >= 0.0 && x[v] <= 1.0);
            }
            double *constraint = pdeme_row(&batch, PDEME_CONSTRAINTS, i);
            evaluate(x, pdeme_row(&batch, PDEME_OBJECTIVES, i), constraint);
            batch.column[PDEME_VIOLATION][i] = fmax(limit.sign * (*constraint - limit.value), 0.0);
            batch.column[PDEME_ID][i] = (double)++home->designs_made;
        }
        home->kind->tell(home->algorithm, &batch);
    }
    pdeme_population_release(&batch);
}

static double least_value(const colony *home)
{
    const pdeme_population *members = colony_members(home);
    double least = INFINITY;
    for (size_t i = 0; i < members->count; i++) {
        if (pdeme_is_feasible(members, i)) {
            least = fmin(least, *pdeme_row(members, PDEME_OBJECTIVES, i));
        }
    }
    return least;
}

/* Its least is 0, where the constraint is 1. That must be at least 1. */
static void bowl_on_a_wall(const double *x, double *objectives, double *constraint)
{
    const double best[] = {0.3, 0.7, 0.4, 0.6};
    *constraint = 1.0;
    *objectives = 0.0;
    for (size_t v = 0; v < COUNT_OF(best); v++) {
        *constraint += x[v] - best[v];
        *objectives += (x[v] - best[v]) * (1.0 + x[v] - best[v]);
    }
}

static const pdeme_limit at_least_one = {1.0, -1.0};

static double least_on_the_wall(uint64_t candidates, uint64_t seed)
{
    pdeme_algorithm_setup setup = plain_setup(30, 4, 1);
    setup.tuning.candidates = candidates;
    setup.limits = &at_least_one;
    colony home = auto_colony(setup, seed);
    evolve(&home, bowl_on_a_wall, 30);
    const double least = least_value(&home);
    colony_destroy(&home);
    return least;
}

START_TEST(the_model_speeds_the_search_along_a_constraint)
{
    int wins = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        wins += 2 * least_on_the_wall(20, seed) < least_on_the_wall(0, seed);
    }
    ck_assert_int_ge(wins, 16);
}
END_TEST

START_TEST(a_damaged_memory_still_gives_valid_children_and_a_search)
{
    const double damage[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, -1, 0.5, 1e9, 1e-320};
    pdeme_algorithm_setup setup = plain_setup(30, 4, 1);
    setup.limits = &at_least_one;
    colony home = auto_colony(setup, (uint64_t)_i);
    evolve(&home, bowl_on_a_wall, 3);
    const double before = least_value(&home);
    double *memory = memory_of(&home);
    for (size_t i = 0; i < home.kind->memory_size(home.algorithm); i++) {
        const size_t any = pdeme_rng_below(&home.rng, COUNT_OF(damage));
        memory[i] = damage[(size_t)_i < COUNT_OF(damage) ? (size_t)_i : any];
    }
    pdeme_population members = copy_of(colony_members(&home));
    home.kind->restore(home.algorithm, &members, memory);
    evolve(&home, bowl_on_a_wall, 40);
    ck_assert_double_lt(least_value(&home), before);
    free(memory);
    pdeme_population_release(&members);
    colony_destroy(&home);
}
END_TEST

static bool has_id(const colony *home, double id)
{
    const pdeme_population *members = colony_members(home);
    for (size_t i = 0; i < members->count; i++) {
        if (members->column[PDEME_ID][i] == id) {
            return true;
        }
    }
    return false;
}

/* The members lie in a chain along the second axis. The newcomers are behind all of them. */
START_TEST(a_loser_stays_only_if_it_alone_has_its_bearing)
{
    enum { SIZE = 24 };
    colony home = auto_colony(plain_setup(SIZE, 2, 2), 1);
    pdeme_population batch = colony_designs(&home, SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        memcpy(pdeme_row(&batch, PDEME_OBJECTIVES, i), (double[]){0, (double)i},
               2 * sizeof(double));
    }
    home.kind->tell(home.algorithm, &batch);
    pdeme_population late = colony_designs(&home, 3);
    memcpy(late.column[PDEME_OBJECTIVES], (double[]){0.1, 900, 9, 30, 10, 31}, 6 * sizeof(double));
    home.kind->admit(home.algorithm, &late);
    HOLDS(!has_id(&home, SIZE + 1) && has_id(&home, SIZE + 2) && !has_id(&home, SIZE + 3));
    HOLDS(has_id(&home, SIZE - 1) && !has_id(&home, SIZE));
    pdeme_population_release(&batch);
    pdeme_population_release(&late);
    colony_destroy(&home);
}
END_TEST

/* All lie on one simplex, and each newcomer is a member's near twin that lags. */
START_TEST(a_front_of_many_slices_keeps_one_of_each_two_twins)
{
    enum { SIZE = 700 };
    const size_t objectives = (size_t)_i;
    colony home = auto_colony(plain_setup(SIZE, 2, objectives), 1);
    pdeme_population first = colony_designs(&home, SIZE);
    pdeme_population twins = colony_designs(&home, SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        double *point = pdeme_row(&first, PDEME_OBJECTIVES, i);
        double *twin = pdeme_row(&twins, PDEME_OBJECTIVES, i);
        point[0] = twin[0] = (double)objectives;
        for (size_t d = 1; d < objectives; d++) {
            point[d] = twin[d] = pdeme_rng_unit(&home.rng);
            point[0] = twin[0] -= point[d];
        }
        twin[0] += 1e-9;
        twin[1] -= 1e-13;
    }
    home.kind->tell(home.algorithm, &first);
    home.kind->tell(home.algorithm, &twins);
    ck_assert_uint_eq(count_distinct(colony_members(&home)), SIZE);
    /* A slice may end between two twins. */
    ck_assert_uint_ge(count_held(colony_members(&home), &first), SIZE - 4);
    pdeme_population_release(&first);
    pdeme_population_release(&twins);
    colony_destroy(&home);
}
END_TEST

/* A move of one gene would leave the others as a member has them. */
START_TEST(a_vast_genome_is_only_crossed)
{
    enum { SIZE = 20, GENES = 129 };
    static const double lower[GENES] = {0};
    double upper[GENES];
    for (size_t v = 0; v < GENES; v++) {
        upper[v] = 1.0;
    }
    pdeme_algorithm_setup setup = plain_setup(SIZE, GENES - (size_t)_i, 2);
    setup.breeding.crossover.rate = 1.0;
    setup.breeding.crossover.box.lower = setup.breeding.mutation.box.lower = lower;
    setup.breeding.crossover.box.upper = setup.breeding.mutation.box.upper = upper;
    colony home = auto_colony(setup, 1);
    pdeme_population batch = colony_designs(&home, SIZE);
    home.kind->tell(home.algorithm, &batch);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2}, &batch);
    size_t fewest = GENES;
    for (size_t pair = 0; pair < (size_t)SIZE * SIZE; pair++) {
        const double *child = pdeme_row(&batch, PDEME_VARIABLES, pair / SIZE);
        const double *member = pdeme_row(colony_members(&home), PDEME_VARIABLES, pair % SIZE);
        size_t changes = 0;
        for (size_t v = 0; v < batch.width[PDEME_VARIABLES]; v++) {
            changes += child[v] != member[v];
        }
        fewest = changes < fewest ? changes : fewest;
    }
    EXPECT(_i == 0 ? fewest > 30 : fewest == 1, "%zu genes change", fewest);
    pdeme_population_release(&batch);
    colony_destroy(&home);
}
END_TEST

START_TEST(too_many_models_are_refused_with_advice)
{
    pdeme_algorithm_setup setup = plain_setup(100, 4, 2);
    setup.islands = 10000;
    ck_assert_ptr_null(pdeme_auto.objection(&setup));
    setup.islands = 20000;
    ck_assert_ptr_nonnull(strstr(pdeme_auto.objection(&setup), "candidates = 0"));
    setup.tuning.candidates = 0;
    ck_assert_ptr_null(pdeme_auto.objection(&setup));
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("auto");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, the_model_speeds_the_search_along_a_constraint);
    tcase_add_loop_test(tests, a_damaged_memory_still_gives_valid_children_and_a_search, 0, 20);
    tcase_add_test(tests, a_loser_stays_only_if_it_alone_has_its_bearing);
    tcase_add_loop_test(tests, a_front_of_many_slices_keeps_one_of_each_two_twins, 2, 6);
    tcase_add_loop_test(tests, a_vast_genome_is_only_crossed, 0, 2);
    tcase_add_test(tests, too_many_models_are_refused_with_advice);
    return run_suite("auto", tests);
}
