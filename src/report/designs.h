/* A table of designs. Memory holds a few numbers for each row, and the rest is read when needed. */
#ifndef PDEME_REPORT_DESIGNS_H
#define PDEME_REPORT_DESIGNS_H

#include "src/report/table.h"
#include "src/study/layout.h"

/* The columns of `rows`, besides the objectives, which are minimised. */
enum {
    REPORT_FINGERPRINT = PDEME_VARIABLES, /* of the text of the variables and objectives */
    REPORT_CELL = PDEME_BEHAVIOURS,       /* in a MAP-Elites archive */
    REPORT_OFFSET = PDEME_ID,             /* in the file */
};

typedef struct report_designs {
    report_table table;
    const pdeme_layout *layout;
    size_t first_variable; /* places among the table's columns */
    size_t first_objective;
    size_t first_shown;
    size_t end_shown;
    pdeme_population rows;
    size_t row_bytes; /* on average */
} report_designs;

/* Once `table` is open, finds the layout's columns in it. */
void report_designs_begin(report_designs *designs, const pdeme_layout *layout);
pdeme_status report_designs_close(report_designs *designs, pdeme_status status, pdeme_error *err);

/* These two are of the table's present row. */
double report_designs_fingerprint(const report_designs *designs);
bool report_designs_add(report_designs *designs);

void report_designs_add_all(report_designs *designs);

/* Adds the front of the rows of evaluations.csv, and shows only the columns of front.csv. */
void report_designs_add_front(report_designs *designs);

/* Makes that row the table's present one. */
bool report_designs_fetch(report_designs *designs, size_t row);

#endif
