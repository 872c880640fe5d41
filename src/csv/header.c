#include "src/csv/header.h"
#include "src/csv/decimals.h"

typedef struct census {
    size_t filled;
    size_t numbers;
    bool starts_with_number;
    bool could_be_names;
} census;

static census census_of(const pdeme_sheet *sheet, const pdeme_csv_record *record)
{
    census found = {0};
    bool has_word = false;
    for (size_t i = 0; i < record->extent; i++) {
        const char *cell = pdeme_sheet_cell(sheet, record, i);
        if (*cell) {
            const bool is_number = pdeme_is_decimal(cell) || pdeme_is_missing_number(cell);
            found.starts_with_number |= is_number && found.filled == 0;
            found.filled++;
            found.numbers += is_number;
            /* Neither "3 kg" nor "$3" is a name. */
            has_word |= !pdeme_decimal_of(cell + (*cell == '$' || *cell == '(')).end;
        }
    }
    found.could_be_names = found.numbers == 0 && has_word;
    return found;
}

/* The first record after `record`, or of all if that is NULL, that is no comment. NULL: none. */
static const pdeme_csv_record *plain_after(const pdeme_sheet *sheet, const pdeme_csv_record *record)
{
    for (size_t i = record ? (size_t)(record - sheet->list) + 1 : 0; i < sheet->count; i++) {
        if (!sheet->list[i].is_comment) {
            return &sheet->list[i];
        }
    }
    return NULL;
}

static bool is_spelling_of(const char *cell, size_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    return strcmp(cell, text) == 0;
}

/* Between commas, a first cell of 1 could also be the start of 1,5. So there it needs quotes. */
static bool omits_index(const pdeme_sheet *sheet, const pdeme_csv_record *names)
{
    const pdeme_csv_record *row = plain_after(sheet, names);
    if (!row || names->is_comment || row->extent != names->width + 1) {
        return false;
    }
    if (row->starts_with_quote) {
        return names->starts_with_quote;
    }
    size_t number = is_spelling_of(pdeme_sheet_cell(sheet, row, 0), 1);
    while (row && is_spelling_of(pdeme_sheet_cell(sheet, row, 0), number++)) {
        row = plain_after(sheet, row);
    }
    return !row && sheet->separator != ',' && names->extent > 1;
}

static bool fits(const pdeme_csv_record *names, const pdeme_csv_record *row)
{
    return !row || (row->extent <= names->extent && row->width >= names->extent);
}

static const pdeme_csv_record *find_by_names(const pdeme_sheet *sheet,
                                             const pdeme_glossary *expected)
{
    const pdeme_csv_record *best = NULL;
    size_t best_score = 0;
    const pdeme_csv_record *next = plain_after(sheet, NULL);
    for (size_t i = 0, plain = 0; i < sheet->count && plain < PDEME_CSV_PREAMBLE_LIMIT; i++) {
        const pdeme_csv_record *record = &sheet->list[i];
        next = record == next ? plain_after(sheet, record) : next;
        plain += !record->is_comment;
        size_t known = 0;
        bool has_text = record->is_comment;
        for (size_t place = 0; place < record->extent; place++) {
            const char *cell = pdeme_sheet_cell(sheet, record, place);
            known += pdeme_glossary_find(expected, cell).count > 0;
            has_text |= *cell && !pdeme_is_decimal(cell);
        }
        if (!has_text) {
            break;
        }
        /* Of two with as many names, one that fits the rows wins, and then one that is no comment.
         */
        const size_t score = 4 * known + (fits(record, next) ? 2 : 0) + !record->is_comment;
        if (known > 0 && score > best_score && (fits(record, next) || !record->is_comment)) {
            best = record;
            best_score = score;
        }
    }
    return best;
}

/* Whether the cells from `first` on are 0, 1, 2 and so on, as pandas names an array's columns. */
static bool counts_columns(const pdeme_sheet *sheet, const pdeme_csv_record *record, size_t first)
{
    for (size_t i = first; i < record->extent; i++) {
        if (!is_spelling_of(pdeme_sheet_cell(sheet, record, i), i - first)) {
            return false;
        }
    }
    return record->extent > 1;
}

static bool is_numbered_header(const pdeme_sheet *sheet, const pdeme_csv_record *record)
{
    const pdeme_csv_record *row = plain_after(sheet, record);
    return !*pdeme_sheet_cell(sheet, record, 0) && counts_columns(sheet, record, 1) && row &&
           *pdeme_sheet_cell(sheet, row, 0);
}

/* A line of words straight below full names holds units or a spoilt row, and is refused as a row.
 */
static bool is_under_names(const pdeme_sheet *sheet, const pdeme_csv_record *names,
                           const pdeme_csv_record *record)
{
    const char *first = pdeme_sheet_cell(sheet, names, 0);
    return sheet->separator != ' ' && record->line == names->line + 1 && record->extent > 1 &&
           record->extent == names->extent && census_of(sheet, names).filled == names->extent &&
           first[strlen(first) - 1] != ':';
}

static const pdeme_csv_record *find_by_shape(const pdeme_sheet *sheet)
{
    const pdeme_csv_record *names = NULL;
    const pdeme_csv_record *record = plain_after(sheet, NULL);
    for (size_t seen = 0; record && seen < PDEME_CSV_PREAMBLE_LIMIT; seen++) {
        const census cells = census_of(sheet, record);
        const pdeme_csv_record *next = plain_after(sheet, record);
        if (is_numbered_header(sheet, record)) {
            return record;
        }
        /* With two cells, it may be a detail of the export, such as "Rows,12". */
        const bool is_labelled_row = names && cells.numbers > 0 && fits(names, record) &&
                                     (record->extent > 2 || !*pdeme_sheet_cell(sheet, names, 0));
        if (cells.starts_with_number || is_labelled_row ||
            (names && cells.numbers == 0 && is_under_names(sheet, names, record))) {
            break;
        }
        if (cells.could_be_names && (next || !names || record->extent > names->extent)) {
            names = record;
        }
        record = next;
    }
    return names;
}

static const pdeme_csv_record *find_in_comment(const pdeme_sheet *sheet,
                                               const pdeme_csv_record *row)
{
    const size_t place = row ? (size_t)(row - sheet->list) : sheet->count;
    const pdeme_csv_record *above = place > 0 ? &sheet->list[place - 1] : NULL;
    return above && above->is_comment && fits(above, row) && census_of(sheet, above).could_be_names
               ? above
               : NULL;
}

static bool has_column_of_fractions(const pdeme_sheet *sheet, const pdeme_csv_record *first)
{
    for (size_t i = 0; i < first->extent && plain_after(sheet, first); i++) {
        const pdeme_csv_record *row = plain_after(sheet, first);
        while (row && i < row->extent && strpbrk(pdeme_sheet_cell(sheet, row, i), ".,eE")) {
            row = plain_after(sheet, row);
        }
        if (!row) {
            return true;
        }
    }
    return false;
}

/* `title` is the record above the rows, or NULL. */
static pdeme_status check_without_names(const pdeme_sheet *sheet, const pdeme_csv_record *title,
                                        const pdeme_csv_record *row, pdeme_error *err)
{
    if (title && title->width == 1 && sheet->separator == ',' && row->extent == 2 &&
        !strchr(pdeme_sheet_cell(sheet, row, 0), '.') &&
        !strchr(pdeme_sheet_cell(sheet, row, 1), '.')) {
        return PDEME_REFUSE_LINE(sheet, title->line, err,
                                 "this is either a title above two columns, or the name of one "
                                 "with decimal commas; start a title with #, or use points");
    }
    if (counts_columns(sheet, row, 0) && has_column_of_fractions(sheet, row)) {
        return PDEME_REFUSE_LINE(sheet, row->line, err,
                                 "0, 1, ... is either a row, or the columns' numbers as pandas "
                                 "writes them; give the columns names");
    }
    return PDEME_OK;
}

pdeme_status pdeme_header_find(const pdeme_sheet *sheet, const pdeme_glossary *expected,
                               pdeme_header *out, pdeme_error *err)
{
    const pdeme_csv_record *names = find_by_names(sheet, expected);
    const pdeme_csv_record *title = NULL;
    if (!names) {
        names = find_by_shape(sheet);
        const pdeme_csv_record *row = plain_after(sheet, names);
        if (names && row && names->extent == 1 && row->extent > 1 && !omits_index(sheet, names)) {
            title = names;
            names = NULL;
        }
    }
    const pdeme_csv_record *row = plain_after(sheet, title);
    names = names ? names : find_in_comment(sheet, row);
    if (names) {
        *out = (pdeme_header){names, omits_index(sheet, names), (size_t)(names - sheet->list) + 1};
        return PDEME_OK;
    }
    if (!row) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is empty: it has no header and no row",
                          sheet->name);
    }
    *out = (pdeme_header){.first_row = (size_t)(row - sheet->list)};
    return check_without_names(sheet, title, row, err);
}
