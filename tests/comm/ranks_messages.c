/* isend, irecv, recv, wait_all and l_exchange. */
#include "comm/idle.h"
#include "tests/comm/send_tap.h"
#include "tests/comm/team.h"

enum { TAG = 7, OTHER_TAG = 8 };

static void send_bytes(team ranks, int destination, uint32_t tag, pdeme_bytes bytes)
{
    ASSERT_OK(pdeme_comm_isend(ranks.comm, destination, tag, bytes.data, bytes.size, &err));
}

static void expect_sample(team ranks, int source, uint32_t tag, uint64_t seed, size_t size)
{
    pdeme_bytes received;
    int sender = PDEME_NO_RANK;
    ASSERT_OK(pdeme_comm_recv(ranks.comm, source, tag, &received, &sender, &err));
    ck_assert_int_eq(sender, source);
    assert_sample_bytes(received, seed, size);
    free(received.data);
}

static int poll_for_any(team ranks, uint32_t tag, pdeme_bytes *out)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        int sender = PDEME_NO_RANK;
        ASSERT_OK(pdeme_comm_irecv(ranks.comm, PDEME_ANY_RANK, tag, out, &sender, &err));
        if (sender != PDEME_NO_RANK) {
            return sender;
        }
    }
}

static int next_rank(team ranks)
{
    return (ranks.rank + 1) % ranks.size;
}

static int previous_rank(team ranks)
{
    return (ranks.rank + ranks.size - 1) % ranks.size;
}

START_TEST(sends_to_every_rank_equal_an_all_gather)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = team_payload(ranks, _i);
    pdeme_bytes expected[ranks.size];
    const pdeme_bytes gathered = oracle_gather(ranks, own, expected);
    for (int rank = 0; rank < ranks.size; rank++) {
        send_bytes(ranks, rank, TAG, own);
    }
    int letters_from[ranks.size];
    memset(letters_from, 0, sizeof letters_from);
    for (int i = 0; i < ranks.size; i++) {
        pdeme_bytes received;
        const int sender = poll_for_any(ranks, TAG, &received);
        ck_assert_int_eq(++letters_from[sender], 1);
        assert_same_bytes(received, expected[sender]);
        free(received.data);
    }
    ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
    free(own.data);
    free(gathered.data);
    team_leave(ranks);
}
END_TEST

/* Small messages follow large ones, which they could overtake. 4096 bytes ride with their size. */
static const size_t burst[] = {300000, 0, 4097, 4096, 1, 4095, 65536, 4098, 16};
enum { BURST_LENGTH = sizeof burst / sizeof *burst };

static uint64_t burst_seed(int sender, int place)
{
    return (uint64_t)sender * BURST_LENGTH + (uint64_t)place;
}

/* Senders start at different sizes, so that one's size never fits another's bytes. */
static size_t burst_size(int sender, int place)
{
    return burst[(sender + place) % BURST_LENGTH];
}

START_TEST(bursts_from_many_senders_stay_whole_and_in_order)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const int receiver = ranks.size / 2;
    pdeme_bytes sent[BURST_LENGTH];
    for (int place = 0; place < BURST_LENGTH; place++) {
        sent[place] = sample_bytes(burst_seed(ranks.rank, place), burst_size(ranks.rank, place));
        send_bytes(ranks, receiver, TAG, sent[place]);
    }
    /* The receiver looks only once every message is under way. */
    mpi_harness_barrier();
    send_tap_stall_transfers(ranks.rank == receiver ? 20 * (ranks.size - 1) : 0);
    int letters_from[ranks.size];
    memset(letters_from, 0, sizeof letters_from);
    for (int i = 0; ranks.rank == receiver && i < ranks.size * BURST_LENGTH; i++) {
        pdeme_bytes received;
        int sender = PDEME_NO_RANK;
        ASSERT_OK(pdeme_comm_recv(ranks.comm, PDEME_ANY_RANK, TAG, &received, &sender, &err));
        const int place = letters_from[sender]++;
        assert_sample_bytes(received, burst_seed(sender, place), burst_size(sender, place));
        free(received.data);
    }
    ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
    for (int place = 0; place < BURST_LENGTH; place++) {
        free(sent[place].data);
    }
    team_leave(ranks);
}
END_TEST

START_TEST(a_receive_picks_its_source_and_its_tag)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes first = sample_bytes((uint64_t)ranks.rank, 9000);
    const pdeme_bytes second = sample_bytes((uint64_t)ranks.rank, 10);
    send_bytes(ranks, 0, 0, first);
    send_bytes(ranks, 0, UINT32_MAX, second);
    for (int source = ranks.size - 1; ranks.rank == 0 && source >= 0; source--) {
        expect_sample(ranks, source, UINT32_MAX, (uint64_t)source, second.size);
        expect_sample(ranks, source, 0, (uint64_t)source, first.size);
    }
    ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
    free(first.data);
    free(second.data);
    team_leave(ranks);
}
END_TEST

START_TEST(irecv_returns_when_nothing_matches)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    send_bytes(ranks, next_rank(ranks), OTHER_TAG, (pdeme_bytes){0});
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    pdeme_bytes received = {&received, 1};
    int sender = 0;
    ASSERT_OK(pdeme_comm_irecv(ranks.comm, PDEME_ANY_RANK, TAG, &received, &sender, &err));
    ck_assert_int_eq(sender, PDEME_NO_RANK);
    ck_assert(received.data == NULL && received.size == 0);
    expect_sample(ranks, previous_rank(ranks), OTHER_TAG, 0, 0);
    team_leave(ranks);
}
END_TEST

/* With MPI's own calls, a ring of large sends that all wait before they receive is a deadlock. */
START_TEST(wait_all_releases_the_bytes_before_anyone_receives)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = sample_bytes((uint64_t)ranks.rank, 1 << 20);
    send_bytes(ranks, next_rank(ranks), TAG, own);
    ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
    memset(own.data, 0, own.size);
    expect_sample(ranks, previous_rank(ranks), TAG, (uint64_t)previous_rank(ranks), own.size);
    free(own.data);
    team_leave(ranks);
}
END_TEST

/* Over the rounds every rank meets every other, and itself. */
START_TEST(l_exchange_swaps_with_every_partner)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = team_payload(ranks, _i);
    pdeme_bytes expected[ranks.size];
    const pdeme_bytes gathered = oracle_gather(ranks, own, expected);
    for (int round = 0; round < ranks.size; round++) {
        const int partner = (round + ranks.size - ranks.rank) % ranks.size;
        pdeme_bytes received;
        ASSERT_OK(pdeme_comm_l_exchange(ranks.comm, partner, own.data, own.size, &received, &err));
        assert_same_bytes(received, expected[partner]);
        free(received.data);
    }
    free(own.data);
    free(gathered.data);
    team_leave(ranks);
}
END_TEST

START_TEST(l_exchange_carries_megabytes_both_ways_at_once)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const int partner = ranks.size - 1 - ranks.rank;
    const pdeme_bytes own = sample_bytes((uint64_t)ranks.rank, 2 << 20);
    pdeme_bytes received;
    ASSERT_OK(pdeme_comm_l_exchange(ranks.comm, partner, own.data, own.size, &received, &err));
    memset(own.data, 0, own.size);
    assert_sample_bytes(received, (uint64_t)partner, own.size);
    free(own.data);
    free(received.data);
    team_leave(ranks);
}
END_TEST

START_TEST(a_rank_out_of_range_is_refused)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    pdeme_comm *comm = ranks.comm;
    const int absent = _i == 0 ? ranks.size : PDEME_NO_RANK;
    const pdeme_status bad = PDEME_BAD_INPUT;
    pdeme_bytes bytes = {0};
    int sender = 0;
    ASSERT_FAILS(pdeme_comm_isend(comm, absent, TAG, "", 0, &err), bad, "no rank");
    ASSERT_FAILS(pdeme_comm_isend(comm, PDEME_ANY_RANK, TAG, "", 0, &err), bad, "no rank");
    ASSERT_FAILS(pdeme_comm_irecv(comm, absent, TAG, &bytes, &sender, &err), bad, "no rank");
    ASSERT_FAILS(pdeme_comm_recv(comm, absent, TAG, &bytes, NULL, &err), bad, "no rank");
    ASSERT_FAILS(pdeme_comm_l_exchange(comm, absent, "", 0, &bytes, &err), bad, "no rank");
    ASSERT_FAILS(pdeme_comm_broadcast(comm, absent, &bytes, &err), bad, "no rank");
    ASSERT_OK(pdeme_comm_barrier(comm, &err));
    team_leave(ranks);
}
END_TEST

START_TEST(a_send_past_the_limit_is_refused_and_harms_nothing)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const size_t too_many = PDEME_MESSAGE_LIMIT + 1;
    ASSERT_FAILS(pdeme_comm_isend(ranks.comm, next_rank(ranks), TAG, "", too_many, &err),
                 PDEME_BAD_INPUT, "limit");
    send_bytes(ranks, next_rank(ranks), TAG, (pdeme_bytes){0});
    expect_sample(ranks, previous_rank(ranks), TAG, 0, 0);
    team_leave(ranks);
}
END_TEST

START_TEST(waiting_for_an_unsent_message_from_oneself_is_refused)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    pdeme_bytes received;
    ASSERT_FAILS(pdeme_comm_recv(ranks.comm, ranks.rank, TAG, &received, NULL, &err),
                 PDEME_BAD_INPUT, "from itself");
    team_leave(ranks);
}
END_TEST

void run_message_tests(void)
{
    mpi_harness_run_each(sends_to_every_rank_equal_an_all_gather, LOAD_COUNT);
    mpi_harness_run(bursts_from_many_senders_stay_whole_and_in_order);
    mpi_harness_run(a_receive_picks_its_source_and_its_tag);
    mpi_harness_run(irecv_returns_when_nothing_matches);
    mpi_harness_run(wait_all_releases_the_bytes_before_anyone_receives);
    mpi_harness_run_each(l_exchange_swaps_with_every_partner, LOAD_COUNT);
    mpi_harness_run(l_exchange_carries_megabytes_both_ways_at_once);
    mpi_harness_run_each(a_rank_out_of_range_is_refused, 2);
    mpi_harness_run(a_send_past_the_limit_is_refused_and_harms_nothing);
    mpi_harness_run(waiting_for_an_unsent_message_from_oneself_is_refused);
    if (mpi_harness_size() <= 4) {
        send_tap_play_mpich_5(true);
        mpi_harness_run(bursts_from_many_senders_stay_whole_and_in_order);
        mpi_harness_run(a_receive_picks_its_source_and_its_tag);
        mpi_harness_run(wait_all_releases_the_bytes_before_anyone_receives);
        send_tap_play_mpich_5(false);
    }
}
