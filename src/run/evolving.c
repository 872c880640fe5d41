/* A run from its first generation to its last verdict, and the sorting of its messages. */
#include "src/run/front.h"
#include "src/run/run.h"

#include <inttypes.h>

void pdeme_run_note_failure(pdeme_run *run, pdeme_status status, const pdeme_error *cause)
{
    pdeme_log_line(&run->log, "failed: %s", cause->message);
    run->gave_up = true;
    if (run->own.status != PDEME_OK) {
        return;
    }
    run->own.status = status;
    run->own.failed_evaluations = status == PDEME_EVALUATOR_FAILED && run->host.evaluating;
    pdeme_error_set(&run->own.error, "%s", cause->message);
    if (run->log.path && status == PDEME_EVALUATOR_FAILED) {
        pdeme_error_append(&run->own.error, "\n  log:     %s", run->log.path);
    }
}

static pdeme_status deliver(pdeme_run *run, pdeme_message *message, pdeme_error *err)
{
    if (run->gave_up) {
        /* A tally still holds evaluations that were paid for. */
        return message->kind == PDEME_TALLY ? pdeme_marks_receive(&run->host.marks, message, err)
                                            : PDEME_OK;
    }
    if (message->kind == PDEME_MEMBERS && run->chronicle) {
        return pdeme_chronicle_receive_members(run->chronicle, message, err);
    }
    if (run->phase != PDEME_EVOLVING) {
        return PDEME_OK;
    }
    switch (message->kind) {
    case PDEME_MIGRANTS:
        return pdeme_host_receive_migrants(&run->host, message, err);
    case PDEME_ABORT:
        pdeme_log_line(&run->log, "stopping, since another rank failed");
        run->gave_up = true;
        return PDEME_OK;
    default:
        return pdeme_marks_receive(&run->host.marks, message, err);
    }
}

static pdeme_status deliver_all(pdeme_run *run, bool *moved, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (pdeme_message message; status == PDEME_OK && pdeme_post_take(&run->post, &message);) {
        status = deliver(run, &message, err);
        free(message.bytes.data);
        *moved = true;
    }
    return status;
}

static pdeme_status pass_tallies_on(pdeme_run *run, pdeme_error *err)
{
    pdeme_marks *marks = &run->host.marks;
    for (pdeme_tally *tally; (tally = pdeme_marks_whole_tally(marks));) {
        if (!pdeme_tally_close(tally)) {
            return PDEME_NO_MEMORY(err);
        }
        if (run->chronicle) {
            PDEME_TRY(pdeme_chronicle_mark(run->chronicle, marks->passed, tally, pdeme_now(), err));
        }
        PDEME_TRY(pdeme_marks_pass_on(marks, err));
    }
    return PDEME_OK;
}

static pdeme_status evolve(pdeme_run *run, bool *moved, pdeme_error *err)
{
    pdeme_host *host = &run->host;
    /* Before the step too, so that no verdict waits for a whole generation of this rank. */
    PDEME_TRY(pass_tallies_on(run, err));
    pdeme_charge(&run->stopwatch, PDEME_COORDINATING);
    PDEME_TRY(pdeme_host_step(host, &run->stopwatch, moved, err));
    PDEME_TRY(pass_tallies_on(run, err));
    if (pdeme_marks_over(&host->marks)) {
        pdeme_log_line(&run->log,
                       "done after generation %" PRIu64 ", with %" PRIu64 " evaluations here",
                       run->schedule.last, host->evaluations);
        run->phase = PDEME_WINDING_UP;
        *moved = true;
        PDEME_TRY(pdeme_host_hand_in(host, &run->front, err));
        return pdeme_front_reduce(&run->front) ? PDEME_OK : PDEME_NO_MEMORY(err);
    }
    if (run->chronicle) {
        const uint64_t evaluations = pdeme_marks_evaluations(&host->marks, host->evaluations);
        return pdeme_chronicle_tick(run->chronicle, evaluations, run->stopwatch.now, err);
    }
    return pdeme_marks_pulse(&host->marks, host->evaluations, run->stopwatch.now, err);
}

static void begin(pdeme_run *run)
{
    const pdeme_host *host = &run->host;
    pdeme_skip(&run->stopwatch);
    if (host->island_count == 0) {
        pdeme_log_line(&run->log, "this rank has no island");
        run->phase = PDEME_WINDING_UP;
        return;
    }
    pdeme_log_line(&run->log, "hosting islands %" PRIu32 " to %" PRIu32 ", with %s kernels",
                   host->islands[0].number, host->islands[host->island_count - 1].number,
                   host->habitat.setup.crossover.kernels->name);
    run->phase = PDEME_EVOLVING;
    if (run->chronicle) {
        pdeme_chronicle_begin(run->chronicle, run->stopwatch.now);
    }
}

pdeme_status pdeme_run_step(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (run->phase == PDEME_NOT_STARTED) {
        begin(run);
    }
    pdeme_status status = deliver_all(run, moved, err);
    if (status == PDEME_OK && run->phase == PDEME_EVOLVING && !run->gave_up) {
        status = evolve(run, moved, err);
    }
    if (status == PDEME_COMM_BROKEN) {
        return status;
    }
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, err);
    }
    if (run->phase == PDEME_EVOLVING && run->gave_up) {
        run->phase = PDEME_WINDING_UP;
        PDEME_TRY(pdeme_marks_abort(&run->host.marks, err));
    }
    return run->phase == PDEME_EVOLVING ? PDEME_OK : pdeme_run_close(run, moved, err);
}
