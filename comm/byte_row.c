#include "internal/byte_row.h"

#include <stdint.h>
#include <string.h>

static uint64_t whole_of(double number)
{
    return number >= 0.0 && number < 0x1p48 ? (uint64_t)number : 0;
}

void pdeme_byte_row_put(double *row, size_t width, const void *bytes, size_t size)
{
    if (width == 0) {
        return;
    }
    memset(row, 0, width * sizeof *row);
    *row++ = (double)size;
    for (size_t at = 0; at < size; at += PDEME_BYTES_IN_A_NUMBER) {
        uint64_t whole = 0;
        for (size_t i = 0; i < PDEME_BYTES_IN_A_NUMBER && at + i < size; i++) {
            whole |= (uint64_t)((const unsigned char *)bytes)[at + i] << 8 * i;
        }
        *row++ = (double)whole;
    }
}

unsigned char pdeme_byte_row_at(const double *row, size_t index)
{
    return (unsigned char)(whole_of(row[1 + index / PDEME_BYTES_IN_A_NUMBER]) >>
                           8 * (index % PDEME_BYTES_IN_A_NUMBER));
}

size_t pdeme_byte_row_get(const double *row, size_t width, void *bytes, size_t room)
{
    const size_t claimed = width > 0 ? whole_of(row[0]) : 0;
    const size_t size = pdeme_byte_row_width(claimed) <= width ? claimed : 0;
    for (size_t i = 0; i < size && i < room; i++) {
        ((unsigned char *)bytes)[i] = pdeme_byte_row_at(row, i);
    }
    return size;
}
