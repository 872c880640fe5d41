/* A table, as spreadsheets and other tools save it. docs/commands.md lists the forms. */
#ifndef PDEME_CSV_CSV_H
#define PDEME_CSV_CSV_H

#include "src/csv/glossary.h"
#include "src/csv/sheet.h"
#include "src/text/list.h"

typedef struct pdeme_csv {
    pdeme_sheet sheet;  /* the rows alone */
    size_t header_line; /* 0 if there is no header; the columns are then named f1, f2, ... */
    pdeme_list names;   /* of all columns but those with neither a name nor a value */
    size_t *places;     /* of those columns in a record */
    bool *has_values;
    pdeme_glossary glossary; /* of `names` */
} pdeme_csv;

/* The names that the caller will look for, if any, tell the header from a title. The path "-" is
 * standard input. `out` must be released even if this fails. */
pdeme_status pdeme_csv_read(pdeme_csv *out, const char *path, const pdeme_list *expected,
                            pdeme_error *err);
void pdeme_csv_release(pdeme_csv *csv);

static inline char *pdeme_csv_cell(const pdeme_csv *csv, size_t row, size_t column)
{
    return pdeme_sheet_cell(&csv->sheet, &csv->sheet.list[row], csv->places[column]);
}

static inline size_t pdeme_csv_line(const pdeme_csv *csv, size_t row)
{
    return csv->sheet.list[row].line;
}

static inline bool pdeme_csv_has(const pdeme_csv *csv, const char *name)
{
    return pdeme_glossary_find(&csv->glossary, name).count > 0;
}

/* Refuses a name that no column has, or several. Letter case counts only to tell those apart. */
pdeme_status pdeme_csv_find(const pdeme_csv *csv, const char *name, size_t *column,
                            pdeme_error *err);

/* Gives the numbers in these columns a decimal point, or refuses one whose mark may part
 * thousands. If the file's mark is the comma, the other columns follow. */
pdeme_status pdeme_csv_settle_decimals(pdeme_csv *csv, const size_t *columns, size_t count,
                                       pdeme_error *err);

/* Of a column that is settled. */
pdeme_status pdeme_csv_number(const pdeme_csv *csv, size_t row, size_t column, double *value,
                              pdeme_error *err);

/* Adds to a message about a cell that is no number what may be wrong with it. */
void pdeme_csv_advise(const char *cell, pdeme_error *err);

/* Writes a cell so that it reads back as one, and no spreadsheet takes it for a formula. */
void pdeme_csv_write_cell(FILE *out, const char *cell);

#endif
