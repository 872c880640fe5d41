/* The elites of MAP-Elites, or the bins of CMOEA. */
#include "src/run/archive.h"
#include "src/algorithms/grid.h"
#include "src/report/excerpt.h"
#include "src/report/run.h"

#include <stdlib.h>

enum { MOST_ELITES = 10000, MOST_BINS = 130 };

static bool has_bins(const pdeme_plan *plan)
{
    const pdeme_chosen *algorithms = &plan->settings.algorithms;
    bool is_used = false;
    for (size_t i = 0; i < algorithms->count; i++) {
        is_used |= pdeme_algorithm_at(algorithms->at[i]) == &pdeme_cmoea;
    }
    return is_used;
}

const char *report_archive_name(const pdeme_plan *plan)
{
    return has_bins(plan) ? "bins.csv" : pdeme_archive_room(plan) > 0 ? "archive.csv" : NULL;
}

/* Of too many bins, keeps the one for all subtasks, and then those for the fewest. */
static pdeme_status choose_bins(report_designs *bins, bool *is_chosen, pdeme_error *err)
{
    const size_t column = report_table_column(&bins->table, "bin_subtasks");
    size_t *sizes = calloc(bins->rows.count + 1, sizeof *sizes);
    if (!sizes) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t row = 1; row < bins->rows.count && report_designs_fetch(bins, row); row++) {
        for (const char *at = bins->table.cells[column]; at; at = strchr(at + 1, ' ')) {
            sizes[row]++;
        }
    }
    for (size_t size = 0, chosen = 0; size <= PDEME_OBJECTIVE_LIMIT; size++) {
        for (size_t row = 0; row < bins->rows.count && chosen < MOST_BINS; row++) {
            is_chosen[row] |= sizes[row] == size;
            chosen += sizes[row] == size;
        }
    }
    free(sizes);
    return PDEME_OK;
}

/* A grid whose cells are merged into blocks, `merged[axis]` of them along each behaviour. */
typedef struct coarse_grid {
    const pdeme_grid_axis *axes;
    size_t width;
    size_t *merged;
} coarse_grid;

static size_t blocks_along(const coarse_grid *grid, size_t axis)
{
    const size_t cells = grid->axes[axis].cells;
    return cells > 0 ? (cells + grid->merged[axis] - 1) / grid->merged[axis] : 1;
}

/* Returns the number of blocks. */
static size_t coarsen(coarse_grid *grid, size_t most)
{
    for (;;) {
        size_t blocks = 1;
        size_t finest = 0;
        for (size_t axis = 0; axis < grid->width; axis++) {
            blocks *= blocks_along(grid, axis);
            finest = blocks_along(grid, axis) > blocks_along(grid, finest) ? axis : finest;
        }
        if (blocks <= most) {
            return blocks;
        }
        grid->merged[finest]++;
    }
}

static size_t block_of(const coarse_grid *grid, size_t cell)
{
    size_t block = 0;
    for (size_t axis = grid->width; axis-- > 0;) {
        const size_t cells = grid->axes[axis].cells;
        if (cells > 0) {
            block = block * blocks_along(grid, axis) + cell % cells / grid->merged[axis];
            cell /= cells;
        }
    }
    return block;
}

static bool choose_best_of_blocks(coarse_grid *grid, const pdeme_population *elites, size_t most,
                                  bool *is_chosen)
{
    const double *costs = elites->column[PDEME_OBJECTIVES];
    size_t *best = calloc(coarsen(grid, most) + 1, sizeof *best); /* a row plus 1, or 0 for none */
    for (size_t row = 0; best && row < elites->count; row++) {
        size_t *held = &best[block_of(grid, (size_t)elites->column[REPORT_CELL][row])];
        if (*held && costs[*held - 1] <= costs[row]) {
            continue;
        }
        if (*held) {
            is_chosen[*held - 1] = false;
        }
        *held = row + 1;
        is_chosen[row] = true;
    }
    const bool had_room = best != NULL;
    free(best);
    return had_room;
}

static json_t *axes_of(const coarse_grid *grid, const pdeme_layout *layout)
{
    json_t *axes = json_array();
    for (size_t i = 0; i < grid->width; i++) {
        const pdeme_grid_axis *axis = &grid->axes[i];
        if (axis->cells > 0) {
            report_append(&axes,
                          json_pack("{so sf sf so so}", "name",
                                    pdeme_json_text(layout->quantities[PDEME_BEHAVIOURS][i].name),
                                    "lower", axis->lower, "upper", axis->upper, "cells",
                                    report_count(axis->cells), "merged",
                                    report_count(grid->merged[i])));
        }
    }
    return axes;
}

static pdeme_status choose_elites(const report_designs *elites, bool *is_chosen, json_t *into,
                                  pdeme_error *err)
{
    const pdeme_layout *layout = elites->layout;
    coarse_grid grid = {layout->grid, layout->width[PDEME_BEHAVIOURS]};
    grid.merged = calloc(grid.width + 1, sizeof *grid.merged);
    if (!grid.merged) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t axis = 0; axis < grid.width; axis++) {
        grid.merged[axis] = 1;
    }
    const size_t most = report_rows_that_fit(elites, MOST_ELITES);
    const size_t blocks = elites->rows.count > most ? most : PDEME_CELL_LIMIT;
    const bool is_done = choose_best_of_blocks(&grid, &elites->rows, blocks, is_chosen);
    json_t *axes = is_done ? axes_of(&grid, layout) : NULL;
    free(grid.merged);
    return report_set(into, "axes", axes, err);
}

static void read_elites(report_designs *elites, size_t cells)
{
    const size_t column = report_table_column(&elites->table, "cell_index");
    while (report_table_next(&elites->table) && report_designs_add(elites)) {
        elites->rows.column[REPORT_CELL][elites->rows.count - 1] =
            (double)report_table_index(&elites->table, column, cells);
    }
}

static pdeme_status describe(const report_run *run, report_designs *designs, bool *is_chosen,
                             json_t *data, pdeme_error *err)
{
    json_t *into = json_pack("{ss}", "source", report_result_source(run));
    PDEME_TRY(report_set(data, has_bins(run->plan) ? "bins" : "archive", into, err));
    PDEME_TRY(has_bins(run->plan) ? choose_bins(designs, is_chosen, err)
                                  : choose_elites(designs, is_chosen, into, err));
    PDEME_TRY(report_add_excerpt(into, designs, is_chosen, err));
    return run->was_checked ? report_add_checks(into, run->folder, designs, is_chosen, err)
                            : PDEME_OK;
}

pdeme_status report_add_archive(const report_run *run, json_t *data, pdeme_error *err)
{
    if (!report_archive_name(run->plan)) {
        return PDEME_OK;
    }
    report_designs designs;
    report_open_result(run, REPORT_ARCHIVE, &designs);
    if (has_bins(run->plan)) {
        report_table_column(&designs.table, "bin_performance");
        report_designs_add_all(&designs);
    } else {
        read_elites(&designs, pdeme_archive_room(run->plan));
    }
    pdeme_status status = PDEME_OK;
    if (designs.rows.count > 0 && designs.table.status == PDEME_OK) {
        bool *is_chosen = calloc(designs.rows.count, sizeof *is_chosen);
        status = is_chosen ? describe(run, &designs, is_chosen, data, err) : PDEME_NO_MEMORY(err);
        free(is_chosen);
    }
    return report_designs_close(&designs, status, err);
}
