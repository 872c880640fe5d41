/* A population in MessagePack: [version, count, [width, blob] for each column]. */
#include "comm/wire.h"
#include "internal/error.h"

#include <stdlib.h>

/* The first version lacks two columns, and serves a population that has neither. */
enum { PLAIN_VERSION = 1, FULL_VERSION = 2 };

static bool has_column(uint64_t version, int column)
{
    return version == FULL_VERSION || (column != PDEME_NOTE && column != PDEME_SEED);
}

static size_t items_of(uint64_t version)
{
    return version == FULL_VERSION ? 2 + PDEME_COLUMN_COUNT : PDEME_COLUMN_COUNT;
}

/* A checked population whose numbers still lie in the message. */
typedef struct packed {
    size_t count;
    size_t width[PDEME_COLUMN_COUNT];
    const char *blob[PDEME_COLUMN_COUNT];
} packed;

void pdeme_write_population(pdeme_writer *writer, const pdeme_population *population)
{
    const bool is_plain = population->width[PDEME_NOTE] + population->width[PDEME_SEED] == 0;
    const uint64_t version = is_plain ? PLAIN_VERSION : FULL_VERSION;
    pdeme_write_array(writer, items_of(version));
    pdeme_write_count(writer, version);
    pdeme_write_count(writer, population->count);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        if (!has_column(version, c)) {
            continue;
        }
        pdeme_write_array(writer, 2);
        pdeme_write_count(writer, population->width[c]);
        pdeme_write_doubles(writer, population->column[c],
                            population->count * population->width[c]);
    }
}

static bool read_packed(pdeme_reader *reader, packed *out)
{
    const size_t items = pdeme_read_array(reader);
    const uint64_t version = pdeme_read_count(reader);
    if (version != PLAIN_VERSION && version != FULL_VERSION) {
        pdeme_read_refuse(reader, "its format version is not known to this release");
    }
    if (items != items_of(version)) {
        pdeme_read_refuse(reader, "it has the wrong number of columns");
    }
    out->count = pdeme_read_count(reader);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        if (!has_column(version, c)) {
            out->width[c] = 0;
            out->blob[c] = "";
            continue;
        }
        size_t size = 0;
        pdeme_read_array_of(reader, 2);
        out->width[c] = pdeme_read_count(reader);
        out->blob[c] = pdeme_read_blob(reader, &size);
        /* The first two tests keep the product from overflowing. */
        if (out->count > UINT32_MAX || out->width[c] > PDEME_WIDTH_LIMIT ||
            out->count * out->width[c] * sizeof(double) != size ||
            (c >= PDEME_VIOLATION && out->width[c] != 1) ||
            (c == PDEME_SEED && out->width[c] > 1)) {
            pdeme_read_refuse(reader, "its counts do not match its bytes");
        }
    }
    return !reader->damage && !reader->no_memory;
}

static void append_packed(pdeme_reader *reader, const packed *from, pdeme_population *to)
{
    if (!pdeme_population_reserve(to, to->count + from->count)) {
        reader->no_memory = true;
        return;
    }
    for (int c = 0; c < PDEME_COLUMN_COUNT && from->count > 0; c++) {
        memcpy(pdeme_row(to, c, to->count), from->blob[c],
               from->count * from->width[c] * sizeof(double));
    }
    to->count += from->count;
}

void pdeme_read_population(pdeme_reader *reader, pdeme_population *population)
{
    packed members;
    if (!read_packed(reader, &members)) {
        return;
    }
    if (memcmp(members.width, population->width, sizeof members.width) != 0) {
        pdeme_read_refuse(reader, "its members have another shape");
        return;
    }
    append_packed(reader, &members, population);
}

pdeme_status pdeme_population_pack(const pdeme_population *population, pdeme_bytes *out,
                                   pdeme_error *err)
{
    pdeme_writer writer = {0};
    pdeme_write_population(&writer, population);
    return pdeme_write_end(&writer, out, err);
}

pdeme_status pdeme_population_unpack(const void *data, size_t size, pdeme_population **out,
                                     pdeme_error *err)
{
    PDEME_TRY(pdeme_population_create(0, 0, 0, out, err));
    pdeme_reader reader = {.data = data, .size = size};
    packed members;
    if (read_packed(&reader, &members)) {
        memcpy((*out)->width, members.width, sizeof members.width);
        append_packed(&reader, &members, *out);
    }
    const pdeme_status status = pdeme_read_end(&reader, err);
    if (status != PDEME_OK) {
        pdeme_population_destroy(*out);
        *out = NULL;
    }
    return status;
}
