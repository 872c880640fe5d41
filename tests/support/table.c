#include "tests/support/table.h"

#include <check.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *read_text(const char *path)
{
    FILE *file = fopen(path, "r");
    ck_assert_msg(file != NULL, "cannot open %s", path);
    char *text = NULL;
    size_t room = 0;
    const ssize_t length = getdelim(&text, &room, '\0', file);
    (void)fclose(file);
    ck_assert_msg(length > 0 && text[length - 1] == '\n', "%s does not end a line", path);
    return text;
}

table table_read(const char *folder, const char *file)
{
    const char *root = getenv("POLYDEME_TEST_DATA");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s/%s", root && *root ? root : TEST_DATA, folder, file);
    table sheet = {.text = read_text(path)};
    sheet.cells = calloc(strlen(sheet.text), sizeof *sheet.cells);
    ck_assert_ptr_nonnull(sheet.cells);

    size_t count = 0;
    size_t lines = 0;
    for (char *at = sheet.text; *at; *at++ = '\0') {
        sheet.cells[count++] = at;
        at += strcspn(at, ",\n");
        if (*at == '\n') {
            sheet.columns = lines++ == 0 ? count : sheet.columns;
            ck_assert_msg(count == lines * sheet.columns, "%s:%zu: wrong cell count", path, lines);
        }
    }
    ck_assert_msg(lines > 1, "%s has no rows", path);
    sheet.rows = lines - 1;
    return sheet;
}

void table_release(table *sheet)
{
    free(sheet->cells);
    free(sheet->text);
    *sheet = (table){0};
}

const char *table_text(const table *sheet, size_t row, const char *column)
{
    size_t at = 0;
    while (at < sheet->columns && strcmp(sheet->cells[at], column) != 0) {
        at++;
    }
    ck_assert_msg(row < sheet->rows && at < sheet->columns, "no %s in row %zu", column, row);
    return sheet->cells[(row + 1) * sheet->columns + at];
}

static void parse_numbers(const char *cell, double *out, size_t count)
{
    const char *rest = cell;
    size_t found = 0;
    for (char *end = NULL; found < count; found++, rest = end) {
        out[found] = strtod(rest, &end);
        if (end == rest) {
            break;
        }
    }
    if (found < count || *rest) {
        ck_abort_msg("\"%s\" is not %zu number(s)", cell, count);
    }
}

void table_vector(const table *sheet, size_t row, const char *column, double *out, size_t count)
{
    parse_numbers(table_text(sheet, row, column), out, count);
}

double table_number(const table *sheet, size_t row, const char *column)
{
    double number = 0.0;
    table_vector(sheet, row, column, &number, 1);
    return number;
}

size_t table_count(const table *sheet, size_t row, const char *column)
{
    return (size_t)table_number(sheet, row, column);
}

double *table_matrix(const table *sheet, size_t width)
{
    ck_assert_uint_le(width, sheet->columns);
    double *matrix = calloc(sheet->rows * width, sizeof *matrix);
    ck_assert_ptr_nonnull(matrix);
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t at = 0; at < width; at++) {
            parse_numbers(sheet->cells[(row + 1) * sheet->columns + at], &matrix[row * width + at],
                          1);
        }
    }
    return matrix;
}
