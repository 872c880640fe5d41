#include "src/sweep/earlier.h"
#include "src/evaluators/sources.h"
#include "src/run/checkpoint.h"
#include "src/run/schedule.h"
#include "src/study/changes.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"
#include "src/text/lines.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

/* A cell that was under way at so many starts may be what kills the job. */
enum { SUSPICIOUS_STARTS = 3 };

typedef struct path {
    char text[PATH_MAX];
} path;

typedef struct review {
    sweep_census *census;
    sweep_findings *findings;
    char **former_names; /* of each cell whose run lies elsewhere */
    sweep_index names;
    sweep_index homeless; /* the cells without a folder, by fingerprint */
    sweep_index origins;
    pdeme_bytes sources; /* as they are now, of the simulator that was surveyed last */
    uint64_t surveyed;
    pdeme_error changes; /* the first that were found in them */
} review;

static path path_of(const review *on, const char *name)
{
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", on->census->request->folder, name);
    return joined;
}

/* NULL if there is none that can be read. Resuming then finds out what the folder is worth. */
static pdeme_plan *plan_in(const char *folder)
{
    char file[sizeof(path) + sizeof PDEME_STUDY_FILE];
    snprintf(file, sizeof file, "%s/" PDEME_STUDY_FILE, folder);
    char *text = NULL;
    pdeme_plan *plan = NULL;
    pdeme_error ignored;
    if (pdeme_text_read(file, "study", &text, &ignored) == PDEME_OK) {
        pdeme_plan_parse(text, strlen(text), &plan, &ignored);
    }
    free(text);
    return plan;
}

static uint64_t budget_of(const pdeme_plan *plan)
{
    const pdeme_schedule schedule = pdeme_schedule_of(plan);
    return pdeme_total_evaluations(&schedule);
}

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
    const bool has_same_end = budget == budget_of(before) && old->check == new->check &&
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

/* Inputs may be large, so the cells of one simulator share a survey. */
static pdeme_status survey(review *on, const sweep_cell *cell, const pdeme_plan *before,
                           pdeme_error *err)
{
    const uint64_t origin = sweep_origin_of(before);
    if (on->surveyed == origin) {
        return PDEME_OK;
    }
    free(on->sources.data);
    on->sources = (pdeme_bytes){0};
    on->surveyed = origin;
    pdeme_plan *now = NULL;
    pdeme_status status = sweep_census_plan(on->census, cell, &now, err);
    if (status == PDEME_OK) {
        status = pdeme_sources_survey(now, (pdeme_survey_terms){now->settings.directory},
                                      &on->sources, err);
    }
    pdeme_plan_destroy(now);
    return status;
}

static pdeme_status read_first_checkpoint(review *on, sweep_cell *cell, const char *folder,
                                          const pdeme_plan *before, pdeme_error *err)
{
    pdeme_checkpoint first = {0};
    bool is_damaged = false;
    pdeme_status status = PDEME_OK;
    if (pdeme_checkpoint_get(&(pdeme_shelf){folder, PDEME_SHELF_OF_RUN}, 0, &first, &is_damaged,
                             err) == PDEME_OK) {
        const bool has_died = cell->result.state == CELL_WAITING && cell->result.evaluations == 0;
        on->census->is_wary |= has_died;
        cell->has_died_often = has_died && first.starts >= SUSPICIOUS_STARTS;
        const bool has_results =
            has_died || cell->result.evaluations > cell->result.failed_evaluations;
        if (has_results && !before->problem && !*on->changes.message) {
            status = survey(on, cell, before, err);
            pdeme_sources_differ(first.sources, on->sources, &on->changes);
        }
    }
    pdeme_checkpoint_release(&first);
    return status;
}

static pdeme_status take_run(review *on, sweep_cell *cell, const char *folder, pdeme_plan *before,
                             pdeme_error *err)
{
    sweep_problem *problem = &on->findings->problems[cell->problem];
    cell->result = sweep_result_read(folder, before);
    pdeme_status status = check_changes(on, cell, before, err);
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
                          "Undo that change, or give --out a new folder. To compare two values, "
                          "list both under [sweep]",
                          folder, err->message);
    }
    return read_first_checkpoint(on, cell, folder, before, err);
}

static pdeme_status review_cell(review *on, size_t index, pdeme_error *err)
{
    sweep_cell *cell = &on->findings->cells[index];
    const path folder = path_of(on, cell->folder);
    sweep_index_enter(&on->names, sweep_hash(0, basename(cell->folder)), index);
    if (access(folder.text, F_OK) != 0) {
        sweep_index_enter(&on->homeless, cell->traits.fingerprint, index);
        return PDEME_OK;
    }
    pdeme_plan *before = plan_in(folder.text);
    const pdeme_status status = before ? take_run(on, cell, folder.text, before, err) : PDEME_OK;
    pdeme_plan_destroy(before);
    return status;
}

/* A run outside the grid may come back into it, so a problem keeps its reference point too. */
static pdeme_status review_stranger(review *on, const char *name, bool is_for_reference,
                                    pdeme_error *err)
{
    char inside[sizeof SWEEP_CELLS + NAME_MAX + 1];
    snprintf(inside, sizeof inside, SWEEP_CELLS "/%s", name);
    const path folder = path_of(on, inside);
    pdeme_plan *before = plan_in(folder.text);
    uint64_t fingerprint = 0;
    pdeme_status status = PDEME_OK;
    if (before && is_for_reference) {
        const size_t problem = sweep_index_find(&on->origins, sweep_origin_of(before));
        if (problem != SWEEP_NOT_FOUND) {
            sweep_share_reference(&on->findings->problems[problem], &before->settings.reference);
        }
    } else if (before && sweep_fingerprint(before, &fingerprint)) {
        const size_t cell = sweep_index_find(&on->homeless, fingerprint);
        if (cell != SWEEP_NOT_FOUND && !on->former_names[cell]) {
            on->former_names[cell] = strdup(folder.text);
            status = on->former_names[cell]
                         ? take_run(on, &on->findings->cells[cell], folder.text, before, err)
                         : PDEME_NO_MEMORY(err);
        }
    }
    pdeme_plan_destroy(before);
    return status;
}

static pdeme_status review_strangers(review *on, bool is_for_reference, pdeme_error *err)
{
    struct dirent **entries = NULL;
    const int count = scandir(path_of(on, SWEEP_CELLS).text, &entries, NULL, alphasort);
    pdeme_status status = PDEME_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == PDEME_OK && *name != '.' &&
            sweep_index_find(&on->names, sweep_hash(0, name)) == SWEEP_NOT_FOUND) {
            status = sweep_census_breathe(on->census, err);
            status = status == PDEME_OK ? review_stranger(on, name, is_for_reference, err) : status;
        }
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

static pdeme_status rename_runs(const review *on, pdeme_error *err)
{
    for (size_t i = 0; i < on->findings->cell_count; i++) {
        const char *former = on->former_names[i];
        if (former && rename(former, path_of(on, on->findings->cells[i].folder).text) != 0) {
            return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot rename %s: %s", former,
                              strerror(errno));
        }
    }
    return PDEME_OK;
}

static pdeme_status review_all(review *on, pdeme_error *err)
{
    const sweep_request *request = on->census->request;
    sweep_findings *findings = on->findings;
    for (size_t i = 0; i < findings->cell_count; i++) {
        PDEME_TRY(sweep_census_breathe(on->census, err));
        PDEME_TRY(review_cell(on, i, err));
    }
    PDEME_TRY(review_strangers(on, false, err));
    for (size_t i = 0; i < findings->problem_count; i++) {
        if (!findings->problems[i].has_reference) {
            sweep_index_enter(&on->origins, findings->problems[i].origin, i);
        }
    }
    if (on->origins.numbers) {
        PDEME_TRY(review_strangers(on, true, err));
    }
    findings->cells_finished_before = sweep_count_cells(findings, CELL_FINISHED);
    if (*on->changes.message && !request->accepts_changes &&
        findings->cells_finished_before < findings->cell_count) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the simulator is not the one that gave the results so far in %s: %s.\n"
                          "Restore it, give --out a new folder, or go on with --accept-changes, "
                          "which mixes the old results with the new",
                          request->folder, on->changes.message);
    }
    return request->is_dry_run ? PDEME_OK : rename_runs(on, err);
}

pdeme_status sweep_review_folder(sweep_census *census, pdeme_error *err)
{
    const size_t cells = census->findings->cell_count;
    review on = {census, census->findings, (char **)calloc(cells, sizeof *on.former_names)};
    const pdeme_status status = on.former_names ? review_all(&on, err) : PDEME_NO_MEMORY(err);
    for (size_t i = 0; on.former_names && i < cells; i++) {
        free(on.former_names[i]);
    }
    free((void *)on.former_names);
    free(on.sources.data);
    bool was_whole = sweep_index_release(&on.names);
    was_whole &= sweep_index_release(&on.homeless);
    was_whole &= sweep_index_release(&on.origins);
    return was_whole ? status : PDEME_NO_MEMORY(err);
}
