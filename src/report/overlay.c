/* The front that stands for a setting, where a sweep's fronts are overlaid. */
#include "src/report/choosing.h"
#include "src/report/sweep.h"
#include "src/report/table.h"
#include "src/run/front.h"

#include <stdlib.h>

enum { MOST_POINTS = 300, MOST_LINES = 50 };

static void read_points(report_table *table, const report_seeds *seeds, pdeme_population *front)
{
    const size_t width = front->width[PDEME_OBJECTIVES];
    size_t columns[PDEME_OBJECTIVE_LIMIT];
    for (size_t i = 0; i < width; i++) {
        columns[i] = report_table_column(table, report_objective_name(seeds, i));
    }
    while (report_table_next(table)) {
        if (front->count == front->capacity &&
            !pdeme_population_reserve(front, 2 * front->count + 1)) {
            report_table_lack_memory(table);
            return;
        }
        double *point = pdeme_row(front, PDEME_OBJECTIVES, front->count++);
        for (size_t i = 0; i < width; i++) {
            point[i] = report_table_number(table, columns[i]);
        }
    }
}

/* Crowding is the same either way round, so the user's signs can stay. */
static json_t *spread_of(pdeme_points front)
{
    const size_t most =
        front.dimensions > REPORT_MOST_SCATTERED_OBJECTIVES ? MOST_LINES : MOST_POINTS;
    bool *is_chosen = calloc(front.count + 1, sizeof *is_chosen);
    json_t *points =
        is_chosen && report_choose_spread(front, most, is_chosen) ? json_array() : NULL;
    for (size_t row = 0; points && row < front.count; row++) {
        if (is_chosen[row]) {
            json_t *point = json_array();
            for (size_t i = 0; i < front.dimensions; i++) {
                report_append(&point, json_real(pdeme_point(front, row)[i]));
            }
            report_append(&points, point);
        }
    }
    free(is_chosen);
    return points;
}

pdeme_status report_add_median_front(const report_seeds *seeds, json_t *setting, pdeme_error *err)
{
    const size_t median = (seeds->count - 1) / 2;
    pdeme_population front = pdeme_population_shaped(0, json_array_size(seeds->objectives), 0);
    report_table table;
    report_table_open(&table, report_cell_folder(seeds, median).text, "front.csv");
    report_table_require(&table);
    read_points(&table, seeds, &front);
    json_t *shown =
        json_pack("{sO? so so}", "seed", json_object_get(seeds->cells[median], "seed"), "count",
                  report_count(front.count), "points", spread_of(pdeme_objectives_of(&front)));
    pdeme_population_release(&front);
    return report_table_close(&table, report_set(setting, "front", shown, err), err);
}
