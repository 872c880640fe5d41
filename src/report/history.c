#include "src/report/history.h"
#include "src/report/run.h"

enum { MOST_ROWS = 2001 };

void report_history_open(report_history *history, const char *folder, const char *first_objective)
{
    report_table *table = &history->table;
    pdeme_error best;
    pdeme_error_set(&best, "best_%s", first_objective);
    report_table_open_growing(table, folder, "history.csv");
    history->evaluations = report_table_column(table, "evaluations");
    history->hypervolume = report_table_column(table, "hypervolume");
    history->best = report_table_column(table, best.message);
    history->violation = report_table_column(table, "least_violation");
    history->exact = report_table_column(table, "hypervolume_exact");
}

bool report_history_next(report_history *history, report_milestone *row)
{
    report_table *table = &history->table;
    if (!report_table_next(table)) {
        return false;
    }
    row->evaluations = report_table_number(table, history->evaluations);
    row->hypervolume = report_table_optional_number(table, history->hypervolume);
    row->best = report_table_optional_number(table, history->best);
    row->violation = report_table_optional_number(table, history->violation);
    row->is_exact = report_table_index(table, history->exact, 2);
    return true;
}

size_t report_history_sample(report_history *history, report_milestone *rows, size_t room)
{
    size_t kept = 0;
    size_t stride = 1;
    bool has_last = true;
    report_milestone row;
    for (size_t i = 0; report_history_next(history, &row); i++) {
        rows[kept] = row;
        has_last = i % stride == 0;
        kept += has_last;
        if (kept == room) {
            for (kept = 0; 2 * kept < room; kept++) {
                rows[kept] = rows[2 * kept];
            }
            stride *= 2;
        }
    }
    return kept + !has_last;
}

pdeme_status report_add_history(const report_run *run, json_t *data, pdeme_error *err)
{
    report_history history;
    report_milestone rows[MOST_ROWS];
    report_history_open(&history, run->folder, pdeme_plan_name(run->plan, PDEME_OBJECTIVES, 0));
    const size_t count = report_history_sample(&history, rows, MOST_ROWS);
    json_t *list = json_array();
    for (const report_milestone *row = rows; row < rows + count; row++) {
        report_append(&list,
                      json_pack("{sf so so so sb}", "evaluations", row->evaluations, "hypervolume",
                                pdeme_json_number(row->hypervolume), "best",
                                pdeme_json_number(row->best), "violation",
                                pdeme_json_number(row->violation), "isExact", row->is_exact));
    }
    const bool is_thinned = history.table.line_number > MOST_ROWS;
    const pdeme_status status = report_set(
        data, "history", json_pack("{so sb}", "rows", list, "isThinned", is_thinned), err);
    return report_table_close(&history.table, status, err);
}
