#include "tests/algorithms/colony.h"

#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <stdlib.h>

int algorithm_count(void)
{
    int count = 0;
    while (pdeme_algorithm_at((size_t)count)) {
        count++;
    }
    return count;
}

int plain_algorithm_count(void)
{
    int count = 0;
    while (!pdeme_algorithm_at((size_t)count)->capacity) {
        count++;
    }
    return count;
}

int index_of_kind(const pdeme_algorithm_kind *kind)
{
    int index = 0;
    while (pdeme_algorithm_at((size_t)index) != kind) {
        index++;
    }
    return index;
}

pdeme_algorithm_setup plain_setup(size_t population, size_t variables, size_t objectives)
{
    static const double lower[COLONY_MOST_VARIABLES] = {0.0};
    static const double upper[COLONY_MOST_VARIABLES] = {1.0, 1.0, 1.0, 1.0};
    const pdeme_bounds box = {variables, lower, upper};
    return (pdeme_algorithm_setup){
        .shape = pdeme_population_shaped(variables, objectives, 1),
        .population = population,
        .breeding = {{&pdeme_kernels_portable, box, 0.9, 15.0},
                     {&pdeme_kernels_portable, box, variables > 1 ? 1.0 / (double)variables : 0.5,
                      20.0}},
        .tuning = {20, 0.5, 0.3, 0.3, .bin_size = 1, .combination = PDEME_MEAN, .candidates = 5},
        .islands = 1,
    };
}

static void draw_bins(pdeme_algorithm_setup *setup, pdeme_rng *rng)
{
    static const size_t islands[] = {1, 1, 3, 9};
    static double maximized[PDEME_OBJECTIVE_LIMIT];
    const uint32_t objectives = (uint32_t)setup->shape.width[PDEME_OBJECTIVES];
    for (size_t i = 0; i < objectives; i++) {
        maximized[i] = -1.0;
    }
    setup->signs = maximized;
    setup->islands = islands[pdeme_rng_below(rng, COUNT_OF(islands))];
    pdeme_tuning *tuning = &setup->tuning;
    tuning->bin_size = 1 + pdeme_rng_below(rng, 7);
    tuning->auxiliaries = pdeme_rng_below(rng, objectives < 3 ? objectives : 3);
    const size_t subtasks = objectives - tuning->auxiliaries;
    const bool samples = subtasks > 4 || pdeme_rng_below(rng, 3) == 0;
    tuning->bins = samples ? subtasks + 1 + pdeme_rng_below(rng, 6) : 0;
    tuning->bin_redraw = 0.3;
    tuning->combination = pdeme_rng_below(rng, 2);
    tuning->distance = pdeme_rng_below(rng, PDEME_HAMMING + 1);
}

pdeme_algorithm_setup fitted_setup(int kind, pdeme_algorithm_setup plain, uint64_t seed)
{
    static const pdeme_grid_axis grids[][2] = {{{0, 3, 3}, {100, 900, 8}},
                                               {{0}, {-1, 1, 2}},
                                               {{0, 1000, 1}, {0}},
                                               {{2, 998, 12}, {0, 2, 4}}};
    if (kind < plain_algorithm_count()) {
        return plain;
    }
    pdeme_rng rng = seeded(seed + 1);
    plain.shape.width[PDEME_BEHAVIOURS] = 2;
    plain.grid = grids[pdeme_rng_below(&rng, COUNT_OF(grids))];
    if (kind == index_of_kind(&pdeme_cmoea)) {
        draw_bins(&plain, &rng);
    }
    return plain;
}

bool serves(int kind, const pdeme_algorithm_setup *setup)
{
    const pdeme_algorithm_kind *algorithm = pdeme_algorithm_at((size_t)kind);
    return !algorithm->objection || !algorithm->objection(setup);
}

size_t objectives_for(int kind, size_t wanted)
{
    const pdeme_algorithm_setup setup = fitted_setup(kind, plain_setup(4, 2, wanted), 0);
    return serves(kind, &setup) ? wanted : 1;
}

colony colony_create(int kind, pdeme_algorithm_setup setup, uint64_t seed)
{
    colony self = {
        .kind = pdeme_algorithm_at((size_t)kind),
        .setup = setup,
        .seed = seed,
        .rng = seeded(seed),
        .levels = 1000,
    };
    self.algorithm = self.kind->create(&setup);
    EXPECT(self.algorithm, "no memory");
    if (self.kind->settle) {
        self.kind->settle(self.algorithm, seed, (uint32_t)(seed % setup.islands));
    }
    return self;
}

colony colony_sample(int kind, uint64_t seed)
{
    const uint32_t sizes[] = {2, 3, 4, 7, 16, 25};
    const uint32_t levels[] = {1, 3, 1000, 1000};
    const double infeasible_shares[] = {0.0, 0.0, 0.4, 1.0};
    pdeme_rng rng = seeded(~seed);
    const uint32_t size = sizes[pdeme_rng_below(&rng, COUNT_OF(sizes))];
    const size_t objectives = objectives_for(kind, 1 + pdeme_rng_below(&rng, 5));
    colony self =
        colony_create(kind, fitted_setup(kind, plain_setup(size, 2, objectives), seed), seed);
    self.levels = levels[pdeme_rng_below(&rng, COUNT_OF(levels))];
    self.infeasible_share = infeasible_shares[pdeme_rng_below(&rng, COUNT_OF(infeasible_shares))];
    const size_t count = pdeme_rng_below(&rng, 3) ? size : pdeme_rng_below(&rng, size);
    pdeme_population first = colony_designs(&self, count);
    if (count > 0) {
        self.kind->tell(self.algorithm, &first);
    }
    pdeme_population_release(&first);
    return self;
}

void colony_destroy(colony *self)
{
    self->kind->destroy(self->algorithm);
}

const pdeme_population *colony_members(const colony *self)
{
    return self->kind->members(self->algorithm);
}

pdeme_population colony_designs(colony *self, size_t count)
{
    pdeme_population group = self->setup.shape;
    EXPECT(pdeme_population_reserve(&group, count + self->setup.population + 1), "no memory");
    group.count = count;
    for (size_t i = 0; i < count * group.width[PDEME_VARIABLES]; i++) {
        group.column[PDEME_VARIABLES][i] = pdeme_rng_unit(&self->rng);
    }
    grid_points(&self->rng, group.column[PDEME_OBJECTIVES], count, group.width[PDEME_OBJECTIVES],
                self->levels);
    grid_points(&self->rng, group.column[PDEME_BEHAVIOURS], count, group.width[PDEME_BEHAVIOURS],
                self->levels);
    for (size_t i = 0; i < count; i++) {
        const bool violates = pdeme_rng_unit(&self->rng) < self->infeasible_share;
        const double violation = violates ? 1.0 + pdeme_rng_below(&self->rng, 4) : 0.0;
        group.column[PDEME_CONSTRAINTS][i] = group.column[PDEME_VIOLATION][i] = violation;
        group.column[PDEME_ID][i] = (double)++self->designs_made;
    }
    return group;
}

double *memory_of(const colony *self)
{
    double *memory = calloc(self->kind->memory_size(self->algorithm) + 1, sizeof *memory);
    EXPECT(memory, "no memory");
    self->kind->save(self->algorithm, memory);
    return memory;
}

pdeme_population copy_of(const pdeme_population *group)
{
    pdeme_population copy = pdeme_population_like(group);
    EXPECT(pdeme_population_extend(&copy, group), "no memory");
    return copy;
}

void append_copy(pdeme_population *to, const pdeme_population *from, size_t member)
{
    EXPECT(pdeme_population_reserve(to, to->count + 1), "no memory");
    pdeme_population_copy_member(to, to->count, from, member);
    to->count++;
}

static bool same_member(const pdeme_population *a, size_t i, const pdeme_population *b, size_t j)
{
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        if (!pdeme_same_point(pdeme_row(a, c, i), pdeme_row(b, c, j), a->width[c])) {
            return false;
        }
    }
    return true;
}

bool holds(const pdeme_population *group, const pdeme_population *from, size_t member)
{
    for (size_t i = 0; i < group->count; i++) {
        if (same_member(group, i, from, member)) {
            return true;
        }
    }
    return false;
}

size_t count_held(const pdeme_population *group, const pdeme_population *from)
{
    size_t held = 0;
    for (size_t i = 0; i < from->count; i++) {
        held += holds(group, from, i);
    }
    return held;
}

bool has_variables(const pdeme_population *group, size_t count, const double *variables)
{
    for (size_t i = 0; i < count; i++) {
        if (pdeme_same_point(pdeme_row(group, PDEME_VARIABLES, i), variables,
                             group->width[PDEME_VARIABLES])) {
            return true;
        }
    }
    return false;
}

size_t count_distinct(const pdeme_population *group)
{
    size_t distinct = 0;
    for (size_t i = 0; i < group->count; i++) {
        distinct += !has_variables(group, i, pdeme_row(group, PDEME_VARIABLES, i));
    }
    return distinct;
}

bool same_members_in_order(const pdeme_population *a, const pdeme_population *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = same_member(a, i, b, i);
    }
    return same;
}

static bool dominates(const pdeme_population *group, size_t a, size_t b)
{
    if (!pdeme_is_feasible(group, a) || !pdeme_is_feasible(group, b)) {
        return group->column[PDEME_VIOLATION][a] < group->column[PDEME_VIOLATION][b];
    }
    const double *one = pdeme_row(group, PDEME_OBJECTIVES, a);
    const double *other = pdeme_row(group, PDEME_OBJECTIVES, b);
    const size_t width = group->width[PDEME_OBJECTIVES];
    return pdeme_covers(one, other, width) && !pdeme_covers(other, one, width);
}

/* A member's front is the length of the longest chain that dominates it. Release with free(). */
static size_t *fronts_of(const pdeme_population *group)
{
    size_t *front = calloc(group->count + 1, sizeof *front);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t a = 0; a < group->count; a++) {
            for (size_t b = 0; b < group->count; b++) {
                if (front[b] <= front[a] && dominates(group, a, b)) {
                    front[b] = front[a] + 1;
                    changed = true;
                }
            }
        }
    }
    return front;
}

void expect_best_fronts(const pdeme_population *pool, const pdeme_population *chosen)
{
    EXPECT(count_held(chosen, pool) == chosen->count, "a chosen member is strange or repeated");
    size_t *front = fronts_of(pool);
    size_t last_chosen = 0;
    size_t first_left = SIZE_MAX;
    for (size_t i = 0; i < pool->count; i++) {
        if (holds(chosen, pool, i)) {
            last_chosen = front[i] > last_chosen ? front[i] : last_chosen;
        } else {
            first_left = front[i] < first_left ? front[i] : first_left;
        }
    }
    free(front);
    EXPECT(last_chosen <= first_left, "front %zu is preferred to %zu", last_chosen, first_left);
}
