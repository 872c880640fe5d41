/* More bytes than an int can count, between two ranks. It needs about 6.5 GiB of memory. */
#include "tests/comm/team.h"

enum { SEED = 1 };
static const size_t large_size = ((size_t)2112 << 20) + 8;

/* Word by word, since a copy to compare with would take 2 GiB more. */
static void assert_large_sample(pdeme_bytes received)
{
    ck_assert_uint_eq(received.size, large_size);
    const uint64_t *words = received.data;
    for (size_t i = 0; i < large_size / sizeof *words; i++) {
        if (words[i] != sample_word(SEED, i)) {
            ck_abort_msg("word %zu differs", i);
        }
    }
}

START_TEST(over_two_gibibytes_arrive_whole_and_ahead_of_a_small_message)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    ck_assert_int_eq(ranks.size, 2);
    pdeme_bytes large;
    if (ranks.rank == 0) {
        large = sample_bytes(SEED, large_size);
        ASSERT_OK(pdeme_comm_isend(ranks.comm, 1, 0, large.data, large.size, &err));
        ASSERT_OK(pdeme_comm_isend(ranks.comm, 1, 0, "end", 3, &err));
        ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
    } else {
        pdeme_bytes small;
        ASSERT_OK(pdeme_comm_recv(ranks.comm, 0, 0, &large, NULL, &err));
        ASSERT_OK(pdeme_comm_recv(ranks.comm, 0, 0, &small, NULL, &err));
        assert_large_sample(large);
        assert_same_bytes(small, (pdeme_bytes){"end", 3});
        free(small.data);
    }
    free(large.data);
    team_leave(ranks);
}
END_TEST

START_TEST(g_exchange_carries_over_two_gibibytes)
{
    enum { OTHER_SIZE = 10001 };
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = sample_bytes(SEED, ranks.rank == 0 ? large_size : OTHER_SIZE);
    pdeme_bytes *all = NULL;
    ASSERT_OK(pdeme_comm_g_exchange(ranks.comm, own.data, own.size, &all, &err));
    assert_large_sample(all[0]);
    assert_sample_bytes(all[1], SEED, OTHER_SIZE);
    free(all);
    free(own.data);
    team_leave(ranks);
}
END_TEST

void mpi_harness_tests(void)
{
    mpi_harness_run(over_two_gibibytes_arrive_whole_and_ahead_of_a_small_message);
    mpi_harness_run(g_exchange_carries_over_two_gibibytes);
}
