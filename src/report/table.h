/* One of a run's CSV files, a row at a time, since it may be larger than memory.
 *
 * A spreadsheet may have saved it since. A fault sticks: later calls do nothing, and closing
 * reports it. A file that is absent has no rows. */
#ifndef PDEME_REPORT_TABLE_H
#define PDEME_REPORT_TABLE_H

#include "src/report/folder.h"
#include "src/text/list.h"

#include <sys/types.h>

typedef struct report_table {
    FILE *stream; /* NULL if the file is absent */
    report_path path;
    bool is_growing; /* so it may end with half a line */
    char separator;
    pdeme_list names;
    char **cells; /* of the present row */
    off_t offset; /* likewise */
    off_t next_offset;
    size_t line_number;
    char *line;
    size_t line_room;
    pdeme_status status;
    pdeme_error fault;
} report_table;

void report_table_open(report_table *table, const char *folder, const char *name);

/* Of a table that is NAME.part while its run is under way. */
void report_table_open_growing(report_table *table, const char *folder, const char *name);

/* Borrows `text`. */
void report_table_open_text(report_table *table, const char *name, char *text);

/* An absent file is a fault. */
void report_table_require(report_table *table);

/* Returns `status`, or else the table's fault. */
pdeme_status report_table_close(report_table *table, pdeme_status status, pdeme_error *err);

PDEME_PRINTF(2) void report_table_refuse(report_table *table, const char *format, ...);
void report_table_lack_memory(report_table *table);

size_t report_table_column(report_table *table, const char *name);

/* Both return false at the end, and after a fault. */
bool report_table_next(report_table *table);
bool report_table_return_to(report_table *table, off_t offset);

double report_table_number(report_table *table, size_t column);

/* NaN for a cell that is empty, or too large for a double. */
double report_table_optional_number(report_table *table, size_t column);

/* A whole number below `limit`. */
size_t report_table_index(report_table *table, size_t column, size_t limit);

#endif
