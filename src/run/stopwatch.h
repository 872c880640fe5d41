/* Where a rank's time goes. */
#ifndef PDEME_RUN_STOPWATCH_H
#define PDEME_RUN_STOPWATCH_H

#include "internal/clock.h"
#include "src/store/summary.h"

typedef struct pdeme_stopwatch {
    double now; /* at the last charge */
    double spent[PDEME_ACTIVITY_COUNT];
} pdeme_stopwatch;

/* Books the time since the last charge. */
static inline void pdeme_charge(pdeme_stopwatch *stopwatch, pdeme_activity activity)
{
    const double now = pdeme_now();
    stopwatch->spent[activity] += now - stopwatch->now;
    stopwatch->now = now;
}

/* Passes over the time since the last charge, which was spent waiting. */
static inline void pdeme_skip(pdeme_stopwatch *stopwatch)
{
    stopwatch->now = pdeme_now();
}

#endif
