/* Making and destroying communicators in a program that uses MPI itself. */
#include "comm/comm.h"
#include "tests/comm/send_tap.h"
#include "tests/comm/team.h"

/* Rank 0 sends `text` to the last rank, for which it must be the first message. */
static void check_first_message(team ranks, char *text)
{
    const pdeme_bytes sent = {text, strlen(text)};
    if (ranks.rank == 0) {
        ASSERT_OK(pdeme_comm_isend(ranks.comm, ranks.size - 1, 0, sent.data, sent.size, &err));
    }
    if (ranks.rank == ranks.size - 1) {
        pdeme_bytes received;
        ASSERT_OK(pdeme_comm_recv(ranks.comm, PDEME_ANY_RANK, 0, &received, NULL, &err));
        assert_same_bytes(received, sent);
        free(received.data);
    }
}

START_TEST(the_programs_own_messages_are_left_alone)
{
    const team ranks = team_join(MPI_COMM_WORLD);
    const int previous = (ranks.rank + ranks.size - 1) % ranks.size;
    int received = -1;
    MPI_Request send;
    MPI_Request receive;
    MPI_Isend(&ranks.rank, 1, MPI_INT, (ranks.rank + 1) % ranks.size, 0, ranks.mpi, &send);
    check_first_message(ranks, "the library's");
    ASSERT_OK(pdeme_comm_barrier(ranks.comm, &err));
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, ranks.mpi, &receive);
    mpi_harness_wait(&receive);
    mpi_harness_wait(&send);
    ck_assert_int_eq(received, previous);
    team_leave(ranks);
}
END_TEST

START_TEST(destroy_finishes_sends_that_nobody_receives)
{
    team ranks = team_join(MPI_COMM_WORLD);
    const pdeme_bytes own = team_payload(ranks, _i);
    for (int rank = 0; rank < ranks.size; rank++) {
        ASSERT_OK(pdeme_comm_isend(ranks.comm, rank, 0, own.data, own.size, &err));
    }
    team_leave(ranks);
    free(own.data);
    ranks = team_join(MPI_COMM_WORLD);
    check_first_message(ranks, "fresh");
    team_leave(ranks);
}
END_TEST

START_TEST(a_slow_message_does_not_outlive_its_communicator)
{
    team ranks = team_join(MPI_COMM_WORLD);
    if (ranks.rank == 0) {
        send_tap_delay_next();
        ASSERT_OK(pdeme_comm_isend(ranks.comm, ranks.size - 1, 0, "stale", 5, &err));
    }
    team_leave(ranks);
    ranks = team_join(MPI_COMM_WORLD);
    check_first_message(ranks, "fresh");
    team_leave(ranks);
}
END_TEST

START_TEST(a_null_communicator_and_a_second_start_of_mpi_are_refused)
{
    pdeme_comm *comm = NULL;
    ASSERT_FAILS(pdeme_comm_create_mpi(MPI_COMM_NULL, &comm, &err), PDEME_BAD_INPUT, "valid");
    ASSERT_FAILS(pdeme_comm_create_world(&comm, &err), PDEME_BAD_INPUT, "already started");
    ck_assert_ptr_null(comm);
}
END_TEST

START_TEST(an_intercommunicator_is_refused)
{
    MPI_Comm bridge;
    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - mpi_harness_rank(), 0, &bridge);
    pdeme_comm *comm = NULL;
    ASSERT_FAILS(pdeme_comm_create_mpi(bridge, &comm, &err), PDEME_BAD_INPUT, "intercommunicator");
    MPI_Comm_free(&bridge);
}
END_TEST

START_TEST(a_failed_transfer_is_reported_and_does_not_end_the_job)
{
    const team ranks = team_join(MPI_COMM_WORLD);
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 50000000
    /* As pdeme_comm_create_world() does. */
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
#endif
    pdeme_transport *transport = ranks.comm->transport;
    char sent[16] = "";
    char received[8];
    size_t unfinished = 0;
    ASSERT_OK(pdeme_transport_swap(transport, 1 - ranks.rank, (pdeme_bytes){sent, sizeof sent},
                                   (pdeme_bytes){received, sizeof received}, &unfinished, &err));
    pdeme_error cause = {""};
    pdeme_status status = PDEME_OK;
    while (status == PDEME_OK && unfinished > 0) {
        status = pdeme_transport_poll(transport, PDEME_NO_RANK, 0, &ranks.comm->inbox, &cause);
    }
    ck_assert_int_eq(status, PDEME_COMM_BROKEN);
    ck_assert_msg(strstr(cause.message, "truncated"), "%s", cause.message);
    ASSERT_OK(pdeme_comm_await_sent(ranks.comm, &unfinished, &err));
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
    team_leave(ranks);
}
END_TEST

void run_lifetime_tests(void)
{
    mpi_harness_run(the_programs_own_messages_are_left_alone);
    mpi_harness_run_each(destroy_finishes_sends_that_nobody_receives, LOAD_COUNT);
    if (mpi_harness_size() > 1) {
        mpi_harness_run(a_slow_message_does_not_outlive_its_communicator);
    }
    mpi_harness_run(a_null_communicator_and_a_second_start_of_mpi_are_refused);
    if (mpi_harness_size() == 2) {
        mpi_harness_run(an_intercommunicator_is_refused);
        mpi_harness_run(a_failed_transfer_is_reported_and_does_not_end_the_job);
    }
}
