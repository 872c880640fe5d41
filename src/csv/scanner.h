/* The cells of CSV text in turn (RFC 4180, with any separator and line ends). It changes no byte.
 */
#ifndef PDEME_CSV_SCANNER_H
#define PDEME_CSV_SCANNER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pdeme_scanner {
    char *at;
    size_t line;    /* of `at`, from 1 */
    char separator; /* a space stands for any run of blanks */
} pdeme_scanner;

typedef struct pdeme_span {
    char *start; /* with its quotes, but no blanks before it */
    char *end;
    bool ends_record;
    bool is_unclosed; /* its quote is open until the text ends */
} pdeme_span;

/* Passes the cell and what ends it, so the caller may overwrite the span and the byte after it. */
pdeme_span pdeme_scan_cell(pdeme_scanner *scanner);

/* Passes the rest of the line, and returns the end of its text. */
char *pdeme_scan_line(pdeme_scanner *scanner);

/* If the line ahead is a comment, returns its text after the mark. Otherwise NULL. */
char *pdeme_comment_ahead(const pdeme_scanner *scanner);

/* Sets the separator: that of a first line such as "sep=;", which it passes, or else the one that
 * gives most of the first records one width. */
void pdeme_choose_separator(pdeme_scanner *scanner);

#endif
