/* What turns variables into objectives and constraints, in the user's signs. No call waits. */
#ifndef PDEME_EVALUATORS_EVALUATOR_H
#define PDEME_EVALUATORS_EVALUATOR_H

#include "src/store/log.h"
#include "src/study/plan.h"

#include <poll.h>

enum { PDEME_MOST_WATCHED = 3 };

typedef struct pdeme_evaluator pdeme_evaluator;

typedef struct pdeme_evaluator_kind {
    /* Goes on with the members of `batch` from `*done`, and raises that as they are finished. Once
     * begun, a batch is finished before another is offered. */
    pdeme_status (*advance)(pdeme_evaluator *self, pdeme_population *batch, size_t *done,
                            pdeme_error *err);
    /* Says that no more work will come. Call it until it sets `*ended`. */
    pdeme_status (*finish)(pdeme_evaluator *self, bool *ended, pdeme_error *err);
    /* Lists what to watch while it has nothing to report. Returns how many there are. */
    size_t (*watch)(const pdeme_evaluator *self, struct pollfd *watched);
    void (*destroy)(pdeme_evaluator *self);
} pdeme_evaluator_kind;

/* The first field of each kind's own state. */
struct pdeme_evaluator {
    const pdeme_evaluator_kind *kind;
    bool stays_home; /* it takes less time than a design would to reach another rank */
    bool on_trial;   /* also refuse what would only go wrong with a second design */
};

/* These borrow their arguments, and return NULL if memory runs out. */
pdeme_evaluator *pdeme_evaluator_create(const pdeme_plan *plan, pdeme_log *log);
pdeme_evaluator *pdeme_built_in_evaluator(const pdeme_problem *problem);
pdeme_evaluator *pdeme_command_evaluator(const pdeme_plan *plan, pdeme_log *log);

/* Accepts NULL. */
void pdeme_evaluator_destroy(pdeme_evaluator *evaluator);

#endif
