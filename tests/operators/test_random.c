#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <stdlib.h>

enum { DRAWS = 120000 };

START_TEST(zero_key_gives_the_known_philox_block)
{
    const pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){0}, PDEME_FOR_START);
    ck_assert_uint_eq(rng.state[0], 0xe169c58d6627e8d5);
    ck_assert_uint_eq(rng.state[1], 0x9b00dbd8bc57ac4c);
}
END_TEST

START_TEST(generator_is_xoshiro256_plus_plus)
{
    const uint64_t wanted[] = {0x2800001,       0x3800067,          0xcc00003800067,
                               0xcc201994400b2, 0x8012a2019ac433cd, 0x8a69978acdee33ba};
    pdeme_rng rng = {{1, 2, 3, 4}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        ck_assert_uint_eq(pdeme_rng_bits(&rng), wanted[i]);
    }
}
END_TEST

/* If these change, so does the result of every study. */
START_TEST(first_outputs_are_pinned)
{
    const pdeme_stream_key key = {0x0123456789abcdef, 7, 0x100000003};
    const uint64_t wanted[] = {
        [PDEME_FOR_START] = 0x281e0dbc300954b3,     [PDEME_FOR_SELECTION] = 0xe193c2e012b21a89,
        [PDEME_FOR_CROSSOVER] = 0x7003d6f489ea1187, [PDEME_FOR_MUTATION] = 0xe85aaa1685d613ce,
        [PDEME_FOR_ESTIMATE] = 0xe9e1fb4a5a295926,
    };
    for (size_t purpose = 0; purpose < COUNT_OF(wanted); purpose++) {
        pdeme_rng rng = pdeme_rng_open(key, (pdeme_purpose)purpose);
        ck_assert_uint_eq(pdeme_rng_bits(&rng), wanted[purpose]);
    }
}
END_TEST

static int compare_words(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

START_TEST(keys_and_purposes_share_no_state)
{
    enum {
        PARTS = 5,
        KEYS = PARTS * PARTS * PARTS * PARTS,
        STREAMS = KEYS * (PDEME_FOR_REPLACEMENT + 1)
    };
    const uint64_t parts[PARTS] = {0, 1, 42, UINT64_C(1) << 32, UINT64_MAX};
    uint64_t words[4 * STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        const pdeme_stream_key key = {parts[i % PARTS], (uint32_t)(i / PARTS % PARTS),
                                      parts[i / PARTS / PARTS % PARTS],
                                      (uint16_t)(i / PARTS / PARTS / PARTS % PARTS)};
        const pdeme_rng rng = pdeme_rng_open(key, (pdeme_purpose)(i / KEYS));
        for (size_t word = 0; word < 4; word++) {
            words[4 * i + word] = rng.state[word];
        }
    }
    qsort(words, COUNT_OF(words), sizeof *words, compare_words);
    for (size_t i = 1; i < COUNT_OF(words); i++) {
        EXPECT(words[i] != words[i - 1], "a word of state appears twice");
    }
}
END_TEST

START_TEST(islands_of_one_seed_differ_and_repeat)
{
    pdeme_rng first = pdeme_rng_open((pdeme_stream_key){42, 0, 5}, PDEME_FOR_MUTATION);
    pdeme_rng other = pdeme_rng_open((pdeme_stream_key){42, 1, 5}, PDEME_FOR_MUTATION);
    pdeme_rng again = pdeme_rng_open((pdeme_stream_key){42, 0, 5}, PDEME_FOR_MUTATION);
    size_t differing_bits = 0;
    for (size_t i = 0; i < 1000; i++) {
        const uint64_t bits = pdeme_rng_bits(&first);
        ck_assert_uint_eq(bits, pdeme_rng_bits(&again));
        differing_bits += (size_t)__builtin_popcountll(bits ^ pdeme_rng_bits(&other));
    }
    expect_rate(differing_bits, 64000, 0.5);
}
END_TEST

START_TEST(unit_is_uniform_and_below_one)
{
    ck_assert_double_eq(pdeme_unit_of(0), 0.0);
    ck_assert_double_eq(pdeme_unit_of(UINT64_MAX), 1.0 - 0x1p-53);
    pdeme_rng rng = seeded(1);
    size_t hits[16] = {0};
    for (size_t i = 0; i < DRAWS; i++) {
        hits[(size_t)(16.0 * pdeme_rng_unit(&rng))]++;
    }
    for (size_t i = 0; i < 16; i++) {
        expect_rate(hits[i], DRAWS, 1.0 / 16);
    }
}
END_TEST

START_TEST(below_is_uniform_for_small_bounds)
{
    const uint32_t bound = (uint32_t)_i;
    pdeme_rng rng = seeded(bound);
    size_t hits[8] = {0};
    for (size_t i = 0; i < DRAWS; i++) {
        const uint32_t value = pdeme_rng_below(&rng, bound);
        EXPECT(value < bound, "%u is not below %u", value, bound);
        hits[value]++;
    }
    for (size_t i = 0; i < bound; i++) {
        expect_rate(hits[i], DRAWS, 1.0 / bound);
    }
}
END_TEST

/* Without rejection, scaling would double the multiples of 3, and a remainder the lowest third. */
START_TEST(below_is_unbiased_for_a_huge_bound)
{
    const uint32_t third = UINT32_C(1) << 30;
    pdeme_rng rng = seeded(2);
    size_t multiples = 0;
    size_t low = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        const uint32_t value = pdeme_rng_below(&rng, 3 * third);
        multiples += value % 3 == 0;
        low += value < third;
    }
    expect_rate(multiples, DRAWS, 1.0 / 3);
    expect_rate(low, DRAWS, 1.0 / 3);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("random");
    tcase_add_test(tests, zero_key_gives_the_known_philox_block);
    tcase_add_test(tests, generator_is_xoshiro256_plus_plus);
    tcase_add_test(tests, first_outputs_are_pinned);
    tcase_add_test(tests, keys_and_purposes_share_no_state);
    tcase_add_test(tests, islands_of_one_seed_differ_and_repeat);
    tcase_add_test(tests, unit_is_uniform_and_below_one);
    tcase_add_loop_test(tests, below_is_uniform_for_small_bounds, 1, 8);
    tcase_add_test(tests, below_is_unbiased_for_a_huge_bound);
    return run_suite("random", tests);
}
