#include "src/report/designs.h"
#include "src/run/front.h"
#include "src/text/words.h"

#include <xxhash.h>

enum { ROWS_BETWEEN_RANKINGS = 4096, EXACT_BITS = 53 };

void report_designs_begin(report_designs *designs, const pdeme_layout *layout)
{
    report_table *table = &designs->table;
    designs->layout = layout;
    designs->rows = pdeme_population_shaped(1, layout->width[PDEME_OBJECTIVES], 0);
    designs->rows.width[REPORT_CELL] = 1;
    designs->first_variable =
        report_table_column(table, layout->quantities[PDEME_VARIABLES][0].name);
    designs->first_objective = designs->first_variable + layout->width[PDEME_VARIABLES];
    designs->first_shown = 0;
    designs->end_shown = table->names.count;
    designs->row_bytes = 0;
    size_t column = designs->first_variable;
    for (int field = 0; table->stream && field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++, column++) {
            const char *name = layout->quantities[field][i].name;
            if (column >= table->names.count ||
                !pdeme_same_word(table->names.items[column], name)) {
                report_table_refuse(table, "by study.ini, column %zu must be %s", column + 1, name);
            }
        }
    }
}

pdeme_status report_designs_close(report_designs *designs, pdeme_status status, pdeme_error *err)
{
    pdeme_population_release(&designs->rows);
    return report_table_close(&designs->table, status, err);
}

double report_designs_fingerprint(const report_designs *designs)
{
    const size_t end = designs->first_objective + designs->layout->width[PDEME_OBJECTIVES];
    uint64_t hash = 0;
    for (size_t column = designs->first_variable; column < end; column++) {
        const char *cell = designs->table.cells[column];
        hash = XXH3_64bits_withSeed(cell, strlen(cell), hash);
    }
    return (double)(hash >> (64 - EXACT_BITS));
}

bool report_designs_add(report_designs *designs)
{
    report_table *table = &designs->table;
    pdeme_population *rows = &designs->rows;
    if (rows->count == rows->capacity && !pdeme_population_reserve(rows, 2 * rows->count + 1)) {
        report_table_lack_memory(table);
        return false;
    }
    const pdeme_quantity *first = designs->layout->quantities[PDEME_VARIABLES];
    /* So that a row of totals is no design. */
    if (first->room == 0 && first->gene.kind != PDEME_CHOICE_GENE) {
        report_table_number(table, designs->first_variable);
    }
    const size_t row = rows->count++;
    for (size_t i = 0; i < rows->width[PDEME_OBJECTIVES]; i++) {
        pdeme_row(rows, PDEME_OBJECTIVES, row)[i] =
            designs->layout->signs[i] * report_table_number(table, designs->first_objective + i);
    }
    rows->column[REPORT_FINGERPRINT][row] = report_designs_fingerprint(designs);
    rows->column[REPORT_CELL][row] = 0.0;
    rows->column[REPORT_OFFSET][row] = (double)table->offset;
    rows->column[PDEME_VIOLATION][row] = 0.0;
    designs->row_bytes = (size_t)table->next_offset / table->line_number;
    return true;
}

void report_designs_add_all(report_designs *designs)
{
    while (report_table_next(&designs->table)) {
        report_designs_add(designs);
    }
}

static void keep_front(report_designs *designs)
{
    if (!pdeme_front_reduce(&designs->rows)) {
        report_table_lack_memory(&designs->table);
    }
}

void report_designs_add_front(report_designs *designs)
{
    report_table *table = &designs->table;
    const size_t feasible = report_table_column(table, "feasible");
    designs->first_shown = designs->first_variable;
    designs->end_shown = feasible;
    size_t limit = ROWS_BETWEEN_RANKINGS;
    while (report_table_next(table)) {
        if (report_table_index(table, feasible, 2) && report_designs_add(designs) &&
            designs->rows.count >= limit) {
            keep_front(designs);
            limit = 2 * designs->rows.count + ROWS_BETWEEN_RANKINGS;
        }
    }
    keep_front(designs);
}

bool report_designs_fetch(report_designs *designs, size_t row)
{
    return report_table_return_to(&designs->table, (off_t)designs->rows.column[REPORT_OFFSET][row]);
}
