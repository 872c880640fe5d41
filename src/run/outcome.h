/* How a piece of work went, made the same on all ranks. */
#ifndef PDEME_RUN_OUTCOME_H
#define PDEME_RUN_OUTCOME_H

#include "comm/hypercube.h"
#include "internal/error.h"

/* Counts add up over the ranks, and the lowest rank that failed gives the status and message. */
typedef struct pdeme_outcome {
    int64_t messages_under_way;
    uint64_t evaluations;
    uint64_t earlier_evaluations; /* from a checkpoint or a journal */
    uint64_t islands_on_avx2;
    uint64_t oversized; /* genomes */
    uint64_t asked_to_stop;
    uint64_t reached_end;  /* rank 0 has judged the last mark */
    uint64_t failing_from; /* the least of the ranks' */
    uint64_t status;
    pdeme_error error;
} pdeme_outcome;

/* The message as the user should see it, who hears from rank 0. */
pdeme_error pdeme_error_of_rank(int rank, const pdeme_error *cause);

/* Enters a failure, unless the outcome has one. */
void pdeme_outcome_enter(pdeme_outcome *outcome, pdeme_status status, const pdeme_error *cause);

pdeme_hypercube pdeme_outcome_share(pdeme_comm *comm, pdeme_channel channel,
                                    const pdeme_outcome *own);

/* The outcome that a finished cube holds, which is then emptied. */
pdeme_outcome pdeme_outcome_take(pdeme_hypercube *cube);

/* Returns the same status and `*err` on every rank. Collective, and it waits. */
pdeme_status pdeme_agree(pdeme_comm *comm, pdeme_status own, pdeme_error *err);

/* Both give every rank what rank 0 has. Collective. The copy of the text and its final zero is
 * released with free(). */
pdeme_status pdeme_share_text(pdeme_comm *comm, const char *text, pdeme_bytes *copy,
                              pdeme_error *err);
pdeme_status pdeme_share_numbers(pdeme_comm *comm, uint64_t *numbers, size_t count,
                                 pdeme_error *err);

#endif
