#include "src/sweep/result.h"
#include "src/csv/csv.h"
#include "src/store/records.h"
#include "src/store/summary.h"
#include "src/text/lines.h"
#include "src/text/number.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

sweep_result sweep_no_result(void)
{
    return (sweep_result){CELL_WAITING,    .seconds = NAN,  .hypervolume = NAN, .best = NAN,
                          .coverage = NAN, .qd_score = NAN, .performance = NAN};
}

static double number_in(const json_t *summary, const char *key)
{
    const json_t *value = json_object_get(summary, key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static uint64_t count_in(const json_t *summary, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(summary, key));
}

static sweep_state state_in(const json_t *summary)
{
    const char *status = json_string_value(json_object_get(summary, "status"));
    for (sweep_state state = CELL_STOPPED; status && state < CELL_STATE_COUNT; state++) {
        if (strcmp(status, sweep_state_name(state)) == 0) {
            return state;
        }
    }
    return CELL_WAITING;
}

/* Leaves `*best` as it is if the front is empty. Returns false if that cannot be read. */
static bool read_best(const char *folder, const pdeme_plan *plan, double *best)
{
    char path[PATH_MAX + sizeof "/front.csv"];
    snprintf(path, sizeof path, "%s/front.csv", folder);
    pdeme_csv front;
    size_t column = 0;
    const bool is_read = pdeme_csv_read(&front, path, &(pdeme_list){0}, NULL) == PDEME_OK &&
                         pdeme_csv_find(&front, pdeme_plan_name(plan, PDEME_OBJECTIVES, 0), &column,
                                        NULL) == PDEME_OK &&
                         front.sheet.count > 0 &&
                         pdeme_parse_real(pdeme_csv_cell(&front, 0, column), best);
    pdeme_csv_release(&front);
    return is_read;
}

sweep_result sweep_result_read(const char *folder, const pdeme_plan *plan)
{
    char *text = pdeme_read_summary(folder).text;
    json_t *summary = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    sweep_result result = sweep_no_result();
    result.state = state_in(summary);
    result.evaluations = count_in(summary, "evaluations");
    result.failed_evaluations = count_in(summary, "failed_evaluations");
    result.seconds = number_in(summary, "earlier_seconds") + number_in(summary, "seconds");
    const bool has_best = result.state == CELL_FINISHED &&
                          plan->layout.width[PDEME_OBJECTIVES] == 1 &&
                          count_in(summary, "front_size") > 0;
    /* Resuming writes the front again. */
    if (has_best && !read_best(folder, plan, &result.best)) {
        result.state = CELL_STOPPED;
    }
    if (result.state == CELL_FINISHED) {
        /* A summary has null for one that is too large for a double. */
        result.hypervolume = fmin(number_in(summary, "hypervolume"), INFINITY);
        result.front_size = count_in(summary, "front_size");
        result.front_outside = count_in(summary, "front_outside");
        result.is_estimate = json_is_false(json_object_get(summary, "hypervolume_exact"));
        result.coverage = number_in(summary, "coverage");
        result.qd_score = number_in(summary, "qd_score");
        result.performance = number_in(summary, "performance");
    }
    json_decref(summary);
    return result;
}

pdeme_plan *sweep_plan_in(const char *folder)
{
    char file[PATH_MAX + sizeof PDEME_STUDY_FILE];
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
