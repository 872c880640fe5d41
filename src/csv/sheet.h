/* A CSV file as records of cells, before any of them is known to be the header. */
#ifndef PDEME_CSV_SHEET_H
#define PDEME_CSV_SHEET_H

#include "internal/error.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    PDEME_CSV_BYTE_LIMIT = 1 << 30,
    PDEME_CSV_ROW_LIMIT = 10000000,
    PDEME_CSV_COLUMN_LIMIT = 200000,
    PDEME_CSV_PREAMBLE_LIMIT = 100, /* records above the first row, besides comments */
};

typedef struct pdeme_csv_record {
    uint32_t first;  /* in `cells` */
    uint32_t extent; /* up to its last cell that is not empty; at least 1 */
    uint32_t width;  /* with the empty ones after that */
    uint32_t line;
    bool is_comment; /* kept near the top alone, where one may hold the names */
    bool starts_with_quote;
} pdeme_csv_record;

typedef struct pdeme_sheet {
    char *name; /* of the file, for messages */
    char separator;
    char *text;
    uint32_t *cells; /* places in `text` */
    size_t cell_count;
    size_t cell_capacity;
    pdeme_csv_record *list;
    size_t count;
    size_t capacity;
} pdeme_sheet;

/* The path "-" is standard input. `out` must be released even if this fails. */
pdeme_status pdeme_sheet_read(pdeme_sheet *out, const char *path, pdeme_error *err);
void pdeme_sheet_release(pdeme_sheet *sheet);

/* Without its quotes and outer blanks. Empty past the record's end. */
static inline char *pdeme_sheet_cell(const pdeme_sheet *sheet, const pdeme_csv_record *record,
                                     size_t place)
{
    return sheet->text + (place < record->extent ? sheet->cells[record->first + place] : 0);
}

/* Puts "file:line: " before the message. */
void pdeme_sheet_blame(const pdeme_sheet *sheet, size_t line, pdeme_error *err);

#define PDEME_REFUSE_LINE(sheet, line, err, ...)                                                   \
    (pdeme_error_set((err), __VA_ARGS__), pdeme_sheet_blame((sheet), (line), (err)),               \
     PDEME_BAD_INPUT)

#endif
