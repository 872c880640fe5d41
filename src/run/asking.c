/* Ask and tell: the program's own loop turns the run. */
#include "src/run/run.h"

#include <polydeme/embedding.h>

static bool has_work_to_give(const pdeme_run *run)
{
    return run->phase == PDEME_EVOLVING && !pdeme_run_is_flagged(run);
}

/* Whether the call has what it came for, or may wait no longer. */
static bool is_served(void *context, bool moved)
{
    const pdeme_run *run = context;
    const bool has_more = has_work_to_give(run);
    if (has_more && run->desk.waiting) {
        return true;
    }
    return run->desk.untold > 0 && !moved && !(has_more && run->bench.at_work);
}

/* The other ranks hear of a failure at the next turn. */
static void note_if_failed(pdeme_run *run, pdeme_status status, const pdeme_error *cause)
{
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, cause);
    }
}

pdeme_status pdeme_run_ask(pdeme_run *run, pdeme_candidate **out, pdeme_error *err)
{
    *out = NULL;
    if (!pdeme_run_is_asked(run)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "this run has a simulator to call; use pdeme_run_execute(), or embed a "
                          "model without evaluate");
    }
    if (run->phase == PDEME_SPOILT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "this run could not be resumed");
    }
    pdeme_error cause;
    while (!*out && run->phase != PDEME_ENDED) {
        const pdeme_status status = pdeme_schedule_runs(&run, 1, is_served, run, &cause);
        PDEME_TRY(pdeme_hand_over(status, &cause, err));
        pdeme_beacon_absorbed(&run->beacon);
        if (!has_work_to_give(run) || !run->desk.waiting) {
            break;
        }
        note_if_failed(run, pdeme_desk_hand_out(&run->desk, out, &cause), &cause);
    }
    return run->phase == PDEME_ENDED
               ? pdeme_hand_over((pdeme_status)run->shared.status, &run->shared.error, err)
               : PDEME_OK;
}

pdeme_status pdeme_run_tell(pdeme_run *run, pdeme_candidate *candidate, pdeme_error *err)
{
    if (!pdeme_desk_awaits(&run->desk, candidate)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "this run is not waiting for that candidate; tell each one once, by the "
                          "pointer that pdeme_run_ask() gave");
    }
    pdeme_error cause;
    const bool is_wanted = run->phase == PDEME_EVOLVING;
    note_if_failed(run, pdeme_desk_take_back(&run->desk, candidate, is_wanted, &cause), &cause);
    return PDEME_OK;
}

bool pdeme_run_has_ended(const pdeme_run *run)
{
    return run->phase == PDEME_ENDED || run->phase == PDEME_SPOILT || run->post.comm->broken;
}
