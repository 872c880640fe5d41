#include "operators/spread.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <float.h>
#include <math.h>

enum { MOST_POINTS = 41, MOST_OBJECTIVES = 6 };

static void spread_all(pdeme_points points, size_t keep, uint32_t *order)
{
    double room[MOST_POINTS * (MOST_OBJECTIVES + 1)];
    /* In reverse, so that a tie cannot follow the order by luck. */
    for (size_t i = 0; i < points.count; i++) {
        order[i] = (uint32_t)(points.count - 1 - i);
    }
    pdeme_spread(points, order, points.count, keep, room);
}

static double scaled_distance(pdeme_points points, uint32_t a, uint32_t b)
{
    double sum = 0.0;
    for (size_t d = 0; d < points.dimensions; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < points.count; i++) {
            least = fmin(least, pdeme_point(points, i)[d]);
            most = fmax(most, pdeme_point(points, i)[d]);
        }
        if (most > least) {
            sum += pow((pdeme_point(points, a)[d] - pdeme_point(points, b)[d]) / (most - least), 2);
        }
    }
    return sqrt(sum);
}

static double distance_to_first(pdeme_points points, const uint32_t *order, size_t count,
                                uint32_t point)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        nearest = fmin(nearest, scaled_distance(points, order[i], point));
    }
    return nearest;
}

START_TEST(each_point_is_the_farthest_from_those_before)
{
    const size_t dimensions = (size_t)_i;
    for (uint64_t seed = 0; seed < 100; seed++) {
        pdeme_rng rng = seeded(seed);
        double values[MOST_POINTS * MOST_OBJECTIVES];
        const size_t count = 1 + pdeme_rng_below(&rng, 24);
        const size_t keep = 1 + pdeme_rng_below(&rng, (uint32_t)count);
        const pdeme_points points =
            seed % 2 ? sphere_points(&rng, values, count, dimensions)
                     : grid_points(&rng, values, count, dimensions, 1 + (uint32_t)seed % 5);
        uint32_t order[MOST_POINTS];
        spread_all(points, keep, order);
        uint64_t present = 0;
        for (size_t i = 0; i < count; i++) {
            present |= UINT64_C(1) << order[i];
        }
        EXPECT(present == (UINT64_C(1) << count) - 1, "seed %d loses a point", (int)seed);
        for (size_t i = 1; i < keep; i++) {
            const double taken = distance_to_first(points, order, i, order[i]);
            for (size_t j = i + 1; j < count; j++) {
                EXPECT(distance_to_first(points, order, i, order[j]) <= taken + 1e-12,
                       "seed %d: choice %zu passes over a farther point", (int)seed, i);
            }
        }
    }
}
END_TEST

START_TEST(a_line_is_quartered_whatever_its_units)
{
    const double units[] = {1.0, 0x1p40, 0x1p1018, 4 * DBL_TRUE_MIN};
    double values[MOST_POINTS * 2];
    for (size_t i = 0; i < MOST_POINTS; i++) {
        values[2 * i] = ((double)i - 20.0) * 2.0 * units[_i];
        values[2 * i + 1] = -(double)i;
    }
    uint32_t order[MOST_POINTS];
    spread_all((pdeme_points){values, MOST_POINTS, 2}, 5, order);
    const uint32_t wanted[] = {20, 0, 40, 10, 30};
    ck_assert_mem_eq(order, wanted, sizeof wanted);
}
END_TEST

START_TEST(equal_points_go_by_index)
{
    const double values[5 * 3] = {0.0};
    uint32_t order[5];
    spread_all((pdeme_points){values, 5, 3}, 3, order);
    const uint32_t wanted[] = {0, 1, 2};
    ck_assert_mem_eq(order, wanted, sizeof wanted);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("spread");
    tcase_add_loop_test(tests, each_point_is_the_farthest_from_those_before, 1,
                        MOST_OBJECTIVES + 1);
    tcase_add_loop_test(tests, a_line_is_quartered_whatever_its_units, 0, 4);
    tcase_add_test(tests, equal_points_go_by_index);
    return run_suite("spread", tests);
}
