#include "src/report/excerpt.h"

#include <stdlib.h>

enum {
    BYTE_BUDGET = 8 << 20,
    FEWEST_ROWS = 1000, /* before columns are left out instead */
    BYTES_AROUND_CELL = 3,
    BYTES_OF_HEADING = 100,
};

size_t report_rows_that_fit(const report_designs *designs, size_t most)
{
    const size_t row_bytes = designs->row_bytes + BYTES_AROUND_CELL * designs->end_shown;
    const size_t room = BYTE_BUDGET / (row_bytes + 1);
    const size_t allowed = room > FEWEST_ROWS ? room : FEWEST_ROWS;
    return allowed < most ? allowed : most;
}

/* NULL for a column that the layout does not declare, such as a note. */
static const pdeme_quantity *quantity_in(const report_designs *designs, size_t column, int *field)
{
    size_t first = designs->first_variable;
    for (*field = 0; column >= first && *field < PDEME_FIELD_COUNT; ++*field) {
        if (column < first + designs->layout->width[*field]) {
            return &designs->layout->quantities[*field][column - first];
        }
        first += designs->layout->width[*field];
    }
    return NULL;
}

static json_t *heading_of(const report_designs *designs, size_t column)
{
    static const char *const kinds[] = {
        [PDEME_REAL_GENE] = "real",       [PDEME_LOG_GENE] = "log",
        [PDEME_INTEGER_GENE] = "integer", [PDEME_CHOICE_GENE] = "choice",
        [PDEME_BINARY_GENE] = "binary",   [PDEME_PERMUTATION_GENE] = "permutation"};
    int field = 0;
    const pdeme_quantity *quantity = quantity_in(designs, column, &field);
    json_t *name = pdeme_json_text(quantity ? quantity->name : designs->table.names.items[column]);
    if (!quantity) {
        return json_pack("{so ss}", "name", name, "role", "other");
    }
    if (field == PDEME_VARIABLES) {
        return json_pack("{so ss ss so so so}", "name", name, "role", "variable", "kind",
                         quantity->room > 0 ? "genome" : kinds[quantity->gene.kind], "lower",
                         pdeme_json_number(quantity->gene.lower), "upper",
                         pdeme_json_number(quantity->gene.upper), "array",
                         report_count(quantity->array_size));
    }
    if (field == PDEME_CONSTRAINTS) {
        return json_pack("{so ss so sb}", "name", name, "role", "constraint", "limit",
                         pdeme_json_number(quantity->limit), "atLeast", quantity->sign < 0);
    }
    return json_pack("{so ss}", "name", name, "role",
                     field == PDEME_OBJECTIVES ? "objective" : "behaviour");
}

/* Sets each column's size in the page, or 0 if it is left out. Returns how many are. */
static size_t fit_columns(report_designs *designs, const bool *is_chosen, size_t *sizes)
{
    for (size_t row = 0; row < designs->rows.count; row++) {
        if (is_chosen[row] && report_designs_fetch(designs, row)) {
            for (size_t column = designs->first_shown; column < designs->end_shown; column++) {
                sizes[column] += strlen(designs->table.cells[column]) + BYTES_AROUND_CELL;
            }
        }
    }
    const size_t first_result = designs->first_objective;
    const size_t end_of_objectives = first_result + designs->layout->width[PDEME_OBJECTIVES];
    const size_t shown = designs->end_shown - designs->first_shown;
    size_t total = 0;
    size_t omitted = 0;
    /* Results come before variables. The slack is for rows that are longer than the average. */
    for (size_t i = 0; i < shown; i++) {
        const size_t column =
            designs->first_shown + (first_result - designs->first_shown + i) % shown;
        const bool is_plotted = column < designs->first_variable ||
                                (column >= first_result && column < end_of_objectives);
        sizes[column] += BYTES_OF_HEADING;
        if (is_plotted || total + sizes[column] <= BYTE_BUDGET + BYTE_BUDGET / 4) {
            total += sizes[column];
        } else {
            sizes[column] = 0;
            omitted++;
        }
    }
    return omitted;
}

static json_t *present_row(const report_designs *designs, const size_t *sizes)
{
    json_t *cells = json_array();
    for (size_t column = 0; column < designs->end_shown; column++) {
        if (sizes[column] > 0) {
            report_append(&cells, pdeme_json_text(designs->table.cells[column]));
        }
    }
    return cells;
}

pdeme_status report_add_excerpt(json_t *into, report_designs *designs, const bool *is_chosen,
                                pdeme_error *err)
{
    size_t *sizes = calloc(designs->end_shown + 1, sizeof *sizes);
    if (!sizes) {
        return PDEME_NO_MEMORY(err);
    }
    const size_t omitted = fit_columns(designs, is_chosen, sizes);
    json_t *columns = json_array();
    for (size_t column = 0; column < designs->end_shown; column++) {
        if (sizes[column] > 0) {
            report_append(&columns, heading_of(designs, column));
        }
    }
    json_t *rows = json_array();
    json_t *numbers = json_array();
    for (size_t row = 0; row < designs->rows.count; row++) {
        if (is_chosen[row] && report_designs_fetch(designs, row)) {
            report_append(&rows, present_row(designs, sizes));
            report_append(&numbers, report_count(row + 1));
        }
    }
    free(sizes);
    json_t *excerpt =
        json_pack("{so so so so so}", "count", report_count(designs->rows.count), "omitted",
                  report_count(omitted), "columns", columns, "rows", rows, "numbers", numbers);
    return json_object_update_new(into, excerpt) == 0 ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status report_add_checks(json_t *into, const char *folder, const report_designs *designs,
                               const bool *is_chosen, pdeme_error *err)
{
    report_designs check;
    report_table *table = &check.table;
    report_table_open(table, folder, "check.csv");
    report_designs_begin(&check, designs->layout);
    const size_t feasible = report_table_column(table, "feasible");
    const size_t failures = report_table_column(table, "check_failures");
    json_t *list = json_array();
    size_t row = 0;
    for (; report_table_next(table); row++) {
        if (row >= designs->rows.count || !is_chosen[row]) {
            continue;
        }
        json_t *means = json_array();
        for (size_t i = 0; i < designs->layout->width[PDEME_OBJECTIVES]; i++) {
            const double mean = report_table_optional_number(table, check.first_objective + i);
            report_append(&means, pdeme_json_number(mean));
        }
        report_append(&list, json_pack("{so sb sf}", "point", means, "feasible",
                                       (int)report_table_index(table, feasible, 2), "failures",
                                       report_table_number(table, failures)));
    }
    if (table->stream && row != designs->rows.count) {
        report_table_refuse(table, "it has %zu rows, but %s has %zu", row, designs->table.path.text,
                            designs->rows.count);
    }
    const pdeme_status status = report_set(into, "checked", list, err);
    return report_designs_close(&check, status, err);
}
