/* Small tools for what users type. Letter case is that of ASCII, whatever the locale. */
#ifndef PDEME_TEXT_WORDS_H
#define PDEME_TEXT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

#define PDEME_BLANKS " \t\r"

/* The bytes of the blank that `text` starts with, or 0. Besides PDEME_BLANKS, these are the spaces
 * that come with pasted text: no-break, typographic and zero-width ones, and byte-order marks. */
size_t pdeme_blank_length(const char *text);

/* Turns each such blank into a plain space, in place, and trims the text. */
char *pdeme_plain_blanks(char *text);

/* Cuts such blanks off both ends, in place. */
char *pdeme_trim(char *text);

bool pdeme_is_utf8(const char *text);

/* Like strncmp, ignoring letter case. */
int pdeme_compare_words(const char *a, const char *b, size_t length);

bool pdeme_same_word(const char *a, const char *b);

/* If `text` starts with `word`, and no letter follows, returns the rest without its leading
 * blanks. Otherwise NULL. */
const char *pdeme_after_word(const char *text, const char *word);

/* Of the name that `text` starts with: a letter or _, and then letters, digits, _ . or -. All that
 * is outside ASCII counts as letters. */
size_t pdeme_name_length(const char *text);

/* The number of edits, a swap of neighbours being one, that turn `typed` into `known`. */
size_t pdeme_edit_distance(const char *typed, const char *known);

/* Whether `typed` is so few edits from a known word that it may be a slip of the hand. */
bool pdeme_is_near(size_t distance, const char *typed);

/* The ending of a noun that follows this count. */
static inline const char *pdeme_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

typedef struct pdeme_excerpt {
    char text[244];
} pdeme_excerpt;

/* The start of a text, as valid UTF-8 that is safe to show on one line of a terminal. */
pdeme_excerpt pdeme_excerpt_of(const char *text, size_t length);

/* Makes a whole message as safe, in place, and keeps its line breaks. */
void pdeme_make_showable(char *text);

#endif
