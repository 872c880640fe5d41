/* Reads the CSV files of reference data. A missing or malformed file fails the running test. */
#ifndef PDEME_TESTS_SUPPORT_TABLE_H
#define PDEME_TESTS_SUPPORT_TABLE_H

#include <stddef.h>

typedef struct table {
    size_t rows; /* below the header; at least one */
    size_t columns;
    char *text;
    char **cells; /* row by row, the header first */
} table;

/* Reads `folder`/`file` under $POLYDEME_TEST_DATA or, if that is not set, under tests/data. */
table table_read(const char *folder, const char *file);
void table_release(table *sheet);

const char *table_text(const table *sheet, size_t row, const char *column);
double table_number(const table *sheet, size_t row, const char *column);
size_t table_count(const table *sheet, size_t row, const char *column);

/* Reads a cell that holds exactly `count` numbers. */
void table_vector(const table *sheet, size_t row, const char *column, double *out, size_t count);

/* The first `width` columns as numbers, row by row. The caller frees them. */
double *table_matrix(const table *sheet, size_t width);

#endif
