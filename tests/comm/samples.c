#include "tests/comm/samples.h"
#include "internal/population.h"

#include <stdlib.h>

uint64_t sample_word(uint64_t seed, uint64_t place)
{
    const uint64_t odd = UINT64_C(0xd1b54a32d192ed03);
    uint64_t word = ((seed + 1) * odd + place) * odd;
    word = (word ^ word >> 31) * odd;
    return word ^ word >> 29;
}

pdeme_bytes sample_bytes(uint64_t seed, size_t size)
{
    if (size == 0) {
        return (pdeme_bytes){0};
    }
    /* No spare room, so that a sanitizer sees any read past the end. */
    char *data = malloc(size);
    ck_assert_ptr_nonnull(data);
    const size_t words = size / sizeof(uint64_t);
    for (size_t i = 0; i < words; i++) {
        ((uint64_t *)data)[i] = sample_word(seed, i);
    }
    const uint64_t last = sample_word(seed, words);
    memcpy(data + words * sizeof last, &last, size % sizeof last);
    return (pdeme_bytes){data, size};
}

void add_sample_members(pdeme_population *population, uint64_t seed, size_t count)
{
    ck_assert(pdeme_population_reserve(population, population->count + count));
    uint64_t place = 0;
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        for (size_t i = 0; i < count * population->width[c]; i++) {
            const uint64_t bits = sample_word(seed, place++);
            memcpy(pdeme_row(population, c, population->count) + i, &bits, sizeof bits);
        }
    }
    population->count += count;
}

pdeme_population *sample_population(uint64_t seed, size_t count)
{
    pdeme_population *population = NULL;
    ASSERT_OK(pdeme_population_create(5, 2, 1, &population, &err));
    population->width[PDEME_BEHAVIOURS] = 3;
    add_sample_members(population, seed, count);
    return population;
}

void assert_same_bytes(pdeme_bytes actual, pdeme_bytes expected)
{
    ck_assert_uint_eq(actual.size, expected.size);
    ck_assert_msg(actual.size == 0 || memcmp(actual.data, expected.data, actual.size) == 0,
                  "the contents of %zu bytes differ", actual.size);
}

void assert_sample_bytes(pdeme_bytes actual, uint64_t seed, size_t size)
{
    const pdeme_bytes expected = sample_bytes(seed, size);
    assert_same_bytes(actual, expected);
    free(expected.data);
}

static pdeme_bytes column_of(const pdeme_population *population, int column)
{
    return (pdeme_bytes){population->column[column],
                         population->count * population->width[column] * sizeof(double)};
}

void assert_same_population(const pdeme_population *actual, const pdeme_population *expected)
{
    ck_assert_uint_eq(actual->count, expected->count);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        ck_assert_uint_eq(actual->width[c], expected->width[c]);
        assert_same_bytes(column_of(actual, c), column_of(expected, c));
    }
}
