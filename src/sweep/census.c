#include "src/sweep/census.h"
#include "command/plans.h"
#include "internal/clock.h"
#include "src/run/schedule.h"
#include "src/study/values.h"
#include "src/sweep/index.h"
#include "src/sweep/naming.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"

#include <stdlib.h>

enum { MOST_PIECES_OF_ADVICE = 5 };

typedef struct taking {
    sweep_census *census;
    pdeme_list labels; /* of the studies */
    sweep_index problems;
    pdeme_list advice;
} taking;

pdeme_status sweep_census_breathe(const sweep_census *census, pdeme_error *err)
{
    pdeme_beacon_pulse(census->beacon, pdeme_now(), true);
    return *census->request->stop_flag
               ? PDEME_FAIL(err, PDEME_STOPPED, "the sweep was stopped before its first cell")
               : PDEME_OK;
}

static pdeme_status read_grids(sweep_census *census, size_t *cells, pdeme_error *err)
{
    const sweep_request *request = census->request;
    census->grids = calloc(request->study_count, sizeof *census->grids);
    if (!census->grids) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t i = 0; i < request->study_count; i++) {
        PDEME_TRY(sweep_grid_read(&census->grids[i], request->studies[i], err));
        *cells += census->grids[i].size;
        if (*cells > SWEEP_MOST_CELLS) {
            return PDEME_REFUSE(request->studies[i], NULL, err,
                                "with this study there are %zu cells, and a sweep may have 100,000",
                                *cells);
        }
    }
    if (request->study_count == 1 && !sweep_is_in_study(request->studies[0])) {
        return PDEME_REFUSE(request->studies[0], NULL, err,
                            "there is nothing to sweep; add a section [sweep] with a line like "
                            "run.seed = 1..10, or name a second study");
    }
    return PDEME_OK;
}

static bool list_keys(const sweep_request *request, sweep_findings *findings)
{
    pdeme_list keys = {0};
    bool has_room = request->study_count == 1 || pdeme_list_add(&keys, SWEEP_STUDY_KEY);
    for (size_t i = 0; i < request->study_count; i++) {
        const pdeme_study *study = request->studies[i];
        for (size_t k = 0; k < study->swept_count; k++) {
            const char *key = study->swept[k].name;
            has_room &= pdeme_list_has(&keys, key) || pdeme_list_add(&keys, "%s", key);
        }
    }
    findings->keys = keys.items;
    findings->key_count = keys.count;
    return has_room;
}

/* As it was typed, or else as it was resolved: another study may be the one that sweeps the key. */
static char *value_of(pdeme_study *study, const pdeme_plan *plan, const char *key)
{
    const pdeme_entry *entry = pdeme_study_find(study, key);
    const pdeme_key_id id = pdeme_key_named(key);
    if (entry && entry->value) {
        return strdup(entry->value);
    }
    return id < PDEME_KEY_COUNT && pdeme_key_applies(&plan->settings, id)
               ? pdeme_value_text(&plan->settings, id)
               : strdup("");
}

bool sweep_fingerprint(const pdeme_plan *plan, uint64_t *out)
{
    char *text = pdeme_plan_describe(plan, &(pdeme_reference){0});
    const bool has_room = text != NULL;
    *out = has_room ? sweep_hash(0, text) : 0;
    free(text);
    return has_room;
}

uint64_t sweep_budget_of(const pdeme_plan *plan)
{
    const pdeme_schedule schedule = pdeme_schedule_of(plan);
    return pdeme_total_evaluations(&schedule);
}

static sweep_traits traits_of(const pdeme_plan *plan)
{
    const pdeme_settings *settings = &plan->settings;
    const uint64_t budget = sweep_budget_of(plan);
    return (sweep_traits){
        .budget = budget,
        .repeats = plan->problem ? 1 : settings->repeats,
        .islands = settings->islands,
        .batch = settings->islands * settings->population,
        .has_simulator = !plan->problem,
        .is_timed = settings->stop_seconds > 0.0 && budget == 0,
        .can_move =
            plan->problem && settings->checkpoint_seconds > 0.0 && settings->stop_seconds == 0.0,
    };
}

static bool describe_cell(const taking *on, sweep_cell *cell, const pdeme_plan *plan)
{
    const sweep_request *request = on->census->request;
    const sweep_findings *findings = on->census->findings;
    pdeme_study *study = request->studies[cell->study];
    const char *label = request->study_count > 1 ? on->labels.items[cell->study] : NULL;
    cell->seed = plan->settings.seed;
    cell->traits = traits_of(plan);
    cell->result = sweep_no_result();
    cell->folder = sweep_name_cell(label, study);
    cell->values = (char **)calloc(findings->key_count, sizeof *cell->values);
    bool has_room =
        cell->folder && cell->values && sweep_fingerprint(plan, &cell->traits.fingerprint);
    for (size_t i = 0; has_room && i < findings->key_count; i++) {
        cell->values[i] =
            label && i == 0 ? strdup(label) : value_of(study, plan, findings->keys[i]);
        has_room = cell->values[i] != NULL;
    }
    return has_room;
}

static void keep_advice(void *context, const char *notice)
{
    pdeme_list *advice = context;
    if (advice->count < MOST_PIECES_OF_ADVICE && !pdeme_list_has(advice, notice)) {
        pdeme_list_add(advice, "%s", notice);
    }
}

static pdeme_status note_simulator(sweep_census *census, const pdeme_study *study,
                                   const pdeme_settings *settings, pdeme_error *err)
{
    census->is_wary |= settings->library && (settings->isolate || settings->timeout > 0.0);
    census->directory = census->directory ? census->directory : strdup(settings->directory);
    if (!census->directory) {
        return PDEME_NO_MEMORY(err);
    }
    return census->request->workplace && strcmp(census->directory, settings->directory) != 0
               ? PDEME_REFUSE(
                     study, NULL, err,
                     "with --stage all cells need one problem.directory, but it is both %s and %s",
                     census->directory, settings->directory)
               : PDEME_OK;
}

static pdeme_status enter_cell(taking *on, sweep_cell *cell, const pdeme_plan *plan,
                               pdeme_error *err)
{
    sweep_census *census = on->census;
    const pdeme_study *study = census->request->studies[cell->study];
    if (!describe_cell(on, cell, plan)) {
        return PDEME_NO_MEMORY(err);
    }
    if (!plan->problem) {
        PDEME_TRY(note_simulator(census, study, &plan->settings, err));
        const pdeme_status status =
            sweep_find_simulator(&census->simulators, census->request, cell, plan, err);
        if (status != PDEME_OK) {
            return pdeme_study_place_fault(study, err)
                       ? status
                       : PDEME_FAIL(err, status, "%s: %s", study->path, err->message);
        }
    }
    const size_t known = on->advice.count;
    pdeme_plan_advise(plan, 1, keep_advice, &on->advice);
    for (size_t i = known; i < on->advice.count; i++) {
        pdeme_error notice;
        pdeme_error_set(&notice, "%s: %s", cell->folder, on->advice.items[i]);
        census->request->observer(census->request->context, NULL, notice.message);
    }
    return sweep_find_problem(census->findings, &on->problems, cell, study, plan, err);
}

static pdeme_status enter_cells(taking *on, pdeme_error *err)
{
    const sweep_census *census = on->census;
    sweep_findings *findings = census->findings;
    for (size_t study = 0; study < census->request->study_count; study++) {
        const sweep_grid *grid = &census->grids[study];
        for (size_t combination = 0; combination < grid->size; combination++) {
            PDEME_TRY(sweep_census_breathe(census, err));
            pdeme_plan *plan = NULL;
            PDEME_TRY(sweep_grid_plan(grid, combination, &plan, err));
            sweep_cell *cell = &findings->cells[findings->cell_count++];
            *cell = (sweep_cell){.study = study, .combination = combination};
            const pdeme_status status = enter_cell(on, cell, plan, err);
            pdeme_plan_destroy(plan);
            PDEME_TRY(status);
        }
    }
    return sweep_sort_cells(findings) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status sweep_census_take(sweep_census *census, pdeme_error *err)
{
    const sweep_request *request = census->request;
    size_t cells = 0;
    PDEME_TRY(read_grids(census, &cells, err));
    census->findings->cells = calloc(cells + 1, sizeof *census->findings->cells);
    if (!census->findings->cells || !list_keys(request, census->findings)) {
        return PDEME_NO_MEMORY(err);
    }
    taking on = {census};
    pdeme_status status =
        sweep_label_studies(request->studies, request->study_count, &on.labels, err);
    if (status == PDEME_OK) {
        status = enter_cells(&on, err);
    }
    pdeme_list_release(&on.labels);
    pdeme_list_release(&on.advice);
    return sweep_index_release(&on.problems) ? status : PDEME_NO_MEMORY(err);
}

pdeme_status sweep_census_plan(const sweep_census *census, const sweep_cell *cell, pdeme_plan **out,
                               pdeme_error *err)
{
    PDEME_TRY(sweep_grid_plan(&census->grids[cell->study], cell->combination, out, err));
    uint64_t fingerprint = 0;
    if (!sweep_fingerprint(*out, &fingerprint)) {
        return PDEME_NO_MEMORY(err);
    }
    return fingerprint == cell->traits.fingerprint
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_BAD_INPUT,
                            "a file that the study names has changed since the sweep began");
}

void sweep_census_release(sweep_census *census)
{
    for (size_t i = 0; census->grids && i < census->request->study_count; i++) {
        sweep_grid_release(&census->grids[i]);
    }
    free(census->grids);
    free(census->directory);
    sweep_simulators_release(&census->simulators);
}
