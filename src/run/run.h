/* The inside of a run: a state machine on every rank, which one scheduler steps. */
#ifndef PDEME_RUN_RUN_H
#define PDEME_RUN_RUN_H

#include "src/run/check.h"
#include "src/run/chronicle.h"
#include "src/run/desk.h"
#include "src/run/guests.h"
#include "src/run/host.h"

#include <stdatomic.h>

typedef enum pdeme_phase {
    PDEME_NOT_STARTED,
    PDEME_EVOLVING,   /* or checking: noise.check takes a second turn, from here to the gathering */
    PDEME_WINDING_UP, /* the evaluator; from here on this rank posts no message */
    PDEME_SETTLING,   /* outcomes are shared until no message is under way */
    PDEME_GATHERING,  /* the fronts or, after a failure, the evaluations not yet recorded */
    PDEME_CONFIRMING, /* that rank 0 has written the results */
    PDEME_LEAVING,    /* so that rank 0 reports no end while another rank has files to remove */
    PDEME_ENDED,
    PDEME_SPOILT, /* by a folder that could not be resumed */
} pdeme_phase;

struct pdeme_run {
    pdeme_plan *plan;
    pdeme_comm *own_comm; /* NULL if the caller gave one */
    pdeme_binding binding;
    pdeme_schedule schedule;
    pdeme_roster roster;
    pdeme_door door;
    pdeme_post post;
    pdeme_log log;
    pdeme_stopwatch stopwatch;
    pdeme_workbench bench;
    pdeme_desk desk;
    pdeme_sharing sharing;
    pdeme_marks marks;
    pdeme_pulse pulse;
    pdeme_host host;
    pdeme_chronicle *chronicle; /* on rank 0 */
    pdeme_check check;
    pdeme_beacon beacon;

    char *folder; /* NULL without one; a stand-in on a node that cannot make it */
    uint64_t identity;
    bool is_resumed;
    bool follows_death; /* the start before this one left no summary */
    bool accepts_changes;
    uint64_t retry_from; /* 0 unless the user has asked */

    const volatile sig_atomic_t *stop_flag;
    atomic_bool is_told_to_stop;
    bool has_asked_to_stop;
    double asked_to_stop_at; /* on rank 0 */

    pdeme_phase phase;
    bool is_checking;
    bool is_dismissed;
    bool gave_up;
    pdeme_channel closing_channel;
    pdeme_hypercube cube;
    pdeme_outcome own;
    pdeme_outcome shared;
    pdeme_population front;
    pdeme_population least_violating;
    pdeme_population checked_front;
};

/* Makes this rank's parts, for a run that has its plan and its roster. */
pdeme_status pdeme_run_equip(pdeme_run *run, pdeme_comm *comm, pdeme_error *err);

/* These are collective, and give one status and message. The last two are parts of the first. */
pdeme_status pdeme_run_open_folder(pdeme_run *run, const char *path, bool may_resume,
                                   pdeme_error *err);
pdeme_status pdeme_run_open_logs(pdeme_run *run, pdeme_error *err);
pdeme_status pdeme_run_restore(pdeme_run *run, pdeme_error *err);

/* One rank's share of those. The first may move `folder` to a stand-in. */
pdeme_status pdeme_run_open_own_log(pdeme_run *run, pdeme_error *err);
pdeme_status pdeme_run_open_own_journals(pdeme_run *run, pdeme_error *err);

pdeme_journal_place pdeme_run_journal_place(const pdeme_run *run);

static inline bool pdeme_run_is_flagged(const pdeme_run *run)
{
    return run->is_told_to_stop || (run->stop_flag && *run->stop_flag);
}

/* Whether the program drives it by ask and tell. */
static inline bool pdeme_run_is_asked(const pdeme_run *run)
{
    return run->plan->settings.embedded && !run->binding.model.evaluate;
}

/* For a public call, whose `err` may be NULL. */
static inline pdeme_status pdeme_hand_over(pdeme_status status, const pdeme_error *cause,
                                           pdeme_error *err)
{
    return status == PDEME_OK ? PDEME_OK : PDEME_FAIL(err, status, "%s", cause->message);
}

/* Takes the run as far as it can go without waiting, and sets `*moved` if it got anywhere. The only
 * failure is PDEME_COMM_BROKEN: any other ends up in `shared`, on every rank. */
pdeme_status pdeme_run_step(pdeme_run *run, bool *moved, pdeme_error *err);

/* The part of a step that takes the messages. */
pdeme_status pdeme_run_deliver(pdeme_run *run, bool *moved, pdeme_error *err);

/* The part of a step that follows the last verdict. */
pdeme_status pdeme_run_close(pdeme_run *run, bool *moved, pdeme_error *err);

/* Opens the run's second turn, for noise.check. A failure is noted. */
void pdeme_run_begin_check(pdeme_run *run);

/* Notes a failure of this rank, unless it has one already. */
void pdeme_run_note_failure(pdeme_run *run, pdeme_status status, const pdeme_error *cause);

/* Asked after each round of steps, which `moved` if any run got anywhere. */
typedef bool (*pdeme_pause)(void *context, bool moved);

/* Steps runs that share a communicator until all have ended, or until `pauses` says so. That may be
 * NULL. */
pdeme_status pdeme_schedule_runs(pdeme_run *const *runs, size_t count, pdeme_pause pauses,
                                 void *context, pdeme_error *err);

#endif
