/* Lines from a pipe that never blocks. */
#ifndef PDEME_EVALUATORS_LINES_H
#define PDEME_EVALUATORS_LINES_H

#include <stdbool.h>
#include <stddef.h>

enum { PDEME_LINE_LIMIT = 1 << 20 };

/* Start it zeroed. */
typedef struct pdeme_lines {
    size_t start;
    size_t searched;
    size_t end;
    bool closed;
    bool was_cut; /* the last line reached the limit, and its rest follows as another */
    char buffer[PDEME_LINE_LIMIT + 1];
} pdeme_lines;

/* Reads once. Returns whether any bytes came. */
bool pdeme_lines_fill(pdeme_lines *lines, int fd);

/* The next whole line, without its ending, or NULL. It lasts until the next fill. */
char *pdeme_lines_next(pdeme_lines *lines);

/* What follows the last whole line. It may have been cut short, so it is never taken for one. */
char *pdeme_lines_rest(pdeme_lines *lines);

#endif
