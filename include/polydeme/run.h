/* Running a study. A collective call returns the same status and message on every rank, except for
 * PDEME_COMM_BROKEN. */
#ifndef POLYDEME_RUN_H
#define POLYDEME_RUN_H

#include <polydeme/comm.h>
#include <polydeme/study.h>

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct pdeme_run pdeme_run;

/** What rank 0 knows of a run. The library owns it, and later releases may append fields. */
typedef struct pdeme_progress {
    uint64_t islands;
    uint64_t generation; /**< the last that all islands have reported */
    uint64_t evaluations;
    uint64_t budget; /**< the evaluations that the limits allow; 0 if they set no number */
    uint64_t front_size;
    uint64_t front_outside; /**< of those, how many are beyond the reference point */
    double hypervolume;
    bool hypervolume_exact;
    const double *reference; /**< in the user's signs; NULL until it is chosen */
    double seconds;
    double evaluations_per_second;
    double seconds_left; /**< NaN if it cannot be told */
    /** The key under [stop] that ended the run, or "signal"; NULL until then. */
    const char *stop_reason;
    const char *simd; /**< "avx2", "portable" or "mixed"; NULL until the end */
    uint64_t starts;  /**< 1, unless the run was resumed. The times above are of this start */
    uint64_t earlier_evaluations; /**< of `evaluations`, those that earlier starts paid for */
    double earlier_seconds;       /**< of the starts before, less what a death lost */
    uint64_t failed_evaluations;  /**< of `evaluations`, up to `generation` or the run's end */
    uint64_t timeouts;            /**< of those */
    /** These are NaN until the run has ended, and without their algorithm. */
    double coverage;    /**< of mapelites: the share of the cells that are filled */
    double qd_score;    /**< of mapelites: see docs/mapelites.md */
    double performance; /**< of cmoea: the best on all subtasks together */
    /** The calls of noise.check, which are not among `evaluations`; 0 until it begins. */
    uint64_t checks_due;
    uint64_t checks_done;
    uint64_t failed_checks; /**< of those */
} pdeme_progress;

/** What one rank did, and the seconds that it spent. Later releases may append fields. */
typedef struct pdeme_rank_time {
    uint64_t islands;
    uint64_t evaluations;
    double evaluating;
    double breeding;      /**< and selecting */
    double communicating; /**< and, on rank 0, keeping the records */
    double waiting;
} pdeme_rank_time;

/** Called on rank 0: about ten times a second with `notice` NULL, and once for each piece of
 *  advice to the user. */
typedef void (*pdeme_observer)(void *context, const pdeme_progress *progress, const char *notice);

/** Resolves rank 0's `study` and sends it to the others, who may pass NULL. Collective. Borrows
 *  `comm`, which must outlive the run. If that is NULL the run stays in this process. */
PDEME_API pdeme_status pdeme_run_create(const pdeme_study *study, pdeme_comm *comm, pdeme_run **out,
                                        pdeme_error *err);

/** Has the run write its results to rank 0's `path`, which must be new or an empty folder; the
 *  others may pass NULL. Collective. Without this call a run writes nothing. */
PDEME_API pdeme_status pdeme_run_set_folder(pdeme_run *run, const char *path, pdeme_error *err);

/** As pdeme_run_set_folder(), but if `path` holds a run of this study, carries that on from its
 *  latest checkpoint. A study that would alter its past is refused, and the folder is then as it
 *  was. Set the observer first, to hear of damaged files. */
PDEME_API pdeme_status pdeme_run_resume_folder(pdeme_run *run, const char *path, pdeme_error *err);

/** Lets pdeme_run_resume_folder() go on although a script, template or input file has changed. The
 *  earlier results stay as they are. Rank 0's call counts. */
PDEME_API void pdeme_run_accept_changes(pdeme_run *run);

/** Has pdeme_run_resume_folder() forget the failures from that evaluation on, as it does those of
 *  an outage. Rank 0's call counts. */
PDEME_API void pdeme_run_retry_from(pdeme_run *run, uint64_t evaluation);

/** Has the run watch a flag, which a signal handler or the observer may set. Once it is not 0 on
 *  any rank, the run soon writes its results so far, and ends with PDEME_STOPPED. */
PDEME_API void pdeme_run_set_stop_flag(pdeme_run *run, const volatile sig_atomic_t *flag);

/** Asks for such a stop. Any rank may, also from a callback, a signal handler or another thread. */
PDEME_API void pdeme_run_request_stop(pdeme_run *run);

/** Has `observer` told of progress and advice. Rank 0's call counts. */
PDEME_API void pdeme_run_set_observer(pdeme_run *run, pdeme_observer observer, void *context);

/** Runs to the end. Collective. */
PDEME_API pdeme_status pdeme_run_execute(pdeme_run *run, pdeme_error *err);

/** Its resolved study, on every rank. The run owns it. */
PDEME_API const pdeme_plan *pdeme_run_plan(const pdeme_run *run);

/** NULL on every rank but 0. It is renewed with each generation of all islands (each tenth of a
 *  built-in problem), and for the observer. */
PDEME_API const pdeme_progress *pdeme_run_progress(const pdeme_run *run);

/** Where a rank's time went. NULL on every rank but 0, and until the run has ended. */
PDEME_API const pdeme_rank_time *pdeme_run_rank_time(const pdeme_run *run, int rank);

/** The feasible, non-dominated, distinct designs, in the user's signs, on every rank. The run owns
 *  them. Empty until it has finished, and if nothing is feasible. After a stop, rank 0 has the
 *  front so far. */
PDEME_API const pdeme_population *pdeme_run_front(const pdeme_run *run);

/** If a finished run found nothing feasible, the one design that came closest; otherwise empty. */
PDEME_API const pdeme_population *pdeme_run_least_violating(const pdeme_run *run);

/** On rank 0, once the run has ended, the rows of archive.csv or bins.csv in the user's signs: the
 *  elites of mapelites, or the best design for each bin of cmoea, whose first is the best on all
 *  subtasks together. Otherwise empty. */
PDEME_API const pdeme_population *pdeme_run_archive(const pdeme_run *run);

/** Once a run with noise.check has finished, on every rank: the rows of check.csv. They are the
 *  front, or the archive if there is one, in the same order and with the means of their results on
 *  unseen seeds. A design that failed on all of them has NaN. Otherwise empty. */
PDEME_API const pdeme_population *pdeme_run_checked_front(const pdeme_run *run);

/** Not collective, and accepts NULL. A run that was asked and has not ended is first stopped, on
 *  all ranks. */
PDEME_API void pdeme_run_destroy(pdeme_run *run);

#endif
