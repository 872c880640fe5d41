/* The communicator, as the rest of the library sees it. Nothing here waits unless it says so. */
#ifndef PDEME_COMM_COMM_H
#define PDEME_COMM_COMM_H

#include "comm/transport.h"
#include "internal/faults.h"

#include <polydeme/comm.h>

#define PDEME_PAIR_CHANNEL (UINT64_C(1) << 32)
#define PDEME_COLLECTIVE_CHANNEL (PDEME_PAIR_CHANNEL + 1)

typedef struct pdeme_group pdeme_group;

struct pdeme_comm {
    int rank;
    int size;
    pdeme_transport *transport; /* NULL for a process on its own */
    pdeme_letters inbox;
    uint64_t channels_opened;
    bool broken;
    pdeme_faults *faults;
    pdeme_group *group; /* NULL unless this is a part of another, whose transport it borrows */
};

/* The last step of making one: reads POLYDEME_FAULTS. Collective, and it waits. */
pdeme_status pdeme_comm_arm(pdeme_comm *comm, pdeme_error *err);

/* A channel not used before. Ranks that open channels in the same order get the same ones. */
pdeme_channel pdeme_comm_open_channel(pdeme_comm *comm);

pdeme_status pdeme_comm_check_rank(const pdeme_comm *comm, int rank, pdeme_error *err);
pdeme_status pdeme_comm_check_size(size_t size, pdeme_error *err);

/* For a failure that leaves other ranks waiting on this one: it becomes PDEME_COMM_BROKEN. */
pdeme_status pdeme_comm_break_on(pdeme_comm *comm, pdeme_status status);

pdeme_status pdeme_comm_send(pdeme_comm *comm, pdeme_parcel parcel, pdeme_error *err);

/* Moves what has arrived to the inbox. */
pdeme_status pdeme_comm_poll(pdeme_comm *comm, pdeme_error *err);

/* Whether any bytes have yet to leave, which they may not do without polls. */
bool pdeme_comm_is_sending(const pdeme_comm *comm);

/* Takes a message from the inbox. Returns its sender, or PDEME_NO_RANK. */
int pdeme_comm_take(pdeme_comm *comm, int source, pdeme_channel channel, pdeme_bytes *out);

/* Waits for a message. `sender` may be NULL. */
pdeme_status pdeme_comm_await(pdeme_comm *comm, int source, pdeme_channel channel, pdeme_bytes *out,
                              int *sender, pdeme_error *err);

/* Waits until the parcels counted in `*unsent` have left. */
pdeme_status pdeme_comm_await_sent(pdeme_comm *comm, const size_t *unsent, pdeme_error *err);

/* Waits for a pdeme_transport_swap() with another rank. */
pdeme_status pdeme_comm_swap(pdeme_comm *comm, int partner, pdeme_bytes ours, pdeme_bytes theirs,
                             pdeme_error *err);

#endif
