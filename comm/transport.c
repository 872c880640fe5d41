/* A message is a head (channel, size and, if it is small, the payload) and then the payload in
 * pieces that an int can count. Heads are received one at a time, from any source. The pieces are
 * then asked of that source alone, and since MPI keeps a sender's order, they cannot be paired with
 * another head. */
#include "comm/transport.h"
#include "comm/comm.h"
#include "comm/finalize.h"
#include "comm/idle.h"
#include "comm/launcher.h"
#include "comm/peers.h"
#include "internal/error.h"

#include <polydeme/mpi.h>

enum {
    HEAD_TAG,
    PIECE_TAG,
    SWAP_TAG,
    PIECE_SIZE = 1 << 30,
    MOST_PIECES = PDEME_MESSAGE_LIMIT / PIECE_SIZE,
    MOST_REQUESTS = 2 * MOST_PIECES,
    RIDING_LIMIT = 4096, /* past this, the two copies cost more than a second message */
};

static const pdeme_channel farewell_channel = UINT64_MAX;

typedef struct head {
    uint64_t channel;
    uint64_t size;
} head;

typedef struct pdeme_transfer {
    struct pdeme_transfer *next;
    struct pdeme_transfer *behind; /* the next receive from the same rank */
    int request_count;
    MPI_Request requests[MOST_REQUESTS];
    pdeme_letter *letter; /* of a receive */
    pdeme_parcel parcel;  /* of a send or a swap */
    char head_bytes[];
} transfer;

struct pdeme_transport {
    MPI_Comm ranks;
    int rank;
    int rank_count;
    bool ends_mpi;
    bool probes;        /* for the source of a head, before it asks for that head */
    transfer *sends;    /* and swaps */
    transfer *receives; /* the oldest from each rank, so that none overtakes another */
    pdeme_peers peers;
    MPI_Request head_request;
    char head_bytes[sizeof(head) + RIDING_LIMIT];
};

static pdeme_status checked(int code, pdeme_error *err)
{
    if (code == MPI_SUCCESS) {
        return PDEME_OK;
    }
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    return PDEME_FAIL(err, PDEME_COMM_BROKEN, "MPI failed: %s", text);
}

static size_t riding_size(uint64_t size)
{
    return size <= RIDING_LIMIT ? size : 0;
}

typedef enum direction { OUTWARD, INWARD } direction;

static pdeme_status start_pieces(const pdeme_transport *transport, transfer *whole, direction way,
                                 int partner, int tag, pdeme_bytes bytes, pdeme_error *err)
{
    int code = MPI_SUCCESS;
    for (size_t at = 0; at < bytes.size && code == MPI_SUCCESS; at += PIECE_SIZE) {
        char *piece = (char *)bytes.data + at;
        const int size = bytes.size - at < PIECE_SIZE ? (int)(bytes.size - at) : PIECE_SIZE;
        MPI_Request *request = &whole->requests[whole->request_count++];
        code = way == OUTWARD
                   ? MPI_Isend(piece, size, MPI_BYTE, partner, tag, transport->ranks, request)
                   : MPI_Irecv(piece, size, MPI_BYTE, partner, tag, transport->ranks, request);
    }
    return checked(code, err);
}

/* MPI_Testall would hide an error's cause, and MPICH would bypass our communicator's handler. */
static pdeme_status test_transfer(transfer *under_way, int *done, pdeme_error *err)
{
    *done = 1;
    for (int i = 0; i < under_way->request_count && *done; i++) {
        PDEME_TRY(checked(MPI_Test(&under_way->requests[i], done, MPI_STATUS_IGNORE), err));
    }
    return PDEME_OK;
}

pdeme_status pdeme_transport_send(pdeme_transport *transport, const pdeme_parcel *parcel,
                                  pdeme_error *err)
{
    const size_t riding = riding_size(parcel->size);
    pdeme_peer *peer = pdeme_peers_meet(&transport->peers, parcel->destination);
    transfer *send = peer ? malloc(sizeof *send + sizeof(head) + riding) : NULL;
    if (!send) {
        free(parcel->owned);
        return PDEME_FAIL(err, PDEME_COMM_BROKEN, "out of memory while sending");
    }
    *send = (transfer){.next = transport->sends, .parcel = *parcel};
    transport->sends = send;
    peer->sent_to = true;
    if (parcel->unsent) {
        ++*parcel->unsent;
    }
    memcpy(send->head_bytes, &(head){parcel->channel, parcel->size}, sizeof(head));
    if (riding > 0) {
        memcpy(send->head_bytes + sizeof(head), parcel->data, riding);
    }
    const int code = (parcel->channel == farewell_channel ? MPI_Issend : MPI_Isend)(
        send->head_bytes, (int)(sizeof(head) + riding), MPI_BYTE, parcel->destination, HEAD_TAG,
        transport->ranks, &send->requests[send->request_count++]);
    PDEME_TRY(checked(code, err));
    const pdeme_bytes rest = {(void *)parcel->data, parcel->size - riding};
    return start_pieces(transport, send, OUTWARD, parcel->destination, PIECE_TAG, rest, err);
}

pdeme_status pdeme_transport_swap(pdeme_transport *transport, int partner, pdeme_bytes ours,
                                  pdeme_bytes theirs, size_t *unfinished, pdeme_error *err)
{
    transfer *swap = malloc(sizeof *swap);
    if (!swap) {
        return PDEME_FAIL(err, PDEME_COMM_BROKEN, "out of memory while sending");
    }
    *swap = (transfer){.next = transport->sends, .parcel.unsent = unfinished};
    transport->sends = swap;
    ++*unfinished;
    PDEME_TRY(start_pieces(transport, swap, INWARD, partner, SWAP_TAG, theirs, err));
    return start_pieces(transport, swap, OUTWARD, partner, SWAP_TAG, ours, err);
}

static pdeme_status send_farewell(pdeme_transport *transport, int rank, pdeme_error *err)
{
    const pdeme_parcel farewell = {.destination = rank, .channel = farewell_channel};
    return pdeme_transport_send(transport, &farewell, err);
}

pdeme_status pdeme_transport_send_farewells(pdeme_transport *transport, pdeme_error *err)
{
    if (transport->ends_mpi && pdeme_finalize_can_hang()) {
        for (int step = 1; step < transport->rank_count; step++) {
            PDEME_TRY(
                send_farewell(transport, (transport->rank + step) % transport->rank_count, err));
        }
        return PDEME_OK;
    }
    for (size_t i = 0; i < transport->peers.slot_count; i++) {
        if (transport->peers.slots[i].sent_to) {
            PDEME_TRY(send_farewell(transport, transport->peers.slots[i].rank, err));
        }
    }
    return PDEME_OK;
}

static pdeme_status finish_sends(pdeme_transport *transport, pdeme_error *err)
{
    for (transfer **link = &transport->sends; *link;) {
        transfer *send = *link;
        int done = 0;
        PDEME_TRY(test_transfer(send, &done, err));
        if (!done) {
            link = &send->next;
            continue;
        }
        if (send->parcel.unsent) {
            --*send->parcel.unsent;
        }
        *link = send->next;
        free(send->parcel.owned);
        free(send);
    }
    return PDEME_OK;
}

/* MPICH makes a receive from any source of two, for shared memory and for the network, and 5.0.2
 * then loses messages. A posted receive is quicker, and is known to work in 4.0. */
static bool must_probe(void)
{
    char build[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    MPI_Get_library_version(build, &length);
    return strstr(build, "MPICH") && !strstr(build, "MPICH Version:\t4.0");
}

/* Posts no receive if a probe finds nothing. */
static pdeme_status listen_for_head(pdeme_transport *transport, pdeme_error *err)
{
    MPI_Status next = {.MPI_SOURCE = MPI_ANY_SOURCE};
    int is_due = !transport->probes;
    /* A probe looks first, and only then takes in what has come. */
    for (int look = 0; look < 2 && !is_due; look++) {
        PDEME_TRY(
            checked(MPI_Iprobe(MPI_ANY_SOURCE, HEAD_TAG, transport->ranks, &is_due, &next), err));
    }
    if (!is_due) {
        return PDEME_OK;
    }
    return checked(MPI_Irecv(transport->head_bytes, sizeof transport->head_bytes, MPI_BYTE,
                             next.MPI_SOURCE, HEAD_TAG, transport->ranks, &transport->head_request),
                   err);
}

static pdeme_status no_room_for(size_t size, int source, pdeme_error *err)
{
    return PDEME_FAIL(err, PDEME_COMM_BROKEN, "out of memory for %zu bytes from rank %d", size,
                      source);
}

/* Takes over a letter that still lacks its pieces, or must wait behind one that does. */
static pdeme_status start_receive(pdeme_transport *transport, pdeme_letter *letter,
                                  pdeme_error *err)
{
    const int source = letter->source;
    const size_t size = letter->bytes.size;
    pdeme_peer *peer = pdeme_peers_meet(&transport->peers, source);
    transfer *receive = peer ? malloc(sizeof *receive) : NULL;
    if (!receive) {
        pdeme_letter_destroy(letter);
        return no_room_for(size, source, err);
    }
    *receive = (transfer){.letter = letter};
    if (peer->newest_receive) {
        peer->newest_receive->behind = receive;
    } else {
        receive->next = transport->receives;
        transport->receives = receive;
    }
    peer->newest_receive = receive;
    const pdeme_bytes rest = {letter->bytes.data, size - riding_size(size)};
    return start_pieces(transport, receive, INWARD, source, PIECE_TAG, rest, err);
}

/* Makes a letter of the head that has come, with its payload if that rode along. */
static pdeme_status read_head(pdeme_transport *transport, const MPI_Status *arrival,
                              pdeme_letter **out, pdeme_error *err)
{
    const int source = arrival->MPI_SOURCE;
    int length = 0;
    head announced;
    PDEME_TRY(checked(MPI_Get_count(arrival, MPI_BYTE, &length), err));
    memcpy(&announced, transport->head_bytes, sizeof announced);
    const size_t riding = riding_size(announced.size);
    if (announced.size > PDEME_MESSAGE_LIMIT || (size_t)length != sizeof(head) + riding) {
        return PDEME_FAIL(err, PDEME_COMM_BROKEN, "rank %d announced an impossible size", source);
    }
    pdeme_letter *letter =
        pdeme_letter_create(source, announced.channel, pdeme_bytes_allocate(announced.size));
    if (!letter) {
        return no_room_for(announced.size, source, err);
    }
    memcpy(letter->bytes.data, transport->head_bytes + sizeof(head), riding);
    *out = letter;
    return PDEME_OK;
}

static pdeme_status accept_letter(pdeme_transport *transport, pdeme_letter *letter,
                                  pdeme_letters *inbox, pdeme_error *err)
{
    const pdeme_peer *peer = pdeme_peers_find(&transport->peers, letter->source);
    if (letter->bytes.size > RIDING_LIMIT || (peer && peer->newest_receive)) {
        return start_receive(transport, letter, err);
    }
    pdeme_letters_push(inbox, letter);
    return PDEME_OK;
}

static pdeme_status finish_receives(pdeme_transport *transport, pdeme_letters *inbox,
                                    pdeme_error *err)
{
    for (transfer **link = &transport->receives; *link;) {
        transfer *receive = *link;
        int done = 0;
        PDEME_TRY(test_transfer(receive, &done, err));
        if (!done) {
            link = &receive->next;
            continue;
        }
        if (receive->behind) {
            receive->behind->next = receive->next;
            *link = receive->behind;
        } else {
            pdeme_peers_find(&transport->peers, receive->letter->source)->newest_receive = NULL;
            *link = receive->next;
        }
        pdeme_letters_push(inbox, receive->letter);
        free(receive);
    }
    return PDEME_OK;
}

pdeme_status pdeme_transport_poll(pdeme_transport *transport, int source, pdeme_channel channel,
                                  pdeme_letters *inbox, pdeme_error *err)
{
    if (transport->head_request == MPI_REQUEST_NULL) {
        PDEME_TRY(listen_for_head(transport, err));
    }
    for (bool found = false; !found && transport->head_request != MPI_REQUEST_NULL;) {
        int arrived = 0;
        MPI_Status arrival;
        PDEME_TRY(checked(MPI_Test(&transport->head_request, &arrived, &arrival), err));
        if (!arrived) {
            break;
        }
        pdeme_letter *letter = NULL;
        PDEME_TRY(read_head(transport, &arrival, &letter, err));
        found = pdeme_letter_matches(letter, source, channel);
        PDEME_TRY(accept_letter(transport, letter, inbox, err));
        PDEME_TRY(listen_for_head(transport, err));
    }
    PDEME_TRY(finish_receives(transport, inbox, err));
    return finish_sends(transport, err);
}

bool pdeme_transport_sending(const pdeme_transport *transport)
{
    return transport->sends != NULL;
}

bool pdeme_transport_receiving(const pdeme_transport *transport)
{
    return transport->receives != NULL;
}

static pdeme_status await(MPI_Request *request, pdeme_error *err)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        int done = 0;
        PDEME_TRY(checked(MPI_Test(request, &done, MPI_STATUS_IGNORE), err));
        if (done) {
            return PDEME_OK;
        }
    }
}

void pdeme_transport_close(pdeme_transport *transport)
{
    if (transport->head_request != MPI_REQUEST_NULL) {
        MPI_Cancel(&transport->head_request);
        await(&transport->head_request, NULL);
    }
    MPI_Comm_free(&transport->ranks);
    if (transport->ends_mpi) {
        pdeme_finalize();
    }
    free(transport->peers.slots);
    free(transport);
}

static pdeme_status join(MPI_Comm parent, pdeme_comm *comm, pdeme_error *err)
{
    pdeme_transport *transport = comm->transport;
    /* MPI_Comm_dup spins, and takes ten times as long when ranks share cores. */
    MPI_Request request;
    PDEME_TRY(checked(MPI_Comm_idup(parent, &transport->ranks, &request), err));
    PDEME_TRY(await(&request, err));
    PDEME_TRY(checked(MPI_Comm_set_errhandler(transport->ranks, MPI_ERRORS_RETURN), err));
    PDEME_TRY(checked(MPI_Comm_rank(transport->ranks, &transport->rank), err));
    comm->rank = transport->rank;
    transport->probes = must_probe();
    transport->head_request = MPI_REQUEST_NULL;
    return listen_for_head(transport, err);
}

static pdeme_status create(MPI_Comm parent, bool ends_mpi, pdeme_comm **out, pdeme_error *err)
{
    *out = NULL;
    int started = 0;
    int ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended || parent == MPI_COMM_NULL) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "MPI must be running, and the communicator valid");
    }
    int is_intercommunicator = 0;
    int size = 0;
    PDEME_TRY(checked(MPI_Comm_test_inter(parent, &is_intercommunicator), err));
    PDEME_TRY(checked(MPI_Comm_size(parent, &size), err));
    if (is_intercommunicator) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "an intercommunicator cannot be used");
    }
    pdeme_comm *comm = calloc(1, sizeof *comm);
    pdeme_transport *transport = calloc(1, sizeof *transport);
    pdeme_status status = PDEME_COMM_BROKEN;
    if (comm && transport) {
        comm->transport = transport;
        comm->size = transport->rank_count = size;
        status = join(parent, comm, err);
    } else {
        pdeme_error_set(err, "out of memory");
    }
    if (status != PDEME_OK) {
        free(comm);
        free(transport);
        return status;
    }
    transport->ends_mpi = ends_mpi;
    status = pdeme_comm_arm(comm, err);
    if (status != PDEME_OK) {
        pdeme_comm_destroy(comm);
        return status;
    }
    *out = comm;
    return PDEME_OK;
}

pdeme_status pdeme_comm_create_mpi(MPI_Comm parent, pdeme_comm **out, pdeme_error *err)
{
    return create(parent, false, out, err);
}

pdeme_status pdeme_comm_create_world(pdeme_comm **out, pdeme_error *err)
{
    *out = NULL;
    int started = 0;
    MPI_Initialized(&started);
    if (started) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "MPI was already started: use pdeme_comm_create_mpi()");
    }
    const pdeme_launcher launcher = pdeme_launcher_find();
    if (pdeme_launcher_is_foreign(&launcher)) {
        return pdeme_launcher_refuse(&launcher, err);
    }
    int thread_level = 0;
    int size = 0;
    PDEME_TRY(checked(MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &thread_level), err));
    /* MPICH 4.0 takes the error of any request to this handler. */
    PDEME_TRY(checked(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN), err));
    PDEME_TRY(checked(MPI_Comm_size(MPI_COMM_WORLD, &size), err));
    if (size == 1 && launcher.size > 1) {
        MPI_Finalize();
        return pdeme_launcher_refuse(&launcher, err);
    }
    return create(MPI_COMM_WORLD, true, out, err);
}
