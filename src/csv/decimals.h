/* How a cell spells a number. */
#ifndef PDEME_CSV_DECIMALS_H
#define PDEME_CSV_DECIMALS_H

#include <stdbool.h>

typedef struct pdeme_decimal {
    const char *end;       /* after the number that the text starts with; NULL if there is none */
    char mark;             /* its point or comma, or 0 */
    bool may_be_thousands; /* as the mark of 1,250 or 12.500 may */
} pdeme_decimal;

pdeme_decimal pdeme_decimal_of(const char *text);

/* Whether the whole cell is one number, with either mark. */
bool pdeme_is_decimal(const char *cell);

/* Gives such a cell a point and an ASCII minus. */
void pdeme_decimal_make_plain(char *cell);

/* Whether the cell stands where a number should, as NaN, NA or #DIV/0! does. */
bool pdeme_is_missing_number(const char *cell);

/* Whether the text starts with the likes of #N/A. */
bool pdeme_is_spreadsheet_error(const char *text);

#endif
