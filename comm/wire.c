#include "comm/wire.h"
#include "internal/error.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Blobs hold little-endian doubles and are copied as they lie in memory."
#endif

/* First bytes, from the MessagePack specification. */
enum {
    LAST_FIXINT = 0x7f,
    FIXARRAY = 0x90,
    FIXARRAY_LENGTH = 0x0f,
    BIN_8 = 0xc4,
    BIN_32 = 0xc6,
    UINT_8 = 0xcc,
    UINT_64 = 0xcf,
};

static msgpack_packer packer_of(pdeme_writer *writer)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, &writer->buffer, msgpack_sbuffer_write);
    return packer;
}

void pdeme_write_array(pdeme_writer *writer, size_t items)
{
    msgpack_packer packer = packer_of(writer);
    writer->no_memory |= msgpack_pack_array(&packer, items) != 0;
}

void pdeme_write_count(pdeme_writer *writer, uint64_t count)
{
    msgpack_packer packer = packer_of(writer);
    writer->no_memory |= msgpack_pack_uint64(&packer, count) != 0;
}

void pdeme_write_blob(pdeme_writer *writer, const void *data, size_t size)
{
    /* msgpack-c would cut a longer length to 32 bits without a word. */
    if (size > UINT32_MAX) {
        writer->too_large = true;
        return;
    }
    msgpack_packer packer = packer_of(writer);
    writer->no_memory |= msgpack_pack_bin(&packer, size) != 0 ||
                         (size > 0 && msgpack_pack_bin_body(&packer, data, size) != 0);
}

void pdeme_write_doubles(pdeme_writer *writer, const double *values, size_t count)
{
    pdeme_write_blob(writer, values, count * sizeof *values);
}

pdeme_status pdeme_write_end(pdeme_writer *writer, pdeme_bytes *out, pdeme_error *err)
{
    *out = (pdeme_bytes){0};
    if (writer->no_memory || writer->too_large) {
        msgpack_sbuffer_destroy(&writer->buffer);
        return writer->too_large
                   ? PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot pack a column of 4 GiB or more")
                   : PDEME_NO_MEMORY(err);
    }
    out->size = writer->buffer.size;
    out->data = msgpack_sbuffer_release(&writer->buffer);
    return PDEME_OK;
}

void pdeme_read_refuse(pdeme_reader *reader, const char *damage)
{
    if (!reader->damage) {
        reader->damage = damage;
    }
}

/* The first byte of the next value, or -1 after a fault. */
static int peek(pdeme_reader *reader)
{
    if (reader->offset == reader->size) {
        pdeme_read_refuse(reader, "it is cut short");
    }
    return reader->damage || reader->no_memory ? -1 : (unsigned char)reader->data[reader->offset];
}

/* msgpack-c reserves whatever an array's or a map's header claims, so it is shown only values
 * whose first byte has been checked, and never a container. */
static msgpack_object read_scalar(pdeme_reader *reader, bool expected_type)
{
    msgpack_object value = {0};
    if (!expected_type) {
        pdeme_read_refuse(reader, "a value has the wrong type");
        return value;
    }
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    const msgpack_unpack_return outcome =
        msgpack_unpack_next(&unpacked, reader->data, reader->size, &reader->offset);
    if (outcome == MSGPACK_UNPACK_SUCCESS) {
        value = unpacked.data;
    } else if (outcome == MSGPACK_UNPACK_NOMEM_ERROR) {
        reader->no_memory = true;
    } else {
        pdeme_read_refuse(reader, "it is cut short");
    }
    msgpack_unpacked_destroy(&unpacked);
    return value;
}

size_t pdeme_read_array(pdeme_reader *reader)
{
    const int first = peek(reader);
    if ((first & ~FIXARRAY_LENGTH) != FIXARRAY) {
        pdeme_read_refuse(reader, "a short array is missing");
        return 0;
    }
    reader->offset++;
    return (size_t)(first & FIXARRAY_LENGTH);
}

void pdeme_read_array_of(pdeme_reader *reader, size_t items)
{
    if (pdeme_read_array(reader) != items) {
        pdeme_read_refuse(reader, "an array has the wrong length");
    }
}

uint64_t pdeme_read_count(pdeme_reader *reader)
{
    const int first = peek(reader);
    const bool is_count =
        (first >= 0 && first <= LAST_FIXINT) || (first >= UINT_8 && first <= UINT_64);
    const msgpack_object value = read_scalar(reader, is_count);
    return value.type == MSGPACK_OBJECT_POSITIVE_INTEGER ? value.via.u64 : 0;
}

const char *pdeme_read_blob(pdeme_reader *reader, size_t *size)
{
    const int first = peek(reader);
    const msgpack_object value = read_scalar(reader, first >= BIN_8 && first <= BIN_32);
    *size = value.type == MSGPACK_OBJECT_BIN ? value.via.bin.size : 0;
    return *size > 0 ? value.via.bin.ptr : "";
}

void pdeme_read_doubles(pdeme_reader *reader, double *values, size_t count)
{
    size_t size = 0;
    const char *blob = pdeme_read_blob(reader, &size);
    if (size != count * sizeof *values) {
        pdeme_read_refuse(reader, "a list of numbers has the wrong length");
        for (size_t i = 0; i < count; i++) {
            values[i] = 0.0;
        }
    } else if (count > 0) {
        memcpy(values, blob, size);
    }
}

pdeme_status pdeme_read_end(pdeme_reader *reader, pdeme_error *err)
{
    if (reader->no_memory) {
        return PDEME_NO_MEMORY(err);
    }
    if (reader->offset != reader->size) {
        pdeme_read_refuse(reader, "bytes follow its end");
    }
    return reader->damage
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot read a payload: %s", reader->damage)
               : PDEME_OK;
}
