/* Lines from a pipe that never blocks. */
#ifndef PDEME_EVALUATORS_LINES_H
#define PDEME_EVALUATORS_LINES_H

#include <stdbool.h>
#include <stdio.h>

enum { PDEME_LINE_LIMIT = 1 << 20 };

/* Start it zeroed. */
typedef struct pdeme_lines {
    size_t start;
    size_t searched;
    size_t end;
    size_t bytes;    /* read, since the owner last zeroed it */
    size_t count;    /* of the lines that were taken, likewise */
    size_t unbroken; /* bytes since the last line break, likewise */
    size_t longest;  /* of those stretches, likewise */
    bool closed;
    bool was_cut; /* the last line reached the limit, and its rest follows as another */
    char buffer[PDEME_LINE_LIMIT + 1];
} pdeme_lines;

void pdeme_lines_reset(pdeme_lines *lines);

/* Reads once, and writes what came to `copy`, unless that is NULL. Returns whether any did. */
bool pdeme_lines_fill(pdeme_lines *lines, int fd, FILE *copy);

/* The next whole line, without its ending, or NULL. It lasts until the next fill. */
char *pdeme_lines_next(pdeme_lines *lines);

/* What follows the last whole line, or NULL. */
char *pdeme_lines_take_rest(pdeme_lines *lines);

#endif
