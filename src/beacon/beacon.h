/* What a rank tells polydeme launch. Without a supervisor every call does nothing. */
#ifndef PDEME_BEACON_BEACON_H
#define PDEME_BEACON_BEACON_H

#include <polydeme/base.h>

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it is silent. It needs no closing. */
typedef struct pdeme_beacon {
    bool is_lit;
    bool has_worked;  /* since the last pulse that was sent */
    bool is_absorbed; /* as the keeper last heard */
    bool is_for_part; /* of the job, whose whole says what is secured */
    int socket;
    double next_pulse;
} pdeme_beacon;

pdeme_beacon pdeme_beacon_open(void);

/* From every rank, at every turn of its loop: it keeps its own pace. A rank is working if it has
 * got anywhere since the last call, or if its evaluator is at work. */
void pdeme_beacon_pulse(pdeme_beacon *beacon, double now, bool is_working);

/* Before the user's code gets this thread, for as long as it likes. */
void pdeme_beacon_absorbed(pdeme_beacon *beacon);

/* From rank 0, after restoring and after each checkpoint: how much of the work a death can no
 * longer take, in a unit that grows as the job advances. */
void pdeme_beacon_secured(pdeme_beacon *beacon, uint64_t amount);

/* From rank 0, once the results are written: how the job ended. `message` may be NULL. */
void pdeme_beacon_end(pdeme_beacon *beacon, pdeme_status status, const char *message);

#endif
