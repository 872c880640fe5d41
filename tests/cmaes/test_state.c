/* What CMA-ES remembers: it can be saved at any time, and stays sound on any landscape. */
#include "src/algorithms/cmaes/search.h"
#include "tests/algorithms/colony.h"
#include "tests/cmaes/climber.h"
#include "tests/support/harness.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static pdeme_merit flat(const double *x, size_t n)
{
    (void)x, (void)n;
    return (pdeme_merit){0.0, 7.0};
}

static pdeme_merit failing(const double *x, size_t n)
{
    (void)x, (void)n;
    return FAILURE;
}

static pdeme_merit noise(const double *x, size_t n)
{
    const double value = sin(1e6 * fmod(x[0] + x[n - 1], 1e3));
    return value > 0.5 ? FAILURE : (pdeme_merit){value > 0.0 ? DBL_MAX : 0.0, value * DBL_MAX};
}

static pdeme_merit ridge(const double *x, size_t n)
{
    return (pdeme_merit){0.0, fabs(x[0] - x[n - 1])};
}

static pdeme_merit capped_bowl(const double *x, size_t n)
{
    return (pdeme_merit){0.0, 1.0 + fmin(bowl(x, n).objective, 1e300)};
}

static landscape *const landscapes[] = {flat, failing, noise, ridge, capped_bowl};

/* clang-format off */
static const terrain terrains[] = {
    {NULL, 1, 1, {{PDEME_REAL_GENE, -5, 5}}, .population = 2},
    {NULL, 3, 1, {{PDEME_REAL_GENE, -5, 5}}},
    {NULL, 3, 1, {{PDEME_REAL_GENE, -1e300, 1e300}}, .population = 3, .initial_step = 1},
    {NULL, 2, 2, {{PDEME_REAL_GENE, 0, 0x1p-1074}, {PDEME_REAL_GENE, 1, 1 + DBL_EPSILON}}},
    {NULL, 2, 2, {{PDEME_REAL_GENE, -1e300, 1e300, 1, 1e-300}, {PDEME_REAL_GENE, 0, 1, 0, 1e300}}},
    {NULL, 4, 3, {{PDEME_LOG_GENE, 1e-300, 1e300}, {PDEME_INTEGER_GENE, -1e12, 1e12},
                  {PDEME_REAL_GENE, 2, 2}}},
    {NULL, 2, 1, {{PDEME_INTEGER_GENE, 0, 3}}, .population = 4, .rebreeds = true},
    {NULL, 2, 1, {{PDEME_REAL_GENE, 2, 2}}},
    {NULL, 101, 1, {{PDEME_REAL_GENE, -5, 5}}, .population = 4},
};
/* clang-format on */

static void expect_same_memory(const climber *a, const climber *b)
{
    const size_t size = pdeme_cmaes.memory_size(a->algorithm);
    double *first = climber_memory(a);
    double *second = climber_memory(b);
    /* A NaN equals nothing. */
    EXPECT(pdeme_same_point(first, second, size), "generation %d", (int)a->key.generation);
    free(first);
    free(second);
}

static void replace_by_restored(climber *self)
{
    climber next = climber_create(self->where, self->key.seed);
    double *memory = climber_memory(self);
    pdeme_cmaes.restore(next.algorithm, pdeme_cmaes.members(self->algorithm), memory);
    next.key = self->key;
    next.evaluations = self->evaluations;
    free(memory);
    climber_destroy(self);
    *self = next;
}

/* A generation that may be partial, and at times an immigrant. */
static void live(climber *self)
{
    pdeme_rng rng = pdeme_rng_open(self->key, PDEME_FOR_ESTIMATE);
    climber_ask(self);
    const uint32_t size = (uint32_t)self->batch.count;
    climber_tell(self, pdeme_rng_below(&rng, 4) ? size : 1 + pdeme_rng_below(&rng, size));
    if (pdeme_rng_below(&rng, 10) == 0) {
        self->batch.count = 1;
        pdeme_sample_genome(self->genes, self->where.n, &rng, self->batch.column[PDEME_VARIABLES]);
        climber_evaluate(self);
        pdeme_cmaes.admit(self->algorithm, &self->batch);
    }
}

START_TEST(a_restored_search_goes_on_alike_and_has_no_nan)
{
    terrain where = terrains[(size_t)_i / COUNT_OF(landscapes)];
    where.height = landscapes[(size_t)_i % COUNT_OF(landscapes)];
    climber steady = climber_create(where, (uint64_t)_i);
    climber broken = climber_create(where, (uint64_t)_i);
    for (int generation = 0; generation < 1500; generation++) {
        const pdeme_merit before = climber_best(&steady);
        live(&steady);
        live(&broken);
        HOLDS(!pdeme_is_better(before, climber_best(&steady)));
        HOLDS(same_members_in_order(&steady.batch, &broken.batch));
        if (generation % 23 == 0) {
            replace_by_restored(&broken);
            expect_same_memory(&steady, &broken);
        }
    }
    climber_destroy(&steady);
    climber_destroy(&broken);
}
END_TEST

START_TEST(a_large_population_saves_samples_only_if_batches_may_be_cut)
{
    const terrain where = {
        bowl, 3, 1, {{PDEME_REAL_GENE, -5, 5}}, .population = 1025, .saves_parts = _i};
    const size_t told = where.saves_parts ? 700 : where.population;
    climber steady = climber_create(where, 1);
    climber broken = climber_create(where, 1);
    HOLDS((pdeme_cmaes.memory_size(steady.algorithm) > where.population) == where.saves_parts);
    for (int generation = 0; generation < 8; generation++) {
        climber_ask(&steady);
        climber_ask(&broken);
        climber_tell(&steady, told);
        climber_tell(&broken, told);
        HOLDS(pdeme_same_point(steady.batch.column[PDEME_VARIABLES],
                               broken.batch.column[PDEME_VARIABLES], told * where.n));
        replace_by_restored(&broken);
    }
    climber_destroy(&steady);
    climber_destroy(&broken);
}
END_TEST

START_TEST(attempts_that_are_not_used_change_nothing)
{
    const terrain where = {bowl, 4, 1, {{PDEME_REAL_GENE, 1, 5}}};
    climber plain = climber_create(where, 1);
    climber asked = climber_create(where, 1);
    pdeme_population spare = pdeme_population_like(&asked.batch);
    HOLDS(pdeme_population_reserve(&spare, asked.where.population + 1));
    for (int generation = 0; generation < 50; generation++) {
        climber_ask(&asked);
        pdeme_stream_key key = asked.key;
        for (key.attempt = 1; key.attempt < 4; key.attempt++) {
            pdeme_cmaes.ask(asked.algorithm, key, &spare);
        }
        expect_same_memory(&plain, &asked);
        climber_tell(&asked, asked.batch.count);
        climber_step(&plain);
    }
    pdeme_population_release(&spare);
    climber_destroy(&plain);
    climber_destroy(&asked);
}
END_TEST

START_TEST(each_restart_doubles_the_samples_of_an_update)
{
    climber c = climber_create((terrain){capped_bowl, 2, 1, {{PDEME_REAL_GENE, -5, 5}}, 100}, 1);
    double most_collected[6] = {0};
    for (size_t restarts = 0; restarts < 5;) {
        climber_step(&c);
        double *memory = climber_memory(&c);
        const pdeme_descent *descent = (const pdeme_descent *)memory;
        restarts = (size_t)descent->restarts;
        most_collected[restarts] = fmax(most_collected[restarts], descent->collected);
        free(memory);
    }
    const double samples[] = {100, 200, 400, 800, 800};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        ck_assert_double_eq(most_collected[i] + 100, samples[i]);
    }
    climber_destroy(&c);
}
END_TEST

START_TEST(damaged_memory_still_gives_valid_designs)
{
    const double damage[] = {NAN, INFINITY, -INFINITY, -1.0, 0.0, 1e300, 3.5};
    for (size_t at = 0; at < 60; at++) {
        climber c = climber_create((terrain){bowl, 2, 1, {{PDEME_REAL_GENE, -5, 5}}}, at);
        climber_reaches(&c, 0.0, 30);
        climber_ask(&c);
        climber_tell(&c, 3);
        double *memory = climber_memory(&c);
        memory[at] = damage[_i];
        pdeme_cmaes.restore(c.algorithm, &c.batch, memory);
        climber_reaches(&c, -1.0, 300);
        free(memory);
        climber_destroy(&c);
    }
}
END_TEST

START_TEST(memory_is_linear_for_many_variables)
{
    climber c = climber_create((terrain){bowl, 5000, 1, {{PDEME_REAL_GENE, -5, 5}}}, 1);
    ck_assert_uint_eq(c.where.population, 29);
    ck_assert_uint_lt(pdeme_cmaes.memory_size(c.algorithm), 3 * c.where.population * 5000);
    climber_step(&c);
    const double first = climber_best(&c).objective;
    ck_assert(climber_reaches(&c, 0.7 * first, 6000));
    climber_destroy(&c);
}
END_TEST

START_TEST(objections_name_another_algorithm)
{
    pdeme_algorithm_setup setup = plain_setup(10, 2, 2);
    ck_assert_ptr_nonnull(strstr(pdeme_cmaes.objection(&setup), "use nsga2"));
    setup = plain_setup(10, 2, 1);
    ck_assert_ptr_null(pdeme_cmaes.objection(&setup));
    for (pdeme_gene_kind kind = PDEME_REAL_GENE; kind <= PDEME_PERMUTATION_GENE; kind++) {
        const pdeme_gene genes[] = {{PDEME_REAL_GENE, 0, 1}, {kind, 1, 2}};
        setup.breeding.genes = genes;
        const char *objection = pdeme_cmaes.objection(&setup);
        ck_assert(pdeme_is_ordered(&genes[1]) ? !objection
                                              : objection && strstr(objection, "use nsga2"));
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("state");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, a_restored_search_goes_on_alike_and_has_no_nan, 0,
                        COUNT_OF(terrains) * COUNT_OF(landscapes));
    tcase_add_loop_test(tests, a_large_population_saves_samples_only_if_batches_may_be_cut, 0, 2);
    tcase_add_test(tests, attempts_that_are_not_used_change_nothing);
    tcase_add_test(tests, each_restart_doubles_the_samples_of_an_update);
    tcase_add_loop_test(tests, damaged_memory_still_gives_valid_designs, 0, 7);
    tcase_add_test(tests, memory_is_linear_for_many_variables);
    tcase_add_test(tests, objections_name_another_algorithm);
    return run_suite("state", tests);
}
