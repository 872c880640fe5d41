/* Embedded runs on however many ranks this is started with, against one process alone. */
#include "tests/embedding/toys.h"
#include "tests/support/mpi_harness.h"

#include <polydeme/mpi.h>

#include <string.h>

static pdeme_comm *join(MPI_Comm parent)
{
    pdeme_comm *comm = NULL;
    ASSERT_OK(pdeme_comm_create_mpi(parent, &comm, &err));
    return comm;
}

/* Every other rank asks and tells, and the rest use the callback. */
static pdeme_status drive(pdeme_run *run, toy *context, pdeme_error *err)
{
    return mpi_harness_rank() % 2 ? ask_and_tell(run, context, 3, err)
                                  : pdeme_run_execute(run, err);
}

static void expect_results_of_one_process(const char *settings, pdeme_comm *comm)
{
    toy context = {0.3};
    pdeme_run *run = toy_run(settings, comm, &context, mpi_harness_rank() % 2);
    ASSERT_OK(drive(run, &context, &err));
    toy alone = {0.3};
    pdeme_run *expected = finished_toy_run(settings, &alone);
    ck_assert(same_members(pdeme_run_front(run), pdeme_run_front(expected)));
    ck_assert(same_members(pdeme_run_checked_front(run), pdeme_run_checked_front(expected)));
    ck_assert(pdeme_comm_rank(comm) > 0 ||
              same_members(pdeme_run_archive(run), pdeme_run_archive(expected)));
    double calls = (double)context.calls;
    ASSERT_OK(pdeme_comm_all_reduce(comm, PDEME_SUM, &calls, 1, &err));
    ck_assert_double_eq(calls, (double)alone.calls);
    pdeme_run_destroy(expected);
    pdeme_run_destroy(run);
    ck_assert(context.opened == 1 && context.closed == 1);
}

START_TEST(all_ranks_give_the_results_of_one_process)
{
    pdeme_comm *comm = join(MPI_COMM_WORLD);
    for (size_t i = 0; toy_study(i); i++) {
        expect_results_of_one_process(toy_study(i), comm);
    }
    pdeme_comm_destroy(comm);
}
END_TEST

START_TEST(two_halves_of_a_communicator_run_a_study_each)
{
    const int half = mpi_harness_rank() < mpi_harness_size() / 2;
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, half, 0, &part);
    pdeme_comm *comm = join(part);
    MPI_Comm_free(&part);
    expect_results_of_one_process(toy_study(half ? 3 : 5), comm);
    pdeme_comm_destroy(comm);
}
END_TEST

START_TEST(what_one_rank_does_ends_the_run_on_all)
{
    static const char *const endless =
        WORDS TWO_OBJECTIVES "islands.count=16|algorithm.name=cmoea|stop.generations=1e9";
    const bool is_last = mpi_harness_rank() == mpi_harness_size() - 1;
    pdeme_comm *comm = join(MPI_COMM_WORLD);
    pdeme_error cause = {""};

    toy context = {.refusal = is_last ? "no licence" : NULL};
    pdeme_run *run = toy_run(endless, comm, &context, mpi_harness_rank() % 2);
    ck_assert_int_eq(drive(run, &context, &cause), PDEME_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(cause.message, "no licence"));
    pdeme_run_destroy(run);

    context = (toy){.stop_at = is_last ? 20 : 0};
    run = toy_run(endless, comm, &context, mpi_harness_rank() % 2);
    ck_assert_int_eq(drive(run, &context, &cause), PDEME_STOPPED);
    pdeme_run_destroy(run);

    context = (toy){0};
    run = toy_run(endless, comm, &context, is_last || mpi_harness_rank() % 2);
    if (is_last) {
        pdeme_candidate *abandoned = NULL;
        ASSERT_OK(pdeme_run_ask(run, &abandoned, &err));
    } else {
        ck_assert_int_eq(drive(run, &context, &cause), PDEME_STOPPED);
    }
    pdeme_run_destroy(run);
    pdeme_comm_destroy(comm);
}
END_TEST

void mpi_harness_tests(void)
{
    mpi_harness_run(all_ranks_give_the_results_of_one_process);
    mpi_harness_run(two_halves_of_a_communicator_run_a_study_each);
    mpi_harness_run(what_one_rank_does_ends_the_run_on_all);
}
