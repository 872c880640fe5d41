/* The broadcast, g_exchange and g_exchange_v. */
#include "comm/gather.h"
#include "comm/idle.h"
#include "tests/comm/team.h"

static void check_broadcast(team ranks, int root, pdeme_bytes own)
{
    const pdeme_bytes expected = oracle_broadcast(ranks, root, own);
    pdeme_bytes bytes = own;
    ASSERT_OK(pdeme_comm_broadcast(ranks.comm, root, &bytes, &err));
    assert_same_bytes(bytes, expected);
    if (ranks.rank == root) {
        ck_assert_ptr_eq(bytes.data, own.data);
    } else {
        free(bytes.data);
    }
    free(expected.data);
}

static void check_g_exchange(team ranks, pdeme_bytes own)
{
    pdeme_bytes expected[ranks.size];
    const pdeme_bytes gathered = oracle_gather(ranks, own, expected);
    pdeme_bytes *all = NULL;
    ASSERT_OK(pdeme_comm_g_exchange(ranks.comm, own.data, own.size, &all, &err));
    for (int rank = 0; rank < ranks.size; rank++) {
        assert_same_bytes(all[rank], expected[rank]);
        ck_assert((uintptr_t)all[rank].data % _Alignof(double) == 0);
    }
    free(all);
    free(gathered.data);
}

/* Gathers column by column, so it shares nothing with the encoding. */
static void assert_joined(team ranks, const pdeme_population *own, const pdeme_population *all)
{
    pdeme_population expected = pdeme_population_like(own);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        const size_t row_size = own->width[c] * sizeof(double);
        const pdeme_bytes own_column = {own->column[c], own->count * row_size};
        const pdeme_bytes column = oracle_gather(ranks, own_column, NULL);
        expected.column[c] = column.data;
        expected.count = row_size > 0 ? column.size / row_size : expected.count;
    }
    assert_same_population(all, &expected);
    pdeme_population_release(&expected);
}

START_TEST(broadcast_from_every_root_equals_mpi)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = team_payload(ranks, _i);
    for (int root = 0; root < ranks.size; root++) {
        check_broadcast(ranks, root, own);
    }
    free(own.data);
    team_leave(ranks);
}
END_TEST

START_TEST(g_exchange_equals_mpi)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = team_payload(ranks, _i);
    check_g_exchange(ranks, own);
    free(own.data);
    team_leave(ranks);
}
END_TEST

/* Up to 2048 bytes travel with their size, and more in a pass of their own. */
START_TEST(g_exchange_mixes_carried_and_placed_payloads)
{
    static const size_t sizes[][3] = {
        {2048, 2047, 2041}, {2049, 2056, 30001}, {2049, 0, 2048}, {1, 2048, 2049}};
    const team ranks = team_join(MPI_COMM_WORLD);
    for (size_t mix = 0; mix < sizeof sizes / sizeof *sizes; mix++) {
        const pdeme_bytes own = sample_bytes((uint64_t)ranks.rank, sizes[mix][ranks.rank % 3]);
        check_g_exchange(ranks, own);
        free(own.data);
    }
    team_leave(ranks);
}
END_TEST

START_TEST(payloads_that_are_past_the_limit_together_are_refused_on_every_rank)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const size_t size = PDEME_MESSAGE_LIMIT / (size_t)ranks.size;
    pdeme_bytes *all = NULL;
    ASSERT_FAILS(pdeme_comm_g_exchange(ranks.comm, "", size, &all, &err), PDEME_BAD_INPUT, "limit");
    ck_assert_ptr_null(all);
    check_g_exchange(ranks, (pdeme_bytes){"intact", 6});
    team_leave(ranks);
}
END_TEST

START_TEST(g_exchange_v_equals_mpi)
{
    enum { BYTES_PER_MEMBER = 100 };
    const team ranks = team_join(MPI_COMM_WORLD);
    const size_t members = (team_load_size(ranks, _i) + BYTES_PER_MEMBER - 1) / BYTES_PER_MEMBER;
    pdeme_population *own = sample_population((uint64_t)ranks.rank, members);
    pdeme_population *all = NULL;
    ASSERT_OK(pdeme_comm_g_exchange_v(ranks.comm, own, &all, &err));
    assert_joined(ranks, own, all);
    pdeme_population_destroy(own);
    pdeme_population_destroy(all);
    team_leave(ranks);
}
END_TEST

START_TEST(g_exchange_v_of_unlike_shapes_fails_on_every_rank)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    pdeme_population *own = NULL;
    ASSERT_OK(pdeme_population_create(ranks.rank == ranks.size - 1 ? 4 : 3, 2, 0, &own, &err));
    add_sample_members(own, 1, 2);
    pdeme_population *all = own;
    ASSERT_FAILS(pdeme_comm_g_exchange_v(ranks.comm, own, &all, &err), PDEME_BAD_INPUT, "shape");
    ck_assert_ptr_null(all);
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    pdeme_population_destroy(own);
    team_leave(ranks);
}
END_TEST

static void step_both_to_the_end(pdeme_hypercube *first, pdeme_hypercube *second)
{
    bool first_done = false;
    bool second_done = false;
    for (pdeme_idle idle = {0}; !first_done || !second_done; pdeme_idle_pause(&idle)) {
        ASSERT_OK(pdeme_comm_poll(first->comm, &err));
        ASSERT_OK(pdeme_hypercube_step(first, &first_done, &err));
        ASSERT_OK(pdeme_hypercube_step(second, &second_done, &err));
    }
}

START_TEST(gathers_on_two_channels_can_be_stepped_in_any_order)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    pdeme_population *own[2];
    pdeme_hypercube cubes[2];
    for (size_t i = 0; i < 2; i++) {
        own[i] = sample_population(2 * (uint64_t)ranks.rank + i, 1 + 200 * i);
        const pdeme_channel channel = pdeme_comm_open_channel(ranks.comm);
        cubes[i] = pdeme_gather_members_start(ranks.comm, channel, own[i]);
    }
    step_both_to_the_end(&cubes[ranks.rank % 2], &cubes[1 - ranks.rank % 2]);
    for (size_t i = 0; i < 2; i++) {
        pdeme_population all = pdeme_population_like(own[i]);
        ASSERT_OK(pdeme_gather_members_end(&cubes[i], &all, &err));
        assert_joined(ranks, own[i], &all);
        pdeme_population_release(&all);
        pdeme_population_destroy(own[i]);
    }
    team_leave(ranks);
}
END_TEST

/* No oracle call holds the ranks in step here, so a fast one runs into the next collective. */
START_TEST(collectives_back_to_back_keep_apart_from_each_other_and_from_tags)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const int previous = (ranks.rank + ranks.size - 1) % ranks.size;
    const int next = (ranks.rank + 1) % ranks.size;
    for (int round = 0; round < 12; round++) {
        const int own = 100 * round + ranks.rank;
        const int root = 5 * round % ranks.size;
        const uint32_t tag = (uint32_t)round % 3;
        pdeme_bytes announced = {&(int){own}, sizeof own};
        pdeme_bytes *all = NULL;
        pdeme_bytes letter;
        ASSERT_OK(pdeme_comm_isend(ranks.comm, next, tag, &own, sizeof own, &err));
        ASSERT_OK(pdeme_comm_broadcast(ranks.comm, root, &announced, &err));
        ASSERT_OK(pdeme_comm_g_exchange(ranks.comm, &own, sizeof own, &all, &err));
        ASSERT_OK(pdeme_comm_recv(ranks.comm, previous, tag, &letter, NULL, &err));
        ASSERT_OK(pdeme_comm_wait_all(ranks.comm, &err));
        assert_same_bytes(announced, (pdeme_bytes){&(int){100 * round + root}, sizeof own});
        assert_same_bytes(letter, (pdeme_bytes){&(int){100 * round + previous}, sizeof own});
        assert_same_bytes(all[previous], letter);
        free(ranks.rank == root ? NULL : announced.data);
        free(all);
        free(letter.data);
    }
    team_leave(ranks);
}
END_TEST

START_TEST(the_parts_of_a_split_communicator_work_apart)
{
    MPI_Comm part;
    const int world_rank = mpi_harness_rank();
    /* Parts of unequal size, with their ranks in reverse. */
    MPI_Comm_split(MPI_COMM_WORLD, world_rank % 3 == 0, -world_rank, &part);
    const team ranks = team_join(part);
    const pdeme_bytes own = sample_bytes((uint64_t)world_rank, 3000 * (size_t)world_rank);
    check_broadcast(ranks, ranks.size - 1, own);
    check_g_exchange(ranks, own);
    free(own.data);
    team_leave(ranks);
    MPI_Comm_free(&part);
}
END_TEST

void run_collective_tests(void)
{
    mpi_harness_run_each(broadcast_from_every_root_equals_mpi, LOAD_COUNT);
    mpi_harness_run_each(g_exchange_equals_mpi, LOAD_COUNT);
    mpi_harness_run(g_exchange_mixes_carried_and_placed_payloads);
    mpi_harness_run(payloads_that_are_past_the_limit_together_are_refused_on_every_rank);
    mpi_harness_run_each(g_exchange_v_equals_mpi, LOAD_COUNT);
    if (mpi_harness_size() > 1) {
        mpi_harness_run(g_exchange_v_of_unlike_shapes_fails_on_every_rank);
    }
    mpi_harness_run(gathers_on_two_channels_can_be_stepped_in_any_order);
    mpi_harness_run(collectives_back_to_back_keep_apart_from_each_other_and_from_tags);
    mpi_harness_run(the_parts_of_a_split_communicator_work_apart);
}
