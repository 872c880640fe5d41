/* Who sends to whom. A small payload makes one send of each message. */
#include "tests/comm/send_tap.h"
#include "tests/comm/team.h"

#include <stdbool.h>

static int dimensions_around(int ranks)
{
    int dimensions = 0;
    while (1 << dimensions < ranks) {
        dimensions++;
    }
    return dimensions;
}

START_TEST(g_exchange_takes_a_logarithmic_number_of_sends)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    pdeme_bytes *all = NULL;
    send_tap_take_log();
    ASSERT_OK(pdeme_comm_g_exchange(ranks.comm, "abc", 3, &all, &err));
    const send_log sends = send_tap_take_log();
    const int dimensions = dimensions_around(ranks.size);
    ck_assert_int_le(sends.count, dimensions);
    ck_assert(sends.count > 0 || ranks.size == 1);
    for (int k = 0; ranks.size == 1 << dimensions && k < dimensions; k++) {
        ck_assert_int_eq(sends.destination[k], ranks.rank ^ 1 << k);
    }
    free(all);
    team_leave(ranks);
}
END_TEST

START_TEST(g_exchange_passes_large_payloads_on_from_their_final_place)
{
    enum { SIZE = 50000 };
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = sample_bytes((uint64_t)ranks.rank, SIZE);
    pdeme_bytes *all = NULL;
    send_tap_take_log();
    ASSERT_OK(pdeme_comm_g_exchange(ranks.comm, own.data, own.size, &all, &err));
    const send_log sends = send_tap_take_log();
    int large_sends = 0;
    for (int i = 0; i < sends.count; i++) {
        bool in_place = false;
        for (int rank = 0; rank < ranks.size; rank++) {
            in_place |= sends.data[i] == all[rank].data;
        }
        ck_assert(in_place || sends.size[i] < SIZE);
        large_sends += sends.size[i] >= SIZE;
    }
    ck_assert(large_sends > 0 || ranks.size == 1);
    ck_assert_int_le(large_sends, dimensions_around(ranks.size));
    ck_assert_int_eq(sends.count - large_sends, large_sends);
    free(all);
    free(own.data);
    team_leave(ranks);
}
END_TEST

/* The tree of sferes: q, heading s places, forwards to q + 1 and to q + s / 2 + 1. */
static void fill_parents(int *parent_of, int parent, int head, int places)
{
    if (places > 0) {
        parent_of[head] = parent;
        fill_parents(parent_of, head, head + 1, places / 2);
        fill_parents(parent_of, head, head + places / 2 + 1, places - 1 - places / 2);
    }
}

START_TEST(broadcast_follows_the_binary_tree)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    int parent_of[ranks.size];
    memset(parent_of, 0, sizeof parent_of);
    fill_parents(parent_of, -1, 0, ranks.size);
    for (int root = 0; root < ranks.size; root++) {
        pdeme_bytes bytes = {0};
        send_tap_take_log();
        ASSERT_OK(pdeme_comm_broadcast(ranks.comm, root, &bytes, &err));
        const send_log sends = send_tap_take_log();
        int children = 0;
        for (int place = 1; place < ranks.size; place++) {
            if ((parent_of[place] + root) % ranks.size == ranks.rank) {
                ck_assert_int_eq(sends.destination[children++], (place + root) % ranks.size);
            }
        }
        ck_assert_int_eq(sends.count, children);
        free(bytes.data);
    }
    team_leave(ranks);
}
END_TEST

void run_traffic_tests(void)
{
    mpi_harness_run(g_exchange_takes_a_logarithmic_number_of_sends);
    mpi_harness_run(g_exchange_passes_large_payloads_on_from_their_final_place);
    mpi_harness_run(broadcast_follows_the_binary_tree);
}
