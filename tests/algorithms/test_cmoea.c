/* CMOEA against the algorithm as it was published, written plainly: each bin holds copies, a
 * product is a product, and every distance is measured anew. */
#include "src/algorithms/cmoea/subtasks.h"
#include "tests/algorithms/colony.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <stdlib.h>

enum { SEEDS = 600, GENERATIONS = 8, MOST_OBJECTIVES = 6, MOST_BINS = 15, MOST_RIVALS = 64 };

typedef struct rival {
    double id;
    double scores[MOST_OBJECTIVES];
    double behaviour[2];
    double violation;
    double goals[4]; /* in this bin, all maximised */
    size_t front;
    double crowding;
} rival;

typedef struct plain_bin {
    rival pool[MOST_RIVALS];
    size_t count;
    size_t goals;
} plain_bin;

static rival rival_of(const pdeme_population *group, size_t i)
{
    rival one = {.id = group->column[PDEME_ID][i], .violation = group->column[PDEME_VIOLATION][i]};
    for (size_t d = 0; d < group->width[PDEME_OBJECTIVES]; d++) {
        one.scores[d] = -pdeme_row(group, PDEME_OBJECTIVES, i)[d];
    }
    memcpy(one.behaviour, pdeme_row(group, PDEME_BEHAVIOURS, i), sizeof one.behaviour);
    return one;
}

static double performance(const pdeme_tuning *tuning, unsigned subset, const rival *one)
{
    double sum = 0.0;
    double product = 1.0;
    for (size_t d = 0; d < MOST_OBJECTIVES; d++) {
        sum += subset >> d & 1 ? one->scores[d] : 0.0;
        product *= subset >> d & 1 ? fmax(one->scores[d], 0.0) : 1.0;
    }
    const double count = __builtin_popcount(subset);
    return tuning->combination == PDEME_MEAN ? sum / count : pow(product, 1 / count);
}

static double distance(size_t kind, const rival *a, const rival *b)
{
    const double x = a->behaviour[0] - b->behaviour[0];
    const double y = a->behaviour[1] - b->behaviour[1];
    return isinf(a->violation) || isinf(b->violation) ? 0.0
           : kind == PDEME_L2                         ? sqrt(x * x + y * y)
           : kind == PDEME_HAMMING                    ? (double)((x != 0) + (y != 0))
                                                      : fabs(x) + fabs(y);
}

static void set_goals(plain_bin *bin, const pdeme_algorithm_setup *setup, unsigned subset)
{
    const pdeme_tuning *tuning = &setup->tuning;
    for (rival *one = bin->pool; one < bin->pool + bin->count; one++) {
        bin->goals = 0;
        one->goals[bin->goals++] = performance(tuning, subset, one);
        for (size_t d = pdeme_subtask_count(setup); d < setup->shape.width[PDEME_OBJECTIVES]; d++) {
            one->goals[bin->goals++] = one->scores[d];
        }
        double sum = 0.0;
        for (size_t i = 0; i < bin->count; i++) {
            sum += distance(tuning->distance, one, &bin->pool[i]);
        }
        if (tuning->distance != PDEME_NO_DISTANCE) {
            one->goals[bin->goals++] = sum / (double)bin->count;
        }
        one->front = 0;
        one->crowding = 0.0;
    }
}

static bool dominates(const rival *a, const rival *b, size_t goals)
{
    return a->violation > 0 || b->violation > 0 ? a->violation < b->violation
                                                : pdeme_covers(b->goals, a->goals, goals) &&
                                                      !pdeme_covers(a->goals, b->goals, goals);
}

static void find_fronts(plain_bin *bin)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (rival *a = bin->pool; a < bin->pool + bin->count; a++) {
            for (rival *b = bin->pool; b < bin->pool + bin->count; b++) {
                if (b->front <= a->front && dominates(a, b, bin->goals)) {
                    b->front = a->front + 1;
                    changed = true;
                }
            }
        }
    }
}

enum { BY_FRONT = -1, BY_CROWDING = -2 };

/* Or by a goal. The goals of an infeasible rival count for nothing. */
static double key_of(const rival *one, int by)
{
    return by == BY_FRONT       ? (double)one->front
           : by == BY_CROWDING  ? -one->crowding
           : one->violation > 0 ? 0.0
                                : -one->goals[by];
}

static void sort_stably(rival **list, size_t count, int by)
{
    for (size_t i = 1; i < count; i++) {
        for (size_t at = i; at > 0 && key_of(list[at], by) < key_of(list[at - 1], by); at--) {
            rival *moved = list[at];
            list[at] = list[at - 1];
            list[at - 1] = moved;
        }
    }
}

/* The first of equal points stands for all. */
static void crowd(rival **front, size_t count, size_t goals)
{
    rival *distinct[MOST_RIVALS];
    size_t size = 0;
    for (size_t i = 0; i < count && front[i]->violation == 0; i++) {
        if (i == 0 || !pdeme_same_point(front[i]->goals, front[i - 1]->goals, goals)) {
            distinct[size++] = front[i];
        }
    }
    for (size_t d = 0; d < goals && size > 0; d++) {
        sort_stably(distinct, size, (int)d);
        const double range = distinct[0]->goals[d] - distinct[size - 1]->goals[d];
        for (size_t i = 0; i < size && range > 0; i++) {
            distinct[i]->crowding +=
                i == 0 || i + 1 == size
                    ? (double)INFINITY
                    : (distinct[i - 1]->goals[d] - distinct[i + 1]->goals[d]) / range;
        }
    }
}

static void select_plainly(plain_bin *bin, const pdeme_algorithm_setup *setup, unsigned subset,
                           const pdeme_population *offspring)
{
    const size_t count = offspring->count + bin->count;
    plain_bin all = {.count = count};
    rival *order[MOST_RIVALS];
    for (size_t i = 0; i < count; i++) {
        all.pool[i] =
            i < offspring->count ? rival_of(offspring, i) : bin->pool[i - offspring->count];
        order[i] = &all.pool[i];
    }
    set_goals(&all, setup, subset);
    find_fronts(&all);
    for (int by = (int)all.goals - 1; by >= BY_FRONT; by--) {
        sort_stably(order, count, by);
    }
    bin->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end]->front == order[first]->front) {
            end++;
        }
        if (end > setup->tuning.bin_size) {
            crowd(order + first, end - first, all.goals);
            sort_stably(order + first, end - first, BY_CROWDING);
        }
        for (size_t i = first; i < end && i < setup->tuning.bin_size; i++) {
            bin->pool[bin->count++] = *order[i];
        }
    }
}

/* Ties are exact only under a mean, since a product is rounded otherwise here. */
static pdeme_population draw_offspring(colony *home)
{
    const uint32_t most = (uint32_t)(home->setup.islands * home->setup.population);
    pdeme_population group = colony_designs(home, 1 + pdeme_rng_below(&home->rng, most));
    for (size_t i = 0; i < group.count; i++) {
        for (size_t d = 0; d < group.width[PDEME_OBJECTIVES]; d++) {
            if (home->setup.tuning.combination == PDEME_PRODUCT) {
                pdeme_row(&group, PDEME_OBJECTIVES, i)[d] = 0.1 - pdeme_rng_unit(&home->rng);
            }
        }
        if (group.column[PDEME_VIOLATION][i] > 3) {
            group.column[PDEME_VIOLATION][i] = INFINITY;
        }
    }
    return group;
}

static void expect_best_first(colony *home)
{
    const pdeme_population *members = colony_members(home);
    const unsigned all = (1U << pdeme_subtask_count(&home->setup)) - 1;
    pdeme_population best = copy_of(members);
    home->kind->copy_best(home->algorithm, members->count, &best);
    HOLDS(count_held(&best, members) == members->count);
    for (size_t i = 1; i < best.count; i++) {
        rival pair[] = {rival_of(&best, i - 1), rival_of(&best, i)};
        pair[0].goals[0] = performance(&home->setup.tuning, all, &pair[0]);
        pair[1].goals[0] = performance(&home->setup.tuning, all, &pair[1]);
        HOLDS(!dominates(&pair[1], &pair[0], 1));
    }
    pdeme_population_release(&best);
}

/* The subsets and the seats are read from the memory, and test_bins.c checks the subsets. */
static void compare_generation(colony *home, plain_bin *bins)
{
    const size_t stride = PDEME_SUBSET_WORDS + home->setup.tuning.bin_size;
    const size_t count = (home->kind->memory_size(home->algorithm) - 2) / stride;
    const pdeme_population *members = colony_members(home);
    pdeme_population offspring = draw_offspring(home);
    double *before = memory_of(home);
    home->kind->tell(home->algorithm, &offspring);
    double *after = memory_of(home);
    bool is_seated[MOST_BINS * MOST_RIVALS] = {false};
    for (size_t b = 0; b < count; b++) {
        select_plainly(&bins[b], &home->setup, (unsigned)before[2 + b * stride], &offspring);
        HOLDS(after[1] == (double)bins[b].count);
        for (size_t i = 0; i < bins[b].count; i++) {
            const size_t seat = (size_t)after[2 + b * stride + PDEME_SUBSET_WORDS + i];
            EXPECT(seat < members->count && members->column[PDEME_ID][seat] == bins[b].pool[i].id,
                   "seed %d, generation %g, bin %zu", (int)home->seed, after[0], b);
            is_seated[seat] = true;
        }
    }
    for (size_t i = 0; i < members->count; i++) {
        HOLDS(is_seated[i]);
    }
    HOLDS(count_distinct(members) == members->count);
    free(before);
    free(after);
    pdeme_population_release(&offspring);
}

START_TEST(every_bin_keeps_whom_the_publication_keeps)
{
    const int kind = index_of_kind(&pdeme_cmoea);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        pdeme_rng rng = seeded(~seed);
        const size_t objectives = 1 + pdeme_rng_below(&rng, MOST_OBJECTIVES);
        pdeme_algorithm_setup setup = fitted_setup(kind, plain_setup(6, 2, objectives), seed);
        setup.population = setup.islands == 1 ? 30 : 6;
        colony home = colony_create(kind, setup, seed);
        home.levels = pdeme_rng_below(&rng, 2) ? 1000 : 3;
        home.infeasible_share = (double[]){0, 0, 0.3, 0.95}[pdeme_rng_below(&rng, 4)];
        plain_bin *bins = calloc(MOST_BINS, sizeof *bins);
        for (size_t generation = 0; generation < GENERATIONS; generation++) {
            compare_generation(&home, bins);
        }
        expect_best_first(&home);
        free(bins);
        colony_destroy(&home);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("cmoea");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, every_bin_keeps_whom_the_publication_keeps);
    return run_suite("cmoea", tests);
}
