/* The communicator that starts and ends MPI itself, and so cannot run under the harness. */
#include "tests/comm/samples.h"
#include "tests/support/harness.h"

#include <polydeme/mpi.h>

#include <stdlib.h>
#include <time.h>

/* Over TCP, a rank that comes late must still find the others answering. */
int MPI_Finalize(void)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    }
    return PMPI_Finalize();
}

START_TEST(the_world_communicator_starts_and_ends_mpi)
{
    pdeme_comm *comm = NULL;
    ASSERT_FAILS(pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err), PDEME_BAD_INPUT, "running");

    ASSERT_OK(pdeme_comm_create_world(&comm, &err));
    double ranks = 1.0;
    ASSERT_OK(pdeme_comm_all_reduce(comm, PDEME_SUM, &ranks, 1, &err));
    ck_assert_double_eq(ranks, WORLD_RANKS);
    /* The API allows any thread, one at a time. */
    int thread_level = MPI_THREAD_SINGLE;
    MPI_Query_thread(&thread_level);
    ck_assert_int_ge(thread_level, MPI_THREAD_SERIALIZED);
    MPI_Errhandler handler;
    MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    ck_assert(handler == MPI_ERRORS_RETURN);
    MPI_Errhandler_free(&handler);

    pdeme_comm_destroy(comm);
    int ended = 0;
    MPI_Finalized(&ended);
    ck_assert(ended);
    ASSERT_FAILS(pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err), PDEME_BAD_INPUT, "running");
    ASSERT_FAILS(pdeme_comm_create_world(&comm, &err), PDEME_BAD_INPUT, "already started");
}
END_TEST

int main(void)
{
    /* A forked child would not be the rank that mpiexec started. */
    setenv("CK_FORK", "no", 1);
    TCase *tests = tcase_create("world");
    tcase_add_test(tests, the_world_communicator_starts_and_ends_mpi);
    return run_suite("comm", tests);
}
