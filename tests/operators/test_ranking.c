/* Ranking against reference data, and against peeling off fronts by the definition. */
#include "operators/ranking.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"
#include "tests/support/table.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 150, MOST_OBJECTIVES = 6 };

static double violation_of(const double *violation, size_t index)
{
    return violation ? violation[index] : 0.0;
}

static bool dominates(pdeme_points points, const double *violation, size_t a, size_t b)
{
    if (violation_of(violation, a) > 0.0 || violation_of(violation, b) > 0.0) {
        return violation_of(violation, a) < violation_of(violation, b);
    }
    bool better = false;
    for (size_t d = 0; d < points.dimensions; d++) {
        if (pdeme_point(points, a)[d] > pdeme_point(points, b)[d]) {
            return false;
        }
        better |= pdeme_point(points, a)[d] < pdeme_point(points, b)[d];
    }
    return better;
}

/* Returns the number of fronts. */
static uint32_t peel_fronts(pdeme_points points, const double *violation, uint32_t *rank)
{
    for (size_t i = 0; i < points.count; i++) {
        rank[i] = UINT32_MAX;
    }
    uint32_t front = 0;
    for (size_t ranked = 0; ranked < points.count; front++) {
        for (size_t i = 0; i < points.count; i++) {
            bool waits = rank[i] < front;
            for (size_t j = 0; j < points.count && !waits; j++) {
                waits = rank[j] >= front && dominates(points, violation, j, i);
            }
            if (!waits) {
                rank[i] = front;
                ranked++;
            }
        }
    }
    return front;
}

/* Compares the first `columns` objectives, and then the indices. */
static bool precedes(pdeme_points points, size_t columns, uint32_t a, uint32_t b)
{
    for (size_t d = 0; d < columns; d++) {
        if (pdeme_point(points, a)[d] != pdeme_point(points, b)[d]) {
            return pdeme_point(points, a)[d] < pdeme_point(points, b)[d];
        }
    }
    return a < b;
}

static void expect_fronts_listed(const pdeme_ranking *ranking, pdeme_points points,
                                 const double *violation)
{
    ck_assert_uint_le(ranking->feasible_fronts, ranking->fronts);
    ck_assert_uint_eq(ranking->front_start[0], 0);
    ck_assert_uint_eq(ranking->front_start[ranking->fronts], points.count);
    for (size_t front = 0; front < ranking->fronts; front++) {
        const bool feasible = front < ranking->feasible_fronts;
        const size_t start = ranking->front_start[front];
        for (size_t at = start; at < ranking->front_start[front + 1]; at++) {
            const uint32_t index = ranking->order[at];
            EXPECT(ranking->rank[index] == front, "point %u is listed in front %zu", index, front);
            EXPECT(feasible == (violation_of(violation, index) == 0.0), "front %zu is mixed",
                   front);
            EXPECT(at == start || precedes(points, feasible ? points.dimensions : 0,
                                           ranking->order[at - 1], index),
                   "front %zu is out of order", front);
        }
    }
}

static void expect_plain_ranks(pdeme_ranking *ranking, pdeme_points points, const double *violation)
{
    uint32_t wanted[MOST_POINTS];
    pdeme_rank(ranking, points, violation);
    const uint32_t fronts = peel_fronts(points, violation, wanted);
    ck_assert_uint_eq(ranking->fronts, fronts);
    for (size_t i = 0; i < points.count; i++) {
        EXPECT(ranking->rank[i] == wanted[i], "point %zu of %zu has rank %u, not %u", i,
               points.count, ranking->rank[i], wanted[i]);
    }
    expect_fronts_listed(ranking, points, violation);
}

START_TEST(ranks_match_the_reference)
{
    table index = table_read("sorting", "index.csv");
    for (size_t row = 0; row < index.rows; row++) {
        const char *file = table_text(&index, row, "file");
        const size_t objectives = table_count(&index, row, "objectives");
        table sheet = table_read("sorting", file);
        ck_assert_uint_eq(sheet.rows, table_count(&index, row, "points"));
        double *values = table_matrix(&sheet, objectives);
        pdeme_ranking ranking;
        ck_assert(pdeme_ranking_init(&ranking, sheet.rows));
        pdeme_rank(&ranking, (pdeme_points){values, sheet.rows, objectives}, NULL);
        ck_assert_uint_eq(ranking.fronts, table_count(&index, row, "fronts"));
        for (size_t i = 0; i < sheet.rows; i++) {
            EXPECT(ranking.rank[i] == table_count(&sheet, i, "rank"), "%s, row %zu: rank %u", file,
                   i + 1, ranking.rank[i]);
        }
        pdeme_ranking_release(&ranking);
        free(values);
        table_release(&sheet);
    }
    table_release(&index);
}
END_TEST

static pdeme_points draw_points(pdeme_rng *rng, double *values, size_t objectives)
{
    static const uint32_t levels[] = {1, 2, 3, 5, 12, 1000000};
    const size_t count = pdeme_rng_below(rng, pdeme_rng_below(rng, 2) ? MOST_POINTS + 1 : 12);
    const uint32_t kind = pdeme_rng_below(rng, COUNT_OF(levels) + 2);
    if (kind < COUNT_OF(levels)) {
        return grid_points(rng, values, count, objectives, levels[kind]);
    }
    /* Rounding a sphere gives a few wide fronts, with ties. */
    const pdeme_points points = sphere_points(rng, values, count, objectives);
    for (size_t i = 0; i < count * objectives; i++) {
        values[i] = floor(40.0 * values[i]) - 20.0;
    }
    return points;
}

/* One ranking serves every round, so anything left over from the last would show. */
START_TEST(ranks_follow_the_definition)
{
    pdeme_rng rng = seeded((uint64_t)_i);
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, MOST_POINTS));
    for (size_t round = 0; round < 200; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        expect_plain_ranks(&ranking, draw_points(&rng, values, (size_t)_i), NULL);
    }
    pdeme_ranking_release(&ranking);
}
END_TEST

/* A rank is the length of the longest chain of points that dominate each other and then this one.
 * So ranks are right if each is one more than the highest among its dominators. */
static void expect_longest_chains(pdeme_ranking *ranking, pdeme_points points)
{
    pdeme_rank(ranking, points, NULL);
    for (size_t i = 0; i < points.count; i++) {
        uint32_t wanted = 0;
        for (size_t j = 0; j < points.count; j++) {
            if (ranking->rank[j] >= wanted && dominates(points, NULL, j, i)) {
                wanted = ranking->rank[j] + 1;
            }
        }
        EXPECT(ranking->rank[i] == wanted, "point %zu of %zu has rank %u, not %u", i, points.count,
               ranking->rank[i], wanted);
    }
    expect_fronts_listed(ranking, points, NULL);
}

START_TEST(large_sets_of_every_shape_follow_the_definition)
{
    static const size_t sizes[][2] = {{2, 2001}, {3, 4500}, {3, 700},  {4, 2100},  {5, 1025},
                                      {5, 257},  {9, 600},  {18, 600}, {128, 300}, {128, 12}};
    const size_t count = sizes[_i][1];
    double *values = calloc(count * sizes[_i][0], sizeof *values);
    pdeme_rng rng = seeded((uint64_t)_i);
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, count));
    for (sample_shape shape = 0; shape < SAMPLE_SHAPES; shape++) {
        expect_longest_chains(&ranking, shaped_points(&rng, values, count, sizes[_i][0], shape));
    }
    pdeme_ranking_release(&ranking);
    free(values);
}
END_TEST

START_TEST(ranks_follow_constraint_domination)
{
    const double amounts[] = {1e-300, 0.5, 1.0, 7.0, 1e300, INFINITY};
    pdeme_rng rng = seeded((uint64_t)_i);
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, MOST_POINTS));
    for (size_t round = 0; round < 100; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        double violation[MOST_POINTS];
        const pdeme_points points = draw_points(&rng, values, (size_t)_i);
        for (size_t i = 0; i < points.count; i++) {
            const bool violates = pdeme_rng_below(&rng, 4) < round % 5;
            violation[i] = violates ? amounts[pdeme_rng_below(&rng, COUNT_OF(amounts))] : 0.0;
        }
        expect_plain_ranks(&ranking, points, violation);
    }
    pdeme_ranking_release(&ranking);
}
END_TEST

START_TEST(a_full_ranking_holds_one_front_for_each_point)
{
    const size_t objectives = (size_t)_i;
    double values[MOST_POINTS * MOST_OBJECTIVES];
    double violation[MOST_POINTS];
    for (size_t i = 0; i < MOST_POINTS * objectives; i++) {
        const size_t point = i / objectives;
        values[i] = violation[point] = (double)(MOST_POINTS - point);
    }
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, MOST_POINTS));
    expect_plain_ranks(&ranking, (pdeme_points){values, MOST_POINTS, objectives}, NULL);
    ck_assert_uint_eq(ranking.feasible_fronts, MOST_POINTS);
    expect_plain_ranks(&ranking, (pdeme_points){values, MOST_POINTS, objectives}, violation);
    ck_assert_uint_eq(ranking.fronts, MOST_POINTS);
    pdeme_ranking_release(&ranking);
}
END_TEST

START_TEST(a_tie_in_some_objectives_does_not_hide_dominance)
{
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, 2));
    pdeme_rank(&ranking, (pdeme_points){(double[]){1, 2, 3, 1, 2, 4}, 2, 3}, NULL);
    ck_assert(ranking.rank[0] == 0 && ranking.rank[1] == 1);
    pdeme_rank(&ranking, (pdeme_points){(double[]){1, 2, 3, 2, 2, 1}, 2, 3}, NULL);
    ck_assert(ranking.rank[0] == 0 && ranking.rank[1] == 0);
    pdeme_ranking_release(&ranking);
}
END_TEST

/* A failed evaluation has an infinite violation, so its objectives are never compared. */
START_TEST(a_failed_evaluation_ranks_last_in_any_order)
{
    const size_t failed = (size_t)_i % 3;
    const size_t best = (failed + 1 + (size_t)_i / 3) % 3;
    double values[] = {3.0, 3.0, 3.0};
    double violation[3] = {0};
    values[best] = 1.0;
    values[failed] = NAN;
    violation[failed] = INFINITY;
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, 3));
    pdeme_rank(&ranking, (pdeme_points){values, 3, 1}, violation);
    ck_assert_uint_eq(ranking.fronts, 3);
    ck_assert_uint_eq(ranking.order[0], best);
    ck_assert_uint_eq(ranking.order[2], failed);
    pdeme_ranking_release(&ranking);
}
END_TEST

START_TEST(the_least_violating_point_leads_when_nothing_is_feasible)
{
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, 3));
    pdeme_rank(&ranking, (pdeme_points){(double[]){-0.5, 0.0, -1.0}, 3, 1},
               (double[]){1.5, 1.0, 2.0});
    ck_assert_uint_eq(ranking.feasible_fronts, 0);
    ck_assert_uint_eq(ranking.front_start[1], 1);
    ck_assert_uint_eq(ranking.order[0], 1);
    pdeme_ranking_release(&ranking);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("ranking");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, ranks_match_the_reference);
    tcase_add_loop_test(tests, ranks_follow_the_definition, 1, MOST_OBJECTIVES + 1);
    tcase_add_loop_test(tests, large_sets_of_every_shape_follow_the_definition, 0, 10);
    tcase_add_loop_test(tests, ranks_follow_constraint_domination, 1, MOST_OBJECTIVES + 1);
    tcase_add_loop_test(tests, a_full_ranking_holds_one_front_for_each_point, 1, 5);
    tcase_add_test(tests, a_tie_in_some_objectives_does_not_hide_dominance);
    tcase_add_loop_test(tests, a_failed_evaluation_ranks_last_in_any_order, 0, 6);
    tcase_add_test(tests, the_least_violating_point_leads_when_nothing_is_feasible);
    return run_suite("ranking", tests);
}
