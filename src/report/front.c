/* The best front that the folder can give. */
#include "src/run/front.h"
#include "src/report/choosing.h"
#include "src/report/excerpt.h"
#include "src/report/run.h"

#include <stdlib.h>

enum { MOST_POINTS = 5000, MOST_LINES = 1000 };

/* Returns the source's name. */
static const char *read_front(const report_run *run, report_designs *front)
{
    const pdeme_layout *layout = &run->plan->layout;
    /* The evaluations are newer than a checkpoint. But with many objectives most of them are on
     * their front, and ranking them takes quadratic time. */
    const bool prefers_checkpoint =
        run->interim.tables[REPORT_FRONT] &&
        layout->width[PDEME_OBJECTIVES] > REPORT_MOST_SCATTERED_OBJECTIVES;
    if (!run->has_ended && !prefers_checkpoint) {
        report_table_open_growing(&front->table, run->folder, "evaluations.csv");
        report_designs_begin(front, layout);
        if (front->table.stream || front->table.status != PDEME_OK) {
            report_designs_add_front(front);
            return "evaluations";
        }
        report_designs_close(front, PDEME_OK, NULL);
    }
    report_open_result(run, REPORT_FRONT, front);
    report_designs_add_all(front);
    return front->table.stream ? report_result_source(run) : "none";
}

static pdeme_status describe(const report_run *run, report_designs *front, bool *is_chosen,
                             json_t *data, pdeme_error *err)
{
    json_t *into = json_object_get(data, "front");
    const pdeme_points points = pdeme_objectives_of(&front->rows);
    const size_t most = report_rows_that_fit(
        front, points.dimensions > REPORT_MOST_SCATTERED_OBJECTIVES ? MOST_LINES : MOST_POINTS);
    if (!report_choose_spread(points, most, is_chosen)) {
        return PDEME_NO_MEMORY(err);
    }
    const size_t compromise = report_compromise(points);
    is_chosen[compromise] = true;
    PDEME_TRY(report_set(into, "compromise", report_count(compromise + 1), err));
    PDEME_TRY(report_add_excerpt(into, front, is_chosen, err));
    if (run->was_checked && !report_archive_name(run->plan)) {
        PDEME_TRY(report_add_checks(into, run->folder, front, is_chosen, err));
    }
    return run->plan->scheduling && points.count > 0
               ? report_add_schedules(run, front, is_chosen, compromise, data, err)
               : PDEME_OK;
}

pdeme_status report_add_front(const report_run *run, json_t *data, pdeme_error *err)
{
    report_designs front;
    const char *source = read_front(run, &front);
    pdeme_status status = report_set(data, "front", json_pack("{ss}", "source", source), err);
    if (status == PDEME_OK && front.table.status == PDEME_OK) {
        bool *is_chosen = calloc(front.rows.count + 1, sizeof *is_chosen);
        status = is_chosen ? describe(run, &front, is_chosen, data, err) : PDEME_NO_MEMORY(err);
        free(is_chosen);
    }
    return report_designs_close(&front, status, err);
}
