/* Which key to change when a study would waste ranks or its budget. */
#ifndef PDEME_RUN_ADVICE_H
#define PDEME_RUN_ADVICE_H

#include "command/plans.h"
#include "src/run/pulse.h"
#include "src/run/schedule.h"
#include "src/run/stopwatch.h"

#include <polydeme/run.h>

typedef struct pdeme_adviser {
    const pdeme_plan *plan;
    uint64_t ranks;
    pdeme_listener listener;
    void *context;
    const pdeme_stopwatch *stopwatch; /* rank 0's; NULL without a run */
    bool spoke_of_idling;
    bool spoke_of_flushing;
} pdeme_adviser;

/* What can be told before the first evaluation. */
void pdeme_advise_beforehand(pdeme_adviser *adviser);

/* What the work so far shows, each thing once. */
void pdeme_advise_meanwhile(pdeme_adviser *adviser, const pdeme_progress *progress,
                            pdeme_effort effort);

/* What a finished run shows, from each rank's time up to its last generation. */
void pdeme_advise_afterwards(pdeme_adviser *adviser, const pdeme_progress *progress,
                             const pdeme_rank_time *times);

#endif
