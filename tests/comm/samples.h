/* Payloads and populations that any rank can make again from a seed, and assertions on them. */
#ifndef PDEME_TESTS_COMM_SAMPLES_H
#define PDEME_TESTS_COMM_SAMPLES_H

#include "tests/support/harness.h"

#include <polydeme/population.h>

#include <check.h>
#include <stdint.h>

/* As ASSERT_OK, for a call that must fail, with `words` in its message. */
#define ASSERT_FAILS(call, status, words)                                                          \
    do {                                                                                           \
        pdeme_error err = {""};                                                                    \
        const pdeme_status returned = (call);                                                      \
        ck_assert_msg(returned == (status) && strstr(err.message, (words)),                        \
                      "%s: status %d, \"%s\"", #call, returned, err.message);                      \
    } while (0)

/* A scrambled word that differs for each seed and place. */
uint64_t sample_word(uint64_t seed, uint64_t place);

/* Release `data` with free(). It is NULL if `size` is 0, as a caller's may be. */
pdeme_bytes sample_bytes(uint64_t seed, size_t size);

/* Appends members with numbers in every column, the private ones too. */
void add_sample_members(pdeme_population *population, uint64_t seed, size_t count);

pdeme_population *sample_population(uint64_t seed, size_t count);

void assert_same_bytes(pdeme_bytes actual, pdeme_bytes expected);
void assert_sample_bytes(pdeme_bytes actual, uint64_t seed, size_t size);

/* Compares shapes, and every column bit for bit. */
void assert_same_population(const pdeme_population *actual, const pdeme_population *expected);

#endif
