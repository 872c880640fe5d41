/* The AVX2 kernels against the portable ones, bit for bit. */
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>
#include <string.h>

enum { MESON_SKIP = 77 };

static bool has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

START_TEST(avx2_is_chosen)
{
    ck_assert_str_eq(pdeme_kernels_best()->name, "avx2");
    ck_assert(pdeme_kernels_best()->sbx != pdeme_kernels_portable.sbx);
}
END_TEST

static void expect_same_bits(const double *fast, const double *plain, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits[2];
        memcpy(&bits[0], &fast[i], sizeof bits[0]);
        memcpy(&bits[1], &plain[i], sizeof bits[1]);
        EXPECT(bits[0] == bits[1], "%zu of %zu: %a against %a", i, count, fast[i], plain[i]);
    }
}

/* Every length is tried, since the two builds pad a batch differently. */
START_TEST(variation_gives_the_same_bits)
{
    const double eta = sample_etas[_i];
    pdeme_rng rng = seeded((uint64_t)_i);
    for (size_t round = 0; round < 1000; round++) {
        const size_t count = round % (PDEME_BATCH + 1);
        pdeme_gene_batch parents = {0};
        sample_batch(&rng, count, round % 2 ? SAMPLE_RANGES : PLAIN_RANGES, &parents);
        parents.draw[pdeme_rng_below(&rng, PDEME_BATCH)] = 0.0;

        pdeme_gene_batch fast = parents;
        pdeme_gene_batch plain = parents;
        pdeme_kernels_best()->sbx(&fast, eta);
        pdeme_kernels_portable.sbx(&plain, eta);
        expect_same_bits(fast.gene, plain.gene, count);
        expect_same_bits(fast.mate, plain.mate, count);

        fast = plain = parents;
        pdeme_kernels_best()->polynomial_mutation(&fast, eta);
        pdeme_kernels_portable.polynomial_mutation(&plain, eta);
        expect_same_bits(fast.gene, plain.gene, count);
    }
}
END_TEST

START_TEST(log2_gives_the_same_bits)
{
    pdeme_rng rng = seeded(1);
    for (int exponent = -1080; exponent < 1024; exponent++) {
        double fast[32];
        double plain[32];
        for (size_t i = 0; i < COUNT_OF(fast); i++) {
            fast[i] = plain[i] = ldexp(pdeme_rng_unit(&rng), exponent);
        }
        pdeme_kernels_best()->log2(fast, COUNT_OF(fast));
        pdeme_kernels_portable.log2(plain, COUNT_OF(plain));
        expect_same_bits(fast, plain, COUNT_OF(fast));
    }
}
END_TEST

int main(void)
{
    if (!has_avx2()) {
        return MESON_SKIP;
    }
    TCase *tests = tcase_create("avx2");
    tcase_add_test(tests, avx2_is_chosen);
    tcase_add_loop_test(tests, variation_gives_the_same_bits, 0, SAMPLE_ETAS);
    tcase_add_test(tests, log2_gives_the_same_bits);
    return run_suite("avx2", tests);
}
