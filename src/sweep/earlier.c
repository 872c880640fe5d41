#include "src/sweep/earlier.h"
#include "src/run/checkpoint.h"
#include "src/study/changes.h"
#include "src/sweep/naming.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"
#include "src/sweep/strangers.h"

#include <inttypes.h>

/* A cell that was under way at so many starts may be what kills the job. */
enum { SUSPICIOUS_STARTS = 3 };

typedef struct review {
    sweep_census *census;
    sweep_findings *findings;
    const char *changes; /* the first that were found in a simulator */
} review;

static pdeme_status compare_plans(sweep_cell *cell, pdeme_plan *before, const pdeme_plan *now,
                                  pdeme_error *err)
{
    const pdeme_settings *old = &before->settings;
    const pdeme_settings *new = &now->settings;
    before->settings.is_word[PDEME_KEY_REFERENCE] = true;
    PDEME_TRY(pdeme_plan_check_changes(before, now, err));
    const uint64_t budget = cell->traits.budget;
    if (budget > 0 && budget < cell->result.evaluations) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "it has had %" PRIu64 " evaluations, and [stop] now allows %" PRIu64,
                          cell->result.evaluations, budget);
    }
    if (new->stop_seconds > 0.0 && new->stop_seconds < cell->result.seconds &&
        (old->stop_seconds == 0.0 || new->stop_seconds < old->stop_seconds)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "it has had %g s, and stop.seconds is now %g",
                          cell->result.seconds, new->stop_seconds);
    }
    const bool has_same_end = budget == sweep_budget_of(before) && old->check == new->check &&
                              old->stop_stagnation == new->stop_stagnation &&
                              old->stop_seconds == new->stop_seconds;
    if (!has_same_end) {
        const uint64_t evaluations = cell->result.evaluations;
        cell->result = sweep_no_result();
        cell->result.evaluations = evaluations;
    }
    return PDEME_OK;
}

static pdeme_status check_changes(const review *on, sweep_cell *cell, pdeme_plan *before,
                                  pdeme_error *err)
{
    uint64_t fingerprint = 0;
    if (sweep_fingerprint(before, &fingerprint) && fingerprint == cell->traits.fingerprint) {
        return PDEME_OK;
    }
    pdeme_plan *now = NULL;
    pdeme_status status = sweep_census_plan(on->census, cell, &now, err);
    if (status == PDEME_OK) {
        status = compare_plans(cell, before, now, err);
    }
    pdeme_plan_destroy(now);
    return status;
}

static void read_first_checkpoint(review *on, sweep_cell *cell, const char *folder)
{
    pdeme_checkpoint first = {0};
    bool is_damaged = false;
    pdeme_error ignored;
    if (pdeme_checkpoint_get(&(pdeme_shelf){folder, PDEME_SHELF_OF_RUN}, 0, &first, &is_damaged,
                             &ignored) == PDEME_OK) {
        const bool has_died = cell->result.state == CELL_WAITING && cell->result.evaluations == 0;
        on->census->is_wary |= has_died;
        cell->has_died_often = has_died && first.starts >= SUSPICIOUS_STARTS;
        const bool has_results =
            has_died || cell->result.evaluations > cell->result.failed_evaluations;
        if (has_results && cell->traits.has_simulator &&
            sweep_compare_sources(&on->census->simulators, on->findings, cell, first.sources) &&
            !on->changes) {
            on->changes = on->findings->problems[cell->problem].changes;
        }
    }
    pdeme_checkpoint_release(&first);
}

static pdeme_status take_run(void *context, sweep_cell *cell, const char *folder,
                             pdeme_plan *before, pdeme_error *err)
{
    review *on = context;
    sweep_problem *problem = &on->findings->problems[cell->problem];
    cell->result = sweep_result_read(folder, before);
    pdeme_status status = check_changes(on, cell, before, err);
    const char *advice = status == PDEME_OK
                             ? "polydeme indicator hv measures a front from any point"
                             : "To compare two values, list both under [sweep]";
    if (status == PDEME_OK && !sweep_share_reference(problem, &before->settings.reference)) {
        const pdeme_reference shared = sweep_reference_of(problem);
        status = PDEME_FAIL(err, PDEME_BAD_INPUT,
                            "its reference point is %s, and the sweep's would be %s",
                            sweep_reference_text(&before->settings.reference).message,
                            sweep_reference_text(&shared).message);
    }
    if (status != PDEME_OK) {
        return PDEME_FAIL(err, status,
                          "%s holds another run than its cell's: %s.\n"
                          "Undo that change, or give --out a new folder. %s",
                          folder, err->message, advice);
    }
    read_first_checkpoint(on, cell, folder);
    return PDEME_OK;
}

static pdeme_status review_cell(review *on, sweep_cell *cell, pdeme_error *err)
{
    const sweep_path folder = sweep_path_of(on->census->request, cell->folder);
    pdeme_plan *before = sweep_plan_in(folder.text);
    const pdeme_status status = before ? take_run(on, cell, folder.text, before, err) : PDEME_OK;
    pdeme_plan_destroy(before);
    return status;
}

static void speak_of_strangers(const sweep_request *request, size_t count)
{
    pdeme_error notice;
    pdeme_error_set(&notice,
                    "of the runs in %s/" SWEEP_CELLS
                    ", %zu %s outside this grid, and so outside the tables",
                    request->folder, count, count == 1 ? "is" : "are");
    request->observer(request->context, NULL, notice.message);
}

static pdeme_status review_all(review *on, sweep_strangers *strangers, pdeme_error *err)
{
    const sweep_request *request = on->census->request;
    sweep_findings *findings = on->findings;
    for (size_t i = 0; i < findings->cell_count; i++) {
        PDEME_TRY(sweep_census_breathe(on->census, err));
        PDEME_TRY(review_cell(on, &findings->cells[i], err));
    }
    PDEME_TRY(sweep_meet_strangers(strangers, err));
    findings->cells_finished_before = sweep_count_cells(findings, CELL_FINISHED);
    if (on->changes && !request->accepts_changes &&
        findings->cells_finished_before < findings->cell_count) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the simulator is not the one that gave the results so far in %s: %s.\n"
                          "Restore it, give --out a new folder, or go on with --accept-changes, "
                          "which mixes the old results with the new",
                          request->folder, on->changes);
    }
    if (strangers->count > 0) {
        speak_of_strangers(request, strangers->count);
    }
    return request->is_dry_run ? PDEME_OK : sweep_rename_strangers(strangers, err);
}

pdeme_status sweep_review_folder(sweep_census *census, pdeme_error *err)
{
    review on = {census, census->findings};
    sweep_strangers strangers = {census, take_run, &on};
    const pdeme_status status = review_all(&on, &strangers, err);
    return sweep_strangers_release(&strangers) ? status : PDEME_NO_MEMORY(err);
}
