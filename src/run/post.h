/* One run's messages. They are counted, so that its end can wait for the last of them. */
#ifndef PDEME_RUN_POST_H
#define PDEME_RUN_POST_H

#include "comm/comm.h"
#include "comm/wire.h"

/* A message is a row of MessagePack values, of which the first is its kind. */
typedef enum pdeme_message_kind {
    /* Between the hosts of linked islands. */
    PDEME_MIGRANTS,
    PDEME_RECEIPT,
    /* Between the hosts of islands that gather. */
    PDEME_OFFSPRING,
    /* Between ranks that share evaluations. */
    PDEME_DEAL,
    PDEME_OFFER,
    PDEME_REQUEST,
    PDEME_LOAN,
    PDEME_RESULTS,
    /* Along the tree of ranks. */
    PDEME_TALLY,
    PDEME_VERDICT,
    PDEME_PULSE,
    PDEME_DISMISSAL,
    PDEME_ABORT,
    /* From rank 0 to each guest. */
    PDEME_NEWCOMERS,
    /* Straight to rank 0. */
    PDEME_BULK,
    PDEME_SNAPSHOT,
    PDEME_HALT,
    PDEME_FAILURE_REPORTS,
    PDEME_MEMBERS,
    PDEME_TIMESHEET,
} pdeme_message_kind;

typedef struct pdeme_post {
    pdeme_comm *comm;
    pdeme_channel channel;
    uint64_t sent;
    int64_t sent_less_taken;
} pdeme_post;

typedef struct pdeme_message {
    int sender;
    uint64_t kind;
    pdeme_bytes bytes;   /* the taker frees them */
    pdeme_reader reader; /* after the kind */
} pdeme_message;

pdeme_writer pdeme_post_begin(pdeme_message_kind kind);

/* Ends `writer`. Any failure breaks the communicator, since `rank` may be waiting. */
pdeme_status pdeme_post_send(pdeme_post *post, int rank, pdeme_writer *writer, pdeme_error *err);

/* Sends a message that holds one number. */
pdeme_status pdeme_post_tell(pdeme_post *post, int rank, pdeme_message_kind kind, uint64_t count,
                             pdeme_error *err);

/* Returns false if no message has come. */
bool pdeme_post_take(pdeme_post *post, pdeme_message *message);

#endif
