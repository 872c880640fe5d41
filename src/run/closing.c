/* The end of a run, good or bad. All ranks leave it together, with one status and with no message
 * left unreceived. */
#include "comm/gather.h"
#include "src/run/front.h"
#include "src/run/run.h"
#include "src/store/folder.h"
#include "src/store/workfolders.h"

#include <inttypes.h>

static void enter_phase(pdeme_run *run, pdeme_phase phase)
{
    pdeme_faults_pass(run->post.comm->faults, PDEME_AT_COLLECTIVE);
    run->phase = phase;
}

static void share_own_outcome(pdeme_run *run)
{
    const pdeme_host *host = &run->host;
    pdeme_outcome *own = &run->own;
    own->messages_under_way = run->post.sent_less_taken;
    own->earlier_evaluations = host->earlier_evaluations;
    own->oversized = run->binding.oversized;
    own->asked_to_stop = pdeme_run_is_flagged(run);
    own->islands_on_avx2 = host->habitat.setup.breeding.crossover.kernels == &pdeme_kernels_portable
                               ? 0
                               : host->resident_count;
    run->cube = pdeme_outcome_share(run->post.comm, run->closing_channel, own);
    enter_phase(run, PDEME_SETTLING);
}

static void drop_evaluator(pdeme_run *run)
{
    pdeme_evaluator_destroy(run->bench.evaluator);
    run->bench.evaluator = NULL;
}

static bool wind_up(pdeme_run *run)
{
    const pdeme_settings *settings = &run->plan->settings;
    pdeme_evaluator *evaluator = run->bench.evaluator;
    /* A model's stays for the check: once the rank has opened the model, it may not bear a fork. */
    if (settings->check && !run->is_checking && !run->gave_up && pdeme_has_model(settings)) {
        return true;
    }
    if (evaluator && !run->gave_up && !pdeme_run_is_flagged(run)) {
        bool ended = false;
        pdeme_error cause;
        const pdeme_status status = evaluator->kind->finish(evaluator, &ended, &cause);
        if (status != PDEME_OK) {
            pdeme_run_note_failure(run, status, &cause);
        } else if (!ended) {
            return false;
        }
    }
    drop_evaluator(run);
    return true;
}

/* Such a run leaves no files, so that the mended command can have the same folder. */
static bool never_began(const pdeme_run *run)
{
    return run->shared.status == PDEME_BAD_INPUT && run->shared.evaluations == 0 &&
           !run->is_resumed;
}

/* Rank 0 goes first, so the others find only what lies on disks of their own. A run that was
 * stopped keeps the folders of all members. */
static void sweep_folders(const pdeme_run *run)
{
    const char *reason = run->schedule.stop_reason;
    const bool is_finished = run->shared.status == PDEME_OK && run->shared.reached_end &&
                             !(run->chronicle && strcmp(reason, PDEME_STOPPED_BY_SIGNAL) == 0);
    if (run->folder && is_finished && pdeme_keeps_front_folders(&run->plan->settings)) {
        pdeme_sweep_all_but(run->folder,
                            run->front.count > 0 ? &run->front : &run->least_violating);
    }
    if (run->folder) {
        pdeme_folder_remove(run->folder, PDEME_WORKFOLDERS);
    }
}

static void speak_of_oversized(const pdeme_run *run)
{
    if (run->shared.oversized > 0) {
        pdeme_error notice;
        pdeme_error_set(&notice,
                        "%" PRIu64 " changes were undone, since they took a genome past its %zu "
                        "bytes; to let it grow further, raise that number under [variables]",
                        run->shared.oversized, pdeme_genome_room(&run->plan->layout));
        pdeme_chronicle_notice(run->chronicle, notice.message);
    }
}

/* Leaves the run's `front` and `least_violating` as the API shows them. */
static void publish(pdeme_run *run)
{
    const bool has_front = run->shared.status == PDEME_OK;
    pdeme_population *front = &run->front;
    const pdeme_layout *layout = &run->plan->layout;
    if (!has_front || (front->count > 0 && pdeme_has_failed(front, 0))) {
        front->count = 0;
    } else if (front->count > 0 && !pdeme_is_feasible(front, 0)) {
        run->least_violating = *front;
        *front = pdeme_population_like(front);
        pdeme_layout_flip(layout, run->least_violating.column[PDEME_OBJECTIVES], 1);
    }
    if (never_began(run)) {
        pdeme_log_erase(&run->log);
        pdeme_workbench_erase_journals(&run->bench);
    } else if (run->chronicle) {
        sweep_folders(run);
        speak_of_oversized(run);
        if (run->folder && has_front) {
            pdeme_error cause;
            pdeme_outcome_enter(&run->shared, pdeme_check_put(&run->check, run->folder, &cause),
                                &cause);
        }
        pdeme_chronicle_end(run->chronicle, &run->shared, has_front ? front : NULL,
                            &run->least_violating);
    }
    pdeme_layout_flip(layout, front->column[PDEME_OBJECTIVES], front->count);
    run->cube = pdeme_outcome_share(run->post.comm, run->closing_channel, &run->shared);
    enter_phase(run, PDEME_CONFIRMING);
}

static bool has_whole_result(const pdeme_outcome *shared)
{
    return shared->status == PDEME_OK && shared->reached_end;
}

static pdeme_status after_settling(pdeme_run *run, pdeme_error *err)
{
    pdeme_outcome *shared = &run->shared;
    *shared = pdeme_outcome_take(&run->cube);
    if (shared->messages_under_way != 0) {
        share_own_outcome(run);
        return PDEME_OK;
    }
    /* A scheduler signals the simulators too. */
    if (shared->status == PDEME_EVALUATOR_FAILED && shared->asked_to_stop && !shared->reached_end) {
        shared->status = PDEME_OK;
    }
    pdeme_population *gathered = run->is_checking ? &run->checked_front : &run->front;
    if (!has_whole_result(shared)) {
        pdeme_workbench_salvage(&run->bench, gathered);
        pdeme_score_designs(run->plan, gathered);
    } else if (run->is_checking ? !pdeme_population_extend(gathered, &run->check.rows.designs)
                                : !pdeme_host_retire(&run->host, gathered)) {
        return pdeme_comm_break_on(run->post.comm, PDEME_NO_MEMORY(err));
    }
    run->cube = pdeme_gather_members_start(run->post.comm, run->closing_channel, gathered);
    enter_phase(run, PDEME_GATHERING);
    return PDEME_OK;
}

/* Rank 0's `front` holds what was salvaged from the workbenches. */
static pdeme_status record_leftovers(pdeme_run *run, pdeme_error *err)
{
    pdeme_tally *all = &run->marks.open[0];
    bool has_room = pdeme_population_extend(&all->evaluated, &run->front);
    for (size_t i = 1; i < PDEME_OPEN_ROUNDS; i++) {
        has_room &= pdeme_population_extend(&all->evaluated, &run->marks.open[i].evaluated);
        has_room &= pdeme_population_extend(&all->passages, &run->marks.open[i].passages);
    }
    PDEME_TRY(pdeme_chronicle_record(run->chronicle, all, err));
    return has_room && pdeme_chronicle_find_front(run->chronicle, &run->front)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

static pdeme_status use_gathered(pdeme_run *run, pdeme_error *err)
{
    run->front.count = 0;
    PDEME_TRY(pdeme_gather_members_end(&run->cube, &run->front, err));
    if (!has_whole_result(&run->shared) && run->chronicle) {
        return record_leftovers(run, err);
    }
    if (!has_whole_result(&run->shared)) {
        run->front.count = 0;
    }
    const bool is_one_front = run->schedule.islands == 1;
    return is_one_front || pdeme_front_reduce(&run->front) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status settle_front(pdeme_run *run, pdeme_error *err)
{
    PDEME_TRY(use_gathered(run, err));
    return run->chronicle && has_whole_result(&run->shared)
               ? pdeme_chronicle_save(run->chronicle,
                                      pdeme_marks_tally(&run->marks, run->marks.judged), err)
               : PDEME_OK;
}

/* A check that was cut short has gathered the evaluations that the journal lacks. */
static pdeme_status settle_checked_front(pdeme_run *run, pdeme_error *err)
{
    pdeme_population *checked = &run->checked_front;
    checked->count = 0;
    PDEME_TRY(pdeme_gather_members_end(&run->cube, checked, err));
    if (!has_whole_result(&run->shared)) {
        if (run->chronicle) {
            pdeme_vault_add(&run->chronicle->vault, checked);
        }
        checked->count = 0;
    }
    pdeme_layout_flip(&run->plan->layout, checked->column[PDEME_OBJECTIVES], checked->count);
    for (size_t i = 0; i < checked->count; i++) {
        for (int c = PDEME_OBJECTIVES; c < PDEME_FIELD_COUNT && pdeme_has_failed(checked, i); c++) {
            for (size_t k = 0; k < checked->width[c]; k++) {
                pdeme_row(checked, c, i)[k] = NAN;
            }
        }
    }
    return PDEME_OK;
}

static void after_gathering(pdeme_run *run)
{
    pdeme_error cause;
    const pdeme_status status =
        run->is_checking ? settle_checked_front(run, &cause) : settle_front(run, &cause);
    if (run->is_checking || !run->plan->settings.check || !has_whole_result(&run->shared)) {
        pdeme_outcome_enter(&run->shared, status, &cause);
        drop_evaluator(run);
        publish(run);
        return;
    }
    pdeme_run_begin_check(run);
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, &cause);
    }
}

static void after_confirming(pdeme_run *run)
{
    const pdeme_outcome confirmed = pdeme_outcome_take(&run->cube);
    enter_phase(run, PDEME_LEAVING);
    /* Rank 0 now has all its entries on the disk. */
    if (confirmed.status == PDEME_OK || confirmed.status == PDEME_STOPPED) {
        pdeme_workbench_erase_journals(&run->bench);
    }
    if (confirmed.status == PDEME_OK && !run->chronicle) {
        sweep_folders(run);
    }
    if (run->chronicle && never_began(run)) {
        pdeme_vault_erase(&run->chronicle->vault);
    }
    run->shared.status = confirmed.status;
    run->shared.error = confirmed.error;
    run->cube = pdeme_outcome_share(run->post.comm, run->closing_channel, &run->shared);
}

pdeme_status pdeme_run_close(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (run->phase == PDEME_WINDING_UP) {
        if (!wind_up(run)) {
            return PDEME_OK;
        }
        share_own_outcome(run);
    }
    bool done = false;
    const int round = run->cube.round;
    PDEME_TRY(pdeme_hypercube_step(&run->cube, &done, err));
    *moved |= done || run->cube.round != round;
    if (!done) {
        return PDEME_OK;
    }
    if (run->phase == PDEME_SETTLING) {
        return after_settling(run, err);
    }
    if (run->phase == PDEME_GATHERING) {
        after_gathering(run);
    } else if (run->phase == PDEME_CONFIRMING) {
        after_confirming(run);
    } else {
        pdeme_outcome_take(&run->cube);
        run->phase = PDEME_ENDED;
    }
    return PDEME_OK;
}
