/* Running a grid of settings, as the command sees it. */
#ifndef PDEME_SWEEP_SWEEP_H
#define PDEME_SWEEP_SWEEP_H

#include "findings.h"

#include <polydeme/run.h>

#define SWEEP_MANIFEST "sweep.json"
#define SWEEP_LOCK ".lock"

typedef struct sweep_progress {
    size_t cells;
    size_t ended;
    size_t failed; /* of those */
    size_t running;
    double seconds;
    double seconds_left; /* NaN if it cannot be told */
} sweep_progress;

/* As a pdeme_observer. With a notice, `progress` is NULL. */
typedef void (*sweep_observer)(void *context, const sweep_progress *progress, const char *notice);

typedef struct sweep_request {
    const volatile sig_atomic_t *stop_flag;
    const char *workplace; /* this rank's stand-in for problem.directory, or NULL */

    /* These count on rank 0 alone. */
    pdeme_study *const *studies; /* read from files; the sweep changes their swept keys */
    size_t study_count;
    const char *folder;
    bool is_dry_run;
    bool accepts_changes; /* to the simulator's files */
    sweep_observer observer;
    void *context;
} sweep_request;

/* Checks every cell, runs those that the folder lacks, and writes the tables. Collective, and all
 * ranks return the same status. Rank 0 has the message, and must release `*out` in any case. That
 * has no cells if the sweep was refused. */
pdeme_status sweep_perform(const sweep_request *request, pdeme_comm *comm, sweep_findings *out,
                           pdeme_error *err);

/* Whether it has a line under [sweep]. */
bool sweep_is_in_study(const pdeme_study *study);

/* Turns the study into that of its first cell. */
pdeme_status sweep_select_first_cell(pdeme_study *study, pdeme_error *err);

#endif
