/* g_exchange and g_exchange_v. Each payload travels as a record (its size, its bytes, padding to
 * 8), so joining two runs of ranks is joining their bytes. That copies them in every round, so
 * g_exchange leaves a large payload out of its record. Once all know the sizes, a second pass over
 * the cube brings those straight to their place in the result. */
#include "comm/gather.h"
#include "comm/wire.h"
#include "internal/error.h"

enum { LARGEST_CARRIED = 2048 };

static size_t padded(size_t size)
{
    return (size + 7) / 8 * 8;
}

static void copy_padded(char *place, const void *data, size_t size)
{
    if (size > 0) {
        memcpy(place, data, size);
        memset(place + size, 0, padded(size) - size);
    }
}

static pdeme_bytes record_of(const void *data, size_t size, size_t largest_carried)
{
    const size_t carried = size <= largest_carried ? size : 0;
    const pdeme_bytes record = pdeme_bytes_allocate(sizeof(uint64_t) + padded(carried));
    if (record.data) {
        uint64_t *words = record.data;
        words[0] = size;
        copy_padded((char *)(words + 1), data, carried);
    }
    return record;
}

/* Takes the payload's memory, so that a large one is never held twice. */
static pdeme_bytes record_from(pdeme_bytes payload)
{
    const size_t size = sizeof(uint64_t) + padded(payload.size);
    uint64_t *words = realloc(payload.data, size);
    if (!words) {
        free(payload.data);
        return (pdeme_bytes){0};
    }
    memmove(words + 1, words, payload.size);
    memset((char *)(words + 1) + payload.size, 0, padded(payload.size) - payload.size);
    words[0] = payload.size;
    return (pdeme_bytes){words, size};
}

static pdeme_bytes concatenate(pdeme_bytes lower, pdeme_bytes upper)
{
    const pdeme_bytes both = pdeme_bytes_allocate(lower.size + upper.size);
    if (both.data) {
        memcpy(both.data, lower.data, lower.size);
        memcpy((char *)both.data + lower.size, upper.data, upper.size);
    }
    return both;
}

/* Moves the first record's payload from `records` to `payload`. Its `data` is NULL if left out. */
static pdeme_status next_payload(pdeme_bytes *records, size_t largest_carried, pdeme_bytes *payload,
                                 pdeme_error *err)
{
    uint64_t *words = records->data;
    if (records->size >= sizeof *words && words[0] <= PDEME_MESSAGE_LIMIT) {
        const bool carried = words[0] <= largest_carried;
        const size_t record_size = sizeof *words + (carried ? padded(words[0]) : 0);
        if (record_size <= records->size) {
            *payload = (pdeme_bytes){carried ? words + 1 : NULL, words[0]};
            *records = (pdeme_bytes){(char *)words + record_size, records->size - record_size};
            return PDEME_OK;
        }
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "the ranks did not all call g_exchange");
}

static pdeme_status measure_left_out(const pdeme_comm *comm, pdeme_bytes records, size_t *total,
                                     pdeme_error *err)
{
    *total = 0;
    for (int rank = 0; rank < comm->size; rank++) {
        pdeme_bytes payload;
        PDEME_TRY(next_payload(&records, LARGEST_CARRIED, &payload, err));
        *total += payload.data ? 0 : padded(payload.size);
    }
    return PDEME_OK;
}

/* The result is one block: the list, where each payload that was left out starts, the records, and
 * those payloads end to end. */
static pdeme_status list_payloads(pdeme_comm *comm, pdeme_bytes records, const void *own,
                                  pdeme_bytes **all, pdeme_error *err)
{
    const size_t ranks = (size_t)comm->size;
    size_t left_out = 0;
    PDEME_TRY(measure_left_out(comm, records, &left_out, err));
    PDEME_TRY(pdeme_comm_check_size(records.size + left_out, err));
    pdeme_bytes *list =
        malloc(ranks * sizeof *list + (ranks + 1) * sizeof(size_t) + records.size + left_out);
    if (!list) {
        return pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err));
    }
    size_t *starts = (size_t *)(list + ranks);
    records.data = memcpy(starts + ranks + 1, records.data, records.size);
    char *shares = (char *)records.data + records.size;
    starts[0] = 0;
    for (int rank = 0; rank < comm->size; rank++) {
        pdeme_bytes payload = {0};
        next_payload(&records, LARGEST_CARRIED, &payload, NULL);
        starts[rank + 1] = starts[rank];
        if (!payload.data) {
            payload.data = shares + starts[rank];
            starts[rank + 1] += padded(payload.size);
            copy_padded(payload.data, own, rank == comm->rank ? payload.size : 0);
        }
        list[rank] = payload;
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): after a failure MPI may still write to it. */
    PDEME_TRY(pdeme_hypercube_fill(comm, shares, starts, err));
    *all = list;
    return PDEME_OK;
}

pdeme_status pdeme_comm_g_exchange(pdeme_comm *comm, const void *data, size_t size,
                                   pdeme_bytes **all, pdeme_error *err)
{
    pdeme_faults_pass(comm->faults, PDEME_AT_COLLECTIVE);
    *all = NULL;
    PDEME_TRY(pdeme_comm_break_on(comm, pdeme_comm_check_size(size, err)));
    pdeme_hypercube cube = pdeme_hypercube_start(comm, PDEME_COLLECTIVE_CHANNEL, concatenate,
                                                 record_of(data, size, LARGEST_CARRIED));
    pdeme_status status = pdeme_hypercube_finish(&cube, err);
    if (status == PDEME_OK) {
        status = list_payloads(comm, cube.held, data, all, err);
    }
    free(cube.held.data);
    return status;
}

pdeme_hypercube pdeme_gather_members_start(pdeme_comm *comm, pdeme_channel channel,
                                           const pdeme_population *own)
{
    pdeme_bytes packed;
    pdeme_bytes record = {0};
    if (pdeme_population_pack(own, &packed, NULL) == PDEME_OK) {
        record = record_from(packed);
    }
    return pdeme_hypercube_start(comm, channel, concatenate, record);
}

pdeme_status pdeme_gather_members_end(pdeme_hypercube *cube, pdeme_population *all,
                                      pdeme_error *err)
{
    pdeme_bytes records = cube->held;
    pdeme_status status = PDEME_OK;
    for (int rank = 0; rank < cube->comm->size && status == PDEME_OK; rank++) {
        pdeme_bytes payload;
        status = next_payload(&records, SIZE_MAX, &payload, err);
        if (status == PDEME_OK) {
            pdeme_reader reader = pdeme_reader_of(payload);
            pdeme_read_population(&reader, all);
            status = pdeme_read_end(&reader, err);
        }
    }
    free(cube->held.data);
    cube->held = (pdeme_bytes){0};
    return status;
}

pdeme_status pdeme_comm_g_exchange_v(pdeme_comm *comm, const pdeme_population *own,
                                     pdeme_population **all, pdeme_error *err)
{
    pdeme_faults_pass(comm->faults, PDEME_AT_COLLECTIVE);
    PDEME_TRY(pdeme_comm_break_on(comm, pdeme_population_create(0, 0, 0, all, err)));
    **all = pdeme_population_like(own);
    pdeme_hypercube cube = pdeme_gather_members_start(comm, PDEME_COLLECTIVE_CHANNEL, own);
    pdeme_status status = pdeme_hypercube_finish(&cube, err);
    if (status == PDEME_OK) {
        status = pdeme_gather_members_end(&cube, *all, err);
    }
    free(cube.held.data);
    if (status != PDEME_OK) {
        pdeme_population_destroy(*all);
        *all = NULL;
    }
    /* Every rank sees the same bad input, but only this one ran out of memory. */
    return status == PDEME_BAD_INPUT ? status : pdeme_comm_break_on(comm, status);
}
