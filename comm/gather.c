/* g_exchange and g_exchange_v. Each payload travels as a record (its size, its bytes, padding to
 * 8), so joining two runs of ranks is joining their bytes. */
#include "comm/gather.h"
#include "comm/wire.h"
#include "internal/error.h"

static size_t record_size(size_t payload_size)
{
    return sizeof(uint64_t) + (payload_size + 7) / 8 * 8;
}

static pdeme_bytes record_of(const void *data, size_t size)
{
    const pdeme_bytes record = pdeme_bytes_allocate(record_size(size));
    if (record.data) {
        uint64_t *words = record.data;
        words[record.size / sizeof *words - 1] = 0;
        words[0] = size;
        if (size > 0) {
            memcpy(words + 1, data, size);
        }
    }
    return record;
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

/* Moves the first record's payload from `records` to `payload`. */
static pdeme_status next_payload(pdeme_bytes *records, pdeme_bytes *payload, pdeme_error *err)
{
    uint64_t *words = records->data;
    if (records->size < sizeof *words || words[0] > records->size ||
        record_size(words[0]) > records->size) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the ranks did not all call g_exchange");
    }
    *payload = (pdeme_bytes){words + 1, words[0]};
    records->data = (char *)records->data + record_size(payload->size);
    records->size -= record_size(payload->size);
    return PDEME_OK;
}

static pdeme_status list_payloads(pdeme_comm *comm, pdeme_bytes records, pdeme_bytes **all,
                                  pdeme_error *err)
{
    pdeme_bytes *list = malloc((size_t)comm->size * sizeof *list + records.size);
    if (!list) {
        return pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err));
    }
    records.data = memcpy(list + comm->size, records.data, records.size);
    for (int rank = 0; rank < comm->size; rank++) {
        if (next_payload(&records, &list[rank], err) != PDEME_OK) {
            free(list);
            return PDEME_BAD_INPUT;
        }
    }
    *all = list;
    return PDEME_OK;
}

pdeme_status pdeme_comm_g_exchange(pdeme_comm *comm, const void *data, size_t size,
                                   pdeme_bytes **all, pdeme_error *err)
{
    *all = NULL;
    PDEME_TRY(pdeme_comm_break_on(comm, pdeme_comm_check_size(size, err)));
    pdeme_hypercube cube =
        pdeme_hypercube_start(comm, PDEME_COLLECTIVE_CHANNEL, concatenate, record_of(data, size));
    pdeme_status status = pdeme_hypercube_finish(&cube, err);
    if (status == PDEME_OK) {
        status = list_payloads(comm, cube.held, all, err);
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
        record = record_of(packed.data, packed.size);
        free(packed.data);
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
        status = next_payload(&records, &payload, err);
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
