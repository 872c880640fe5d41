/* The progress line, on standard error. A terminal gets one line that is redrawn. A log, which is
 * also what mpirun looks like, gets whole lines that come ever more seldom. */
#ifndef PDEME_CLI_PROGRESS_H
#define PDEME_CLI_PROGRESS_H

#include "hint.h"

typedef struct progress_line {
    bool quiet;
    bool redraws;
    double next_at;
    cores_hint hint;
} progress_line;

progress_line progress_line_create(bool quiet, cores_hint hint);

/* A pdeme_observer, whose context is a progress_line. */
void progress_line_update(void *context, const pdeme_progress *progress, const char *notice);

/* Shows the text if it is time for a line. */
void progress_line_show(progress_line *line, double seconds, const char *text);

void progress_line_erase(const progress_line *line);

#endif
