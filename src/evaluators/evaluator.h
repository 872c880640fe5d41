/* What turns variables into results, in the user's signs. No call waits, unless it `blocks`. */
#ifndef PDEME_EVALUATORS_EVALUATOR_H
#define PDEME_EVALUATORS_EVALUATOR_H

#include "src/store/failure.h"
#include "src/store/log.h"
#include "src/study/plan.h"

#include <poll.h>

#define PDEME_HOME_VARIABLE "POLYDEME_PROBLEM_DIRECTORY"

enum { PDEME_MOST_WATCHED = 2 };

typedef struct pdeme_evaluator pdeme_evaluator;

typedef struct pdeme_evaluator_kind {
    /* Goes on with the members of `batch` from `*done`, and raises that as they are finished. Once
     * begun, a batch is finished before another is offered. A member that fails is marked by
     * pdeme_mark_as_failed(), and is the last of that call. */
    pdeme_status (*advance)(pdeme_evaluator *self, pdeme_population *batch, size_t *done,
                            pdeme_error *err);
    /* Says that no more work will come. Call it until it sets `*ended`. */
    pdeme_status (*finish)(pdeme_evaluator *self, bool *ended, pdeme_error *err);
    /* Lists what to watch while it has nothing to report. Returns how many there are. */
    size_t (*watch)(const pdeme_evaluator *self, struct pollfd *watched);
    void (*destroy)(pdeme_evaluator *self);
    /* Comes before the first design and the first child. The pointer may be NULL. */
    pdeme_status (*start)(pdeme_evaluator *self, pdeme_error *err);
} pdeme_evaluator_kind;

/* The first field of each kind's own state. */
struct pdeme_evaluator {
    const pdeme_evaluator_kind *kind;
    bool stays_home;              /* it takes less time than a design would to reach another rank */
    const pdeme_failure *failure; /* of the member that was finished last, if that failed */
    double latest_seconds;        /* of the last answer, less any start; 0 if it does not know */
    const char *folder;           /* the run's, or NULL; set before the first design */
    bool on_trial;                /* also refuse what would only go wrong at the end of a run */
    bool skips_repeats;           /* each design is one call, whatever noise.repeats */
    bool is_wary;                 /* of a crash in the user's code; set before the start */
    bool blocks; /* each call evaluates one design, on this thread; known after the start */
    const char *evidence; /* the folder of a failed trial, which stays; or NULL */
};

/* The mean of `count` repeats, from that of those before the last. Equal values give themselves. */
static inline double pdeme_mean_with(double mean, double last, uint64_t count)
{
    return count == 1 ? last : mean + (last / (double)count - mean / (double)count);
}

/* These borrow their arguments, and return NULL if memory runs out. */
pdeme_evaluator *pdeme_evaluator_create(const pdeme_plan *plan, pdeme_log *log);
pdeme_evaluator *pdeme_built_in_evaluator(const pdeme_problem *problem);
pdeme_evaluator *pdeme_simulator_evaluator(const pdeme_plan *plan, pdeme_log *log);
pdeme_evaluator *pdeme_model_evaluator(const pdeme_plan *plan);

pdeme_status pdeme_evaluator_start(pdeme_evaluator *evaluator, pdeme_error *err);

/* Accepts NULL. */
void pdeme_evaluator_destroy(pdeme_evaluator *evaluator);

#endif
