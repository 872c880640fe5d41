#include "src/csv/decimals.h"
#include "src/text/words.h"

#include <string.h>

#define TYPOGRAPHIC_MINUS "\xe2\x88\x92"

static size_t sign_length(const char *text)
{
    if (*text == '+' || *text == '-') {
        return 1;
    }
    const size_t length = strlen(TYPOGRAPHIC_MINUS);
    return strncmp(text, TYPOGRAPHIC_MINUS, length) == 0 ? length : 0;
}

static size_t digits_length(const char *text)
{
    size_t length = 0;
    while (text[length] >= '0' && text[length] <= '9') {
        length++;
    }
    return length;
}

pdeme_decimal pdeme_decimal_of(const char *text)
{
    const char *first = text + sign_length(text);
    const size_t whole = digits_length(first);
    pdeme_decimal found = {first + whole};
    const size_t decimals =
        *found.end == '.' || *found.end == ',' ? digits_length(found.end + 1) : 0;
    if (whole + decimals == 0) {
        return (pdeme_decimal){0};
    }
    if (decimals > 0 || *found.end == '.') {
        found.mark = *found.end;
        found.end += 1 + decimals;
    }
    found.may_be_thousands = whole >= 1 && whole <= 3 && *first != '0' && decimals == 3;
    if (*found.end == 'e' || *found.end == 'E') {
        const char *exponent = found.end + 1 + sign_length(found.end + 1);
        if (digits_length(exponent) > 0) {
            found.end = exponent + digits_length(exponent);
            found.may_be_thousands = false;
        }
    }
    return found;
}

bool pdeme_is_decimal(const char *cell)
{
    const char *end = pdeme_decimal_of(cell).end;
    return end && !*end;
}

void pdeme_decimal_make_plain(char *cell)
{
    char *to = cell;
    for (const char *from = cell; *from; to++) {
        const bool is_minus = *from == *TYPOGRAPHIC_MINUS;
        *to = (char)(is_minus ? '-' : *from == ',' ? '.' : *from);
        from += is_minus ? strlen(TYPOGRAPHIC_MINUS) : 1;
    }
    *to = '\0';
}

bool pdeme_is_missing_number(const char *cell)
{
    static const char *const words[] = {"nan", "inf", "infinity", "na", "n/a", "null", "none"};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        if (pdeme_same_word(cell + sign_length(cell), words[i])) {
            return true;
        }
    }
    return strcmp(cell, "-") == 0 || pdeme_is_spreadsheet_error(cell);
}

bool pdeme_is_spreadsheet_error(const char *text)
{
    if (*text != '#') {
        return false;
    }
    const size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char after = text[1 + length];
    return strncmp(text, "#N/A", strlen("#N/A")) == 0 ||
           (length >= 3 && (after == '!' || after == '?'));
}
