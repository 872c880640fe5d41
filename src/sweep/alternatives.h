/* The values that one line of [sweep] lists. */
#ifndef PDEME_SWEEP_ALTERNATIVES_H
#define PDEME_SWEEP_ALTERNATIVES_H

#include "src/study/study.h"
#include "src/text/list.h"

enum { SWEEP_MOST_CELLS = 100000 };

/* Adds them to `out`, with each range spelt out. The message of a failure gives the cause, and
 * leaves the line to the caller. */
pdeme_status sweep_read_alternatives(const pdeme_entry *line, pdeme_list *out, pdeme_error *err);

#endif
