/* Where a rank's time goes. */
#ifndef PDEME_RUN_STOPWATCH_H
#define PDEME_RUN_STOPWATCH_H

#include "internal/clock.h"

#include <stdbool.h>

typedef enum pdeme_activity {
    PDEME_EVALUATING,
    PDEME_BREEDING,
    PDEME_COMMUNICATING,
    PDEME_WAITING,
    PDEME_ACTIVITY_COUNT,
} pdeme_activity;

typedef struct pdeme_stopwatch {
    double now; /* at the last charge */
    bool evaluator_at_work;
    double spent[PDEME_ACTIVITY_COUNT];
} pdeme_stopwatch;

/* Books the time since the last charge. While its evaluator works, a rank talks and waits for
 * free. */
static inline void pdeme_charge(pdeme_stopwatch *stopwatch, pdeme_activity activity)
{
    const double now = pdeme_now();
    const bool is_free = stopwatch->evaluator_at_work && activity != PDEME_BREEDING;
    stopwatch->spent[is_free ? PDEME_EVALUATING : activity] += now - stopwatch->now;
    stopwatch->now = now;
}

static inline double pdeme_busy_seconds(const pdeme_stopwatch *stopwatch)
{
    const double *spent = stopwatch->spent;
    return spent[PDEME_EVALUATING] + spent[PDEME_BREEDING] + spent[PDEME_COMMUNICATING];
}

static inline double pdeme_elapsed_seconds(const pdeme_stopwatch *stopwatch)
{
    return pdeme_busy_seconds(stopwatch) + stopwatch->spent[PDEME_WAITING];
}

#endif
