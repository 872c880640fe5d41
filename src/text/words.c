#include "src/text/words.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

char *pdeme_trim(char *text)
{
    text += strspn(text, PDEME_BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(PDEME_BLANKS, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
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
    return distance <= 1 + strlen(typed) / 3;
}

pdeme_excerpt pdeme_excerpt_of(const char *text, size_t length)
{
    pdeme_excerpt excerpt = {{0}};
    length = strnlen(text, length);
    size_t shown = least(length, sizeof excerpt.text - sizeof "...");
    while (shown < length && shown > 0 && ((unsigned char)text[shown] & 0xc0) == 0x80) {
        shown--; /* not in the middle of a UTF-8 character */
    }
    for (size_t i = 0; i < shown; i++) {
        const bool control = (unsigned char)text[i] < ' ' || text[i] == 0x7f;
        excerpt.text[i] = (char)(text[i] == '\t' ? ' ' : control ? '?' : text[i]);
    }
    if (shown < length) {
        memcpy(excerpt.text + shown, "...", sizeof "...");
    }
    return excerpt;
}
