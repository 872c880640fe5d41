/* Sampling, crossover and mutation of whole genomes. */
#include "operators/variation.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>
#include <string.h>

enum { PAIRS = 1000, ROWS = 2 * PAIRS, WIDEST = 130 };

/* Crossover picks genes 64 at a time. */
static const size_t widths[] = {1, 3, 63, 64, 65, WIDEST};
static const double rates[] = {0.0, 1e-300, 0.002, 1.0 / 30, 0.5, 0.9, 1.0};

/* Check runs each test in a process of its own, and each test fills what it reads. */
static double lower[WIDEST];
static double upper[WIDEST];
static double genes[ROWS * WIDEST];
static double children[ROWS * WIDEST];
static uint32_t parents[ROWS];

/* Gene i lies in [i, i + 1], so a gene that strays into another column shows. */
static pdeme_variation stepped_box(size_t width, double rate, double eta)
{
    for (size_t i = 0; i < width; i++) {
        lower[i] = (double)i;
        upper[i] = (double)i + 1.0;
    }
    return (pdeme_variation){pdeme_kernels_best(), {width, lower, upper}, rate, eta};
}

static void draw_parents(const pdeme_variation *how)
{
    pdeme_sample_uniform(&how->box, seeded(1), genes, ROWS);
    for (uint32_t i = 0; i < ROWS; i++) {
        parents[i] = 7 * i % ROWS;
    }
}

static void expect_in_box(const pdeme_bounds *box, const double *rows)
{
    for (size_t at = 0; at < ROWS * box->count; at++) {
        const size_t i = at % box->count;
        EXPECT(rows[at] >= box->lower[i] && rows[at] <= box->upper[i], "%a is outside [%a, %a]",
               rows[at], box->lower[i], box->upper[i]);
    }
}

START_TEST(sampling_fills_the_box_evenly)
{
    const pdeme_variation how = stepped_box(3, 0.0, 0.0);
    upper[1] = 9.0;
    pdeme_sample_uniform(&how.box, seeded(1), genes, ROWS);
    expect_in_box(&how.box, genes);
    size_t octants[8] = {0};
    for (size_t row = 0; row < ROWS; row++) {
        const double *x = genes + 3 * row;
        octants[(x[0] > 0.5) + 2 * (x[1] > 5.0) + 4 * (x[2] > 2.5)]++;
    }
    for (size_t i = 0; i < 8; i++) {
        expect_rate(octants[i], ROWS, 1.0 / 8);
    }
}
END_TEST

/* The last gene has one value, which it must keep. */
START_TEST(generations_stay_in_an_extreme_box)
{
    const pdeme_variation how = stepped_box(SAMPLE_RANGES + 1, 1.0, sample_etas[_i]);
    for (size_t i = 0; i < SAMPLE_RANGES; i++) {
        lower[i] = sample_ranges[i][0];
        upper[i] = sample_ranges[i][1];
    }
    lower[SAMPLE_RANGES] = upper[SAMPLE_RANGES] = 4.0;
    draw_parents(&how);
    expect_in_box(&how.box, genes);
    for (uint64_t generation = 0; generation < 5; generation++) {
        pdeme_sbx(&how, seeded(10 + generation), genes, parents, PAIRS, children);
        expect_in_box(&how.box, children);
        pdeme_polynomial_mutation(&how, seeded(20 + generation), children, ROWS);
        expect_in_box(&how.box, children);
        memcpy(genes, children, ROWS * how.box.count * sizeof *genes);
    }
}
END_TEST

static double parent_gene(size_t width, size_t row, size_t i)
{
    return genes[parents[row] * width + i];
}

START_TEST(pairs_are_crossed_at_the_rate_asked)
{
    const pdeme_variation how = stepped_box(63, rates[_i], 15.0);
    draw_parents(&how);
    pdeme_sbx(&how, seeded(2), genes, parents, PAIRS, children);
    size_t crossed = 0;
    for (size_t row = 0; row < ROWS; row += 2) {
        bool changed = false;
        for (size_t i = 0; i < 63; i++) {
            changed |= children[row * 63 + i] != parent_gene(63, row, i) ||
                       children[(row + 1) * 63 + i] != parent_gene(63, row + 1, i);
        }
        crossed += changed;
    }
    expect_rate(crossed, PAIRS, how.rate);
}
END_TEST

START_TEST(each_gene_crosses_half_the_time_and_goes_to_either_side)
{
    const size_t width = widths[_i];
    const pdeme_variation how = stepped_box(width, 1.0, 15.0);
    draw_parents(&how);
    pdeme_sbx(&how, seeded(2), genes, parents, PAIRS, children);
    expect_in_box(&how.box, children);
    for (size_t i = 0; i < width; i++) {
        size_t crossed = 0;
        size_t first_is_lower = 0;
        size_t swapped = 0;
        for (size_t row = 0; row < ROWS; row += 2) {
            const double a = parent_gene(width, row, i);
            const double b = parent_gene(width, row + 1, i);
            const double first = children[row * width + i];
            const double second = children[(row + 1) * width + i];
            EXPECT((first == a) == (second == b), "only one child changed in gene %zu", i);
            EXPECT(fmin(first, second) <= (a + b) / 2 && fmax(first, second) >= (a + b) / 2,
                   "the children of gene %zu are on one side of their parents' middle", i);
            crossed += first != a;
            first_is_lower += first != a && first < second;
            swapped += (first < second) != (a < b);
        }
        expect_rate(crossed, PAIRS, 0.5);
        expect_rate(first_is_lower, crossed, 0.5);
        expect_rate(swapped, crossed, 0.5);
    }
}
END_TEST

START_TEST(equal_parents_have_equal_children)
{
    const pdeme_variation how = stepped_box(3, 1.0, 15.0);
    const double parent[] = {0.0, 1.5, 3.0};
    memset(parents, 0, sizeof parents);
    pdeme_sbx(&how, seeded(2), parent, parents, PAIRS, children);
    for (size_t row = 0; row < ROWS; row++) {
        EXPECT(pdeme_same_point(children + 3 * row, parent, 3), "child %zu differs", row);
    }
}
END_TEST

/* Far from the bounds, the children's gap is under b <= 1 times their parents' with chance
 * b^(eta + 1) / 2, and over 1 / b times with the same chance. */
START_TEST(crossover_spreads_as_eta_says)
{
    const pdeme_variation how = stepped_box(1, 1.0, sample_etas[_i]);
    const double pair[] = {0.5, 0.5 + 1e-6};
    for (uint32_t i = 0; i < ROWS; i++) {
        parents[i] = i % 2;
    }
    pdeme_sbx(&how, seeded(2), pair, parents, PAIRS, children);
    const double b = pow(0.5, 1.0 / (how.eta + 1.0));
    size_t narrow = 0;
    size_t wide = 0;
    for (size_t row = 0; row < ROWS; row += 2) {
        const double spread = fabs(children[row] - children[row + 1]) / 1e-6;
        narrow += spread < b;
        wide += spread > 1.0 / b;
    }
    expect_rate(narrow, PAIRS, 0.5 * 0.25);
    expect_rate(wide, PAIRS, 0.5 * 0.25);
}
END_TEST

START_TEST(genes_mutate_independently_at_the_rate_asked)
{
    enum { WIDTH = 30, GENES = ROWS * WIDTH };
    const pdeme_variation how = stepped_box(WIDTH, rates[_i], 20.0);
    draw_parents(&how);
    memcpy(children, genes, GENES * sizeof *genes);
    pdeme_polynomial_mutation(&how, seeded(2), children, ROWS);
    expect_in_box(&how.box, children);
    size_t mutated = 0;
    size_t neighbours = 0;
    for (size_t at = 0; at < GENES; at += 2) {
        const size_t changes =
            (size_t)(children[at] != genes[at]) + (size_t)(children[at + 1] != genes[at + 1]);
        mutated += changes;
        neighbours += changes == 2;
    }
    expect_rate(mutated, GENES, how.rate);
    expect_rate(neighbours, GENES / 2, how.rate * how.rate);
}
END_TEST

START_TEST(mutation_reaches_the_first_and_last_gene_and_no_further)
{
    const pdeme_variation how = stepped_box(3, 0.3, 20.0);
    size_t mutated[4] = {0};
    for (uint64_t seed = 0; seed < ROWS; seed++) {
        const double before[] = {0.5, 1.5, 2.5, 0.5};
        double after[4];
        memcpy(after, before, sizeof after);
        pdeme_polynomial_mutation(&how, seeded(seed), after, 1);
        for (size_t i = 0; i < 4; i++) {
            mutated[i] += after[i] != before[i];
        }
    }
    for (size_t i = 0; i < 4; i++) {
        expect_rate(mutated[i], ROWS, i < 3 ? how.rate : 0.0);
    }
}
END_TEST

/* From the middle of a unit range, a step goes further than s one way with chance
 * ((1 - s)^(eta + 1) - c) / (2 - 2c), where c = 2^-(eta + 1) is the part that the bound cuts off.
 */
START_TEST(mutation_steps_as_eta_says)
{
    const pdeme_variation how = stepped_box(1, 1.0, sample_etas[_i]);
    for (size_t row = 0; row < ROWS; row++) {
        genes[row] = 0.5;
    }
    pdeme_polynomial_mutation(&how, seeded(2), genes, ROWS);
    const double step = 1.0 - pow((1.0 + pow(0.5, how.eta + 1.0)) / 2.0, 1.0 / (how.eta + 1.0));
    size_t fell = 0;
    size_t rose = 0;
    for (size_t row = 0; row < ROWS; row++) {
        fell += genes[row] < 0.5 - step;
        rose += genes[row] > 0.5 + step;
    }
    expect_rate(fell, ROWS, 0.25);
    expect_rate(rose, ROWS, 0.25);
}
END_TEST

/* No compiler, optimisation level or processor may change this digest. */
START_TEST(a_generation_is_pinned)
{
    pdeme_variation how = stepped_box(WIDEST, 0.9, 15.0);
    how.kernels = _i ? pdeme_kernels_best() : &pdeme_kernels_portable;
    draw_parents(&how);
    pdeme_sbx(&how, seeded(2), genes, parents, PAIRS, children);
    how.rate = 0.1;
    pdeme_polynomial_mutation(&how, seeded(3), children, ROWS);
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        uint64_t bits = 0;
        memcpy(&bits, &children[i], sizeof bits);
        digest = pdeme_rotate_left(digest, 7) + bits;
    }
    ck_assert_uint_eq(digest, 0xbbc7d59b7792348c);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("variation");
    tcase_add_test(tests, sampling_fills_the_box_evenly);
    tcase_add_loop_test(tests, generations_stay_in_an_extreme_box, 0, SAMPLE_ETAS);
    tcase_add_loop_test(tests, pairs_are_crossed_at_the_rate_asked, 0, COUNT_OF(rates));
    tcase_add_loop_test(tests, each_gene_crosses_half_the_time_and_goes_to_either_side, 0,
                        COUNT_OF(widths));
    tcase_add_test(tests, equal_parents_have_equal_children);
    tcase_add_loop_test(tests, crossover_spreads_as_eta_says, 0, SAMPLE_ETAS);
    tcase_add_loop_test(tests, genes_mutate_independently_at_the_rate_asked, 0, COUNT_OF(rates));
    tcase_add_test(tests, mutation_reaches_the_first_and_last_gene_and_no_further);
    tcase_add_loop_test(tests, mutation_steps_as_eta_says, 0, SAMPLE_ETAS);
    tcase_add_loop_test(tests, a_generation_is_pinned, 0, 2);
    return run_suite("variation", tests);
}
