/* What is known of each simulated rank. All ranks live in one process and take turns, so one may
 * write to another's record. */
#ifndef PDEME_SIMULATED_RANK_H
#define PDEME_SIMULATED_RANK_H

#include <simgrid/forward.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct rank_usage {
    size_t sent; /* MPI messages */
    size_t received;
    size_t bytes; /* in both directions */
    size_t peers;
    size_t peak_heap;
} rank_usage;

typedef struct simulated_rank {
    int number;
    rank_usage usage;
    rank_usage while_running; /* `usage` as it was when the closing exchanges began */
    bool *is_peer;            /* for each rank */

    void *heap_blocks; /* a tree of <search.h> */
    size_t heap;

    double entered_at;      /* the library, in processor time */
    double unpaid_seconds;  /* of processor time, which its simulated time has yet to pass */
    double working_seconds; /* paid so far */

    double busy_seconds;
    double evaluation_ends_at;

    size_t transfers_under_way; /* from or to it, whose end it has not yet seen */
    bool stirred;               /* a transfer or an evaluation has ended since its last wait */
    double second_look_at;
    bool asleep;
    sg_sem_t bell;
} simulated_rank;

/* Gives the caller its record. Call it once MPI has started, and before the library is used. */
void rank_enrol(void);

simulated_rank *this_rank(void);
simulated_rank *rank_numbered(int number);

#endif
