#include "operators/crowding.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <float.h>
#include <math.h>

enum { MOST_POINTS = 80, MOST_OBJECTIVES = 5 };

static void crowd_every_front(pdeme_points points, const double *violation, uint32_t *rank,
                              double *crowding)
{
    pdeme_ranking ranking;
    ck_assert(pdeme_ranking_init(&ranking, points.count));
    pdeme_rank(&ranking, points, violation);
    for (size_t i = 0; i < points.count; i++) {
        rank[i] = ranking.rank[i];
        crowding[i] = NAN;
    }
    for (size_t front = 0; front < ranking.fronts; front++) {
        pdeme_crowd(&ranking, points, front, crowding);
    }
    pdeme_ranking_release(&ranking);
}

static void expect_crowding(pdeme_points points, const double *violation, const double *wanted)
{
    uint32_t rank[MOST_POINTS];
    double crowding[MOST_POINTS];
    crowd_every_front(points, violation, rank, crowding);
    for (size_t i = 0; i < points.count; i++) {
        EXPECT(crowding[i] == wanted[i] || fabs(crowding[i] - wanted[i]) < 1e-14,
               "point %zu of %zu: %.17g, not %.17g", i, points.count, crowding[i], wanted[i]);
    }
}

/* The definition leaves ties open. Here the earlier objectives settle them, the latest first, and
 * then the later ones. */
static bool lies_below(const double *a, const double *b, size_t objective, size_t dimensions)
{
    for (size_t turn = 0; turn < dimensions; turn++) {
        const size_t d = turn <= objective ? objective - turn : turn;
        if (a[d] != b[d]) {
            return a[d] < b[d];
        }
    }
    return false;
}

static double plain_crowding(pdeme_points points, const uint32_t *rank, size_t index)
{
    const double *point = pdeme_point(points, index);
    for (size_t i = 0; i < index; i++) {
        if (pdeme_same_point(pdeme_point(points, i), point, points.dimensions)) {
            return 0.0;
        }
    }
    double total = 0.0;
    for (size_t d = 0; d < points.dimensions; d++) {
        double least = point[d];
        double most = point[d];
        double below = -INFINITY;
        double above = INFINITY;
        for (size_t i = 0; i < points.count; i++) {
            const double *other = pdeme_point(points, i);
            if (rank[i] != rank[index]) {
                continue;
            }
            least = fmin(least, other[d]);
            most = fmax(most, other[d]);
            below = lies_below(other, point, d, points.dimensions) ? fmax(below, other[d]) : below;
            above = lies_below(point, other, d, points.dimensions) ? fmin(above, other[d]) : above;
        }
        total += most > least ? (above - below) / (most - least) : 0.0;
    }
    return total;
}

START_TEST(crowding_follows_the_definition)
{
    const uint32_t levels[] = {3, 8, 1000000};
    const size_t objectives = (size_t)_i;
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 120; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        const size_t count = 1 + pdeme_rng_below(&rng, MOST_POINTS);
        const pdeme_points points =
            round % 4 == 3 ? sphere_points(&rng, values, count, objectives)
                           : grid_points(&rng, values, count, objectives, levels[round % 4]);
        uint32_t rank[MOST_POINTS];
        double wanted[MOST_POINTS];
        crowd_every_front(points, NULL, rank, wanted);
        for (size_t i = 0; i < count; i++) {
            wanted[i] = plain_crowding(points, rank, i);
        }
        expect_crowding(points, NULL, wanted);
    }
}
END_TEST

START_TEST(a_collapsed_front_has_no_crowding)
{
    const double values[] = {1, 1, 1, 1, 1, 1, 1, 1};
    expect_crowding((pdeme_points){values, 4, 2}, NULL, (double[]){0, 0, 0, 0});
}
END_TEST

START_TEST(a_flat_objective_adds_nothing)
{
    const double values[] = {0, 2, 5, 1, 1, 5, 2, 0, 5};
    expect_crowding((pdeme_points){values, 3, 3}, NULL, (double[]){INFINITY, 2, INFINITY});
}
END_TEST

START_TEST(the_first_of_equal_points_stands_for_all)
{
    const double values[] = {1, 1, 0, 2, 1, 1, 2, 0, 0, 2};
    expect_crowding((pdeme_points){values, 5, 2}, NULL, (double[]){2, INFINITY, 0, INFINITY, 0});
}
END_TEST

START_TEST(the_widest_range_does_not_overflow)
{
    const double values[] = {-DBL_MAX, DBL_MAX, 0, 0, DBL_MAX, -DBL_MAX};
    expect_crowding((pdeme_points){values, 3, 2}, NULL, (double[]){INFINITY, 2, INFINITY});
}
END_TEST

START_TEST(infeasible_points_have_no_crowding)
{
    const double values[] = {0, 2, 1, 1, 2, 0, 3, -1, NAN, NAN};
    expect_crowding((pdeme_points){values, 5, 2}, (double[]){0, 1, 0, 1, INFINITY},
                    (double[]){INFINITY, 0, INFINITY, 0, 0});
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("crowding");
    tcase_add_loop_test(tests, crowding_follows_the_definition, 1, MOST_OBJECTIVES + 1);
    tcase_add_test(tests, a_collapsed_front_has_no_crowding);
    tcase_add_test(tests, a_flat_objective_adds_nothing);
    tcase_add_test(tests, the_first_of_equal_points_stands_for_all);
    tcase_add_test(tests, the_widest_range_does_not_overflow);
    tcase_add_test(tests, infeasible_points_have_no_crowding);
    return run_suite("crowding", tests);
}
