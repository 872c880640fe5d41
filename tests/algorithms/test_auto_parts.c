/* The parts of auto, in cases that can be worked out by hand. */
#include "src/algorithms/auto/guide.h"
#include "src/algorithms/auto/shares.h"
#include "src/algorithms/auto/shifting.h"
#include "tests/algorithms/colony.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

enum { WIDTH = 3, SAMPLES = 101 };

/* The second has a product, which the trend lacks. */
static void two_results(const double *x, double *results)
{
    results[0] = 3 * x[0] - (x[1] - 0.3) * (x[1] - 0.3);
    results[1] = x[0] * x[2] + x[1];
}

static void draw_place(pdeme_rng *rng, double *x, double margin)
{
    for (size_t c = 0; c < WIDTH; c++) {
        x[c] = margin + (1 - 2 * margin) * pdeme_rng_unit(rng);
    }
}

/* Its last sample is wrong by `error`, and has that doubt. */
static pdeme_spline fitted_spline(pdeme_rng *rng, double error, double *last)
{
    pdeme_spline spline;
    HOLDS(pdeme_spline_init(&spline, WIDTH, 2, SAMPLES));
    for (size_t i = 1; i <= SAMPLES; i++) {
        double results[2];
        draw_place(rng, last, 0.0);
        two_results(last, results);
        results[1] += i == SAMPLES ? error : 0.0;
        pdeme_spline_add(&spline, last, results, 1e-6 + (i == SAMPLES ? error * error : 0.0));
    }
    pdeme_spline_fit(&spline);
    return spline;
}

START_TEST(a_spline_gives_values_and_slopes_between_its_samples)
{
    pdeme_rng rng = seeded(1);
    double x[WIDTH];
    double guess[2];
    pdeme_spline spline = fitted_spline(&rng, _i ? 100.0 : 0.0, x);
    HOLDS(!pdeme_spline_guess(&spline, x, guess));
    for (int trial = 0; trial < 200; trial++) {
        double truth[2];
        double slopes[2 * WIDTH];
        draw_place(&rng, x, 0.2);
        two_results(x, truth);
        HOLDS(pdeme_spline_guess(&spline, x, guess));
        HOLDS(fabs(guess[0] - truth[0]) < 0.005 && fabs(guess[1] - truth[1]) < 0.005);
        pdeme_spline_slopes(&spline, x, 2, slopes);
        const double true_slopes[] = {3, -2 * (x[1] - 0.3), 0, x[2], 1, x[0]};
        for (size_t i = 0; i < COUNT_OF(slopes); i++) {
            EXPECT(fabs(slopes[i] - true_slopes[i]) < 0.05, "slope %zu is %g", i, slopes[i]);
        }
    }
    pdeme_spline_release(&spline);
}
END_TEST

START_TEST(a_spline_through_copies_of_one_place_gives_their_mean)
{
    const double place[WIDTH] = {0.1, 0.2, 0.7};
    pdeme_spline spline;
    HOLDS(pdeme_spline_init(&spline, WIDTH, 1, 10));
    for (int i = 0; i < 10; i++) {
        pdeme_spline_add(&spline, place, (double[]){i}, 1e-3);
    }
    pdeme_spline_fit(&spline);
    double guess = 0.0;
    pdeme_spline_guess(&spline, (double[]){0.5, 0.5, 0.5}, &guess);
    ck_assert_double_eq_tol(guess, 4.5, 1e-3);
    pdeme_spline_release(&spline);
}
END_TEST

START_TEST(a_chart_has_coordinates_for_each_kind_of_gene)
{
    static const pdeme_gene genes[] = {
        {PDEME_LOG_GENE, 1, 16},
        {PDEME_CHOICE_GENE, 0, 2},
        {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 0},
        {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 1},
        {PDEME_PERMUTATION_GENE, 0, 2, .length = 3, .offset = 2},
        {PDEME_INTEGER_GENE, 1, 4},
        {PDEME_BINARY_GENE, 0, 1},
    };
    pdeme_breeding breeding = {.crossover.box.count = COUNT_OF(genes), .genes = genes};
    const double expected[] = {0.25, 0, 0, 0.5, 1.0 / 3, 2.0 / 3, 0, 0.625, 1};
    double found[COUNT_OF(expected)];
    double genome[] = {2, 2, 2, 0, 1, 3, 1};
    ck_assert_uint_eq(pdeme_chart_width(&breeding), COUNT_OF(expected));
    pdeme_chart_locate(&breeding, genome, found);
    for (size_t c = 0; c < COUNT_OF(expected); c++) {
        ck_assert_double_eq_tol(found[c], expected[c], 1e-12);
    }
    pdeme_rng rng = seeded(1);
    pdeme_chart_travel(&breeding, &rng, (double[]){1, 9, 9, 9, 9, 9, 9, -1, 9}, 0.5, genome);
    ck_assert_double_eq_tol(genome[0], 8, 1e-12);
    HOLDS(pdeme_same_point(genome + 1, (double[]){2, 2, 0, 1, 1, 1}, 6));
    breeding.genome_room = 8;
    ck_assert_uint_eq(pdeme_chart_width(&breeding), 0);
}
END_TEST

START_TEST(a_step_past_a_bound_does_not_land_on_it)
{
    const pdeme_gene gene = {PDEME_REAL_GENE, 2, 10};
    pdeme_rng rng = seeded(1);
    ck_assert_double_eq(pdeme_chart_step(&gene, &rng, 4, -3), 3);
    ck_assert_double_eq(pdeme_chart_step(&gene, &rng, 4, 3), 7);
}
END_TEST

static double share_of(const pdeme_shares *shares, size_t rival)
{
    double share = 0.0;
    for (int i = 0; i < 1000; i++) {
        share += pdeme_shares_pick(shares, (i + 0.5) / 1000) == rival ? 1e-3 : 0.0;
    }
    return share;
}

START_TEST(shares_follow_the_gain_for_each_child_and_starve_no_rival)
{
    double records[PDEME_MOST_RIVALS] = {0};
    pdeme_shares shares = {{true, false, true, true}, records};
    ck_assert_double_eq_tol(share_of(&shares, 3), 1.0 / 3, 2e-3);
    pdeme_shares_credit(&shares, 0, 0.1);
    pdeme_shares_credit(&shares, 0, 0.1);
    pdeme_shares_credit(&shares, 2, 0.6);
    pdeme_shares_credit(&shares, 3, 0.0);
    pdeme_shares_close(&shares);
    const double expected[] = {0.2, 0.0, 0.7, 0.1};
    for (size_t rival = 0; rival < COUNT_OF(expected); rival++) {
        ck_assert_double_eq_tol(share_of(&shares, rival), expected[rival], 2e-3);
    }
    for (int generation = 0; generation < 10; generation++) {
        pdeme_shares_credit(&shares, 2, 0.0);
        pdeme_shares_credit(&shares, 3, 0.5);
        pdeme_shares_close(&shares);
    }
    ck_assert_double_gt(share_of(&shares, 3), 0.7);
}
END_TEST

/* The last lags behind the fourth, and leads it by a hair. */
START_TEST(shifting_drops_the_point_that_lags)
{
    const double points[] = {0, 1, 1, 0, 0.2, 0.7, 0.4, 0.4, 0.39, 0.55};
    uint32_t members[] = {10, 11, 12, 13, 14};
    pdeme_thin_by_shifting((pdeme_points){points, 5, 2}, members, 4);
    ck_assert_uint_eq(members[4], 14);
    /* The last two are close, so one of them goes, and only one. */
    const double with_twins[] = {0, 1, 1, 0, 0.1, 0.85, 0.49, 0.52, 0.5, 0.5};
    uint32_t again[] = {0, 1, 2, 3, 4};
    pdeme_thin_by_shifting((pdeme_points){with_twins, 5, 2}, again, 3);
    HOLDS(again[0] == 1 && again[1] == 2 && again[2] == 4);
}
END_TEST

START_TEST(a_leap_repeats_a_long_step_of_one_gene_in_any_gene)
{
    const pdeme_algorithm_setup setup = plain_setup(4, 2, 2);
    pdeme_breeder breeder;
    pdeme_mover mover;
    double leaps[PDEME_LEAPS] = {0};
    HOLDS(pdeme_breeder_init(&breeder, &setup.breeding));
    HOLDS(pdeme_mover_init(&mover, &breeder, NULL, leaps));
    const double parent[] = {0.5, 0.5};
    pdeme_mover_learn(&mover, parent, (double[]){0.25, 0.5});
    pdeme_mover_learn(&mover, parent, (double[]){0.1, 0.1});
    pdeme_mover_learn(&mover, parent, (double[]){0.5, 0.501});
    HOLDS(leaps[0] == 0.25 && leaps[1] == 0.0);
    pdeme_rng rng = seeded(1);
    size_t repeats = 0;
    for (int trial = 0; trial < 1000; trial++) {
        double child[] = {0.5, 0.5};
        pdeme_mover_vary(&mover, &rng, PDEME_LEAP, (pdeme_descent){0}, child);
        HOLDS((child[0] == 0.5) != (child[1] == 0.5));
        repeats += fabs(child[1] - 0.75) < 0.006;
    }
    /* Two genes, two ways, and seven in ten are single leaps. */
    expect_rate(repeats, 1000, 0.7 / 4);
    pdeme_mover_release(&mover);
    pdeme_breeder_release(&breeder);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("auto_parts");
    tcase_add_loop_test(tests, a_spline_gives_values_and_slopes_between_its_samples, 0, 2);
    tcase_add_test(tests, a_spline_through_copies_of_one_place_gives_their_mean);
    tcase_add_test(tests, a_chart_has_coordinates_for_each_kind_of_gene);
    tcase_add_test(tests, a_step_past_a_bound_does_not_land_on_it);
    tcase_add_test(tests, shares_follow_the_gain_for_each_child_and_starve_no_rival);
    tcase_add_test(tests, shifting_drops_the_point_that_lags);
    tcase_add_test(tests, a_leap_repeats_a_long_step_of_one_gene_in_any_gene);
    return run_suite("auto_parts", tests);
}
