/* Rows of finite objective values, all to be minimised. */
#ifndef PDEME_OPERATORS_POINTS_H
#define PDEME_OPERATORS_POINTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PDEME_OBJECTIVE_LIMIT = 128 };

typedef struct pdeme_points {
    const double *values;
    size_t count;
    size_t dimensions;
} pdeme_points;

static inline const double *pdeme_point(pdeme_points points, size_t index)
{
    return points.values + index * points.dimensions;
}

static inline void pdeme_swap_indices(uint32_t *indices, size_t a, size_t b)
{
    const uint32_t first = indices[a];
    indices[a] = indices[b];
    indices[b] = first;
}

/* For a row that will soon be read. The processor follows a long one by itself. */
static inline void pdeme_prefetch_row(const double *row, size_t width)
{
    enum { PER_LINE = 8, MOST = 64 };
    for (size_t i = 0; i < width && i < MOST; i += PER_LINE) {
        __builtin_prefetch(row + i);
    }
    __builtin_prefetch(row + width - 1);
}

/* Whether `a` is nowhere worse than `b`. */
static inline bool pdeme_covers(const double *a, const double *b, size_t dimensions)
{
    bool covers = true;
    for (size_t d = 0; d < dimensions; d++) {
        covers &= a[d] <= b[d];
    }
    return covers;
}

/* For neighbours in sorted order, which share values so often that no branch could be predicted. */
static inline bool pdeme_is_copy(const double *a, const double *b, size_t dimensions)
{
    bool same = a[dimensions - 1] == b[dimensions - 1];
    if (dimensions <= 2) {
        return same & (a[0] == b[0]);
    }
    for (size_t d = 0; d + 1 < dimensions; d++) {
        same &= a[d] == b[d];
    }
    return same;
}

static inline bool pdeme_same_point(const double *a, const double *b, size_t dimensions)
{
    for (size_t d = 0; d < dimensions; d++) {
        if (a[d] != b[d]) {
            return false;
        }
    }
    return true;
}

#endif
