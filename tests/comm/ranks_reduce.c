/* All-reduce and the barrier. */
#include "comm/idle.h"
#include "tests/comm/team.h"

#include <math.h>
#include <stdbool.h>

enum { REDUCTION_COUNT = PDEME_SUM + 1 };

/* Whole numbers, whose sum is exact in any order. */
static double *whole_numbers(team ranks, size_t count)
{
    double *values = malloc((count + 1) * sizeof *values);
    ck_assert_ptr_nonnull(values);
    for (size_t i = 0; i < count; i++) {
        values[i] = (double)(sample_word((uint64_t)ranks.rank, i) >> 32) - 0x1p31;
    }
    return values;
}

START_TEST(all_reduce_equals_mpi)
{
    static const size_t counts[] = {0, 1, 999, 1000, 1 << 18};
    const team ranks = team_join(MPI_COMM_WORLD);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const size_t size = counts[i] * sizeof(double);
        double *values = whole_numbers(ranks, counts[i]);
        double *expected = whole_numbers(ranks, counts[i]);
        oracle_reduce(ranks, (pdeme_reduction)_i, expected, counts[i]);
        ASSERT_OK(pdeme_comm_all_reduce(ranks.comm, (pdeme_reduction)_i, values, counts[i], &err));
        assert_same_bytes((pdeme_bytes){values, size}, (pdeme_bytes){expected, size});
        free(values);
        free(expected);
    }
    team_leave(ranks);
}
END_TEST

enum { TOUCHY_COUNT = 64 };

/* Numbers whose result depends on the order of the operands: sums that round, zeros of both signs
 * and NaNs that differ. */
static void fill_touchy(team ranks, double values[TOUCHY_COUNT])
{
    for (size_t i = 0; i < TOUCHY_COUNT; i++) {
        const uint64_t word = sample_word((uint64_t)ranks.rank, i);
        values[i] = ldexp((double)(word >> 11) - 0x1p52, (int)(word % 20));
    }
    values[0] = ranks.rank % 2 ? 0.0 : -0.0;
    const uint64_t marked_nan = UINT64_C(0x7ff8000000000000) + (uint64_t)ranks.rank;
    memcpy(&values[1], &marked_nan, sizeof marked_nan);
}

START_TEST(all_reduce_gives_the_same_bits_on_every_rank_and_repeat)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    double values[TOUCHY_COUNT];
    const pdeme_bytes result = {values, sizeof values};
    pdeme_bytes first = {0};
    for (int repeat = 0; repeat < 4; repeat++) {
        fill_touchy(ranks, values);
        /* Another rank comes late each time, which changes the order of arrival. */
        if (ranks.rank == 5 * repeat % ranks.size) {
            poll(NULL, 0, 2);
        }
        ASSERT_OK(
            pdeme_comm_all_reduce(ranks.comm, (pdeme_reduction)_i, values, TOUCHY_COUNT, &err));
        if (repeat == 0) {
            first = oracle_broadcast(ranks, 0, result);
        }
        assert_same_bytes(result, first);
    }
    free(first.data);
    team_leave(ranks);
}
END_TEST

START_TEST(a_nan_on_any_rank_gives_nan)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const size_t count = (size_t)ranks.size + 1;
    double *values = whole_numbers(ranks, count);
    values[ranks.rank] = (double)NAN;
    ASSERT_OK(pdeme_comm_all_reduce(ranks.comm, (pdeme_reduction)_i, values, count, &err));
    for (int rank = 0; rank < ranks.size; rank++) {
        ck_assert_msg(isnan(values[rank]), "the NaN of rank %d was lost", rank);
    }
    ck_assert(isfinite(values[ranks.size]));
    free(values);
    team_leave(ranks);
}
END_TEST

static void assert_refused(team ranks, pdeme_reduction reduction, size_t count)
{
    double values[] = {1.0, 2.0, 3.0};
    ASSERT_FAILS(pdeme_comm_all_reduce(ranks.comm, reduction, values, count, &err), PDEME_BAD_INPUT,
                 "reduction and count");
    ck_assert(values[0] == 1.0 && values[1] == 2.0 && values[2] == 3.0);
}

START_TEST(one_rank_that_disagrees_fails_all_reduce_on_every_rank)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    for (int odd_one = 0; odd_one < ranks.size; odd_one++) {
        assert_refused(ranks, PDEME_SUM, ranks.rank == odd_one ? 3 : 2);
        assert_refused(ranks, ranks.rank == odd_one ? PDEME_MAX : PDEME_SUM, 2);
    }
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    team_leave(ranks);
}
END_TEST

START_TEST(one_bad_argument_fails_all_reduce_on_every_rank)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const bool at_fault = ranks.rank == ranks.size - 1;
    assert_refused(ranks, at_fault ? (pdeme_reduction)REDUCTION_COUNT : PDEME_SUM, 2);
    assert_refused(ranks, PDEME_SUM, at_fault ? PDEME_MESSAGE_LIMIT / sizeof(double) : 2);
    /* As a number of bytes, this count wraps round to that of the others. */
    assert_refused(ranks, PDEME_SUM, at_fault ? SIZE_MAX / sizeof(double) + 3 : 2);
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    team_leave(ranks);
}
END_TEST

/* A rank that leaves the barrier tells the late one, which must hear nothing before it enters.
 * The delay only gives a faulty barrier time to show: a sound one passes at any speed. */
static void check_barrier_waits_for(team ranks, int late)
{
    if (ranks.rank != late) {
        ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
        MPI_Request request;
        MPI_Isend(NULL, 0, MPI_BYTE, late, 0, ranks.mpi, &request);
        mpi_harness_wait(&request);
        return;
    }
    for (int milliseconds = 0; milliseconds < 5; milliseconds++) {
        int escaped = 0;
        poll(NULL, 0, 1);
        MPI_Iprobe(MPI_ANY_SOURCE, 0, ranks.mpi, &escaped, MPI_STATUS_IGNORE);
        ck_assert_msg(!escaped, "a rank left the barrier before rank %d came", late);
    }
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    for (int others = 1; others < ranks.size; others++) {
        MPI_Request request;
        MPI_Irecv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, 0, ranks.mpi, &request);
        mpi_harness_wait(&request);
    }
}

START_TEST(the_barrier_holds_all_ranks_until_the_last_comes)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    for (int late = 0; late < ranks.size; late++) {
        check_barrier_waits_for(ranks, late);
    }
    team_leave(ranks);
}
END_TEST

void run_reduce_tests(void)
{
    mpi_harness_run_each(all_reduce_equals_mpi, REDUCTION_COUNT);
    mpi_harness_run_each(all_reduce_gives_the_same_bits_on_every_rank_and_repeat, REDUCTION_COUNT);
    mpi_harness_run_each(a_nan_on_any_rank_gives_nan, REDUCTION_COUNT);
    if (mpi_harness_size() > 1) {
        mpi_harness_run(one_rank_that_disagrees_fails_all_reduce_on_every_rank);
    }
    mpi_harness_run(one_bad_argument_fails_all_reduce_on_every_rank);
    mpi_harness_run(the_barrier_holds_all_ranks_until_the_last_comes);
}
