/* How a piece of work went, made the same on all ranks. */
#ifndef PDEME_RUN_OUTCOME_H
#define PDEME_RUN_OUTCOME_H

#include "comm/hypercube.h"
#include "internal/error.h"

/* Counts add up over the ranks, and the lowest rank that failed gives the status and message. */
typedef struct pdeme_outcome {
    int64_t messages_under_way;
    uint64_t evaluations;
    uint64_t failed_evaluations;
    uint64_t islands_on_avx2;
    uint64_t status;
    pdeme_error error;
} pdeme_outcome;

pdeme_hypercube pdeme_outcome_share(pdeme_comm *comm, pdeme_channel channel,
                                    const pdeme_outcome *own);

/* The outcome that a finished cube holds, which is then emptied. */
pdeme_outcome pdeme_outcome_take(pdeme_hypercube *cube);

/* Returns the same status and `*err` on every rank. Collective, and it waits. */
pdeme_status pdeme_agree(pdeme_comm *comm, pdeme_status own, pdeme_error *err);

#endif
