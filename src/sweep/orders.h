/* The messages between the director, on rank 0, and the hand on each rank. A ticket names one start
 * of a cell, and is the number of its group. */
#ifndef PDEME_SWEEP_ORDERS_H
#define PDEME_SWEEP_ORDERS_H

#include "src/run/post.h"

typedef enum sweep_order {
    /* To a hand. */
    ORDER_WELCOME, /* token, folder, a simulator's directory, is_wary, accepts_changes */
    ORDER_RUN,     /* ticket, members, study, folder, takes_guests */
    ORDER_ADMIT,   /* ticket, guests */
    ORDER_JOIN,    /* from a host: ticket, members, the invitation */
    ORDER_STOP,    /* ticket */
    ORDER_DISMISS, /* status */
    /* To the director. */
    NEWS_READY,    /* can_host */
    NEWS_PROGRESS, /* a sweep_standing, the reference point */
    NEWS_NOTICE,   /* text */
    NEWS_ENDED,    /* status, message, a sweep_result, seconds of evaluating */
    NEWS_SIGNAL,
} sweep_order;

/* How far a cell has come. */
typedef struct sweep_standing {
    uint64_t evaluations;
    uint64_t earlier_evaluations;
    double seconds;
    double seconds_left;
    bool takes_guests;
} sweep_standing;

/* The two directions, each with a channel of its own. */
typedef struct sweep_posts {
    pdeme_post orders;
    pdeme_post news;
} sweep_posts;

pdeme_writer sweep_begin_message(sweep_order kind);

void sweep_write_text(pdeme_writer *writer, const char *text);
void sweep_write_ranks(pdeme_writer *writer, const int *ranks, size_t count);

/* These point into the message, and give an empty text or nothing if it is damaged. */
const char *sweep_read_text(pdeme_reader *reader);
void sweep_read_struct(pdeme_reader *reader, void *out, size_t size);

/* `ranks` has room for `most`. Returns how many there are. */
size_t sweep_read_ranks(pdeme_reader *reader, int *ranks, size_t most);

#endif
