/* Rank 0's part in a sweep: it hears the hands, keeps the tables and informs the observer. */
#ifndef PDEME_SWEEP_DIRECTOR_H
#define PDEME_SWEEP_DIRECTOR_H

#include "src/sweep/dealer.h"

typedef struct sweep_director {
    sweep_census *census;
    sweep_posts *posts;
    sweep_dealer dealer;
    int ready; /* ranks */
    bool is_stopping;
    bool has_ended;
    pdeme_status status; /* once it has ended, with its cause */
    pdeme_error cause;

    sweep_progress progress;
    size_t notices;
    uint64_t secured;
    uint64_t evaluations_ended; /* that this start has paid for, in cells that run no more */
    double evaluations_ahead;   /* the budgets of the cells that wait or run */
    size_t open_ended;          /* of those cells, the ones without a budget */
    double began_at;
    double observed_at;
    double tables_due_at;
    bool has_news_for_tables;
} sweep_director;

/* Writes the first tables and welcomes the hands. It must be released even if this fails. */
pdeme_status sweep_director_begin(sweep_director *director, sweep_census *census,
                                  sweep_posts *posts, uint64_t token, pdeme_error *err);
void sweep_director_release(sweep_director *director);

/* Goes as far as it can without waiting. The only failure is PDEME_COMM_BROKEN. */
pdeme_status sweep_director_step(sweep_director *director, bool *moved, pdeme_error *err);

/* Tells each hand how the sweep has ended. */
pdeme_status sweep_dismiss_hands(pdeme_post *orders, pdeme_status status, pdeme_error *err);

#endif
