/* Damaged and lying encodings of a population.
 *
 * Every test runs with little address space to spare. A large allocation, even one never touched,
 * would fail and come back as PDEME_SYSTEM_FAILED, where PDEME_BAD_INPUT is required. */
#include "comm/wire.h"
#include "tests/comm/samples.h"
#include "tests/support/harness.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_ADDRESS_SPACE = 32 << 20 };

static struct rlimit usual_limit;
static pdeme_bytes sound;

static size_t address_space_in_use(void)
{
    char pages[64] = "";
    FILE *statm = fopen("/proc/self/statm", "r");
    ck_assert(statm && fgets(pages, sizeof pages, statm));
    fclose(statm);
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static void set_up(void)
{
    pdeme_population *population = sample_population(1, 7);
    ASSERT_OK(pdeme_population_pack(population, &sound, &err));
    pdeme_population_destroy(population);

    ck_assert_int_eq(getrlimit(RLIMIT_AS, &usual_limit), 0);
    const struct rlimit tight = {address_space_in_use() + SPARE_ADDRESS_SPACE,
                                 usual_limit.rlim_max};
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &tight), 0);
    const void *too_much =
        mmap(NULL, (size_t)2 * SPARE_ADDRESS_SPACE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_msg(too_much == MAP_FAILED, "the limit on address space does not hold");
}

static void tear_down(void)
{
    setrlimit(RLIMIT_AS, &usual_limit);
    free(sound.data);
}

/* The sound bytes with `removed` of them replaced, in a block of just that size, so that a
 * sanitizer sees any read past the end. */
static pdeme_bytes spliced(size_t at, size_t removed, const void *inserted, size_t inserted_size)
{
    const size_t size = sound.size - removed + inserted_size;
    char *data = malloc(size > 0 ? size : 1);
    ck_assert_ptr_nonnull(data);
    memcpy(data, sound.data, at);
    memcpy(data + at, inserted, inserted_size);
    memcpy(data + at + inserted_size, (char *)sound.data + at + removed, sound.size - at - removed);
    return (pdeme_bytes){data, size};
}

/* This and the next free the bytes. */
static void assert_refused(pdeme_bytes bytes, const char *words)
{
    pdeme_population *population = &(pdeme_population){0};
    ASSERT_FAILS(pdeme_population_unpack(bytes.data, bytes.size, &population, &err),
                 PDEME_BAD_INPUT, words);
    ck_assert_ptr_null(population);
    free(bytes.data);
}

/* Returns whether they were accepted. */
static bool assert_refused_or_valid(pdeme_bytes bytes)
{
    pdeme_population *population = NULL;
    const pdeme_status status = pdeme_population_unpack(bytes.data, bytes.size, &population, NULL);
    ck_assert_int_eq(status, population ? PDEME_OK : PDEME_BAD_INPUT);
    if (population) {
        /* Packing reads every number that the population claims to hold. */
        pdeme_bytes again;
        ASSERT_OK(pdeme_population_pack(population, &again, &err));
        ck_assert_uint_le(again.size, bytes.size);
        free(again.data);
    }
    pdeme_population_destroy(population);
    free(bytes.data);
    return status == PDEME_OK;
}

START_TEST(every_truncation_is_refused)
{
    assert_refused((pdeme_bytes){0}, "cut short");
    for (size_t kept = 0; kept < sound.size; kept++) {
        assert_refused(spliced(kept, sound.size - kept, "", 0), "cut short");
    }
}
END_TEST

START_TEST(a_byte_past_the_end_is_refused)
{
    assert_refused(spliced(sound.size, 0, "", 1), "follow its end");
}
END_TEST

START_TEST(an_unknown_version_is_refused)
{
    assert_refused(spliced(1, 1, "\x00", 1), "version");
    assert_refused(spliced(1, 1, "\x03", 1), "version");
    /* 2^32 + 1 */
    assert_refused(spliced(1, 1, "\xcf\0\0\0\x01\0\0\0\x01", 9), "version");
    /* A later version may have more columns, and the message should still name the version. */
    assert_refused(spliced(0, 2, "\x99\x03", 2), "version");
    assert_refused(spliced(0, 1, "\x99", 1), "columns");
}
END_TEST

START_TEST(changed_bytes_give_an_error_or_a_valid_population)
{
    enum { TRIALS = 10000 };
    int accepted = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const pdeme_bytes bytes = spliced(0, 0, "", 0);
        for (uint64_t change = 0; bytes.size > 0 && change <= seed % 8; change++) {
            const uint64_t word = sample_word(seed, change);
            ((unsigned char *)bytes.data)[(word >> 8) % bytes.size] = (unsigned char)word;
        }
        accepted += assert_refused_or_valid(bytes);
    }
    ck_assert_msg(accepted > 0 && accepted < TRIALS, "the changes missed numbers or headers");
}
END_TEST

/* array32, map32, bin32, str32 and ext32. Given the first two, msgpack-c reserves gigabytes. */
static const unsigned char long_headers[] = {0xdd, 0xdf, 0xc6, 0xdb, 0xc9};

START_TEST(a_header_that_claims_gigabytes_allocates_nothing)
{
    const unsigned char headers[][5] = {{long_headers[_i], 0x10, 0, 0, 0},
                                        {long_headers[_i], 0xff, 0xff, 0xff, 0xff}};
    for (size_t at = 0; at < sound.size; at++) {
        assert_refused(spliced(at, 0, headers[0], sizeof headers[0]), "cannot read");
        assert_refused(spliced(at, 0, headers[1], sizeof headers[1]), "cannot read");
    }
}
END_TEST

typedef struct claim {
    uint64_t members;
    uint64_t variables;
    size_t variable_bytes;
    uint64_t id_width; /* of the violation as well */
    size_t id_bytes;
} claim;

static pdeme_bytes encode(claim claimed)
{
    static const char zeros[64];
    const uint64_t width[PDEME_COLUMN_COUNT] = {
        claimed.variables, [PDEME_VIOLATION] = claimed.id_width, [PDEME_ID] = claimed.id_width};
    const size_t size[PDEME_COLUMN_COUNT] = {
        claimed.variable_bytes, [PDEME_VIOLATION] = claimed.id_bytes,
        [PDEME_ID] = claimed.id_bytes};
    pdeme_writer writer = {0};
    pdeme_write_array(&writer, 2 + PDEME_COLUMN_COUNT);
    pdeme_write_count(&writer, 2);
    pdeme_write_count(&writer, claimed.members);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        pdeme_write_array(&writer, 2);
        pdeme_write_count(&writer, width[c]);
        pdeme_write_blob(&writer, zeros, size[c]);
    }
    pdeme_bytes bytes;
    ASSERT_OK(pdeme_write_end(&writer, &bytes, &err));
    return bytes;
}

START_TEST(counts_that_lie_are_refused)
{
    /* Times the 8 bytes of a double, this is 0. */
    const uint64_t wraps = UINT64_C(1) << 61;
    const claim truth = {2, 3, 48, 1, 16};
    const claim lies[] = {
        {1, 3, 48, 1, 16},
        {3, 3, 48, 1, 16},
        {UINT32_MAX, 3, 48, 1, 16},
        {wraps + 2, 3, 48, 1, 16},
        {2, PDEME_WIDTH_LIMIT, 48, 1, 16},
        {2, wraps + 3, 48, 1, 16},
        {2, 3, 47, 1, 16},
        {2, 3, 48, 2, 32},
        {UINT32_MAX, 0, 0, 0, 0},
        {0, PDEME_WIDTH_LIMIT + 1, 0, 1, 0},
    };
    ck_assert(assert_refused_or_valid(encode(truth)));
    for (size_t i = 0; i < sizeof lies / sizeof *lies; i++) {
        assert_refused(encode(lies[i]), "do not match");
    }
}
END_TEST

START_TEST(a_wide_population_without_members_allocates_nothing)
{
    ck_assert(assert_refused_or_valid(encode((claim){0, PDEME_WIDTH_LIMIT, 0, 1, 0})));
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("damage");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_test(tests, a_byte_past_the_end_is_refused);
    tcase_add_test(tests, an_unknown_version_is_refused);
    tcase_add_test(tests, changed_bytes_give_an_error_or_a_valid_population);
    tcase_add_loop_test(tests, a_header_that_claims_gigabytes_allocates_nothing, 0,
                        sizeof long_headers);
    tcase_add_test(tests, counts_that_lie_are_refused);
    tcase_add_test(tests, a_wide_population_without_members_allocates_nothing);
    return run_suite("comm", tests);
}
