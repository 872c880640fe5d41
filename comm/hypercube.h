/* The exchange under g_exchange, all-reduce and the barrier, as a state machine.
 *
 * Each rank starts with some bytes, and all end with the same combination of everyone's. */
#ifndef PDEME_COMM_HYPERCUBE_H
#define PDEME_COMM_HYPERCUBE_H

#include "comm/comm.h"

/* Makes fresh bytes from those of two adjacent runs of ranks; their `data` is NULL on failure. */
typedef pdeme_bytes (*pdeme_combiner)(pdeme_bytes lower, pdeme_bytes upper);

/* It must stay at one address while it runs. */
typedef struct pdeme_hypercube {
    pdeme_comm *comm;
    pdeme_channel channel;
    pdeme_combiner combine;
    pdeme_bytes held; /* the result, once done; the caller frees it */
    int round;
    bool round_started;
    size_t unsent;
} pdeme_hypercube;

/* Takes over `own`, whose `data` may be NULL if it could not be made: the first step then fails. */
static inline pdeme_hypercube pdeme_hypercube_start(pdeme_comm *comm, pdeme_channel channel,
                                                    pdeme_combiner combine, pdeme_bytes own)
{
    return (pdeme_hypercube){.comm = comm, .channel = channel, .combine = combine, .held = own};
}

/* Goes as far as the inbox allows. Every failure is PDEME_COMM_BROKEN. */
pdeme_status pdeme_hypercube_step(pdeme_hypercube *cube, bool *done, pdeme_error *err);

/* Steps and waits until it is done. */
pdeme_status pdeme_hypercube_finish(pdeme_hypercube *cube, pdeme_error *err);

/* What one of the ranks does in a round, for a caller that carries the bytes itself. What it
 * receives goes before what it holds if the partner is the lower. */
typedef struct pdeme_hypercube_move {
    int partner;
    bool sends; /* all that it holds */
    bool receives;
    bool receives_all; /* in the place of what it holds */
} pdeme_hypercube_move;

int pdeme_hypercube_rounds(int ranks);
pdeme_hypercube_move pdeme_hypercube_move_in(int round, int rank, int ranks);

/* Makes the same moves over one buffer, and copies nothing. Rank r brings the bytes from
 * `starts[r]` to `starts[r + 1]`, and ends with everyone's. It waits. After a failure, which is
 * PDEME_COMM_BROKEN, MPI may still write to `shares`. */
pdeme_status pdeme_hypercube_fill(pdeme_comm *comm, char *shares, const size_t *starts,
                                  pdeme_error *err);

#endif
