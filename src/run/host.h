/* The islands of one rank, which take turns at its evaluator. No call waits. */
#ifndef PDEME_RUN_HOST_H
#define PDEME_RUN_HOST_H

#include "src/evaluators/evaluator.h"
#include "src/run/island.h"
#include "src/run/marks.h"
#include "src/run/stopwatch.h"

typedef struct pdeme_host {
    pdeme_habitat habitat;
    pdeme_marks marks;
    pdeme_evaluator *evaluator;
    bool keeps_evaluations;
    uint64_t evaluations;

    pdeme_island *islands;
    size_t island_count; /* may be 0 */
    size_t turn;
    bool evaluating; /* the batch of the island whose turn it is */
    size_t evaluated;
} pdeme_host;

/* Borrows its arguments, and must stay at one address. It must be released even if this fails. */
pdeme_status pdeme_host_init(pdeme_host *host, const pdeme_plan *plan, pdeme_schedule *schedule,
                             pdeme_post *post, pdeme_log *log, pdeme_error *err);
void pdeme_host_release(pdeme_host *host);

pdeme_status pdeme_host_receive_migrants(pdeme_host *host, pdeme_message *message,
                                         pdeme_error *err);

/* Takes one island at most one generation further. Sets `*moved` if anything happened. */
pdeme_status pdeme_host_step(pdeme_host *host, pdeme_stopwatch *stopwatch, bool *moved,
                             pdeme_error *err);

/* Gives up the batch under way, and puts its finished part with the mark's evaluations. */
void pdeme_host_abandon(pdeme_host *host);

/* Sends every island's members to rank 0, and appends its front to `fronts`. */
pdeme_status pdeme_host_hand_in(pdeme_host *host, pdeme_population *fronts, pdeme_error *err);

#endif
