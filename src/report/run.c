#include "src/report/run.h"
#include "src/report/texts.h"
#include "src/store/records.h"
#include "src/store/shelf.h"
#include "src/text/lines.h"

#include <stdlib.h>

bool report_is_run(const char *folder)
{
    return report_folder_has(folder, PDEME_STUDY_FILE) &&
           (report_folder_has(folder, PDEME_SUMMARY_FILE) ||
            report_folder_has(folder, PDEME_CHECKPOINTS) ||
            report_folder_has(folder, "history.csv" PDEME_PART) ||
            report_folder_has(folder, "history.csv"));
}

static pdeme_status read_plan(report_run *run, pdeme_error *err)
{
    const report_path path = report_path_of(run->folder, PDEME_STUDY_FILE);
    char *text = NULL;
    pdeme_status status = pdeme_text_read(path.text, "study", &text, err);
    if (status == PDEME_OK) {
        status = pdeme_plan_parse(text, strlen(text), &run->plan, err);
        if (status == PDEME_BAD_INPUT) {
            pdeme_error_set(err, "%s is damaged: %s", path.text, err->message);
        }
    }
    free(text);
    return status;
}

static json_t *outline_of(const report_run *run)
{
    const pdeme_layout *layout = &run->plan->layout;
    const pdeme_settings *settings = &run->plan->settings;
    json_t *objectives = json_array();
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        report_append(&objectives,
                      json_pack("{so sb}", "name",
                                pdeme_json_text(layout->quantities[PDEME_OBJECTIVES][i].name),
                                "maximize", layout->signs[i] < 0));
    }
    json_t *algorithms = json_array();
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        report_append(&algorithms,
                      json_string(pdeme_algorithm_at(settings->algorithms.at[i])->name));
    }
    json_t *reference = json_array();
    for (size_t i = 0; i < settings->reference.count; i++) {
        report_append(&reference, pdeme_json_number(settings->reference.values[i]));
    }
    return json_pack(
        "{ss ss? so so so so so so}", "kind", "run", "archiveFile", report_archive_name(run->plan),
        "objectives", objectives, "algorithms", algorithms, "reference", reference, "starts",
        report_count(run->interim.starts), "checkpoint", report_count(run->interim.generation),
        "damage", pdeme_json_text(run->interim.damage.message));
}

static pdeme_status read_parts(report_run *run, json_t *data, pdeme_error *err)
{
    /* Asked first, so that a job that ends meanwhile is not taken for killed. */
    const char *state = report_job_state(run->folder, PDEME_LOCK_FILE);
    json_t *summary = NULL;
    const pdeme_status loaded = report_load_json(run->folder, PDEME_SUMMARY_FILE, &summary, err);
    PDEME_TRY(report_set(data, "summary", summary ? summary : json_null(), err));
    PDEME_TRY(loaded);
    if (summary) {
        state = json_string_value(json_object_get(summary, "status"));
    }
    PDEME_TRY(report_set(data, "status", json_string(state), err));
    run->has_ended = summary && !report_text_is(summary, "status", "failed");
    run->was_checked = run->has_ended && report_number_in(summary, "checks") > 0;
    PDEME_TRY(read_plan(run, err));
    if (!run->has_ended) {
        PDEME_TRY(report_read_interim(run, err));
    }
    if (json_object_update_new(data, outline_of(run)) != 0) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(report_add_front(run, data, err));
    PDEME_TRY(report_add_archive(run, data, err));
    PDEME_TRY(report_add_history(run, data, err));
    PDEME_TRY(report_add_islands(run, data, err));
    PDEME_TRY(report_add_failures(run, data, err));
    return report_add_study(run->folder, data, err);
}

pdeme_status report_read_run(const char *folder, json_t *data, pdeme_error *err)
{
    report_run run = {folder};
    const pdeme_status status = read_parts(&run, data, err);
    for (int result = 0; result < REPORT_RESULT_COUNT; result++) {
        free(run.interim.tables[result]);
    }
    pdeme_plan_destroy(run.plan);
    return status;
}

void report_open_result(const report_run *run, report_result result, report_designs *designs)
{
    const char *const names[] = {[REPORT_FRONT] = "front.csv",
                                 [REPORT_POPULATION] = "population.csv",
                                 [REPORT_ARCHIVE] = report_archive_name(run->plan)};
    if (run->interim.tables[result]) {
        report_table_open_text(&designs->table, names[result], run->interim.tables[result]);
    } else {
        report_table_open(&designs->table, run->folder, names[result]);
    }
    if (run->has_ended && result != REPORT_POPULATION) {
        report_table_require(&designs->table);
    }
    report_designs_begin(designs, &run->plan->layout);
}

const char *report_result_source(const report_run *run)
{
    return run->has_ended ? "final" : run->interim.tables[REPORT_FRONT] ? "checkpoint" : "earlier";
}
