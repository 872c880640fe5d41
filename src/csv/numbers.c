/* The numbers of a table. Whether 1,250 is about one or over a thousand follows from the others. */
#include "src/csv/csv.h"
#include "src/csv/decimals.h"
#include "src/text/number.h"
#include "src/text/words.h"

typedef struct marks {
    bool has_point;
    bool has_comma;
    bool has_sure_comma; /* one that cannot part thousands */
    bool has_sure_point;
    bool has_none;
} marks;

/* Zeroed, unless the whole cell is a number. */
static pdeme_decimal decimal_in(const char *cell)
{
    const pdeme_decimal found = pdeme_decimal_of(cell);
    return found.end && !*found.end ? found : (pdeme_decimal){0};
}

static marks marks_in(const pdeme_csv *csv, const size_t *columns, size_t count)
{
    marks seen = {0};
    for (size_t row = 0; row < csv->sheet.count; row++) {
        for (size_t i = 0; i < count; i++) {
            const pdeme_decimal number = decimal_in(pdeme_csv_cell(csv, row, columns[i]));
            seen.has_point |= number.mark == '.';
            seen.has_sure_point |= number.mark == '.' && !number.may_be_thousands;
            seen.has_none |= number.end && !number.mark;
            seen.has_comma |= number.mark == ',';
            seen.has_sure_comma |= number.mark == ',' && !number.may_be_thousands;
        }
    }
    return seen;
}

static pdeme_status settle_column(pdeme_csv *csv, size_t column, bool trusts_comma,
                                  bool trusts_point, pdeme_error *err)
{
    for (size_t row = 0; row < csv->sheet.count; row++) {
        char *cell = pdeme_csv_cell(csv, row, column);
        const pdeme_decimal number = decimal_in(cell);
        if (number.may_be_thousands && !(number.mark == ',' ? trusts_comma : trusts_point)) {
            return PDEME_REFUSE_LINE(
                &csv->sheet, pdeme_csv_line(csv, row), err,
                "%s is %s, whose %s may mark either decimals or thousands; write all numbers with "
                "a decimal point, and no mark for thousands",
                pdeme_excerpt_of(csv->names.items[column], SIZE_MAX).text, cell,
                number.mark == ',' ? "comma" : "point");
        }
        if (number.end) {
            pdeme_decimal_make_plain(cell);
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_csv_settle_decimals(pdeme_csv *csv, const size_t *columns, size_t count,
                                       pdeme_error *err)
{
    const marks seen = marks_in(csv, columns, count);
    const bool uses_commas =
        !seen.has_point && (seen.has_sure_comma || csv->sheet.separator == ';');
    for (size_t i = 0; i < count; i++) {
        /* Between semicolons, 950 above 1.250 looks like a sheet that groups thousands. */
        const bool may_group = csv->sheet.separator == ';' && !seen.has_sure_point &&
                               marks_in(csv, &columns[i], 1).has_none;
        const bool uses_points = !seen.has_sure_comma && !may_group;
        PDEME_TRY(settle_column(csv, columns[i], uses_commas, uses_points, err));
    }
    for (size_t row = 0; row < csv->sheet.count && uses_commas; row++) {
        for (size_t column = 0; column < csv->names.count; column++) {
            char *cell = pdeme_csv_cell(csv, row, column);
            if (decimal_in(cell).mark == ',') {
                pdeme_decimal_make_plain(cell);
            }
        }
    }
    return PDEME_OK;
}

void pdeme_csv_advise(const char *cell, pdeme_error *err)
{
    if (strpbrk(cell, "0123456789") && !pdeme_is_decimal(cell) && !pdeme_is_missing_number(cell)) {
        pdeme_error_append(err, "; write it like -1234.5, with no unit and no mark for thousands");
    }
}

pdeme_status pdeme_csv_number(const pdeme_csv *csv, size_t row, size_t column, double *value,
                              pdeme_error *err)
{
    const char *cell = pdeme_csv_cell(csv, row, column);
    if (pdeme_parse_real(cell, value)) {
        return PDEME_OK;
    }
    const pdeme_excerpt name = pdeme_excerpt_of(csv->names.items[column], SIZE_MAX);
    if (*cell) {
        pdeme_error_set(err, "%s is \"%s\", which is not a finite number", name.text,
                        pdeme_excerpt_of(cell, SIZE_MAX).text);
        pdeme_csv_advise(cell, err);
    } else {
        pdeme_error_set(err, "%s is empty, but must be a number", name.text);
    }
    pdeme_sheet_blame(&csv->sheet, pdeme_csv_line(csv, row), err);
    return PDEME_BAD_INPUT;
}
