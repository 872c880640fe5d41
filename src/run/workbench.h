/* A rank's evaluator, and the designs that wait for it. It knows nothing of messages. */
#ifndef PDEME_RUN_WORKBENCH_H
#define PDEME_RUN_WORKBENCH_H

#include "internal/faults.h"
#include "src/evaluators/evaluator.h"
#include "src/run/stopwatch.h"
#include "src/store/journal.h"

#include <signal.h>

/* Where a part of a job belongs, on the rank that lent it. */
typedef struct pdeme_origin {
    uint64_t ticket;
    uint64_t offset;
} pdeme_origin;

/* An island's batch, or a part of one that was borrowed. The evaluator takes designs from its
 * start, and other ranks from its end. */
typedef struct pdeme_job {
    struct pdeme_job *next;
    pdeme_population designs;
    uint64_t generation;
    uint64_t ticket;
    size_t evaluated; /* here; those that follow, up to `begun`, are under way */
    size_t begun;
    size_t kept; /* those that follow were lent */
    size_t still_lent;

    bool is_borrowed; /* then it has an allocation of its own, which the bench owns */
    int lender;
    pdeme_origin origin;
} pdeme_job;

/* A design that is evaluated away from the evaluator, and may come back in any order. */
typedef struct pdeme_errand {
    pdeme_job *job;
    pdeme_population design; /* a view of it */
    double began_at;
} pdeme_errand;

typedef struct pdeme_workbench {
    pdeme_evaluator *evaluator;
    pdeme_stopwatch *stopwatch;
    pdeme_faults *faults;
    pdeme_journal journal; /* has each result before anyone hears of it */
    pdeme_journal failure_journal;
    pdeme_replay reports; /* of failures, until they are sent */
    uint64_t
        failing_from; /* the least id among the failures since the last success, or UINT64_MAX */
    /* Once it is set, a simulator's answers are not believed: the signal may have hit its solver.
     */
    const volatile sig_atomic_t *stop_flag;
    pdeme_job *jobs; /* the earliest generation first */
    uint64_t tickets;
    uint64_t evaluations;
    size_t errands; /* that are out */

    pdeme_job *at_work; /* NULL while the evaluator is free */
    pdeme_population portion;
    size_t portion_done;
    double began_at;
    double usual_seconds; /* of a portion, lately; 0 before the first */
} pdeme_workbench;

/* The designs that are neither begun nor lent. */
static inline size_t pdeme_stock_of(const pdeme_job *job)
{
    return job->kept - job->begun;
}

/* Frees a borrowed job. */
void pdeme_job_destroy(pdeme_job *job);

/* Gives up the last `count` of the stock, and returns a view of them. */
pdeme_population pdeme_job_lend(pdeme_job *job, size_t count);

/* Takes over the evaluator, and borrows the rest. */
pdeme_workbench pdeme_workbench_of(pdeme_evaluator *evaluator, pdeme_stopwatch *stopwatch,
                                   pdeme_faults *faults);
void pdeme_workbench_release(pdeme_workbench *bench);

/* Opens this rank's journals. They must be closed or erased even if this fails. */
pdeme_status pdeme_workbench_open_journals(pdeme_workbench *bench, pdeme_journal_place place,
                                           int rank, pdeme_error *err);
void pdeme_workbench_close_journals(pdeme_workbench *bench);
void pdeme_workbench_erase_journals(pdeme_workbench *bench);

/* Takes a job whose designs, generation and origin are filled in, and `evaluated` if the first
 * designs have their results. */
void pdeme_workbench_add(pdeme_workbench *bench, pdeme_job *job);

/* These two return NULL if there is none. The second takes its job off the bench. */
pdeme_job *pdeme_workbench_next(const pdeme_workbench *bench);
pdeme_job *pdeme_workbench_take_finished(pdeme_workbench *bench);

/* Hands the free evaluator the next `count` of the job's stock. One that blocks is not called yet.
 */
pdeme_status pdeme_workbench_begin(pdeme_workbench *bench, pdeme_job *job, size_t count,
                                   bool *moved, pdeme_error *err);

/* Takes what results the evaluator has. */
pdeme_status pdeme_workbench_advance(pdeme_workbench *bench, bool *moved, pdeme_error *err);

/* Takes the one design that was begun, in the evaluator's place. It counts as lent until it is
 * taken in, with its results or else marked and with `failure`. */
pdeme_errand pdeme_workbench_send_out(pdeme_workbench *bench);
pdeme_status pdeme_workbench_take_in(pdeme_workbench *bench, const pdeme_errand *errand,
                                     const pdeme_failure *failure, pdeme_error *err);

/* Appends the evaluated designs of all jobs, as far as memory allows. */
void pdeme_workbench_salvage(const pdeme_workbench *bench, pdeme_population *evaluated);

#endif
