/* The portable kernels against the published formulas, computed with the C library. */
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <float.h>
#include <math.h>

static const pdeme_kernels *const kernels = &pdeme_kernels_portable;

static double textbook_spread(double room, double gap, double draw, double eta)
{
    const double beta = 1.0 + 2.0 * room / gap;
    const double alpha = 2.0 - pow(beta, -(eta + 1.0));
    return pow(draw <= 1.0 / alpha ? draw * alpha : 1.0 / (2.0 - draw * alpha), 1.0 / (eta + 1.0));
}

static double textbook_mutation(double gene, double lower, double upper, double draw, double eta)
{
    const double range = upper - lower;
    if (draw < 0.5) {
        const double far = pow(1.0 - (gene - lower) / range, eta + 1.0);
        return gene + range * (pow(2.0 * draw + (1.0 - 2.0 * draw) * far, 1.0 / (eta + 1.0)) - 1.0);
    }
    const double far = pow(1.0 - (upper - gene) / range, eta + 1.0);
    return gene +
           range * (1.0 - pow(2.0 * (1.0 - draw) + 2.0 * (draw - 0.5) * far, 1.0 / (eta + 1.0)));
}

static void expect_child(const pdeme_gene_batch *parents, size_t i, double child, double wanted)
{
    const double range = parents->upper[i] - parents->lower[i];
    EXPECT(fabs(child - wanted) <= 1e-10 * range,
           "%a and %a in [%g, %g], draw %a: %.17g, not %.17g", parents->gene[i], parents->mate[i],
           parents->lower[i], parents->upper[i], parents->draw[i], child, wanted);
}

START_TEST(sbx_follows_the_formula)
{
    const double eta = sample_etas[_i];
    pdeme_rng rng = seeded((uint64_t)_i);
    for (size_t count = 0; count <= PDEME_BATCH; count++) {
        pdeme_gene_batch parents = {0};
        sample_batch(&rng, count, PLAIN_RANGES, &parents);
        /* Nearer to 1, the formula's own 2 - draw * alpha is mostly rounding error. */
        for (size_t i = 0; i < count; i++) {
            parents.draw[i] = fmin(parents.draw[i], 1.0 - 1e-5);
        }
        pdeme_gene_batch children = parents;
        kernels->sbx(&children, eta);
        ck_assert_uint_eq(children.count, count);
        for (size_t i = 0; i < count; i++) {
            const double low = fmin(parents.gene[i], parents.mate[i]);
            const double high = fmax(parents.gene[i], parents.mate[i]);
            const double gap = high - low;
            const double down = textbook_spread(low - parents.lower[i], gap, parents.draw[i], eta);
            const double up = textbook_spread(parents.upper[i] - high, gap, parents.draw[i], eta);
            expect_child(&parents, i, children.gene[i], 0.5 * (low + high - down * gap));
            expect_child(&parents, i, children.mate[i], 0.5 * (low + high + up * gap));
        }
    }
}
END_TEST

START_TEST(mutation_follows_the_formula)
{
    const double eta = sample_etas[_i];
    pdeme_rng rng = seeded((uint64_t)_i);
    for (size_t count = 0; count <= PDEME_BATCH; count++) {
        pdeme_gene_batch parents = {0};
        sample_batch(&rng, count, PLAIN_RANGES, &parents);
        pdeme_gene_batch children = parents;
        kernels->polynomial_mutation(&children, eta);
        ck_assert_uint_eq(children.count, count);
        for (size_t i = 0; i < count; i++) {
            expect_child(&parents, i, children.gene[i],
                         textbook_mutation(parents.gene[i], parents.lower[i], parents.upper[i],
                                           parents.draw[i], eta));
        }
    }
}
END_TEST

static void expect_within_bounds(const pdeme_gene_batch *batch, const double *genes)
{
    for (size_t i = 0; i < batch->count; i++) {
        EXPECT(genes[i] >= batch->lower[i] && genes[i] <= batch->upper[i],
               "%a is outside [%a, %a], draw %a", genes[i], batch->lower[i], batch->upper[i],
               batch->draw[i]);
    }
}

START_TEST(extreme_ranges_and_draws_stay_within_bounds)
{
    const double eta = _i < SAMPLE_ETAS ? sample_etas[_i] : DBL_MAX;
    pdeme_rng rng = seeded((uint64_t)_i);
    for (size_t round = 0; round < 100; round++) {
        pdeme_gene_batch crossed;
        sample_batch(&rng, PDEME_BATCH, SAMPLE_RANGES, &crossed);
        for (size_t i = 0; i < PDEME_BATCH; i += 16) {
            crossed.draw[i] = 0.0;
        }
        pdeme_gene_batch mutated = crossed;
        kernels->sbx(&crossed, eta);
        kernels->polynomial_mutation(&mutated, eta);
        expect_within_bounds(&crossed, crossed.gene);
        expect_within_bounds(&crossed, crossed.mate);
        expect_within_bounds(&mutated, mutated.gene);
    }
}
END_TEST

/* Clamping would hide an overflow, but scaling by a power of two must change nothing else. */
START_TEST(huge_and_tiny_ranges_vary_like_plain_ones)
{
    const double scale = _i ? 0x1p988 : 0x1p-800;
    pdeme_rng rng = seeded(1);
    pdeme_gene_batch plain;
    sample_batch(&rng, PDEME_BATCH, PLAIN_RANGES, &plain);
    pdeme_gene_batch scaled = plain;
    for (size_t i = 0; i < PDEME_BATCH; i++) {
        scaled.gene[i] *= scale;
        scaled.mate[i] *= scale;
        scaled.lower[i] *= scale;
        scaled.upper[i] *= scale;
    }
    kernels->sbx(&plain, 2.0);
    kernels->sbx(&scaled, 2.0);
    kernels->polynomial_mutation(&plain, 20.0);
    kernels->polynomial_mutation(&scaled, 20.0);
    for (size_t i = 0; i < PDEME_BATCH; i++) {
        ck_assert_double_eq(scaled.gene[i] / scale, plain.gene[i]);
        ck_assert_double_eq(scaled.mate[i] / scale, plain.mate[i]);
    }
}
END_TEST

/* The error is relative even next to 1, which a small mutation rate depends on. */
START_TEST(log2_matches_the_c_library)
{
    pdeme_rng rng = seeded(1);
    for (int round = 0; round < 20000; round++) {
        const double unit = pdeme_rng_unit(&rng);
        const double inputs[4] = {1.0, 0.5 + 1.5 * unit, ldexp(1.0 + unit, round % 2046 - 1022),
                                  1.0 - ldexp(unit, -(round % 53))};
        double logs[4] = {inputs[0], inputs[1], inputs[2], inputs[3]};
        kernels->log2(logs, 4);
        for (size_t i = 0; i < 4; i++) {
            const double wanted = log2(inputs[i]);
            EXPECT(fabs(logs[i] - wanted) <= 2e-12 * fabs(wanted), "log2(%a) is %.17g, not %.17g",
                   inputs[i], logs[i], wanted);
        }
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("kernels");
    tcase_add_loop_test(tests, sbx_follows_the_formula, 0, SAMPLE_ETAS);
    tcase_add_loop_test(tests, mutation_follows_the_formula, 0, SAMPLE_ETAS);
    tcase_add_loop_test(tests, extreme_ranges_and_draws_stay_within_bounds, 0, SAMPLE_ETAS + 1);
    tcase_add_loop_test(tests, huge_and_tiny_ranges_vary_like_plain_ones, 0, 2);
    tcase_add_test(tests, log2_matches_the_c_library);
    return run_suite("kernels", tests);
}
