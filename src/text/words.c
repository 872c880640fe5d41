#include "src/text/words.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

/* Returns the bytes of the first character, or 0 if they are not UTF-8. */
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t first_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)*text;
    *code = lead;
    if (lead < 0xc0 || lead > 0xf4) {
        return lead < 0x80;
    }
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    const bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= first_code[length] && *code <= 0x10ffff && !is_surrogate ? length : 0;
}

bool pdeme_is_utf8(const char *text)
{
    uint32_t code = 0;
    for (size_t length = 1; *text && length > 0; text += length) {
        length = decode(text, &code);
    }
    return !*text;
}

size_t pdeme_blank_length(const char *text)
{
    if ((signed char)*text > ' ') {
        return 0;
    }
    uint32_t code = 0;
    const size_t length = decode(text, &code);
    const bool is_blank = code == ' ' || code == '\t' || code == '\r' || code == 0xa0 ||
                          (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x205f ||
                          code == 0x2060 || code == 0x3000 || code == 0xfeff;
    return is_blank ? length : 0;
}

char *pdeme_trim(char *text)
{
    while (pdeme_blank_length(text) > 0) {
        text += pdeme_blank_length(text);
    }
    char *end = text;
    for (char *at = text; *at;) {
        const size_t blank = pdeme_blank_length(at);
        at += blank > 0 ? blank : 1;
        end = blank > 0 ? end : at;
    }
    *end = '\0';
    return text;
}

char *pdeme_plain_blanks(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        const size_t blank = pdeme_blank_length(from);
        *to = (char)(blank > 0 ? ' ' : *from);
        from += blank > 0 ? blank : 1;
    }
    *to = '\0';
    return pdeme_trim(text);
}

int pdeme_compare_words(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (lower(a[i]) != lower(b[i]) || !a[i]) {
            return lower(a[i]) - lower(b[i]);
        }
    }
    return 0;
}

bool pdeme_same_word(const char *a, const char *b)
{
    return pdeme_compare_words(a, b, SIZE_MAX) == 0;
}

const char *pdeme_after_word(const char *text, const char *word)
{
    const size_t length = strlen(word);
    if (pdeme_compare_words(text, word, length) != 0 ||
        (lower(text[length]) >= 'a' && lower(text[length]) <= 'z')) {
        return NULL;
    }
    return text + length + strspn(text + length, PDEME_BLANKS);
}

size_t pdeme_name_length(const char *text)
{
    size_t length = 0;
    for (; text[length]; length++) {
        const char c = text[length];
        const bool is_letter =
            (lower(c) >= 'a' && lower(c) <= 'z') || c == '_' || (unsigned char)c >= 0x80;
        if (!is_letter && (length == 0 || !strchr("0123456789.-", c))) {
            break;
        }
    }
    return length;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t pdeme_edit_distance(const char *typed, const char *known)
{
    const size_t rows = strnlen(typed, LONGEST_COMPARED);
    const size_t columns = strnlen(known, LONGEST_COMPARED);
    size_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const bool differs = lower(typed[i - 1]) != lower(known[j - 1]);
            edits[i][j] =
                least(least(edits[i - 1][j], edits[i][j - 1]) + 1, edits[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && lower(typed[i - 1]) == lower(known[j - 2]) &&
                lower(typed[i - 2]) == lower(known[j - 1])) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[rows][columns];
}

bool pdeme_is_near(size_t distance, const char *typed)
{
    return distance <= 1 + strnlen(typed, LONGEST_COMPARED) / 3;
}

/* `bytes` is 0 for a byte that begins no character. */
static void mask_if_unsafe(char *character, size_t bytes, uint32_t code)
{
    if (bytes == 0 || code < ' ' || (code >= 0x7f && code < 0xa0)) {
        memset(character, code == '\t' ? ' ' : '?', bytes > 0 ? bytes : 1);
    }
}

void pdeme_make_showable(char *text)
{
    while (*text) {
        uint32_t code = 0;
        const size_t bytes = decode(text, &code);
        if (*text != '\n') {
            mask_if_unsafe(text, bytes, code);
        }
        text += bytes > 0 ? bytes : 1;
    }
}

pdeme_excerpt pdeme_excerpt_of(const char *text, size_t length)
{
    pdeme_excerpt excerpt = {{0}};
    length = strnlen(text, length);
    size_t shown = 0;
    while (shown < length) {
        char character[5] = {0}; /* a copy, since `text` need not end at `length` */
        memcpy(character, text + shown, least(length - shown, sizeof character - 1));
        uint32_t code = 0;
        const size_t bytes = decode(character, &code);
        const size_t step = bytes > 0 ? bytes : 1;
        if (shown + step > sizeof excerpt.text - sizeof "...") {
            break;
        }
        mask_if_unsafe(character, bytes, code);
        memcpy(excerpt.text + shown, character, step);
        shown += step;
    }
    if (shown < length) {
        memcpy(excerpt.text + shown, "...", sizeof "...");
    }
    return excerpt;
}
