/* The quartiles of a setting's progress over its seeds: of the hypervolume, or of a lone objective.
 */
#include "src/report/history.h"
#include "src/report/sweep.h"
#include "src/sweep/statistics.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 201 };

typedef struct band {
    const report_seeds *seeds;
    bool is_of_objective;
    double sign; /* which makes lower better */
    report_milestone steps[MOST_STEPS];
    size_t step_count;
    double *costs; /* a row for each step, with a column for each seed; infinite for no value */
} band;

static void open_history(const band *self, size_t cell, report_history *history)
{
    report_history_open(history, report_cell_folder(self->seeds, cell).text,
                        report_objective_name(self->seeds, 0));
    report_table_require(&history->table);
}

/* The steps are rows of the seed that went furthest. */
static pdeme_status choose_steps(band *self, pdeme_error *err)
{
    json_t *const *cells = self->seeds->cells;
    size_t longest = 0;
    for (size_t i = 1; i < self->seeds->count; i++) {
        if (report_number_in(cells[i], "evaluations") >
            report_number_in(cells[longest], "evaluations")) {
            longest = i;
        }
    }
    report_history history;
    open_history(self, longest, &history);
    self->step_count = report_history_sample(&history, self->steps, MOST_STEPS);
    return report_table_close(&history.table, PDEME_OK, err);
}

/* At each step a seed has the value of its latest row, also once it has ended. */
static pdeme_status follow_seed(band *self, size_t cell, pdeme_error *err)
{
    report_history history;
    open_history(self, cell, &history);
    report_milestone row;
    bool has_row = report_history_next(&history, &row);
    double value = NAN;
    for (size_t step = 0; step < self->step_count; step++) {
        while (has_row && row.evaluations <= self->steps[step].evaluations) {
            value = self->is_of_objective ? row.best : row.hypervolume;
            has_row = report_history_next(&history, &row);
        }
        self->costs[step * self->seeds->count + cell] =
            isnan(value) ? (double)INFINITY : self->sign * value;
    }
    return report_table_close(&history.table, PDEME_OK, err);
}

static json_t *quantile(const band *self, sweep_sample costs, double share)
{
    return pdeme_json_number(self->sign *
                             sweep_quantile(costs, self->sign > 0 ? share : 1 - share));
}

static json_t *rows_of(band *self)
{
    json_t *rows = json_array();
    for (size_t step = 0; step < self->step_count; step++) {
        const sweep_sample costs = {self->costs + step * self->seeds->count, self->seeds->count};
        qsort(costs.values, costs.count, sizeof *costs.values, sweep_compare_doubles);
        report_append(&rows, json_pack("[fooo]", self->steps[step].evaluations,
                                       quantile(self, costs, 0.25), quantile(self, costs, 0.5),
                                       quantile(self, costs, 0.75)));
    }
    return rows;
}

pdeme_status report_add_band(const report_seeds *seeds, json_t *setting, pdeme_error *err)
{
    band self = {seeds, json_array_size(seeds->objectives) == 1};
    self.sign = self.is_of_objective && !report_is_maximized(seeds, 0) ? 1.0 : -1.0;
    PDEME_TRY(choose_steps(&self, err));
    self.costs = calloc(self.step_count * seeds->count + 1, sizeof *self.costs);
    pdeme_status status = self.costs ? PDEME_OK : PDEME_NO_MEMORY(err);
    for (size_t cell = 0; status == PDEME_OK && cell < seeds->count; cell++) {
        status = follow_seed(&self, cell, err);
    }
    if (status == PDEME_OK) {
        status = report_set(setting, "band", rows_of(&self), err);
    }
    free(self.costs);
    return status;
}
