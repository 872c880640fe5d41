/* Size-prefixed messages over MPI's non-blocking point-to-point calls. */
#ifndef PDEME_COMM_TRANSPORT_H
#define PDEME_COMM_TRANSPORT_H

#include "comm/letter.h"

#include <stdbool.h>

typedef struct pdeme_transport pdeme_transport;

typedef struct pdeme_parcel {
    int destination;
    pdeme_channel channel;
    const void *data;
    size_t size;
    void *owned;    /* freed once the bytes have left; may be NULL */
    size_t *unsent; /* counts this parcel until then; may be NULL */
} pdeme_parcel;

/* Every failure is PDEME_COMM_BROKEN. The parcel's `owned` is taken over in any case. */
pdeme_status pdeme_transport_send(pdeme_transport *transport, const pdeme_parcel *parcel,
                                  pdeme_error *err);

/* Starts sending `ours` and receiving straight into `theirs`, with no heads: the partner must make
 * the same call, with the sizes crossed. `*unfinished` counts the swap until both are done. */
pdeme_status pdeme_transport_swap(pdeme_transport *transport, int partner, pdeme_bytes ours,
                                  pdeme_bytes theirs, size_t *unfinished, pdeme_error *err);

/* Starts a last send to each rank that was ever sent to. It is done only once that rank has begun
 * to receive all the earlier ones, whereas those may be done as soon as they have left. */
pdeme_status pdeme_transport_send_farewells(pdeme_transport *transport, pdeme_error *err);

/* Advances all sends and receives, and moves whole messages to `inbox`. Never waits. It accepts no
 * more messages after one on `channel` from `source`, which may be PDEME_ANY_RANK or PDEME_NO_RANK.
 */
pdeme_status pdeme_transport_poll(pdeme_transport *transport, int source, pdeme_channel channel,
                                  pdeme_letters *inbox, pdeme_error *err);

bool pdeme_transport_sending(const pdeme_transport *transport);
bool pdeme_transport_receiving(const pdeme_transport *transport);

/* Call it only when nothing is under way: MPI may still use the buffers of a broken transport. */
void pdeme_transport_close(pdeme_transport *transport);

#endif
