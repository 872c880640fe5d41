#include "operators/hypervolume.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"
#include "tests/support/table.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 60, MOST_OBJECTIVES = 7, RAYS = 20000 };

static double exact(pdeme_points points, const double *reference)
{
    double volume = NAN;
    ck_assert(pdeme_hypervolume(points, reference, &volume));
    return volume;
}

static double estimate(pdeme_points points, const double *reference, uint64_t seed, size_t rays)
{
    double volume = NAN;
    ck_assert(pdeme_hypervolume_estimate(points, reference, seeded(seed), rays, &volume));
    return volume;
}

static void fill(double *values, size_t count, double value)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = value;
    }
}

START_TEST(volumes_and_estimates_match_the_reference)
{
    table cases = table_read("indicators", "cases.csv");
    for (size_t row = 0; row < cases.rows; row++) {
        const char *file = table_text(&cases, row, "file");
        const size_t objectives = table_count(&cases, row, "objectives");
        double reference[PDEME_OBJECTIVE_LIMIT];
        table_vector(&cases, row, "reference_point", reference, objectives);
        table sheet = table_read("indicators", file);
        ck_assert_uint_eq(sheet.rows, table_count(&cases, row, "points"));
        double *values = table_matrix(&sheet, objectives);
        const pdeme_points points = {values, sheet.rows, objectives};

        const double wanted = table_number(&cases, row, "hypervolume");
        const double volume = exact(points, reference);
        const double guess = estimate(points, reference, row, RAYS);
        ck_assert_msg(fabs(volume - wanted) <= 1e-13 * wanted, "%s: %.17g", file, volume);
        ck_assert_msg(fabs(guess - wanted) <= 0.02 * wanted, "%s: estimated %g", file, guess);
        free(values);
        table_release(&sheet);
    }
    table_release(&cases);
}
END_TEST

/* Counts the unit cells of the cube [0, side] whose lowest corner some point covers. */
static double count_cells(pdeme_points points, uint32_t side)
{
    const size_t cells = (size_t)lround(pow(side, (double)points.dimensions));
    double covered = 0.0;
    for (size_t cell = 0; cell < cells; cell++) {
        double corner[MOST_OBJECTIVES];
        for (size_t d = 0, rest = cell; d < points.dimensions; d++, rest /= side) {
            corner[d] = (double)(rest % side);
        }
        size_t i = 0;
        while (i < points.count &&
               !pdeme_covers(pdeme_point(points, i), corner, points.dimensions)) {
            i++;
        }
        covered += i < points.count;
    }
    return covered;
}

START_TEST(volume_on_a_grid_is_the_number_of_cells)
{
    const uint32_t sides[MOST_OBJECTIVES + 1] = {0, 50, 40, 14, 7, 5, 4, 3};
    const size_t objectives = (size_t)_i;
    const uint32_t side = sides[objectives];
    double reference[MOST_OBJECTIVES];
    fill(reference, objectives, side);
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 60; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        const size_t count = pdeme_rng_below(&rng, MOST_POINTS + 1);
        /* Two rounds in three have points on the reference, or beyond it too. */
        const pdeme_points points =
            grid_points(&rng, values, count, objectives, side + (uint32_t)(round % 3));
        ck_assert_double_eq(exact(points, reference), count_cells(points, side));
    }
}
END_TEST

/* The sum of slabs along objective `d`, by which the rows are in order. */
static double sum_slabs(const double **rows, size_t count, size_t d, size_t dimensions,
                        const double *reference)
{
    const double **prefix = calloc(count + 1, sizeof *prefix);
    double least = reference[d + 1];
    double total = 0.0;
    for (size_t i = 0; i < count; i++) {
        const double depth = (i + 1 < count ? rows[i + 1][d] : reference[d]) - rows[i][d];
        if (d + 2 == dimensions) {
            least = rows[i][d + 1] < least ? rows[i][d + 1] : least;
            total += depth * (reference[d + 1] - least);
            continue;
        }
        size_t at = i;
        for (; at > 0 && prefix[at - 1][d + 1] > rows[i][d + 1]; at--) {
            prefix[at] = prefix[at - 1];
        }
        prefix[at] = rows[i];
        total += depth > 0.0 ? depth * sum_slabs(prefix, i + 1, d + 1, dimensions, reference) : 0.0;
    }
    free(prefix);
    return total;
}

static int by_first_value(const void *a, const void *b)
{
    const double one = **(const double *const *)a;
    const double other = **(const double *const *)b;
    return (one > other) - (one < other);
}

START_TEST(volumes_of_every_shape_are_sums_of_slabs)
{
    static const size_t sizes[][2] = {{3, 4300}, {4, 300}, {4, 40}, {5, 80}, {6, 40}, {8, 18}};
    const size_t objectives = sizes[_i][0];
    const size_t count = sizes[_i][1];
    const double reference[] = {1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8};
    double *values = calloc(count * objectives, sizeof *values);
    const double **rows = calloc(count, sizeof *rows);
    pdeme_rng rng = seeded((uint64_t)_i);
    for (sample_shape shape = 0; shape < SHAPE_EXTREMES; shape++) {
        const pdeme_points points = shaped_points(&rng, values, count, objectives, shape);
        for (size_t i = 0; i < count; i++) {
            rows[i] = pdeme_point(points, i);
        }
        qsort(rows, count, sizeof *rows, by_first_value);
        const double wanted = sum_slabs(rows, count, 0, objectives, reference);
        ck_assert_double_eq_tol(exact(points, reference), wanted, 1e-12 * wanted);
    }
    free(rows);
    free(values);
}
END_TEST

static void shuffle_rows(pdeme_rng *rng, double *values, size_t count, size_t dimensions)
{
    for (uint32_t i = 1; i < count; i++) {
        const size_t other = pdeme_rng_below(rng, i + 1);
        for (size_t d = 0; d < dimensions; d++) {
            const double held = values[i * dimensions + d];
            values[i * dimensions + d] = values[other * dimensions + d];
            values[other * dimensions + d] = held;
        }
    }
}

START_TEST(order_changes_no_bit)
{
    const size_t objectives = (size_t)_i;
    double reference[MOST_OBJECTIVES];
    fill(reference, objectives, 0.97);
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 10; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        const pdeme_points points = sphere_points(&rng, values, MOST_POINTS, objectives);
        /* Elevenths tie often, and their products are inexact. */
        for (size_t i = 0; round % 2 && i < MOST_POINTS * objectives; i++) {
            values[i] = floor(11.0 * values[i]) / 11.0;
        }
        const double volume = exact(points, reference);
        const double guess = estimate(points, reference, 1, 100);
        for (size_t turn = 0; turn < 3; turn++) {
            shuffle_rows(&rng, values, MOST_POINTS, objectives);
            ck_assert_double_eq(exact(points, reference), volume);
            ck_assert_double_eq(estimate(points, reference, 1, 100), guess);
        }
    }
}
END_TEST

START_TEST(a_messy_set_counts_each_region_once)
{
    const double values[] = {1, 3, 2, 2, 2, 2, 3, 1, 3, 3, 5, 0};
    ck_assert_double_eq(exact((pdeme_points){values, 6, 2}, (double[]){4, 4}), 6.0);
}
END_TEST

START_TEST(sets_are_measured_against_the_stated_reference)
{
    const double reference[] = {5, 5};
    ck_assert_double_eq(exact((pdeme_points){(double[]){1, 4, 3, 1}, 2, 2}, reference), 10.0);
    ck_assert_double_eq(exact((pdeme_points){(double[]){1, 3, 3, 1}, 2, 2}, reference), 12.0);
}
END_TEST

/* So an automatic reference has to lie beyond the nadir. */
START_TEST(ends_count_only_once_the_reference_is_past_the_nadir)
{
    const pdeme_points ends = {(double[]){0, 1, 1, 0}, 2, 2};
    ck_assert_double_eq(exact(ends, (double[]){1, 1}), 0.0);
    ck_assert_double_eq(estimate(ends, (double[]){1, 1}, 1, 10), 0.0);
    ck_assert_double_eq(exact(ends, (double[]){1.5, 1.5}), 1.25);
}
END_TEST

START_TEST(no_points_have_no_volume)
{
    const double reference[] = {1, 1, 1, 1};
    const pdeme_points none = {NULL, 0, (size_t)_i};
    ck_assert_double_eq(exact(none, reference), 0.0);
    ck_assert_double_eq(estimate(none, reference, 1, 10), 0.0);
}
END_TEST

START_TEST(the_most_objectives_are_handled)
{
    enum { WIDTH = PDEME_OBJECTIVE_LIMIT };
    double reference[WIDTH];
    double values[2 * WIDTH] = {[3] = 0.5, [2 * WIDTH - 1] = 0.5};
    fill(reference, WIDTH, 1.0);
    const pdeme_points points = {values, 2, WIDTH};
    ck_assert_double_eq(exact(points, reference), 0.75);
    ck_assert_double_eq_tol(estimate(points, reference, 1, RAYS), 0.75, 0.02);
}
END_TEST

/* Simulators answer with huge numbers as a penalty, and a reference may be derived from those. */
START_TEST(a_volume_that_overflows_is_infinite)
{
    const size_t objectives = (size_t)_i;
    const double scales[] = {1e200, DBL_MAX};
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 20; round++) {
        double reference[MOST_OBJECTIVES];
        double values[10 * MOST_OBJECTIVES];
        const pdeme_points points = grid_points(&rng, values, 10, objectives, 4);
        fill(reference, objectives, scales[round % 2]);
        for (size_t i = 0; i < points.count * objectives; i++) {
            values[i] = (values[i] / 2.0 - 1.0) * scales[round % 2];
        }
        ck_assert_double_eq(exact(points, reference), INFINITY);
        ck_assert_double_eq(estimate(points, reference, round, 100), INFINITY);
    }
}
END_TEST

/* A bias would survive the averaging of many short estimates. */
START_TEST(estimates_repeat_for_a_seed_and_average_to_the_volume)
{
    enum { SEEDS = 400, FEW_RAYS = 50 };
    const size_t objectives = (size_t)_i;
    double reference[MOST_OBJECTIVES];
    double values[20 * MOST_OBJECTIVES];
    fill(reference, objectives, 1.1);
    pdeme_rng rng = seeded(objectives);
    const pdeme_points points = sphere_points(&rng, values, 20, objectives);
    const double volume = exact(points, reference);
    double sum = 0.0;
    double squares = 0.0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const double error = estimate(points, reference, seed, FEW_RAYS) - volume;
        sum += error;
        squares += error * error;
    }
    ck_assert_double_lt(fabs(sum), 4.0 * sqrt(squares));
    const double first = estimate(points, reference, 1, FEW_RAYS);
    ck_assert_double_eq(estimate(points, reference, 1, FEW_RAYS), first);
    ck_assert_double_ne(estimate(points, reference, 2, FEW_RAYS), first);
}
END_TEST

/* Follows each ray past every point. The reference is 2 in every objective. */
static double plain_estimate(pdeme_points points, pdeme_rng rng, size_t rays)
{
    double extent[MOST_OBJECTIVES] = {0};
    double box = 1.0;
    for (size_t d = 0; d < points.dimensions; d++) {
        for (size_t i = 0; i < points.count; i++) {
            extent[d] = fmax(extent[d], 2.0 - pdeme_point(points, i)[d]);
        }
        box *= extent[d];
    }
    double total = 0.0;
    for (size_t ray = 0; ray < rays; ray++) {
        const size_t face = pdeme_rng_below(&rng, (uint32_t)points.dimensions);
        double inverse[MOST_OBJECTIVES];
        for (size_t d = 0; d < points.dimensions; d++) {
            inverse[d] = d == face ? 1.0 : 1.0 / (1.0 - pdeme_rng_unit(&rng));
        }
        double longest = 0.0;
        for (size_t i = 0; i < points.count; i++) {
            double share = 1.0;
            for (size_t d = 0; d < points.dimensions; d++) {
                share = fmin(share, (2.0 - pdeme_point(points, i)[d]) / extent[d] * inverse[d]);
            }
            longest = fmax(longest, share);
        }
        double cone = 1.0;
        for (size_t d = 0; d < points.dimensions; d++) {
            cone *= longest;
        }
        total += cone;
    }
    return box * (total / (double)rays);
}

START_TEST(an_estimate_skips_only_points_that_change_no_bit)
{
    const size_t objectives = (size_t)_i;
    double reference[MOST_OBJECTIVES];
    fill(reference, objectives, 2.0);
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 40; round++) {
        double values[MOST_POINTS * MOST_OBJECTIVES];
        const pdeme_points points =
            shaped_points(&rng, values, 1 + pdeme_rng_below(&rng, MOST_POINTS), objectives,
                          (sample_shape)(round % SHAPE_EXTREMES));
        const size_t rays = 1 + round * 5;
        HOLDS(estimate(points, reference, round, rays) ==
              plain_estimate(points, seeded(round), rays));
    }
}
END_TEST

START_TEST(more_objectives_never_afford_more_points)
{
    ck_assert(pdeme_hypervolume_is_affordable(10000000, 3));
    ck_assert(pdeme_hypervolume_is_affordable(100, 6));
    ck_assert(!pdeme_hypervolume_is_affordable(10000, 4));
    for (size_t objectives = 2; objectives <= PDEME_OBJECTIVE_LIMIT; objectives++) {
        ck_assert(pdeme_hypervolume_is_affordable(2, objectives));
        for (size_t count = 1; count < 10000; count++) {
            EXPECT(!pdeme_hypervolume_is_affordable(count, objectives) ||
                       pdeme_hypervolume_is_affordable(count, objectives - 1),
                   "%zu points, %zu objectives", count, objectives);
        }
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("hypervolume");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, volumes_and_estimates_match_the_reference);
    tcase_add_loop_test(tests, volume_on_a_grid_is_the_number_of_cells, 1, MOST_OBJECTIVES + 1);
    tcase_add_loop_test(tests, volumes_of_every_shape_are_sums_of_slabs, 0, 6);
    tcase_add_loop_test(tests, order_changes_no_bit, 2, 7);
    tcase_add_test(tests, a_messy_set_counts_each_region_once);
    tcase_add_test(tests, sets_are_measured_against_the_stated_reference);
    tcase_add_test(tests, ends_count_only_once_the_reference_is_past_the_nadir);
    tcase_add_loop_test(tests, no_points_have_no_volume, 1, 5);
    tcase_add_test(tests, the_most_objectives_are_handled);
    tcase_add_loop_test(tests, a_volume_that_overflows_is_infinite, 2, 6);
    tcase_add_loop_test(tests, estimates_repeat_for_a_seed_and_average_to_the_volume, 2,
                        MOST_OBJECTIVES + 1);
    tcase_add_loop_test(tests, an_estimate_skips_only_points_that_change_no_bit, 2,
                        MOST_OBJECTIVES + 1);
    tcase_add_test(tests, more_objectives_never_afford_more_points);
    return run_suite("hypervolume", tests);
}
