/* The front's schedules, decoded from its variables, so that a run under way has them too. */
#include "src/report/run.h"
#include "src/scheduling/decoder.h"

#include <stdlib.h>

/* In all schedules together, beyond that of the compromise. */
enum { MOST_BARS = 50000 };

/* A bar is a task on neighbouring units: [task, first unit, units, start, end]. The GPUs are
 * counted on from the cores. */
typedef struct chart {
    size_t cores;
    json_t *bars;
} chart;

static void add_bars(void *context, const pdeme_slot *slot)
{
    chart *self = context;
    for (size_t first = 0, end = 1; first < slot->width; first = end++) {
        while (end < slot->width && slot->units[end] == slot->units[end - 1] + 1) {
            end++;
        }
        const size_t unit = slot->units[first] + (slot->is_on_gpu ? self->cores : 0);
        report_append(&self->bars, json_pack("[iiiff]", (int)slot->task, (int)unit,
                                             (int)(end - first), slot->start, slot->end));
    }
}

typedef struct planner {
    report_designs *front;
    pdeme_decoder decoder;
    double *genes;
    json_t *by_row;
    size_t bar_count;
} planner;

static void add_schedule(planner *self, size_t row)
{
    report_designs *front = self->front;
    const pdeme_layout *layout = front->layout;
    char number[sizeof "18446744073709551615"];
    snprintf(number, sizeof number, "%zu", row + 1);
    if (json_object_get(self->by_row, number) || !report_designs_fetch(front, row)) {
        return;
    }
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        self->genes[i] = report_table_number(&front->table, front->first_variable + i);
        if (self->genes[i] < layout->lower[i] || self->genes[i] > layout->upper[i]) {
            report_table_refuse(&front->table, "in row %s, %s is out of its bounds", number,
                                layout->quantities[PDEME_VARIABLES][i].name);
        }
    }
    if (front->table.status != PDEME_OK) {
        return;
    }
    chart drawn = {self->decoder.menu->instance.cores, json_array()};
    double objectives[PDEME_SCHEDULE_OBJECTIVES];
    pdeme_decode(&self->decoder, self->genes, (pdeme_viewer){add_bars, &drawn}, objectives);
    self->bar_count += json_array_size(drawn.bars);
    if (json_object_set_new(self->by_row, number, drawn.bars) != 0) {
        report_table_lack_memory(&front->table);
    }
}

static void add_those_that_fit(planner *self, const bool *is_chosen, size_t compromise)
{
    const size_t count = self->front->rows.count;
    add_schedule(self, compromise);
    const size_t ends[] = {0, count - 1};
    for (size_t i = 0; i < 2 && self->bar_count < MOST_BARS; i++) {
        if (is_chosen[ends[i]]) {
            add_schedule(self, ends[i]);
        }
    }
    /* In ever smaller steps, so that they are spread over the front whenever room runs out. */
    for (size_t step = count / 2; step > 0; step /= 2) {
        for (size_t row = 0; row < count && self->bar_count < MOST_BARS; row += step) {
            if (is_chosen[row]) {
                add_schedule(self, row);
            }
        }
    }
}

pdeme_status report_add_schedules(const report_run *run, report_designs *front,
                                  const bool *is_chosen, size_t compromise, json_t *data,
                                  pdeme_error *err)
{
    const pdeme_menu *menu = pdeme_plan_menu(run->plan);
    const pdeme_instance *instance = &menu->instance;
    planner self = {.front = front,
                    .genes = calloc(pdeme_schedule_genes(instance->tasks), sizeof *self.genes)};
    if (pdeme_decoder_init(&self.decoder, menu) && self.genes) {
        self.by_row = json_object();
        add_those_that_fit(&self, is_chosen, compromise);
    }
    pdeme_decoder_release(&self.decoder);
    free(self.genes);
    json_t *tasks = json_array();
    for (size_t task = 0; task < instance->tasks; task++) {
        report_append(&tasks, pdeme_json_text(instance->names[task]));
    }
    return report_set(data, "schedules",
                      json_pack("{so so si si sf}", "byRow", self.by_row, "tasks", tasks, "cores",
                                (int)instance->cores, "gpus", (int)instance->gpus, "lowerBound",
                                menu->lower_bound),
                      err);
}
