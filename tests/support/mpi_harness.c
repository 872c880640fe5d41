#include "tests/support/mpi_harness.h"
#include "comm/idle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *selection = "";
static const char *running_test;
static int tests_run;

int mpi_harness_rank(void)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int mpi_harness_size(void)
{
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return size;
}

void mpi_harness_wait(MPI_Request *request)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        int done = 0;
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
        if (done) {
            return;
        }
    }
}

void mpi_harness_barrier(void)
{
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    mpi_harness_wait(&request);
}

/* mpiexec can report success when a rank leaves early with exit(0). */
static void refuse_early_exit(void)
{
    if (running_test) {
        fprintf(stderr, "%s: the process exited during the test\n", running_test);
        _Exit(EXIT_FAILURE);
    }
}

static void abort_on_failure(SRunner *runner, const TTest *test, int index)
{
    if (srunner_ntests_failed(runner) == 0) {
        return;
    }
    TestResult *failure = srunner_failures(runner)[0];
    fprintf(stderr, "rank %d of %d: %s:%d: %s[%d]: %s\n", mpi_harness_rank(), mpi_harness_size(),
            tr_lfile(failure), tr_lno(failure), test->name, index, tr_msg(failure));
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

/* A runner for each test, or a rank that failed would go on to the next one alone. */
static void run_once(const TTest *test, int index)
{
    Suite *suite = suite_create("mpi");
    TCase *only_case = tcase_create(test->name);
    tcase_add_loop_test(only_case, test, index, index + 1);
    suite_add_tcase(suite, only_case);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    running_test = test->name;
    srunner_run_all(runner, CK_SILENT);
    running_test = NULL;
    abort_on_failure(runner, test, index);
    tests_run += srunner_ntests_run(runner);
    srunner_free(runner);
    mpi_harness_barrier();
}

void mpi_harness_run_each(const TTest *test, int count)
{
    for (int index = 0; index < count && strstr(test->name, selection); index++) {
        run_once(test, index);
    }
}

void mpi_harness_run(const TTest *test)
{
    mpi_harness_run_each(test, 1);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    atexit(refuse_early_exit);
    if (argc > 1) {
        selection = argv[1];
    }
    mpi_harness_tests();
    if (mpi_harness_rank() == 0) {
        printf("%d tests passed on %d ranks\n", tests_run, mpi_harness_size());
    }
    MPI_Finalize();
    return tests_run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
