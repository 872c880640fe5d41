#include "src/text/number.h"
#include "src/text/words.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Switches this thread alone. Returns the locale to go back to. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    freelocale(uselocale(previous));
}

static size_t format(char *text, int digits, double value)
{
    const locale_t previous = enter_c_locale();
    const int length = snprintf(text, PDEME_NUMBER_SIZE, "%.*g", digits, value);
    leave_c_locale(previous);
    return (size_t)length;
}

static bool parse(const char *text, size_t length, double *value)
{
    char *end = NULL;
    const locale_t previous = enter_c_locale();
    *value = strtod(text, &end);
    leave_c_locale(previous);
    return length > 0 && end == text + length && isfinite(*value);
}

size_t pdeme_format_exact(char *text, double value)
{
    return format(text, 17, value);
}

pdeme_number_text pdeme_format_short(double value)
{
    pdeme_number_text number;
    for (int digits = 15; digits <= 17; digits++) {
        double read_back = 0.0;
        if (parse(number.text, format(number.text, digits, value), &read_back) &&
            read_back == value) {
            break;
        }
    }
    return number;
}

bool pdeme_parse_real(const char *text, double *value)
{
    return parse(text, strlen(text), value);
}

bool pdeme_parse_count(const char *text, uint64_t *value)
{
    if (*text && text[strspn(text, "0123456789")] == '\0') {
        errno = 0;
        *value = strtoull(text, NULL, 10);
        return errno == 0;
    }
    /* "25.000" is twenty-five thousand to many, so a point needs an exponent. */
    double real = 0.0;
    if (!strpbrk(text, "eE") || !pdeme_parse_real(text, &real) || real < 0.0 || real > 0x1p53 ||
        real != floor(real)) {
        return false;
    }
    *value = (uint64_t)real;
    return true;
}

pdeme_number_list pdeme_parse_reals(const char *text, double *values, size_t room)
{
    pdeme_number_list list = {0};
    text += strspn(text, PDEME_BLANKS);
    const char *after_first = text + strcspn(text, PDEME_BLANKS);
    const bool one_word = after_first[strspn(after_first, PDEME_BLANKS)] == '\0';
    while (*text) {
        size_t length = strcspn(text, one_word ? "," PDEME_BLANKS : PDEME_BLANKS);
        length -= length > 1 && text[length - 1] == ',';
        double value = 0.0;
        if (!parse(text, length, &value)) {
            list.bad_word = text;
            list.bad_length = length > 0 ? (int)length : 1;
            break;
        }
        if (list.count < room) {
            values[list.count] = value;
        }
        list.count++;
        text += length;
        text += *text == ',';
        text += strspn(text, PDEME_BLANKS);
    }
    return list;
}
