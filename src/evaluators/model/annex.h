/* A library's evaluations in a process of their own, so that a crash or a hang fails one design and
 * spares the rank.
 *
 * The rank forks a warden before it loads the library. The warden forks a worker, which opens the
 * model, and another whenever that has died. So no worker inherits threads or a device's state. All
 * three share one design in memory, and a socket only wakes them. No call waits. */
#ifndef PDEME_EVALUATORS_MODEL_ANNEX_H
#define PDEME_EVALUATORS_MODEL_ANNEX_H

#include "src/store/failure.h"
#include "src/study/plan.h"

#include <sys/types.h>

/* What came of one request. */
typedef struct pdeme_annex_reply {
    pdeme_status status; /* of opening the model */
    pdeme_error refusal;
    bool was_open;
    bool has_died;
    pdeme_failure failure; /* the model's own, or the death */
    double seconds;
} pdeme_annex_reply;

/* Zeroed, it has not been started. */
typedef struct pdeme_annex {
    const pdeme_plan *plan;
    struct pdeme_annex_hatch *hatch;
    size_t hatch_size;
    pdeme_population design; /* in the hatch */
    pid_t warden;            /* 0 while there is none */
    int socket;
} pdeme_annex;

/* It must be stopped even if this fails. */
pdeme_status pdeme_annex_start(pdeme_annex *annex, const pdeme_plan *plan, pdeme_error *err);
void pdeme_annex_stop(pdeme_annex *annex);

/* Asks for the evaluation of a design. The request before must have had its reply. */
pdeme_status pdeme_annex_request(pdeme_annex *annex, const pdeme_population *designs, size_t design,
                                 uint64_t repeats, pdeme_error *err);

/* NULL until there is one. If it has no failure, `design` then holds the results. */
const pdeme_annex_reply *pdeme_annex_hear(pdeme_annex *annex);

/* Has the worker close the model. Call it until it returns true. */
bool pdeme_annex_dismiss(pdeme_annex *annex);

#endif
