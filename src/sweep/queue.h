/* The cells that wait, in the order in which they start.
 *
 * A problem without a reference point starts one cell at a time, its pilot, until that has chosen
 * one. So the point depends on the grid's order, and never on time or ranks. */
#ifndef PDEME_SWEEP_QUEUE_H
#define PDEME_SWEEP_QUEUE_H

#include "src/sweep/findings.h"

typedef struct sweep_lane {
    size_t *cells;
    size_t count;
    size_t next;
    size_t running;
} sweep_lane;

typedef struct sweep_queue {
    const sweep_findings *findings;
    /* One for each problem, and then one more each for the cells that may kill the job. */
    sweep_lane *lanes;
    size_t *room;
    size_t first_lane; /* those before it are empty */
    size_t waiting;
} sweep_queue;

/* Of all cells that have not finished. It must be released even if memory runs out. */
bool sweep_queue_init(sweep_queue *queue, const sweep_findings *findings);
void sweep_queue_release(sweep_queue *queue);

/* Takes the next cell that may start. Returns false if there is none. */
bool sweep_queue_take(sweep_queue *queue, size_t *cell, size_t *lane);

/* For a cell that was taken, and runs no more. One that `returns` is the next of its lane. */
void sweep_queue_settle(sweep_queue *queue, size_t cell, size_t lane, bool returns);

#endif
