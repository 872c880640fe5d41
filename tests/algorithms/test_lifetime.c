/* Every algorithm through random lives: whole and partial batches, migrants, failures and wild
 * objectives, with a twin that is restored from it before each step. */
#include "tests/algorithms/colony.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <float.h>
#include <stdlib.h>

enum { LIVES = 250, STEPS = 14, MIXED_WIDTH = 8 };

static const pdeme_gene mixed_genes[MIXED_WIDTH] = {
    {PDEME_LOG_GENE, 1e-3, 10},
    {PDEME_INTEGER_GENE, -3, 9},
    {PDEME_INTEGER_GENE, 4, 4},
    {PDEME_CHOICE_GENE, 0, 2},
    {PDEME_BINARY_GENE, 0, 1},
    {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 0},
    {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 1},
    {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 2},
};

static pdeme_algorithm_setup with_mixed_genes(pdeme_algorithm_setup setup)
{
    static const double lower[MIXED_WIDTH] = {1e-3, -3, 4};
    static const double upper[MIXED_WIDTH] = {10, 9, 4, 2, 1, 2, 2, 2};
    setup.shape.width[PDEME_VARIABLES] = MIXED_WIDTH;
    setup.breeding.genes = mixed_genes;
    setup.breeding.crossover.box = setup.breeding.mutation.box =
        (pdeme_bounds){MIXED_WIDTH, lower, upper};
    return setup;
}

typedef struct life {
    colony home;
    double failing_share;
    double scale;             /* of every other objective */
    pdeme_population offered; /* since it last adopted */
} life;

static life begin_life(int kind, uint64_t seed)
{
    static const size_t sizes[] = {2, 3, 4, 5, 10, 11, 33};
    static const size_t objectives[] = {1, 1, 2, 2, 3, 3, 4, 9, PDEME_OBJECTIVE_LIMIT};
    static const double shares[] = {0.0, 0.0, 0.0, 0.5, 1.0};
    static const double scales[] = {1.0, 1.0, 0.0, 0x1p-1070, 1e-150, DBL_MAX};
    pdeme_rng rng = seeded(~seed);
    const size_t size = sizes[pdeme_rng_below(&rng, COUNT_OF(sizes))];
    const size_t wanted = objectives[pdeme_rng_below(&rng, COUNT_OF(objectives))];
    const pdeme_algorithm_setup plain =
        fitted_setup(kind, plain_setup(size, 3, objectives_for(kind, wanted)), seed);
    const pdeme_algorithm_setup mixed = with_mixed_genes(plain);
    life self = {colony_create(kind, seed % 2 && serves(kind, &mixed) ? mixed : plain, seed)};
    self.home.levels = seed % 3 ? 1000 : 3;
    self.home.infeasible_share = shares[pdeme_rng_below(&rng, COUNT_OF(shares))];
    self.failing_share = shares[pdeme_rng_below(&rng, COUNT_OF(shares))];
    self.scale = scales[pdeme_rng_below(&rng, COUNT_OF(scales))];
    self.offered = self.home.setup.shape;
    return self;
}

/* Evaluated designs that lack valid variables. */
static pdeme_population draw_results(life *self)
{
    pdeme_population group = colony_designs(&self->home, self->home.setup.population);
    for (size_t i = 0; i < group.count; i++) {
        const bool fails = pdeme_rng_unit(&self->home.rng) < self->failing_share;
        double *row = pdeme_row(&group, PDEME_OBJECTIVES, i);
        for (size_t d = 0; d < group.width[PDEME_OBJECTIVES]; d++) {
            row[d] = fails ? 0.0 : (2 * row[d] / self->home.levels - 1) * (d % 2 ? 1 : self->scale);
        }
        for (size_t d = 0; d < group.width[PDEME_BEHAVIOURS]; d++) {
            double *behaviour = pdeme_row(&group, PDEME_BEHAVIOURS, i) + d;
            *behaviour = fails   ? 0.0
                         : d % 2 ? *behaviour
                                 : (2 * *behaviour / self->home.levels - 1) * self->scale;
        }
        if (fails) {
            group.column[PDEME_VIOLATION][i] = INFINITY;
        }
    }
    return group;
}

static void expect_valid(const pdeme_breeding *breeding, const pdeme_population *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const double *child = pdeme_row(batch, PDEME_VARIABLES, i);
        for (size_t v = 0; v < batch->width[PDEME_VARIABLES]; v++) {
            const pdeme_gene gene = pdeme_gene_at(breeding, v);
            HOLDS(child[v] >= gene.lower && child[v] <= gene.upper);
            HOLDS(pdeme_is_continuous(&gene) || child[v] == floor(child[v]));
            for (size_t back = 1; back <= gene.offset; back++) {
                HOLDS(child[v] != child[v - back]);
            }
        }
    }
}

static colony restored_from(const colony *home)
{
    colony twin = colony_create(index_of_kind(home->kind), home->setup, home->seed);
    double *memory = memory_of(home);
    home->kind->restore(twin.algorithm, colony_members(home), memory);
    free(memory);
    return twin;
}

/* A NaN equals nothing, so this finds those too. */
static void expect_same_state(const colony *home, const colony *twin)
{
    double *memory = memory_of(home);
    double *other = memory_of(twin);
    HOLDS(same_members_in_order(colony_members(home), colony_members(twin)));
    HOLDS(pdeme_same_point(memory, other, home->kind->memory_size(home->algorithm)));
    free(memory);
    free(other);
}

/* Only `home` is also asked idle questions, which must leave no trace. */
static void ask_both(colony *home, colony *twin, pdeme_stream_key key, pdeme_population *batch)
{
    pdeme_population other = copy_of(batch);
    HOLDS(pdeme_population_reserve(&other, batch->count + 1));
    twin->kind->ask(twin->algorithm, key, &other);
    home->kind->ask(home->algorithm, key, batch);
    HOLDS(batch->count == home->setup.population && same_members_in_order(batch, &other));
    expect_valid(&home->setup.breeding, batch);
    key.attempt = 1;
    home->kind->ask(home->algorithm, key, &other);
    expect_valid(&home->setup.breeding, &other);
    const size_t capacity = pdeme_capacity_of(home->kind, &home->setup);
    HOLDS(pdeme_population_reserve(&other, capacity));
    home->kind->copy_best(home->algorithm, capacity, &other);
    HOLDS(other.count == colony_members(home)->count);
    HOLDS(count_held(colony_members(home), &other) == other.count);
    pdeme_population_release(&other);
}

static double least_violation(const pdeme_population *group)
{
    double least = INFINITY;
    for (size_t i = 0; i < group->count; i++) {
        least = fmin(least, group->column[PDEME_VIOLATION][i]);
    }
    return least;
}

static double best_value(const pdeme_population *group)
{
    double least = INFINITY;
    for (size_t i = 0; i < group->count; i++) {
        if (pdeme_is_feasible(group, i)) {
            least = fmin(least, *pdeme_row(group, PDEME_OBJECTIVES, i));
        }
    }
    return least;
}

static void expect_good_members(const life *self)
{
    const pdeme_population *members = colony_members(&self->home);
    const pdeme_population *offered = &self->offered;
    const size_t size = pdeme_capacity_of(self->home.kind, &self->home.setup);
    const size_t most = offered->count < size ? offered->count : size;
    HOLDS(self->home.kind->capacity ? members->count <= most : members->count == most);
    HOLDS(count_held(offered, members) == members->count);
    HOLDS(least_violation(members) == least_violation(offered));
    /* A product counts all scores below 0 alike. */
    const bool is_flat =
        self->home.setup.tuning.combination == PDEME_PRODUCT && best_value(offered) >= 0;
    HOLDS(members->width[PDEME_OBJECTIVES] > 1 || is_flat ||
          best_value(members) == best_value(offered));
}

static void take_step(life *self, pdeme_stream_key key)
{
    colony *home = &self->home;
    colony twin = restored_from(home);
    pdeme_population batch = draw_results(self);
    ask_both(home, &twin, key, &batch);
    if (pdeme_rng_below(&home->rng, 2)) {
        batch.count = 1 + pdeme_rng_below(&home->rng, (uint32_t)batch.count);
    }
    const uint32_t event = pdeme_rng_below(&home->rng, 10);
    void (*take)(pdeme_algorithm *, const pdeme_population *) = home->kind->tell;
    if (event == 0) {
        take = home->kind->adopt;
        self->offered.count = 0;
    } else if (event < 3) {
        take = home->kind->admit;
    }
    take(home->algorithm, &batch);
    take(twin.algorithm, &batch);
    HOLDS(pdeme_population_extend(&self->offered, &batch));
    expect_same_state(home, &twin);
    expect_good_members(self);
    pdeme_population_release(&batch);
    colony_destroy(&twin);
}

START_TEST(keeps_its_size_and_its_best_and_can_be_restored_at_any_step)
{
    for (uint64_t seed = 0; seed < LIVES; seed++) {
        life self = begin_life(_i, seed);
        for (uint64_t generation = 1; generation <= STEPS; generation++) {
            take_step(&self, (pdeme_stream_key){seed, 0, generation});
        }
        pdeme_population_release(&self.offered);
        colony_destroy(&self.home);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("lifetime");
    tcase_set_timeout(tests, 100);
    tcase_add_loop_test(tests, keeps_its_size_and_its_best_and_can_be_restored_at_any_step, 0,
                        algorithm_count());
    return run_suite("lifetime", tests);
}
