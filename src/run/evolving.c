/* A run from its first generation to its last verdict, and through its last check. */
#include "src/run/front.h"
#include "src/run/run.h"
#include "src/run/timesheet.h"

#include <inttypes.h>

/* After a signal, how long a built-in problem or a replay is given to reach a mark. */
static const double seconds_to_stop = 2.0;

void pdeme_run_note_failure(pdeme_run *run, pdeme_status status, const pdeme_error *cause)
{
    pdeme_log_line(&run->log, "failed: %s", cause->message);
    run->gave_up = true;
    if (run->own.status != PDEME_OK) {
        return;
    }
    run->own.status = status;
    run->own.error = pdeme_error_of_rank(run->roster.rank, cause);
    const bool is_outage = run->chronicle && run->chronicle->casebook.outage.first > 0;
    if (run->log.path && status == PDEME_EVALUATOR_FAILED && !is_outage) {
        pdeme_error_append(&run->own.error, "\n  log:     %s", run->log.path);
    }
}

static bool is_over(const pdeme_run *run)
{
    return run->is_dismissed ||
           (run->is_checking ? pdeme_check_is_done(&run->check) : pdeme_marks_over(&run->marks));
}

/* A simulator may be slow, and what it has finished is in the journal, so it is not waited for. */
static bool must_give_up(const pdeme_run *run)
{
    const pdeme_chronicle *chronicle = run->chronicle;
    if (!chronicle || !chronicle->judge.is_asked_to_stop || is_over(run)) {
        return false;
    }
    const double now = run->stopwatch.now;
    if (chronicle->judge.latest.generation < run->schedule.replayed) {
        return now > chronicle->started_at + chronicle->judge.latest_seconds + seconds_to_stop;
    }
    return !run->plan->problem || now > run->asked_to_stop_at + seconds_to_stop;
}

static pdeme_status heed_stop_flag(pdeme_run *run, pdeme_error *err)
{
    if (pdeme_run_is_flagged(run) && !run->has_asked_to_stop) {
        run->has_asked_to_stop = true;
        PDEME_TRY(pdeme_post_tell(&run->post, 0, PDEME_HALT, 0, err));
    }
    run->gave_up = must_give_up(run);
    return PDEME_OK;
}

static pdeme_status judge(pdeme_run *run, pdeme_tally *tally, pdeme_error *err)
{
    const uint64_t mark = pdeme_mark_passed(&run->schedule, tally->generation);
    pdeme_chronicle *chronicle = run->chronicle;
    const double now = pdeme_now();
    PDEME_TRY(pdeme_chronicle_mark(chronicle, mark, tally, now, err));
    const uint64_t next_mark = chronicle->judge.repeats_mark ? mark : mark + 1;
    const bool saves = pdeme_vault_wants_checkpoint(&chronicle->vault, &run->schedule,
                                                    chronicle->judge.latest.generation,
                                                    now - chronicle->started_at);
    PDEME_TRY(pdeme_marks_give_verdict(&run->marks, next_mark, saves, err));
    return pdeme_host_report(&run->host, err);
}

static pdeme_status pass_tallies_on(pdeme_run *run, bool *moved, pdeme_error *err)
{
    for (pdeme_tally *tally; (tally = pdeme_marks_whole_tally(&run->marks));) {
        if (run->chronicle &&
            !pdeme_casebook_covers(&run->chronicle->casebook, &tally->evaluated)) {
            break;
        }
        if (!pdeme_front_reduce(&tally->front)) {
            return PDEME_NO_MEMORY(err);
        }
        PDEME_TRY(run->chronicle ? judge(run, tally, err) : pdeme_marks_pass_up(&run->marks, err));
        pdeme_charge(&run->stopwatch, PDEME_COMMUNICATING);
        *moved = true;
    }
    return PDEME_OK;
}

static pdeme_status finish_jobs(pdeme_run *run, bool *moved, pdeme_error *err)
{
    for (pdeme_job *job; (job = pdeme_workbench_take_finished(&run->bench));) {
        if (job->is_borrowed) {
            PDEME_TRY(pdeme_sharing_give_back(&run->sharing, job, err));
        } else if (run->is_checking) {
            pdeme_check_take(&run->check, &run->chronicle->vault);
        } else {
            PDEME_TRY(pdeme_host_select(&run->host, job, err));
        }
        pdeme_charge(&run->stopwatch, PDEME_COMMUNICATING);
        *moved = true;
    }
    return PDEME_OK;
}

static pdeme_status tell_of_progress(pdeme_run *run, pdeme_error *err)
{
    const pdeme_effort own = {run->bench.evaluations, pdeme_busy_seconds(&run->stopwatch),
                              run->stopwatch.spent[PDEME_WAITING]};
    const pdeme_effort total = pdeme_pulse_total(&run->pulse, own);
    return run->chronicle ? pdeme_chronicle_tick(run->chronicle, total, run->stopwatch.now, err)
                          : pdeme_pulse_beat(&run->pulse, total, run->stopwatch.now, err);
}

static pdeme_status report_failures(pdeme_run *run, pdeme_error *err)
{
    pdeme_replay *reports = &run->bench.reports;
    if (reports->count == 0) {
        return PDEME_OK;
    }
    pdeme_writer writer = pdeme_post_begin(PDEME_FAILURE_REPORTS);
    pdeme_write_blob(&writer, reports->entries, reports->count * sizeof(pdeme_failure));
    reports->count = 0;
    return pdeme_post_send(&run->post, 0, &writer, err);
}

static pdeme_status evolve(pdeme_run *run, bool *moved, pdeme_error *err)
{
    PDEME_TRY(pass_tallies_on(run, moved, err));
    const double limit = pdeme_plan_seconds_allowed(run->plan);
    run->marks.out_of_time = limit > 0.0 && pdeme_elapsed_seconds(&run->stopwatch) > limit;
    PDEME_TRY(pdeme_host_breed(&run->host, moved, err));
    return tell_of_progress(run, err);
}

static pdeme_status check(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (!run->chronicle) {
        return PDEME_OK;
    }
    const pdeme_effort effort = {run->shared.evaluations};
    PDEME_TRY(pdeme_check_deal(&run->check, &run->sharing, moved, err));
    pdeme_check_tell(&run->check, &run->chronicle->progress);
    return pdeme_chronicle_tick(run->chronicle, effort, run->stopwatch.now, err);
}

/* A model has the thread to itself, so it comes after all else that a step can do. */
static pdeme_status call_model(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (run->gave_up || pdeme_run_is_flagged(run) || run->desk.waiting ||
        !pdeme_sharing_lets_block(&run->sharing, *moved)) {
        return PDEME_OK;
    }
    *moved = true;
    pdeme_beacon_absorbed(&run->beacon);
    return pdeme_run_is_asked(run) ? pdeme_desk_seat(&run->desk, err)
                                   : pdeme_workbench_advance(&run->bench, moved, err);
}

static pdeme_status take_turn(pdeme_run *run, bool *moved, pdeme_error *err)
{
    const bool blocks = run->bench.evaluator->blocks;
    if (!blocks) {
        PDEME_TRY(pdeme_workbench_advance(&run->bench, moved, err));
    }
    PDEME_TRY(finish_jobs(run, moved, err));
    PDEME_TRY(run->is_checking ? check(run, moved, err) : evolve(run, moved, err));
    PDEME_TRY(pdeme_sharing_step(&run->sharing, moved, err));
    PDEME_TRY(report_failures(run, err));
    PDEME_TRY(heed_stop_flag(run, err));
    return blocks ? call_model(run, moved, err) : PDEME_OK;
}

/* Sends this rank's last messages. Hosts learn of a good end from the verdicts, and tell their
 * crews. The end of the check goes down the whole tree. A failure, or a stop that cannot wait, goes
 * along its every edge. */
static pdeme_status stop_work(pdeme_run *run, pdeme_error *err)
{
    const pdeme_roster *roster = &run->roster;
    const pdeme_message_kind news = run->gave_up ? PDEME_ABORT : PDEME_DISMISSAL;
    const size_t first_told = run->gave_up || run->is_checking ? 0 : roster->child_hosts;
    run->phase = PDEME_WINDING_UP;
    PDEME_TRY(report_failures(run, err));
    for (size_t i = first_told; i < roster->child_count; i++) {
        PDEME_TRY(pdeme_post_tell(&run->post, roster->children[i], news, 0, err));
    }
    if (run->gave_up && roster->rank > 0) {
        PDEME_TRY(pdeme_post_tell(&run->post, roster->parent, news, 0, err));
    }
    pdeme_log_line(&run->log, "done, with %" PRIu64 " evaluations here", run->bench.evaluations);
    run->own.reached_end = run->chronicle && is_over(run);
    if (!run->is_checking) {
        run->own.evaluations = run->bench.evaluations;
        run->own.failing_from = run->bench.failing_from;
        PDEME_TRY(pdeme_comm_break_on(run->post.comm, pdeme_host_hand_in(&run->host, err)));
        PDEME_TRY(pdeme_marks_salvage(&run->marks, err));
    }
    /* Those of the check lie outside the budget. */
    run->bench.evaluations = run->own.evaluations;
    return pdeme_timesheet_send(&run->post, roster->island_count, &run->bench, err);
}

static pdeme_status start_evaluator(pdeme_run *run, pdeme_error *err)
{
    pdeme_evaluator *evaluator = run->bench.evaluator;
    evaluator->folder = run->folder;
    evaluator->is_wary = run->follows_death;
    if (pdeme_has_model(&run->plan->settings)) {
        pdeme_beacon_absorbed(&run->beacon);
    }
    return pdeme_evaluator_start(evaluator, err);
}

static pdeme_status begin(pdeme_run *run, pdeme_error *err)
{
    const pdeme_roster *roster = &run->roster;
    run->stopwatch.now = pdeme_now();
    run->phase = PDEME_EVOLVING;
    if (roster->island_count == 0) {
        pdeme_log_line(&run->log, "this rank has no island");
    } else {
        pdeme_log_line(&run->log, "hosting islands %" PRIu64 " to %" PRIu64 ", with %s kernels",
                       roster->first_island, roster->first_island + roster->island_count - 1,
                       run->host.habitat.setup.breeding.crossover.kernels->name);
    }
    if (run->chronicle) {
        pdeme_chronicle_begin(run->chronicle, run->stopwatch.now);
    }
    PDEME_TRY(start_evaluator(run, err));
    return pdeme_host_begin(&run->host, err);
}

static pdeme_status begin_check(pdeme_run *run, pdeme_error *err)
{
    pdeme_workbench *bench = &run->bench;
    if (!bench->evaluator) {
        bench->evaluator = pdeme_evaluator_create(run->plan, &run->log);
        PDEME_TRY(bench->evaluator ? start_evaluator(run, err) : PDEME_NO_MEMORY(err));
    }
    bench->evaluator->skips_repeats = true;
    return run->chronicle
               ? pdeme_check_begin(&run->check, run->chronicle->islands, &run->front, err)
               : PDEME_OK;
}

void pdeme_run_begin_check(pdeme_run *run)
{
    pdeme_log_line(&run->log, "checking the front on unseen seeds");
    run->phase = PDEME_EVOLVING;
    run->is_checking = true;
    run->is_dismissed = run->has_asked_to_stop = false;
    run->sharing = (pdeme_sharing){&run->post, &run->roster, &run->bench, run->sharing.shape};
    pdeme_error cause;
    const pdeme_status status = begin_check(run, &cause);
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, &cause);
    }
}

static pdeme_status work(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (run->phase == PDEME_NOT_STARTED) {
        PDEME_TRY(begin(run, err));
    }
    bool had_post = false;
    PDEME_TRY(pdeme_run_deliver(run, &had_post, err));
    pdeme_charge(&run->stopwatch, had_post ? PDEME_COMMUNICATING : PDEME_WAITING);
    *moved |= had_post;
    return run->phase == PDEME_EVOLVING && !run->gave_up ? take_turn(run, moved, err) : PDEME_OK;
}

pdeme_status pdeme_run_step(pdeme_run *run, bool *moved, pdeme_error *err)
{
    const pdeme_status status = work(run, moved, err);
    pdeme_beacon_pulse(&run->beacon, run->stopwatch.now,
                       *moved || run->bench.at_work || run->phase == PDEME_WINDING_UP);
    if (status == PDEME_COMM_BROKEN) {
        return status;
    }
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, err);
    }
    if (run->phase == PDEME_EVOLVING && (run->gave_up || is_over(run))) {
        PDEME_TRY(pdeme_run_close_door(run, err));
        if (!run->door.is_open) {
            *moved = true;
            PDEME_TRY(stop_work(run, err));
        }
    }
    return run->phase == PDEME_EVOLVING ? PDEME_OK : pdeme_run_close(run, moved, err);
}
