/* The designs that a program has asked for and not yet told. Each has a seat, which outlives the
 * run's end. No call waits. */
#ifndef PDEME_RUN_DESK_H
#define PDEME_RUN_DESK_H

#include "src/run/workbench.h"

typedef struct pdeme_seat pdeme_seat;

/* Zeroed but for its first two fields, it is empty. */
typedef struct pdeme_desk {
    const pdeme_plan *plan;
    pdeme_workbench *bench;
    pdeme_seat *all;
    pdeme_seat *vacant;
    pdeme_seat *waiting; /* for their next call */
    size_t untold;
} pdeme_desk;

void pdeme_desk_release(pdeme_desk *desk);

/* Seats the design that the bench has begun, and so frees the bench for the next. */
pdeme_status pdeme_desk_seat(pdeme_desk *desk, pdeme_error *err);

/* `*out` is NULL if no seat is waiting. */
pdeme_status pdeme_desk_hand_out(pdeme_desk *desk, pdeme_candidate **out, pdeme_error *err);

/* Whether it was handed out here, and has not been taken back. */
bool pdeme_desk_awaits(const pdeme_desk *desk, const pdeme_candidate *candidate);

/* Unless `is_wanted`, its result is dropped. */
pdeme_status pdeme_desk_take_back(pdeme_desk *desk, pdeme_candidate *candidate, bool is_wanted,
                                  pdeme_error *err);

#endif
