/* The communicator's life, and messages between two ranks. */
#include "comm/comm.h"
#include "comm/group.h"
#include "comm/idle.h"
#include "internal/error.h"

pdeme_status pdeme_comm_create_solo(pdeme_comm **out, pdeme_error *err)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        return PDEME_NO_MEMORY(err);
    }
    **out = (pdeme_comm){.size = 1};
    const pdeme_status status = pdeme_comm_arm(*out, err);
    if (status != PDEME_OK) {
        pdeme_comm_destroy(*out);
        *out = NULL;
    }
    return status;
}

static pdeme_status poll_while(pdeme_comm *comm, bool (*busy)(const pdeme_transport *),
                               pdeme_error *err)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        PDEME_TRY(pdeme_comm_poll(comm, err));
        if (!comm->transport || !busy(comm->transport)) {
            return PDEME_OK;
        }
    }
}

/* Leaves no message in the network, where it could turn up on a later communicator. */
static pdeme_status drain(pdeme_comm *comm)
{
    PDEME_TRY(pdeme_comm_poll(comm, NULL));
    PDEME_TRY(pdeme_transport_send_farewells(comm->transport, NULL));
    PDEME_TRY(pdeme_comm_wait_all(comm, NULL));
    /* The barrier keeps every rank receiving until all the others have sent what they had. */
    PDEME_TRY(pdeme_comm_barrier(comm, NULL));
    return poll_while(comm, pdeme_transport_receiving, NULL);
}

void pdeme_comm_destroy(pdeme_comm *comm)
{
    if (!comm) {
        return;
    }
    pdeme_faults_pass(comm->faults, PDEME_AT_COLLECTIVE);
    free(comm->faults);
    comm->faults = NULL;
    if (comm->transport && drain(comm) == PDEME_OK) {
        pdeme_transport_close(comm->transport);
    }
    pdeme_letters_release(&comm->inbox);
    free(comm);
}

int pdeme_comm_rank(const pdeme_comm *comm)
{
    return comm->rank;
}

int pdeme_comm_size(const pdeme_comm *comm)
{
    return comm->size;
}

pdeme_channel pdeme_comm_open_channel(pdeme_comm *comm)
{
    return PDEME_COLLECTIVE_CHANNEL + ++comm->channels_opened;
}

pdeme_status pdeme_comm_check_rank(const pdeme_comm *comm, int rank, pdeme_error *err)
{
    if (rank < 0 || rank >= comm->size) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "there is no rank %d among %d", rank, comm->size);
    }
    return PDEME_OK;
}

pdeme_status pdeme_comm_break_on(pdeme_comm *comm, pdeme_status status)
{
    if (status == PDEME_OK) {
        return PDEME_OK;
    }
    comm->broken = true;
    if (comm->group) {
        comm->group->whole->broken = true;
    }
    return PDEME_COMM_BROKEN;
}

static pdeme_status check_intact(const pdeme_comm *comm, pdeme_error *err)
{
    return comm->broken ? PDEME_FAIL(err, PDEME_COMM_BROKEN, "the communicator failed earlier")
                        : PDEME_OK;
}

pdeme_status pdeme_comm_check_size(size_t size, pdeme_error *err)
{
    if (size > PDEME_MESSAGE_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "a message of %zu bytes is past the limit of 16 GiB", size);
    }
    return PDEME_OK;
}

static int rank_in_whole(const pdeme_comm *comm, int rank)
{
    return comm->group && rank >= 0 ? comm->group->members[rank] : rank;
}

static pdeme_channel channel_in_whole(const pdeme_comm *comm, pdeme_channel channel)
{
    return comm->group ? comm->group->first_channel + channel : channel;
}

static pdeme_status send_to_self(pdeme_comm *comm, const pdeme_parcel *parcel, pdeme_error *err)
{
    pdeme_bytes bytes = {parcel->owned, parcel->size};
    if (!parcel->owned || parcel->owned != parcel->data) {
        bytes = pdeme_bytes_copy(parcel->data, parcel->size);
        free(parcel->owned);
    }
    pdeme_letter *letter = pdeme_letter_create(comm->rank, parcel->channel, bytes);
    if (!letter) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_letters_push(&comm->inbox, letter);
    return PDEME_OK;
}

pdeme_status pdeme_comm_send(pdeme_comm *comm, pdeme_parcel parcel, pdeme_error *err)
{
    pdeme_status status = check_intact(comm, err);
    if (status == PDEME_OK) {
        status = pdeme_comm_check_size(parcel.size, err);
    }
    if (status != PDEME_OK) {
        free(parcel.owned);
    } else if (parcel.destination == comm->rank) {
        status = send_to_self(comm, &parcel, err);
    } else {
        parcel.destination = rank_in_whole(comm, parcel.destination);
        parcel.channel = channel_in_whole(comm, parcel.channel);
        status = pdeme_transport_send(comm->transport, &parcel, err);
    }
    return pdeme_comm_break_on(comm, status);
}

static pdeme_status poll_for(pdeme_comm *comm, int source, pdeme_channel channel, pdeme_error *err)
{
    PDEME_TRY(check_intact(comm, err));
    pdeme_comm *whole = comm->group ? comm->group->whole : comm;
    if (whole->size == 1) {
        return PDEME_OK;
    }
    const pdeme_status status =
        pdeme_transport_poll(comm->transport, rank_in_whole(comm, source),
                             channel_in_whole(comm, channel), &whole->inbox, err);
    if (comm->group) {
        pdeme_group_collect(comm->group);
    }
    return pdeme_comm_break_on(comm, status);
}

pdeme_status pdeme_comm_poll(pdeme_comm *comm, pdeme_error *err)
{
    return poll_for(comm, PDEME_NO_RANK, 0, err);
}

bool pdeme_comm_is_sending(const pdeme_comm *comm)
{
    return comm->transport && pdeme_transport_sending(comm->transport);
}

int pdeme_comm_take(pdeme_comm *comm, int source, pdeme_channel channel, pdeme_bytes *out)
{
    *out = (pdeme_bytes){0};
    pdeme_letter *letter = pdeme_letters_take(&comm->inbox, source, channel);
    if (!letter) {
        return PDEME_NO_RANK;
    }
    const int sender = letter->source;
    *out = letter->bytes;
    free(letter);
    return sender;
}

pdeme_status pdeme_comm_await(pdeme_comm *comm, int source, pdeme_channel channel, pdeme_bytes *out,
                              int *sender, pdeme_error *err)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        /* Later messages stay with MPI, which holds back a sender that runs ahead. */
        PDEME_TRY(poll_for(comm, source, channel, err));
        const int from = pdeme_comm_take(comm, source, channel, out);
        if (from != PDEME_NO_RANK) {
            if (sender) {
                *sender = from;
            }
            return PDEME_OK;
        }
        if (source == comm->rank || comm->size == 1) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT,
                              "this rank would wait for ever for a message from itself");
        }
    }
}

pdeme_status pdeme_comm_await_sent(pdeme_comm *comm, const size_t *unsent, pdeme_error *err)
{
    if (*unsent == 0) {
        return check_intact(comm, err);
    }
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        PDEME_TRY(pdeme_comm_poll(comm, err));
        if (*unsent == 0) {
            return PDEME_OK;
        }
    }
}

pdeme_status pdeme_comm_swap(pdeme_comm *comm, int partner, pdeme_bytes ours, pdeme_bytes theirs,
                             pdeme_error *err)
{
    PDEME_TRY(check_intact(comm, err));
    size_t unfinished = 0;
    PDEME_TRY(pdeme_comm_break_on(comm, pdeme_transport_swap(comm->transport,
                                                             rank_in_whole(comm, partner), ours,
                                                             theirs, &unfinished, err)));
    return pdeme_comm_await_sent(comm, &unfinished, err);
}

pdeme_status pdeme_comm_isend(pdeme_comm *comm, int destination, uint32_t tag, const void *data,
                              size_t size, pdeme_error *err)
{
    PDEME_TRY(pdeme_comm_check_rank(comm, destination, err));
    PDEME_TRY(pdeme_comm_check_size(size, err));
    const pdeme_parcel parcel = {
        .destination = destination, .channel = tag, .data = data, .size = size};
    return pdeme_comm_send(comm, parcel, err);
}

static pdeme_status check_source(const pdeme_comm *comm, int source, pdeme_error *err)
{
    return source == PDEME_ANY_RANK ? PDEME_OK : pdeme_comm_check_rank(comm, source, err);
}

pdeme_status pdeme_comm_irecv(pdeme_comm *comm, int source, uint32_t tag, pdeme_bytes *out,
                              int *sender, pdeme_error *err)
{
    *out = (pdeme_bytes){0};
    *sender = PDEME_NO_RANK;
    PDEME_TRY(check_source(comm, source, err));
    PDEME_TRY(pdeme_comm_poll(comm, err));
    *sender = pdeme_comm_take(comm, source, tag, out);
    return PDEME_OK;
}

pdeme_status pdeme_comm_recv(pdeme_comm *comm, int source, uint32_t tag, pdeme_bytes *out,
                             int *sender, pdeme_error *err)
{
    *out = (pdeme_bytes){0};
    PDEME_TRY(check_source(comm, source, err));
    return pdeme_comm_await(comm, source, tag, out, sender, err);
}

pdeme_status pdeme_comm_wait_all(pdeme_comm *comm, pdeme_error *err)
{
    return poll_while(comm, pdeme_transport_sending, err);
}

pdeme_status pdeme_comm_l_exchange(pdeme_comm *comm, int partner, const void *data, size_t size,
                                   pdeme_bytes *out, pdeme_error *err)
{
    *out = (pdeme_bytes){0};
    PDEME_TRY(pdeme_comm_check_rank(comm, partner, err));
    size_t unsent = 0;
    const pdeme_parcel parcel = {partner, PDEME_PAIR_CHANNEL, data, size, .unsent = &unsent};
    PDEME_TRY(pdeme_comm_send(comm, parcel, err));
    PDEME_TRY(pdeme_comm_await_sent(comm, &unsent, err));
    return pdeme_comm_await(comm, partner, PDEME_PAIR_CHANNEL, out, NULL, err);
}
