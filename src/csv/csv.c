#include "src/csv/csv.h"
#include "src/csv/decimals.h"
#include "src/csv/header.h"
#include "src/text/words.h"

#include <stdlib.h>

enum { MOST_NAMES_SHOWN = 12, LONGEST_NAME_SHOWN = 40 };

static pdeme_status refuse_width(const pdeme_sheet *sheet, const pdeme_csv_record *row,
                                 size_t width, size_t model_line, pdeme_error *err)
{
    const size_t cells = row->extent > width ? row->extent : row->width;
    const bool may_be_decimal = cells > width && sheet->separator == ',';
    return PDEME_REFUSE_LINE(sheet, row->line, err,
                             "this row has %zu cell%s, but line %zu has %zu%s", cells,
                             pdeme_plural(cells), model_line, width,
                             may_be_decimal ? "; name every column, give decimals a point, and put "
                                              "quotes around a text with a comma"
                                            : "; a line that is no row must start with #");
}

/* Drops all other records, and notes which of the `width` places hold a value. */
static pdeme_status keep_rows(pdeme_csv *csv, size_t first, size_t width, pdeme_error *err)
{
    pdeme_sheet *sheet = &csv->sheet;
    const size_t model_line = csv->header_line > 0 ? csv->header_line : sheet->list[first].line;
    size_t count = 0;
    for (size_t i = first; i < sheet->count; i++) {
        const pdeme_csv_record row = sheet->list[i];
        if (row.is_comment) {
            continue;
        }
        if (row.extent > width || row.width < width) {
            return refuse_width(sheet, &row, width, model_line, err);
        }
        for (size_t place = 0; place < row.extent; place++) {
            csv->has_values[place] |= *pdeme_sheet_cell(sheet, &row, place) != '\0';
        }
        sheet->list[count++] = row;
    }
    sheet->count = count;
    return PDEME_OK;
}

static pdeme_status lay_out(pdeme_csv *csv, const pdeme_header *header, pdeme_error *err)
{
    const pdeme_sheet *sheet = &csv->sheet;
    /* A copy, since the rows will take its place. */
    const pdeme_csv_record model = header->names ? *header->names : sheet->list[header->first_row];
    const size_t width = model.extent + header->omits_index;
    csv->header_line = header->names ? model.line : 0;
    csv->places = calloc(width, sizeof *csv->places);
    csv->has_values = calloc(width, sizeof *csv->has_values);
    if (!csv->places || !csv->has_values) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(keep_rows(csv, header->first_row, width, err));
    for (size_t place = 0; place < width; place++) {
        const bool is_named = csv->header_line > 0 && place >= header->omits_index;
        const char *name =
            is_named ? pdeme_sheet_cell(sheet, &model, place - header->omits_index) : "";
        if (!*name && !csv->has_values[place]) {
            continue;
        }
        const size_t column = csv->names.count;
        csv->places[column] = place;
        csv->has_values[column] = csv->has_values[place];
        if (!(csv->header_line > 0 ? pdeme_list_add(&csv->names, "%s", name)
                                   : pdeme_list_add(&csv->names, "f%zu", column + 1))) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return pdeme_glossary_init(&csv->glossary, csv->names.items, csv->names.count)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

/* Its numbers would pass for a row's, since no one reads the column that holds its label. */
static pdeme_status refuse_totals(const pdeme_csv *csv, const pdeme_glossary *expected,
                                  pdeme_error *err)
{
    static const char *const labels[] = {"total", "totals",  "grand total",
                                         "sum",   "average", "mean"};
    const size_t rows = csv->sheet.count;
    if (rows < 2 || pdeme_glossary_find(expected, csv->names.items[0]).count > 0) {
        return PDEME_OK;
    }
    const char *label = pdeme_csv_cell(csv, rows - 1, 0);
    for (size_t i = 0; i < sizeof labels / sizeof labels[0] && csv->header_line > 0; i++) {
        const char *rest = pdeme_after_word(label, labels[i]);
        if (rest && (!*rest || strcmp(rest, ":") == 0)) {
            return PDEME_REFUSE_LINE(&csv->sheet, pdeme_csv_line(csv, rows - 1), err,
                                     "the last row, \"%s\", seems to sum up the others; delete "
                                     "it, or give it another label",
                                     label);
        }
    }
    return PDEME_OK;
}

static pdeme_status read_with(pdeme_csv *csv, const char *path, const pdeme_glossary *expected,
                              pdeme_error *err)
{
    pdeme_header header;
    PDEME_TRY(pdeme_sheet_read(&csv->sheet, path, err));
    PDEME_TRY(pdeme_header_find(&csv->sheet, expected, &header, err));
    PDEME_TRY(lay_out(csv, &header, err));
    return refuse_totals(csv, expected, err);
}

pdeme_status pdeme_csv_read(pdeme_csv *out, const char *path, const pdeme_list *expected,
                            pdeme_error *err)
{
    *out = (pdeme_csv){0};
    pdeme_glossary glossary;
    const pdeme_status status = pdeme_glossary_init(&glossary, expected->items, expected->count)
                                    ? read_with(out, path, &glossary, err)
                                    : PDEME_NO_MEMORY(err);
    free(glossary.terms);
    return status;
}

void pdeme_csv_release(pdeme_csv *csv)
{
    pdeme_sheet_release(&csv->sheet);
    pdeme_list_release(&csv->names);
    free(csv->places);
    free(csv->has_values);
    free(csv->glossary.terms);
    *csv = (pdeme_csv){0};
}

static pdeme_status refuse_missing(const pdeme_csv *csv, const char *name, pdeme_error *err)
{
    pdeme_error_set(err, "no column is named %s; %s", pdeme_excerpt_of(name, SIZE_MAX).text,
                    csv->header_line > 0 ? "the header has" : "without a header, they are");
    for (size_t i = 0; i < csv->names.count && i < MOST_NAMES_SHOWN; i++) {
        pdeme_error_append(err, "%s \"%s\"", i > 0 ? "," : "",
                           pdeme_excerpt_of(csv->names.items[i], LONGEST_NAME_SHOWN).text);
    }
    if (csv->names.count > MOST_NAMES_SHOWN) {
        pdeme_error_append(err, " and %zu more", csv->names.count - MOST_NAMES_SHOWN);
    }
    pdeme_sheet_blame(&csv->sheet, csv->header_line > 0 ? csv->header_line : pdeme_csv_line(csv, 0),
                      err);
    return PDEME_BAD_INPUT;
}

pdeme_status pdeme_csv_find(const pdeme_csv *csv, const char *name, size_t *column,
                            pdeme_error *err)
{
    const pdeme_glossary found = pdeme_glossary_find(&csv->glossary, name);
    if (found.count == 0) {
        return refuse_missing(csv, name, err);
    }
    size_t exact = 0;
    *column = found.terms[0].place;
    for (size_t i = 0; i < found.count; i++) {
        if (strcmp(found.terms[i].name, name) == 0) {
            *column = found.terms[i].place;
            exact++;
        }
    }
    if (found.count > 1 && exact != 1) {
        return PDEME_REFUSE_LINE(
            &csv->sheet, csv->header_line, err, "columns %zu and %zu are both named %s; rename one",
            csv->places[found.terms[0].place] + 1, csv->places[found.terms[1].place] + 1,
            pdeme_excerpt_of(name, SIZE_MAX).text);
    }
    return PDEME_OK;
}

void pdeme_csv_write_cell(FILE *out, const char *cell)
{
    const char *start = cell + strspn(cell, PDEME_BLANKS "\n");
    const bool is_formula = *start && strchr("=+-@", *start) && !pdeme_is_decimal(start) &&
                            !pdeme_is_missing_number(start);
    if (!is_formula && *cell != '#' && !strpbrk(cell, ",;\"\t\r\n")) {
        fputs_unlocked(cell, out);
        return;
    }
    fputs_unlocked(is_formula ? "\"'" : "\"", out);
    for (; *cell; cell++) {
        if (*cell == '"') {
            fputc_unlocked('"', out);
        }
        fputc_unlocked(*cell, out);
    }
    fputc_unlocked('"', out);
}
