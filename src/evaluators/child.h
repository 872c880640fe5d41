/* A simulator's process, and all that it prints. */
#ifndef PDEME_EVALUATORS_CHILD_H
#define PDEME_EVALUATORS_CHILD_H

#include "src/evaluators/lines.h"
#include "src/evaluators/process.h"
#include "src/store/failure.h"
#include "src/store/log.h"
#include "src/text/words.h"

#include <poll.h>

/* Start it zeroed, but for `log`. */
typedef struct pdeme_child {
    pdeme_log *log;
    pdeme_process process;
    FILE *copies[PDEME_LIFELINE]; /* of standard output and error, if not NULL; it closes them */
    bool is_gone;                 /* it has ended, and all that it printed has been read */
    char last_words[PDEME_LAST_WORDS_SIZE];
    pdeme_excerpt last_remark; /* on standard output */
    size_t logged;             /* bytes, in this attempt */
    pdeme_lines output;
    pdeme_lines errors;
} pdeme_child;

/* The child must be stopped even if this fails. */
pdeme_status pdeme_child_start(pdeme_child *child, const pdeme_launch *how, pdeme_error *err);

/* Reads both pipes once, and logs its standard error. Returns whether any bytes came. */
bool pdeme_child_read(pdeme_child *child);

/* The next line of its standard output, or NULL. Once it is gone, the last needs no newline. */
char *pdeme_child_line(pdeme_child *child);

/* Logs a line of standard output that is no answer. */
void pdeme_child_remark(pdeme_child *child, char *line);

/* Logs a line that it has printed on that stream, while this attempt has room left in the log. */
void pdeme_child_log(pdeme_child *child, const char *stream, const char *line);

/* What it may print, and what the log takes of that, count anew for each attempt. */
void pdeme_child_begin_attempt(pdeme_child *child);

/* Sets a failure if it has printed more than one attempt may. */
void pdeme_child_check_flood(const pdeme_child *child, pdeme_failure *failure);

/* Drops the last words and remark, which then belong to an earlier design. */
void pdeme_child_forget(pdeme_child *child);

/* Sets a failure from the way in which it ended. */
void pdeme_child_report_exit(const pdeme_child *child, pdeme_failure *failure);

size_t pdeme_child_watch(const pdeme_child *child, struct pollfd *watched);

/* Kills all that is left of it. Its last words stay. */
void pdeme_child_stop(pdeme_child *child);

#endif
