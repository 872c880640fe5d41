/* News of the work so far, on its way up the tree of ranks. It serves the progress line and the
 * advice, and no result. */
#ifndef PDEME_RUN_PULSE_H
#define PDEME_RUN_PULSE_H

#include "src/run/post.h"
#include "src/run/roster.h"

enum { PDEME_SECONDS_BETWEEN_PULSES = 1 };

typedef struct pdeme_effort {
    uint64_t evaluations;
    double busy_seconds;
    double idle_seconds;
} pdeme_effort;

typedef struct pdeme_pulse {
    pdeme_post *post;
    const pdeme_roster *roster;
    pdeme_effort below[PDEME_MOST_CHILDREN]; /* as each child last said */
    uint64_t evaluations_told;
    double told_at;
} pdeme_pulse;

/* That of this rank and, as far as it has heard, of those below it. */
pdeme_effort pdeme_pulse_total(const pdeme_pulse *pulse, pdeme_effort own);

/* Tells the parent, if there is news and the last pulse is long enough ago. */
pdeme_status pdeme_pulse_beat(pdeme_pulse *pulse, pdeme_effort total, double now, pdeme_error *err);

pdeme_status pdeme_pulse_receive(pdeme_pulse *pulse, pdeme_message *message, pdeme_error *err);

#endif
