/* Stable sorting by a double: linear for keys that are spread out, O(n log n) at worst. */
#ifndef PDEME_OPERATORS_SORT_H
#define PDEME_OPERATORS_SORT_H

#include "operators/points.h"

#include <stdint.h>

typedef struct pdeme_keyed {
    double key; /* not NaN */
    uint32_t index;
} pdeme_keyed;

/* The caller fills `items`; the rest is working room. `spare` follows `items` in memory. */
typedef struct pdeme_sorter {
    pdeme_keyed *items;
    pdeme_keyed *spare;
    uint32_t *bucket_end;
} pdeme_sorter;

/* Returns false if memory runs out. The sorter must be released either way. */
bool pdeme_sorter_init(pdeme_sorter *sorter, size_t capacity);
void pdeme_sorter_release(pdeme_sorter *sorter);

/* Sorts the first `count` items by rising key. */
void pdeme_sort(pdeme_sorter *sorter, size_t count);

/* Sorts them by the rows of `points` that they index, first column first. Keys are overwritten. */
void pdeme_sort_rows(pdeme_sorter *sorter, size_t count, pdeme_points points);

#endif
