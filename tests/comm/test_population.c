/* The population container, and the encoding of sound populations. */
#include "comm/wire.h"
#include "tests/comm/samples.h"
#include "tests/support/harness.h"

#include <math.h>

START_TEST(members_keep_their_values_as_the_population_grows)
{
    pdeme_population *population = NULL;
    ASSERT_OK(pdeme_population_create(2, 1, 1, &population, &err));
    ASSERT_OK(pdeme_population_add(population, (double[]){1.5, -2.0}, NULL, NULL, &err));
    for (size_t member = 1; member < 100; member++) {
        /* These variables lie in the population, and move when it grows. */
        const double *variables = pdeme_population_values(population, member - 1, PDEME_VARIABLES);
        ASSERT_OK(
            pdeme_population_add(population, variables, &(double){(double)member}, NULL, &err));
    }
    ck_assert_uint_eq(pdeme_population_size(population), 100);
    for (size_t member = 0; member < 100; member++) {
        const double *variables = pdeme_population_values(population, member, PDEME_VARIABLES);
        ck_assert(variables[0] == 1.5 && variables[1] == -2.0);
        ck_assert(*pdeme_population_values(population, member, PDEME_OBJECTIVES) == (double)member);
        ck_assert(*pdeme_population_values(population, member, PDEME_CONSTRAINTS) == 0.0);
    }
    pdeme_population_destroy(population);
}
END_TEST

START_TEST(absent_members_and_private_columns_are_out_of_reach)
{
    pdeme_population *population = sample_population(1, 3);
    const pdeme_field private_column = (pdeme_field)PDEME_VIOLATION;
    ck_assert_uint_eq(pdeme_population_width(population, PDEME_OBJECTIVES), 2);
    ck_assert_uint_eq(pdeme_population_width(population, private_column), 0);
    ck_assert_ptr_null(pdeme_population_values(population, 0, private_column));
    ck_assert_ptr_null(pdeme_population_values(population, 3, PDEME_VARIABLES));
    ck_assert(isnan(pdeme_population_violation(population, 3)));
    pdeme_population_destroy(population);
}
END_TEST

START_TEST(a_field_past_the_width_limit_is_refused)
{
    size_t width[PDEME_FIELD_COUNT] = {1, 1, 1};
    width[_i] = PDEME_WIDTH_LIMIT + 1;
    pdeme_population *population = NULL;
    ASSERT_FAILS(pdeme_population_create(width[0], width[1], width[2], &population, &err),
                 PDEME_BAD_INPUT, "at most");
}
END_TEST

/* Between them they take counts and blobs of every header length below 64 bits. */
static const struct {
    size_t members, variables, objectives, constraints;
} shapes[] = {
    {0, 0, 0, 0},     {0, PDEME_WIDTH_LIMIT, 2, 1},
    {3, 0, 0, 0},     {1, 1, 1, 0},
    {31, 1, 2, 3},    {32, 200, 2, 0},
    {128, 3, 2, 1},   {300, 300, 3, 2},
    {70000, 4, 2, 1},
};

START_TEST(a_round_trip_keeps_every_bit)
{
    pdeme_population *original = NULL;
    ASSERT_OK(pdeme_population_create(shapes[_i].variables, shapes[_i].objectives,
                                      shapes[_i].constraints, &original, &err));
    original->width[PDEME_BEHAVIOURS] = (size_t)_i % 3;
    add_sample_members(original, 1, shapes[_i].members);
    pdeme_bytes packed;
    pdeme_population *copy = NULL;
    ASSERT_OK(pdeme_population_pack(original, &packed, &err));
    ASSERT_OK(pdeme_population_unpack(packed.data, packed.size, &copy, &err));
    free(packed.data);
    assert_same_population(copy, original);
    pdeme_population_destroy(original);
    pdeme_population_destroy(copy);
}
END_TEST

/* Files hold these bytes. If they must change, so must the version. */
static char version_1[] = "\x98\x01\x02"                     /* 8 items; version 1; 2 members */
                          "\x92\x02\xc4\x20"                 /* variables: 2 wide, 32 bytes */
                          "\0\0\0\0\0\0\xf0\x3f"             /* 1 */
                          "\0\0\0\0\0\0\x00\xc0"             /* -2 */
                          "\x9a\x99\x99\x99\x99\x99\xb9\x3f" /* 0.1 */
                          "\0\0\0\0\0\0\x00\x80"             /* -0 */
                          "\x92\x01\xc4\x10"                 /* objectives */
                          "\0\0\0\0\0\0\x08\x40"             /* 3 */
                          "\0\0\0\0\0\0\xf0\x7f"             /* infinity */
                          "\x92\x01\xc4\x10"                 /* constraints */
                          "\0\0\0\0\0\0\xf0\xbf"             /* -1 */
                          "\0\0\0\0\0\0\xe0\x3f"             /* 0.5 */
                          "\x92\x00\xc4\x00"                 /* no behaviours */
                          "\x92\x01\xc4\x10"                 /* violations */
                          "\0\0\0\0\0\0\x00\x00"             /* 0 */
                          "\0\0\0\0\0\0\xd0\x3f"             /* 0.25 */
                          "\x92\x01\xc4\x10"                 /* ids */
                          "\0\0\0\0\0\0\x1c\x40"             /* 7 */
                          "\0\0\0\0\0\0\x20\x40";            /* 8 */

static char version_2[] = "\x9a\x02\x01"                         /* 10 items; version 2; 1 member */
                          "\x92\x02\xc4\x10"                     /* a genome */
                          "\0\0\0\0\0\0\x00\x40"                 /* of 2 bytes */
                          "\0\0\0\0\0\x08\x80\x40"               /* 1 + 2 * 256 */
                          "\x92\x01\xc4\x08\0\0\0\0\0\0\x08\x40" /* the objective, 3 */
                          "\x92\x00\xc4\x00"                     /* no constraints */
                          "\x92\x01\xc4\x08\0\0\0\0\0\0\xe0\x3f" /* a behaviour, 0.5 */
                          "\x92\x02\xc4\x10"                     /* a note */
                          "\0\0\0\0\0\0\xf0\x3f"                 /* of 1 byte */
                          "\0\0\0\0\0\xe0\x6f\x40"               /* 255 */
                          "\x92\x01\xc4\x08\0\0\0\0\0\0\x1c\x40" /* the seed, 7 */
                          "\x92\x01\xc4\x08\0\0\0\0\0\0\0\0"     /* no violation */
                          "\x92\x01\xc4\x08\0\0\0\0\0\0\x20\x40"; /* the id, 8 */

START_TEST(format_version_2_is_read_and_written_byte_for_byte)
{
    const pdeme_bytes pinned = {version_2, sizeof version_2 - 1};
    pdeme_population *read = NULL;
    ASSERT_OK(pdeme_population_unpack(pinned.data, pinned.size, &read, &err));
    unsigned char bytes[6];
    ck_assert_uint_eq(pdeme_population_genome(read, 0, bytes, sizeof bytes), 2);
    ck_assert_mem_eq(bytes, "\x01\x02", 2);
    ck_assert(pdeme_population_note(read, 0, bytes, sizeof bytes) == 1 && bytes[0] == 255);
    ck_assert(*pdeme_population_values(read, 0, PDEME_BEHAVIOURS) == 0.5);
    ck_assert_uint_eq(pdeme_population_seed(read, 0), 7);
    pdeme_bytes packed;
    ASSERT_OK(pdeme_population_pack(read, &packed, &err));
    assert_same_bytes(packed, pinned);
    free(packed.data);
    pdeme_population_destroy(read);
}
END_TEST

START_TEST(format_version_1_is_written_and_read_byte_for_byte)
{
    const pdeme_population members = {
        .count = 2,
        .width = {2, 1, 1, [PDEME_VIOLATION] = 1, 1},
        .column = {[PDEME_VARIABLES] = (double[]){1.0, -2.0, 0.1, -0.0},
                   [PDEME_OBJECTIVES] = (double[]){3.0, (double)INFINITY},
                   [PDEME_CONSTRAINTS] = (double[]){-1.0, 0.5},
                   [PDEME_VIOLATION] = (double[]){0.0, 0.25},
                   [PDEME_ID] = (double[]){7.0, 8.0}},
    };
    const pdeme_bytes pinned = {version_1, sizeof version_1 - 1};
    pdeme_bytes packed;
    ASSERT_OK(pdeme_population_pack(&members, &packed, &err));
    assert_same_bytes(packed, pinned);
    pdeme_population *read = NULL;
    ASSERT_OK(pdeme_population_unpack(pinned.data, pinned.size, &read, &err));
    assert_same_population(read, &members);
    ck_assert(pdeme_population_violation(read, 1) == 0.25);
    free(packed.data);
    pdeme_population_destroy(read);
}
END_TEST

START_TEST(a_column_too_long_for_a_blob_is_refused)
{
    /* Its numbers are never read, so it needs none. */
    const pdeme_population huge = {.count = (size_t)1 << 29,
                                   .width = {1, [PDEME_VIOLATION] = 1, 1}};
    pdeme_bytes packed;
    ASSERT_FAILS(pdeme_population_pack(&huge, &packed, &err), PDEME_BAD_INPUT, "4 GiB");
    ck_assert_ptr_null(packed.data);
}
END_TEST

START_TEST(a_list_of_numbers_is_read_only_at_its_own_length)
{
    pdeme_writer writer = {0};
    pdeme_write_doubles(&writer, NULL, 0);
    pdeme_write_doubles(&writer, (double[]){1.5, 2.5}, 2);
    pdeme_bytes packed;
    ASSERT_OK(pdeme_write_end(&writer, &packed, &err));
    for (size_t count = 0; count <= 3; count++) {
        double values[] = {9.0, 9.0, 9.0};
        pdeme_reader reader = pdeme_reader_of(packed);
        pdeme_read_doubles(&reader, NULL, 0);
        pdeme_read_doubles(&reader, count > 0 ? values : NULL, count);
        ck_assert_int_eq(pdeme_read_end(&reader, NULL), count == 2 ? PDEME_OK : PDEME_BAD_INPUT);
        ck_assert(count == 0 || values[count - 1] == (count == 2 ? 2.5 : 0.0));
    }
    free(packed.data);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("population");
    tcase_add_test(tests, members_keep_their_values_as_the_population_grows);
    tcase_add_test(tests, absent_members_and_private_columns_are_out_of_reach);
    tcase_add_loop_test(tests, a_field_past_the_width_limit_is_refused, 0, PDEME_BEHAVIOURS);
    tcase_add_loop_test(tests, a_round_trip_keeps_every_bit, 0, sizeof shapes / sizeof *shapes);
    tcase_add_test(tests, format_version_2_is_read_and_written_byte_for_byte);
    tcase_add_test(tests, format_version_1_is_written_and_read_byte_for_byte);
    tcase_add_test(tests, a_column_too_long_for_a_blob_is_refused);
    tcase_add_test(tests, a_list_of_numbers_is_read_only_at_its_own_length);
    return run_suite("comm", tests);
}
