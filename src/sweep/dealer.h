/* Giving the free ranks their work. No call waits.
 *
 * A free rank hosts the next cell. When there is none, it joins a simulator's cell as a guest, and
 * evaluates for it. A built-in problem is evaluated where its islands are, so such a cell is
 * stopped at a checkpoint instead, and resumed with its islands on more ranks. */
#ifndef PDEME_SWEEP_DEALER_H
#define PDEME_SWEEP_DEALER_H

#include "src/sweep/census.h"
#include "src/sweep/orders.h"
#include "src/sweep/queue.h"

/* One start of a cell. */
typedef struct sweep_job {
    uint64_t ticket; /* 0 while its rank hosts none */
    size_t cell;
    size_t lane;
    size_t ranks;
    size_t newcomers; /* of those, the ones that its host has yet to be told of */
    sweep_standing standing;
    bool is_moving;
} sweep_job;

typedef struct sweep_seat {
    bool can_host; /* it sees the sweep's folder */
    int host;      /* of the cell that it works for, or PDEME_NO_RANK */
    bool is_newcomer;
    sweep_job job;
} sweep_seat;

typedef struct sweep_dealer {
    sweep_census *census;
    pdeme_post *orders;
    sweep_queue queue;
    sweep_seat *seats; /* of each rank */
    int *team;         /* room for a list of ranks */
    int ranks;
    size_t free_ranks;
    size_t running;
    uint64_t tickets;
    /* Hears of a cell that could not be given to a rank. */
    void (*on_refusal)(void *context, sweep_cell *cell, const char *cause);
    void *context;
} sweep_dealer;

/* It must be released even if memory runs out. */
bool sweep_dealer_init(sweep_dealer *dealer, sweep_census *census, pdeme_post *orders);
void sweep_dealer_release(sweep_dealer *dealer);

pdeme_status sweep_deal(sweep_dealer *dealer, pdeme_error *err);

/* Frees the ranks of the cell that `host` has ended. One that `returns` will start again. */
void sweep_dealer_settle(sweep_dealer *dealer, int host, bool returns);

/* Has the cell that `host` runs stop soon. */
pdeme_status sweep_dealer_stop(sweep_dealer *dealer, int host, pdeme_error *err);

#endif
