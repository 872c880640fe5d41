/* Taking each of a run's messages to the part that it is for. */
#include "src/run/run.h"
#include "src/run/timesheet.h"

static void begin_to_stop(pdeme_run *run)
{
    pdeme_judge *judge = &run->chronicle->judge;
    if (!judge->is_asked_to_stop) {
        pdeme_log_line(&run->log, "asked to stop");
        judge->is_asked_to_stop = true;
        run->asked_to_stop_at = run->stopwatch.now;
    }
}

static pdeme_status deliver_while_at_work(pdeme_run *run, pdeme_message *message, pdeme_error *err)
{
    switch (message->kind) {
    case PDEME_MIGRANTS:
    case PDEME_RECEIPT:
    case PDEME_OFFSPRING:
        return pdeme_host_receive(&run->host, message, err);
    case PDEME_TALLY:
        return pdeme_marks_receive(&run->marks, message, err);
    case PDEME_VERDICT:
        PDEME_TRY(pdeme_marks_receive(&run->marks, message, err));
        return pdeme_host_report(&run->host, err);
    case PDEME_PULSE:
        return pdeme_pulse_receive(&run->pulse, message, err);
    case PDEME_HALT:
        begin_to_stop(run);
        return PDEME_OK;
    case PDEME_DISMISSAL:
        run->is_dismissed = true;
        return PDEME_OK;
    case PDEME_ABORT:
        pdeme_log_line(&run->log, "stopping, since another rank has");
        run->gave_up = true;
        return PDEME_OK;
    default:
        return pdeme_sharing_receive(&run->sharing, message, err);
    }
}

/* What holds evaluations that were paid for is taken even after a failure. */
static pdeme_status deliver(pdeme_run *run, pdeme_message *message, pdeme_error *err)
{
    switch (message->kind) {
    case PDEME_RESULTS:
        return pdeme_sharing_receive(&run->sharing, message, err);
    case PDEME_BULK:
    case PDEME_SNAPSHOT:
        return pdeme_marks_receive(&run->marks, message, err);
    case PDEME_FAILURE_REPORTS:
        return run->is_checking
                   ? pdeme_check_receive_failures(&run->check, run->chronicle, message, err)
                   : pdeme_chronicle_receive_failures(run->chronicle, message, err);
    case PDEME_MEMBERS:
        return pdeme_chronicle_receive_members(run->chronicle, message, err);
    case PDEME_NEWCOMERS:
        return pdeme_run_hear_of_guests(run, message, err);
    case PDEME_TIMESHEET:
        return pdeme_timesheet_receive(run->chronicle->times, message, err);
    default:
        return run->phase == PDEME_EVOLVING && !run->gave_up
                   ? deliver_while_at_work(run, message, err)
                   : PDEME_OK;
    }
}

pdeme_status pdeme_run_deliver(pdeme_run *run, bool *moved, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    /* A message that comes while the fronts are gathered belongs to the check. */
    for (pdeme_message message; status == PDEME_OK && run->phase != PDEME_GATHERING &&
                                pdeme_post_take(&run->post, &message);) {
        status = deliver(run, &message, err);
        free(message.bytes.data);
        *moved = true;
    }
    return status;
}
