#include "src/csv/sheet.h"
#include "src/csv/scanner.h"
#include "src/text/cells.h"
#include "src/text/words.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { FIRST_ROOM = 1 << 16 };

void pdeme_sheet_blame(const pdeme_sheet *sheet, size_t line, pdeme_error *err)
{
    pdeme_error_set(err, "%s:%zu: %s", sheet->name, line, err ? err->message : "");
}

static pdeme_status refuse_size(const pdeme_sheet *sheet, pdeme_error *err)
{
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s: a CSV file holds at most %d GiB", sheet->name,
                      PDEME_CSV_BYTE_LIMIT >> 30);
}

static pdeme_status refuse_unreadable(const pdeme_sheet *sheet, pdeme_error *err)
{
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot read %s: %s", sheet->name, strerror(errno));
}

/* The text's first byte stays zero, and serves as every empty cell. */
static pdeme_status read_text(pdeme_sheet *sheet, FILE *file, pdeme_error *err)
{
    struct stat about;
    if (fstat(fileno(file), &about) == 0 && about.st_size > PDEME_CSV_BYTE_LIMIT) {
        return refuse_size(sheet, err);
    }
    size_t size = 0;
    for (size_t room = FIRST_ROOM; room <= PDEME_CSV_BYTE_LIMIT; room *= 2) {
        char *grown = realloc(sheet->text, room + 3);
        if (!grown) {
            return PDEME_NO_MEMORY(err);
        }
        sheet->text = grown;
        char *fresh = grown + 1 + size;
        const size_t got = fread(fresh, 1, room + 1 - size, file);
        if (ferror(file)) {
            return refuse_unreadable(sheet, err);
        }
        if (memchr(fresh, '\0', got)) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT,
                              "%s: this is a workbook, UTF-16 or other data with zero bytes; save "
                              "it as CSV in UTF-8",
                              sheet->name);
        }
        grown[0] = fresh[got] = '\0';
        size += got;
        if (size <= room) {
            return PDEME_OK;
        }
    }
    return refuse_size(sheet, err);
}

/* Makes the span a string, in place. Text after a closing quote joins the cell. */
static char *settle(pdeme_span span)
{
    char *to = span.end;
    if (*span.start == '"') {
        to = span.start;
        bool is_open = true;
        for (const char *from = span.start + 1; from < span.end; from++) {
            if (is_open && *from == '"' && from[1] != '"') {
                is_open = false;
            } else {
                from += is_open && *from == '"';
                *to++ = *from;
            }
        }
    }
    *to = '\0';
    const bool may_have_blanks =
        to > span.start && ((signed char)*span.start <= ' ' || (signed char)to[-1] <= ' ');
    return may_have_blanks ? pdeme_trim(span.start) : span.start;
}

static bool put_cell(pdeme_sheet *sheet, size_t place, uint32_t cell)
{
    if (place == sheet->cell_capacity) {
        uint32_t *grown = reallocarray(sheet->cells, 2 * place + 64, sizeof *grown);
        if (!grown) {
            return false;
        }
        sheet->cells = grown;
        sheet->cell_capacity = 2 * place + 64;
    }
    sheet->cells[place] = cell;
    return true;
}

static pdeme_status keep(pdeme_sheet *sheet, const pdeme_csv_record *record, pdeme_error *err)
{
    if (sheet->count == PDEME_CSV_ROW_LIMIT + PDEME_CSV_PREAMBLE_LIMIT) {
        return PDEME_REFUSE_LINE(sheet, record->line, err,
                                 "a CSV file holds at most %d million rows",
                                 PDEME_CSV_ROW_LIMIT / 1000000);
    }
    if (sheet->count == sheet->capacity) {
        const size_t capacity = 2 * sheet->capacity + 64;
        pdeme_csv_record *grown = reallocarray(sheet->list, capacity, sizeof *grown);
        if (!grown) {
            return PDEME_NO_MEMORY(err);
        }
        sheet->list = grown;
        sheet->capacity = capacity;
    }
    sheet->list[sheet->count++] = *record;
    sheet->cell_count += record->extent;
    return PDEME_OK;
}

static pdeme_status read_record(pdeme_sheet *sheet, pdeme_scanner *scanner, bool is_comment,
                                pdeme_error *err)
{
    pdeme_csv_record record = {(uint32_t)sheet->cell_count, .line = (uint32_t)scanner->line,
                               .is_comment = is_comment};
    for (pdeme_span span = {0}; !span.ends_record;) {
        const size_t line = scanner->line;
        span = pdeme_scan_cell(scanner);
        if (span.is_unclosed || record.width == PDEME_CSV_COLUMN_LIMIT) {
            return is_comment ? PDEME_OK
                   : span.is_unclosed
                       ? PDEME_REFUSE_LINE(sheet, line, err, "a quote opens here and never closes")
                       : PDEME_REFUSE_LINE(sheet, line, err, "a row holds at most %d cells",
                                           PDEME_CSV_COLUMN_LIMIT);
        }
        record.starts_with_quote |= record.width == 0 && *span.start == '"';
        const char *cell = settle(span);
        if (!put_cell(sheet, record.first + record.width++, (uint32_t)(cell - sheet->text))) {
            return PDEME_NO_MEMORY(err);
        }
        record.extent = *cell ? record.width : record.extent;
    }
    return record.extent > 0 ? keep(sheet, &record, err) : PDEME_OK;
}

static pdeme_status split(pdeme_sheet *sheet, pdeme_error *err)
{
    pdeme_scanner scanner = {sheet->text + 1, 1};
    while (strncmp(scanner.at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        scanner.at += strlen(BYTE_ORDER_MARK);
    }
    pdeme_choose_separator(&scanner);
    sheet->separator = scanner.separator;
    for (size_t plain = 0; *scanner.at;) {
        pdeme_scanner comment = {pdeme_comment_ahead(&scanner), scanner.line};
        if (!comment.at) {
            const size_t before = sheet->count;
            PDEME_TRY(read_record(sheet, &scanner, false, err));
            plain += sheet->count - before;
            continue;
        }
        *pdeme_scan_line(&scanner) = '\0';
        if (plain < PDEME_CSV_PREAMBLE_LIMIT) {
            /* numpy.savetxt leaves the header's separator to its caller. */
            comment.at = pdeme_trim(comment.at);
            comment.separator = pdeme_separator_of(comment.at);
            PDEME_TRY(read_record(sheet, &comment, true, err));
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_sheet_read(pdeme_sheet *out, const char *path, pdeme_error *err)
{
    const bool is_piped = strcmp(path, "-") == 0;
    *out = (pdeme_sheet){strdup(is_piped ? "standard input" : path)};
    if (!out->name) {
        return PDEME_NO_MEMORY(err);
    }
    FILE *file = is_piped ? stdin : fopen(path, "rbe");
    if (!file) {
        return refuse_unreadable(out, err);
    }
    const pdeme_status status = read_text(out, file, err);
    if (!is_piped) {
        fclose(file);
    }
    return status == PDEME_OK ? split(out, err) : status;
}

void pdeme_sheet_release(pdeme_sheet *sheet)
{
    free(sheet->name);
    free(sheet->text);
    free(sheet->cells);
    free(sheet->list);
    *sheet = (pdeme_sheet){0};
}
