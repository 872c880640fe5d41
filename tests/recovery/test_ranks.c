/* The recovery API, in a program that calls MPI itself. Only rank 0 knows the folder. */
#include "src/store/shelf.h"
#include "tests/recovery/scratch.h"
#include "tests/support/mpi_harness.h"

#include <polydeme/mpi.h>
#include <polydeme/polydeme.h>

#include <stdio.h>
#include <unistd.h>

#define FIXTURE TEST_DATA "/program/000000000001.ckpt"

static pdeme_comm *comm;
static int rank;
static int ranks;
static path folder;
static pdeme_recovery *recovery;

static void reopen(void)
{
    pdeme_recovery_destroy(recovery);
    ASSERT_OK(pdeme_recovery_create(comm, rank == 0 ? folder.text : NULL, &recovery, &err));
}

static void load_nothing(void)
{
    uint64_t version = 1;
    pdeme_bytes common = {&version, 1};
    pdeme_bytes own = common;
    ASSERT_OK(pdeme_recovery_load_checkpoint(recovery, &version, &common, &own, &err));
    ck_assert(version == 0 && !common.data && common.size == 0 && !own.data && own.size == 0);
    ck_assert_ptr_null(pdeme_recovery_notice(recovery));
}

static void begin(void)
{
    if (rank == 0) {
        folder = scratch_make();
    }
    reopen();
    load_nothing();
}

static void end(void)
{
    pdeme_recovery_destroy(recovery);
    recovery = NULL;
    if (rank == 0) {
        scratch_remove(&folder);
    }
}

enum { COMMON_SIZE = 5000 };

/* Uneven, and empty on some ranks: on rank 0 in every fourth version, unless it is alone. */
static size_t own_size(uint64_t version)
{
    static const size_t sizes[] = {0, 13, 70001, 4097};
    return ranks == 1 ? 13 : sizes[((size_t)rank + version) % COUNT_OF(sizes)];
}

static uint64_t own_seed(uint64_t version)
{
    return 100 * version + (uint64_t)rank;
}

static void store(uint64_t version, bool with_own)
{
    const pdeme_bytes common = sample_bytes(version, rank == 0 ? COMMON_SIZE : 0);
    const pdeme_bytes own = sample_bytes(own_seed(version), with_own ? own_size(version) : 0);
    ASSERT_OK(
        pdeme_recovery_checkpoint(recovery, common.data, common.size, own.data, own.size, &err));
    free(common.data);
    free(own.data);
}

static void store_up_to(uint64_t last)
{
    for (uint64_t version = 1; version <= last; version++) {
        store(version, true);
    }
}

static void assert_loads(pdeme_recovery *from, uint64_t expected, bool with_own)
{
    uint64_t version = 0;
    pdeme_bytes common;
    pdeme_bytes own;
    ASSERT_OK(pdeme_recovery_load_checkpoint(from, &version, &common, &own, &err));
    ck_assert_uint_eq(version, expected);
    assert_sample_bytes(common, version, COMMON_SIZE);
    assert_sample_bytes(own, own_seed(version), with_own ? own_size(version) : 0);
    free(common.data);
    free(own.data);
}

static void assert_load_fails(pdeme_recovery *from, const char *cause)
{
    uint64_t version = 0;
    pdeme_bytes common;
    ASSERT_FAILS(pdeme_recovery_load_checkpoint(from, &version, &common, NULL, &err),
                 PDEME_BAD_INPUT, cause);
    ck_assert_ptr_null(common.data);
    ASSERT_FAILS(pdeme_recovery_checkpoint(from, "x", 1, NULL, 0, &err), PDEME_BAD_INPUT,
                 "must follow");
}

static void cut(uint64_t version, off_t size)
{
    if (rank == 0) {
        ck_assert_int_eq(truncate(checkpoint_in(&folder, version).text, size), 0);
    }
}

static void assert_kept(const char *names)
{
    if (rank == 0) {
        assert_checkpoints(&folder, names);
    }
}

START_TEST(a_later_job_carries_on_and_three_versions_are_kept)
{
    begin();
    for (uint64_t version = 1; version <= 5; version++) {
        store(version, version != 2);
        reopen();
        assert_loads(recovery, version, version != 2);
        ck_assert_ptr_null(pdeme_recovery_notice(recovery));
    }
    assert_kept("000000000003.ckpt 000000000004.ckpt 000000000005.ckpt ");
    end();
}
END_TEST

START_TEST(an_empty_state_still_has_a_version)
{
    begin();
    ASSERT_OK(pdeme_recovery_checkpoint(recovery, NULL, 0, NULL, 0, &err));
    uint64_t version = 0;
    pdeme_bytes common;
    ASSERT_OK(pdeme_recovery_load_checkpoint(recovery, &version, &common, NULL, &err));
    ck_assert(version == 1 && !common.data && common.size == 0);
    end();
}
END_TEST

START_TEST(only_a_common_state_loads_on_another_number_of_ranks)
{
    const bool with_own = _i;
    begin();
    store(1, with_own);
    pdeme_recovery_destroy(recovery);
    recovery = NULL;
    if (rank == 0) {
        pdeme_comm *solo = NULL;
        pdeme_recovery *alone = NULL;
        ASSERT_OK(pdeme_comm_create_solo(&solo, &err));
        ASSERT_OK(pdeme_recovery_create(solo, folder.text, &alone, &err));
        if (with_own && ranks > 1) {
            assert_load_fails(alone, "cannot be loaded by a job of 1");
        } else {
            assert_loads(alone, 1, with_own);
            ASSERT_OK(pdeme_recovery_checkpoint(alone, "two", 3, NULL, 0, &err));
        }
        pdeme_recovery_destroy(alone);
        pdeme_comm_destroy(solo);
    }
    reopen();
    uint64_t version = 0;
    ASSERT_OK(pdeme_recovery_load_checkpoint(recovery, &version, NULL, NULL, &err));
    ck_assert_uint_eq(version, with_own && ranks > 1 ? 1 : 2);
    end();
}
END_TEST

START_TEST(damaged_files_are_named_passed_over_and_replaced)
{
    begin();
    store_up_to(3);
    cut(3, 0);
    cut(2, 100);
    assert_loads(recovery, 1, true);
    const char *notice = pdeme_recovery_notice(recovery);
    ck_assert(notice && strstr(notice, "going back to version 1"));
    ck_assert(strstr(notice, "000000000003.ckpt is damaged: it is empty"));
    ck_assert(strstr(notice, "000000000002.ckpt is damaged: it is cut short"));
    store(2, true);
    assert_kept("000000000001.ckpt 000000000002.ckpt ");
    assert_loads(recovery, 2, true);
    ck_assert_ptr_null(pdeme_recovery_notice(recovery));
    end();
}
END_TEST

START_TEST(only_damaged_files_are_an_error)
{
    begin();
    store_up_to(2);
    cut(1, 50);
    cut(2, 50);
    assert_load_fails(recovery, "no checkpoint is intact");
    assert_kept("000000000001.ckpt 000000000002.ckpt ");
    end();
}
END_TEST

static void plant(pdeme_shelf_kind kind, uint64_t version, const uint64_t *words, size_t size)
{
    if (rank == 0) {
        const pdeme_bytes part = {(void *)words, size};
        ASSERT_OK(pdeme_shelf_put(&(pdeme_shelf){folder.text, kind}, version, &part, 1, &err));
    }
}

START_TEST(sizes_that_do_not_add_up_are_damage)
{
    static const struct {
        uint64_t words[4];
        size_t size;
    } payloads[] = {
        {{0}, 0},
        {{0}, 8},
        {{1}, 15},
        {{UINT64_MAX}, 32},
        {{1, 9}, 24},
        {{1, 7}, 24},
        {{2, UINT64_MAX, 9}, 32},
    };
    begin();
    for (size_t i = 0; i < COUNT_OF(payloads); i++) {
        plant(PDEME_SHELF_OF_PROGRAM, 1, payloads[i].words, payloads[i].size);
        assert_load_fails(recovery, "000000000001.ckpt is damaged: its sizes do not add up");
    }
    end();
}
END_TEST

START_TEST(a_file_that_is_refused_is_not_passed_over)
{
    begin();
    store_up_to(1);
    plant(PDEME_SHELF_OF_RUN, 2, NULL, 0);
    assert_load_fails(recovery, "000000000002.ckpt is another kind");
    end();
}
END_TEST

START_TEST(a_full_disk_fails_on_all_ranks_and_can_be_tried_again)
{
    enum { LIMIT = 1 << 20 };
    begin();
    store_up_to(1);
    const pdeme_bytes large = sample_bytes(0, rank == 0 ? LIMIT : 0);
    const rlim_t before = limit_files_to(LIMIT);
    ASSERT_FAILS(pdeme_recovery_checkpoint(recovery, large.data, large.size, "x", 1, &err),
                 PDEME_SYSTEM_FAILED, "000000000002.ckpt: File too large");
    limit_files_to(before);
    free(large.data);
    assert_kept("000000000001.ckpt ");
    store(2, true);
    assert_loads(recovery, 2, true);
    end();
}
END_TEST

START_TEST(one_rank_s_bad_state_fails_on_all)
{
    begin();
    const size_t on_last = rank == ranks - 1;
    ASSERT_FAILS(pdeme_recovery_checkpoint(recovery, NULL, 0, NULL, on_last, &err), PDEME_BAD_INPUT,
                 "own state is NULL");
    ASSERT_FAILS(pdeme_recovery_checkpoint(recovery, "x", PDEME_MESSAGE_LIMIT + 1, NULL, 0, &err),
                 PDEME_BAD_INPUT, "past the limit");
    ck_assert_int_eq(pdeme_recovery_checkpoint(recovery, NULL, 1, NULL, 0, NULL), PDEME_BAD_INPUT);
    reopen();
    ASSERT_FAILS(pdeme_recovery_checkpoint(recovery, "x", 1, NULL, 0, &err), PDEME_BAD_INPUT,
                 "must follow");
    load_nothing();
    end();
}
END_TEST

START_TEST(a_folder_is_made_with_its_parents_or_refused)
{
    begin();
    pdeme_recovery *other = NULL;
    ASSERT_FAILS(pdeme_recovery_create(comm, "", &other, &err), PDEME_BAD_INPUT, "needs a name");
    ASSERT_FAILS(
        pdeme_recovery_create(comm, path_in(&folder, "checkpoints/.lock").text, &other, &err),
        PDEME_BAD_INPUT, "Not a directory");
    ck_assert_ptr_null(other);
    ASSERT_OK(pdeme_recovery_create(comm, path_in(&folder, "a/b/").text, &other, &err));
    pdeme_recovery_destroy(other);
    end();
}
END_TEST

START_TEST(two_jobs_cannot_share_a_folder)
{
    begin();
    pdeme_recovery *second = NULL;
    ASSERT_FAILS(pdeme_recovery_create(comm, folder.text, &second, &err), PDEME_BAD_INPUT,
                 "another job is using");
    store_up_to(1);
    end();
}
END_TEST

START_TEST(finishing_gives_all_ranks_one_outcome)
{
    begin();
    ASSERT_OK(pdeme_recovery_finish(recovery, PDEME_OK, NULL, &err));
    pdeme_error own = {"it diverged"};
    const pdeme_status outcome = rank == ranks - 1 ? PDEME_BAD_INPUT : PDEME_OK;
    ck_assert_int_eq(pdeme_recovery_finish(recovery, outcome, own.message, &own), PDEME_BAD_INPUT);
    char expected[64];
    snprintf(expected, sizeof expected, "on rank %d: it diverged", ranks - 1);
    ck_assert_str_eq(own.message, ranks > 1 ? expected : "it diverged");
    end();
}
END_TEST

START_TEST(the_fixture_loads_on_two_ranks_and_is_what_they_write)
{
    begin();
    const pdeme_bytes fixture = file_read(FIXTURE);
    const pdeme_bytes expected = rank == 0 ? (pdeme_bytes){"zero", 4} : (pdeme_bytes){"one", 3};
    ASSERT_OK(pdeme_recovery_checkpoint(recovery, "common", 6, expected.data, expected.size, &err));
    if (rank == 0 && ranks == 2) {
        const pdeme_bytes written = file_read(checkpoint_in(&folder, 1).text);
        assert_same_bytes(written, fixture);
        free(written.data);
    }
    if (rank == 0) {
        file_write(checkpoint_in(&folder, 1).text, fixture.data, fixture.size);
    }
    if (ranks == 2) {
        uint64_t version = 0;
        pdeme_bytes common;
        pdeme_bytes own;
        ASSERT_OK(pdeme_recovery_load_checkpoint(recovery, &version, &common, &own, &err));
        ck_assert_uint_eq(version, 1);
        assert_same_bytes(common, (pdeme_bytes){"common", 6});
        assert_same_bytes(own, expected);
        free(common.data);
        free(own.data);
    } else {
        assert_load_fails(recovery, "holds a state for each rank of a job of 2");
    }
    free(fixture.data);
    end();
}
END_TEST

START_TEST(malformed_faults_on_one_rank_fail_on_all)
{
    if (rank == ranks - 1) {
        setenv("POLYDEME_FAULTS", "call=soon", 1);
    }
    pdeme_comm *other = NULL;
    ASSERT_FAILS(pdeme_comm_create_mpi(MPI_COMM_WORLD, &other, &err), PDEME_BAD_INPUT, "call=soon");
    ck_assert_ptr_null(other);
    unsetenv("POLYDEME_FAULTS");
}
END_TEST

void mpi_harness_tests(void)
{
    rank = mpi_harness_rank();
    ranks = mpi_harness_size();
    pdeme_error err;
    if (pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err) != PDEME_OK) {
        fprintf(stderr, "%s\n", err.message);
        return;
    }
    mpi_harness_run(a_later_job_carries_on_and_three_versions_are_kept);
    mpi_harness_run(an_empty_state_still_has_a_version);
    mpi_harness_run_each(only_a_common_state_loads_on_another_number_of_ranks, 2);
    mpi_harness_run(damaged_files_are_named_passed_over_and_replaced);
    mpi_harness_run(only_damaged_files_are_an_error);
    mpi_harness_run(sizes_that_do_not_add_up_are_damage);
    mpi_harness_run(a_file_that_is_refused_is_not_passed_over);
    mpi_harness_run(a_full_disk_fails_on_all_ranks_and_can_be_tried_again);
    mpi_harness_run(one_rank_s_bad_state_fails_on_all);
    mpi_harness_run(a_folder_is_made_with_its_parents_or_refused);
    /* The lock waits for seconds before it refuses, so one number of ranks is enough. */
    mpi_harness_run_each(two_jobs_cannot_share_a_folder, ranks == 3);
    mpi_harness_run(finishing_gives_all_ranks_one_outcome);
    mpi_harness_run(the_fixture_loads_on_two_ranks_and_is_what_they_write);
    mpi_harness_run(malformed_faults_on_one_rank_fail_on_all);
    pdeme_comm_destroy(comm);
}
