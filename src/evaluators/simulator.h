/* The user's own simulator, however it is called: the repeats of one design after another, the
 * attempts at each, their time limit, and what becomes of a failure. */
#ifndef PDEME_EVALUATORS_SIMULATOR_H
#define PDEME_EVALUATORS_SIMULATOR_H

#include "src/evaluators/answer.h"
#include "src/evaluators/child.h"
#include "src/evaluators/evaluator.h"
#include "src/evaluators/vigil.h"
#include "src/study/template.h"

typedef struct pdeme_simulator pdeme_simulator;

/* One way of calling it. No call waits, and a status other than PDEME_OK ends the run. */
typedef struct pdeme_calling {
    size_t size; /* of its own state, which starts with a pdeme_simulator, and is zeroed */
    pdeme_status (*begin)(pdeme_simulator *self, pdeme_error *err);
    /* Goes on with the attempt, until it sets `is_answered` or a failure. */
    pdeme_status (*pursue)(pdeme_simulator *self, pdeme_error *err);
    void (*release)(pdeme_simulator *self);

    /* These may be NULL. The first follows the last attempt at a call, the second adds to the
     * failure's detail, and the third is that of pdeme_evaluator_kind. */
    void (*conclude)(pdeme_simulator *self);
    void (*explain_timeout)(pdeme_simulator *self);
    pdeme_status (*finish)(pdeme_simulator *self, bool *ended, pdeme_error *err);
} pdeme_calling;

struct pdeme_simulator {
    pdeme_evaluator base;
    const pdeme_calling *calling;
    const pdeme_plan *plan;
    uint64_t answers;

    pdeme_call call;   /* in hand */
    uint64_t repeat;   /* of its design, from 0 */
    uint64_t attempts; /* at the call; 0 while there is none */
    double seconds;    /* that the design's answers have taken */
    double began_at;   /* 0 while the clock of problem.timeout does not run */
    bool is_untimed;   /* it has answered, and the wait is ours */
    bool is_answered;
    bool expects_change; /* at any moment, and of a kind that no pipe announces */
    double believed_at;  /* 0 until the attempt has failed */
    pdeme_answer answer;
    pdeme_failure failure;
    pdeme_vigil vigil;
    pdeme_child child;
};

extern const pdeme_calling pdeme_calling_loop;
extern const pdeme_calling pdeme_calling_once;
extern const pdeme_calling pdeme_calling_python;

static inline uint64_t pdeme_simulator_repeats(const pdeme_simulator *self)
{
    return self->base.skips_repeats ? 1 : self->plan->settings.repeats;
}

/* Starts the child, with the variables that every simulator gets. */
pdeme_status pdeme_simulator_start(pdeme_simulator *self, pdeme_launch how, pdeme_error *err);

/* Sets the failure of a child that is gone, or ends the run if it could never have started.
 * `is_unprompted` says that the design had no part in it. */
pdeme_status pdeme_simulator_report_exit(pdeme_simulator *self, bool is_unprompted,
                                         pdeme_error *err);

/* Ends the run with the failure as its message. */
pdeme_status pdeme_simulator_give_up(pdeme_simulator *self, pdeme_status status, pdeme_error *err);

#endif
