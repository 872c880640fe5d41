/* MessagePack, written and read one value at a time.
 *
 * A fault sticks: later calls do nothing, and one check at the end of a message is enough. */
#ifndef PDEME_COMM_WIRE_H
#define PDEME_COMM_WIRE_H

#include "internal/population.h"

#include <msgpack.h>
#include <stdint.h>

typedef struct pdeme_writer {
    msgpack_sbuffer buffer;
    bool no_memory;
    bool too_large;
} pdeme_writer;

/* An array has at most 15 items; long runs of numbers go in one blob. */
void pdeme_write_array(pdeme_writer *writer, size_t items);
void pdeme_write_count(pdeme_writer *writer, uint64_t count);
void pdeme_write_blob(pdeme_writer *writer, const void *data, size_t size);
void pdeme_write_doubles(pdeme_writer *writer, const double *values, size_t count);
void pdeme_write_population(pdeme_writer *writer, const pdeme_population *population);

/* Hands over the bytes, or frees them and reports the first fault. */
pdeme_status pdeme_write_end(pdeme_writer *writer, pdeme_bytes *out, pdeme_error *err);

typedef struct pdeme_reader {
    const char *data;
    size_t size;
    size_t offset;
    const char *damage; /* what is wrong with the bytes, if anything */
    bool no_memory;
} pdeme_reader;

static inline pdeme_reader pdeme_reader_of(pdeme_bytes bytes)
{
    return (pdeme_reader){.data = bytes.data, .size = bytes.size};
}

void pdeme_read_refuse(pdeme_reader *reader, const char *damage);

size_t pdeme_read_array(pdeme_reader *reader);
void pdeme_read_array_of(pdeme_reader *reader, size_t items);
uint64_t pdeme_read_count(pdeme_reader *reader);
/* Points into the message. */
const char *pdeme_read_blob(pdeme_reader *reader, size_t *size);
void pdeme_read_doubles(pdeme_reader *reader, double *values, size_t count);
/* Appends the members to `population`, whose shape they must have. */
void pdeme_read_population(pdeme_reader *reader, pdeme_population *population);

/* Reports the first fault, or bytes left over. */
pdeme_status pdeme_read_end(pdeme_reader *reader, pdeme_error *err);

#endif
