/* Check under MPI. The harness has main(): it starts MPI, calls mpi_harness_tests() and ends MPI.
 * The first failed assertion on any rank ends the job, since the others would wait for ever.
 * An argument on the command line selects the tests whose names contain it. */
#ifndef PDEME_TESTS_MPI_HARNESS_H
#define PDEME_TESTS_MPI_HARNESS_H

#include <check.h>
#include <mpi.h>

/* The test program defines this, as a list of calls of the next two. */
void mpi_harness_tests(void);

/* Runs a test on every rank, and then waits for all of them. */
void mpi_harness_run(const TTest *test);

/* The same, once for each `_i` from 0 to `count` - 1. */
void mpi_harness_run_each(const TTest *test, int count);

/* Of MPI_COMM_WORLD. */
int mpi_harness_rank(void);
int mpi_harness_size(void);

/* MPI_Wait and MPI_Barrier, but giving up the core: MPICH's own spin, and ranks share cores. */
void mpi_harness_wait(MPI_Request *request);
void mpi_harness_barrier(void);

#endif
