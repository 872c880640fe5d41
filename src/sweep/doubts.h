/* The notes under a problem's table: what may make its comparison mislead. */
#ifndef PDEME_SWEEP_DOUBTS_H
#define PDEME_SWEEP_DOUBTS_H

#include "internal/error.h"
#include "src/sweep/statistics.h"

PDEME_PRINTF(2) void sweep_add_note(sweep_problem *problem, const char *format, ...);

/* The problem has its measure, and there is a sorted sample for each setting. */
void sweep_note_doubts(sweep_problem *problem, const sweep_cell *cells,
                       const sweep_sample *samples);

#endif
