/* sweep.json, which marks a sweep's folder and tells the report what is in it. */
#include "src/store/file.h"
#include "src/store/json.h"
#include "src/study/study.h"
#include "src/sweep/tables.h"

#include <inttypes.h>
#include <math.h>

static json_t *texts_of(char *const *texts, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        list = pdeme_json_appended(list, pdeme_json_text(texts[i]));
    }
    return list;
}

static json_t *setting_of(const sweep_setting *setting)
{
    return json_pack(
        "{so so sI so so so sI sI so so so ss}", "name", pdeme_json_text(setting->name), "label",
        pdeme_json_text(setting->label), "seeds", (json_int_t)setting->seeds, "median",
        pdeme_json_number(setting->median), "lower_quartile",
        pdeme_json_number(setting->lower_quartile), "upper_quartile",
        pdeme_json_number(setting->upper_quartile), "least_evaluations",
        (json_int_t)setting->least_evaluations, "most_evaluations",
        (json_int_t)setting->most_evaluations, "p", pdeme_json_number(setting->against_best.p),
        "p_holm", pdeme_json_number(setting->against_best.p_holm), "effect_size",
        pdeme_json_number(setting->against_best.effect_size), "verdict", setting->verdict);
}

static json_t *problem_of(const sweep_problem *problem)
{
    json_t *objectives = json_array();
    json_t *reference = problem->has_reference ? json_array() : json_null();
    json_t *settings = json_array();
    json_t *notes = json_array();
    for (size_t i = 0; i < problem->objective_count; i++) {
        const sweep_objective *objective = &problem->objectives[i];
        objectives = pdeme_json_appended(
            objectives, json_pack("{so sb}", "name", pdeme_json_text(objective->name), "maximize",
                                  objective->is_maximized));
        if (problem->has_reference) {
            reference = pdeme_json_appended(reference, pdeme_json_number(objective->reference));
        }
    }
    for (size_t i = 0; i < problem->setting_count; i++) {
        settings = pdeme_json_appended(settings, setting_of(&problem->settings[i]));
    }
    for (size_t i = 0; i < problem->note_count; i++) {
        notes = pdeme_json_appended(notes, pdeme_json_text(problem->notes[i]));
    }
    return json_pack("{so so so so sb so so so}", "name", pdeme_json_text(problem->name),
                     "objectives", objectives, "reference", reference, "measure",
                     pdeme_json_text(sweep_measure_name(problem)), "maximize",
                     sweep_measure_is_maximized(problem), "heading",
                     pdeme_json_text(problem->heading), "settings", settings, "notes", notes);
}

static json_t *cell_of(const sweep_findings *findings, const sweep_cell *cell)
{
    const sweep_result *result = &cell->result;
    const double measure = result->state == CELL_FINISHED
                               ? sweep_measure_of(&findings->problems[cell->problem], result)
                               : (double)NAN;
    return json_pack("{ss so sI sI so ss so so sI so so}", "folder", cell->folder, "values",
                     texts_of(cell->values, findings->key_count), "problem",
                     (json_int_t)cell->problem, "setting", (json_int_t)cell->setting, "seed",
                     json_sprintf("%" PRIu64, cell->seed), "status",
                     sweep_state_name(result->state), "hypervolume",
                     pdeme_json_number(result->hypervolume), "measure", pdeme_json_number(measure),
                     "evaluations", (json_int_t)result->evaluations, "seconds",
                     pdeme_json_number(result->seconds), "error", pdeme_json_text(cell->error));
}

static json_t *manifest_of(const sweep_request *request, const sweep_findings *findings,
                           sweep_state state)
{
    json_t *studies = json_array();
    json_t *problems = json_array();
    json_t *cells = json_array();
    for (size_t i = 0; i < request->study_count; i++) {
        studies = pdeme_json_appended(studies, pdeme_json_text(request->studies[i]->path));
    }
    for (size_t i = 0; i < findings->problem_count; i++) {
        problems = pdeme_json_appended(problems, problem_of(&findings->problems[i]));
    }
    for (size_t i = 0; i < findings->cell_count; i++) {
        cells = pdeme_json_appended(cells, cell_of(findings, &findings->cells[i]));
    }
    return json_pack("{si ss si sf so so so so}", "format", SWEEP_FORMAT_VERSION, "status",
                     sweep_state_name(state), "ranks", findings->ranks, "seconds",
                     findings->seconds, "studies", studies, "keys",
                     texts_of(findings->keys, findings->key_count), "problems", problems, "cells",
                     cells);
}

pdeme_status sweep_put_manifest(const sweep_request *request, const sweep_findings *findings,
                                sweep_state state, pdeme_error *err)
{
    json_t *manifest = manifest_of(request, findings, state);
    char *text = manifest ? json_dumps(manifest, JSON_INDENT(1)) : NULL;
    json_decref(manifest);
    pdeme_file file = {0};
    pdeme_status status =
        text ? pdeme_file_begin(&file, request->folder, SWEEP_MANIFEST, err) : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK) {
        fprintf(file.stream, "%s\n", text);
        status = pdeme_file_commit(&file, err);
    }
    free(text);
    return status;
}
