/* The same ranks seen twice: through the layer under test, and through MPI as the oracle. */
#ifndef PDEME_TESTS_COMM_TEAM_H
#define PDEME_TESTS_COMM_TEAM_H

#include "tests/comm/samples.h"
#include "tests/support/mpi_harness.h"

#include <polydeme/mpi.h>

#include <stdlib.h>

typedef struct team {
    MPI_Comm mpi;
    pdeme_comm *comm;
    int rank;
    int size;
} team;

team team_join(MPI_Comm mpi);
void team_leave(team ranks);

/* What a loop test's `_i` stands for. */
enum { LOAD_EMPTY, LOAD_UNEVEN, LOAD_MEGABYTES, LOAD_COUNT };

/* How many bytes this rank brings under `load`. */
size_t team_load_size(team ranks, int load);
pdeme_bytes team_payload(team ranks, int load);

/* Every rank's bytes, end to end in rank order, by MPI_Iallgatherv. Release `data` with free().
 * `parts`, unless NULL, gets each rank's share of them. */
pdeme_bytes oracle_gather(team ranks, pdeme_bytes own, pdeme_bytes *parts);

/* The root's bytes, by MPI_Ibcast. Release `data` with free(). */
pdeme_bytes oracle_broadcast(team ranks, int root, pdeme_bytes own);

void oracle_reduce(team ranks, pdeme_reduction reduction, double *values, size_t count);

/* The parts of the suite that runs at every rank count. */
void run_message_tests(void);
void run_collective_tests(void);
void run_reduce_tests(void);
void run_traffic_tests(void);
void run_lifetime_tests(void);
void run_group_tests(void);

#endif
