#include "src/report/table.h"
#include "src/csv/scanner.h"
#include "src/store/file.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define SEPARATORS ",;\t"

void report_table_refuse(report_table *table, const char *format, ...)
{
    if (table->status != PDEME_OK) {
        return;
    }
    pdeme_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    pdeme_error_set(&table->fault, "%s", table->path.text);
    if (table->line_number > 0) {
        pdeme_error_append(&table->fault, ":%zu", table->line_number);
    }
    pdeme_error_append(&table->fault, ": %s", cause.message);
    table->status = PDEME_BAD_INPUT;
}

void report_table_lack_memory(report_table *table)
{
    table->status = PDEME_NO_MEMORY(&table->fault);
}

static bool read_any_line(report_table *table)
{
    if (!table->stream || table->status != PDEME_OK) {
        return false;
    }
    const ssize_t length = getline(&table->line, &table->line_room, table->stream);
    if (length <= 0) {
        if (!feof(table->stream)) {
            report_table_refuse(table, "%s", strerror(errno));
        }
        return false;
    }
    table->offset = table->next_offset;
    table->next_offset += length;
    table->line_number++;
    if (table->is_growing && table->line[length - 1] != '\n') {
        return false;
    }
    const char *end = table->line + strcspn(table->line, "\r\n");
    if (end + strspn(end, "\r\n") != table->line + length) {
        report_table_refuse(table, "%s; save it as a CSV file in UTF-8",
                            *end ? "its lines end with CR alone" : "it holds a zero byte");
    }
    return table->status == PDEME_OK;
}

/* Passes empty rows. */
static bool read_line(report_table *table)
{
    bool has_line = read_any_line(table);
    while (has_line && !table->line[strspn(table->line, SEPARATORS " \"\r\n")]) {
        has_line = read_any_line(table);
    }
    return has_line;
}

/* Passes titles, which unlike a header have nothing after their first cell. */
static bool read_header_line(report_table *table)
{
    while (read_line(table)) {
        const char *separator = table->line + strcspn(table->line, SEPARATORS);
        if (separator[strspn(separator, SEPARATORS " \"\r\n")]) {
            table->separator = *separator;
            return true;
        }
    }
    return false;
}

/* In place. */
static char *text_of(pdeme_span span)
{
    if (*span.start != '"') {
        while (span.end > span.start && span.end[-1] == ' ') {
            span.end--;
        }
        *span.end = '\0';
        return span.start;
    }
    char *end = span.start;
    for (const char *at = span.start + 1; at < span.end - 1; at += *at == '"' ? 2 : 1) {
        *end++ = *at;
    }
    *end = '\0';
    return span.start;
}

static void read_header(report_table *table)
{
    if (!read_header_line(table)) {
        if (table->stream && table->is_growing) {
            fclose(table->stream);
            table->stream = NULL;
        } else if (table->stream) {
            report_table_refuse(table, "the file has no header");
        }
        return;
    }
    pdeme_scanner scanner = {.at = table->line, .separator = table->separator};
    scanner.at += pdeme_blank_length(scanner.at); /* a byte-order mark */
    bool has_room = true;
    for (pdeme_span span = {0}; has_room && !span.ends_record;) {
        span = pdeme_scan_cell(&scanner);
        has_room = pdeme_list_take(&table->names, strdup(text_of(span)));
    }
    while (has_room && table->names.count > 1 && !*table->names.items[table->names.count - 1]) {
        free(table->names.items[--table->names.count]);
    }
    table->cells = has_room ? calloc(table->names.count, sizeof *table->cells) : NULL;
    if (!table->cells) {
        report_table_lack_memory(table);
    }
}

static void open_file(report_table *table, const char *folder, const char *name, bool is_growing)
{
    *table = (report_table){.path = report_path_of(folder, name), .is_growing = is_growing};
    table->status = report_open(table->path.text, &table->stream, &table->fault);
    read_header(table);
}

void report_table_open(report_table *table, const char *folder, const char *name)
{
    open_file(table, folder, name, false);
}

void report_table_open_growing(report_table *table, const char *folder, const char *name)
{
    char part[NAME_MAX];
    snprintf(part, sizeof part, "%s" PDEME_PART, name);
    /* In this order, a run that ends meanwhile cannot hide its table. */
    open_file(table, folder, part, true);
    if (!table->stream && table->status == PDEME_OK) {
        free(table->line);
        open_file(table, folder, name, false);
    }
}

void report_table_open_text(report_table *table, const char *name, char *text)
{
    *table = (report_table){.stream = fmemopen(text, strlen(text), "r")};
    snprintf(table->path.text, sizeof table->path.text, "%s", name);
    if (!table->stream) {
        report_table_lack_memory(table);
    }
    read_header(table);
}

void report_table_require(report_table *table)
{
    if (!table->stream) {
        report_table_refuse(table, "the file is missing");
    }
}

pdeme_status report_table_close(report_table *table, pdeme_status status, pdeme_error *err)
{
    if (table->stream) {
        fclose(table->stream);
    }
    pdeme_list_release(&table->names);
    free(table->cells);
    free(table->line);
    return status != PDEME_OK || table->status == PDEME_OK
               ? status
               : PDEME_FAIL(err, table->status, "%s", table->fault.message);
}

size_t report_table_column(report_table *table, const char *name)
{
    for (size_t column = 0; column < table->names.count; column++) {
        if (pdeme_same_word(table->names.items[column], name)) {
            return column;
        }
    }
    if (table->stream) {
        report_table_refuse(table, "no column is named %s", name);
    }
    return 0;
}

bool report_table_next(report_table *table)
{
    if (!read_line(table)) {
        return false;
    }
    pdeme_scanner scanner = {.at = table->line, .separator = table->separator};
    size_t count = 0;
    bool has_stray_text = false;
    for (pdeme_span span = {0}; !span.ends_record; count++) {
        span = pdeme_scan_cell(&scanner);
        char *text = text_of(span);
        if (count < table->names.count) {
            table->cells[count] = text;
        } else {
            has_stray_text |= *text != '\0';
        }
    }
    if (count < table->names.count || has_stray_text) {
        report_table_refuse(table, "the header has %zu cells, but this row has %zu",
                            table->names.count, count);
    }
    return table->status == PDEME_OK;
}

bool report_table_return_to(report_table *table, off_t offset)
{
    table->next_offset = offset;
    if (table->status == PDEME_OK && fseeko(table->stream, offset, SEEK_SET) == 0 &&
        report_table_next(table)) {
        table->line_number = 0; /* unknown */
        return true;
    }
    report_table_refuse(table, "the file changed while it was read; try again");
    return false;
}

static void refuse_cell(report_table *table, size_t column, const char *fault)
{
    report_table_refuse(table, "%s is \"%s\", which is %s", table->names.items[column],
                        pdeme_excerpt_of(table->cells[column], SIZE_MAX).text, fault);
}

double report_table_number(report_table *table, size_t column)
{
    double value = 0.0;
    if (pdeme_parse_real(table->cells[column], &value)) {
        return value;
    }
    refuse_cell(table, column, "no number");
    return 0.0;
}

double report_table_optional_number(report_table *table, size_t column)
{
    const char *cell = table->cells[column];
    return *cell && strcmp(cell, "inf") != 0 ? report_table_number(table, column) : (double)NAN;
}

size_t report_table_index(report_table *table, size_t column, size_t limit)
{
    uint64_t value = 0;
    if (pdeme_parse_count(table->cells[column], &value) && value < limit) {
        return value;
    }
    refuse_cell(table, column, "out of range");
    return 0;
}
