/* Bytes as a row of doubles: their number, and then six in each double, as a whole number. The rest
 * of the row is 0. So whatever compares, hashes, sends or stores numbers serves bytes too. */
#ifndef PDEME_INTERNAL_BYTE_ROW_H
#define PDEME_INTERNAL_BYTE_ROW_H

#include <stddef.h>

enum { PDEME_BYTES_IN_A_NUMBER = 6 };

/* The width of a row with room for so many bytes. */
static inline size_t pdeme_byte_row_width(size_t room)
{
    return room > 0 ? 1 + (room + PDEME_BYTES_IN_A_NUMBER - 1) / PDEME_BYTES_IN_A_NUMBER : 0;
}

/* The bytes must fit. */
void pdeme_byte_row_put(double *row, size_t width, const void *bytes, size_t size);

/* Returns how many the row holds, and copies those that fit in `room`. Any row is safe to read. */
size_t pdeme_byte_row_get(const double *row, size_t width, void *bytes, size_t room);

/* One of those that it holds. */
unsigned char pdeme_byte_row_at(const double *row, size_t index);

#endif
