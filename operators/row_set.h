/* A hash set of rows of doubles, in which -0.0 equals 0.0. It points to its rows, which must not
 * move while they are in it. One that changes must be added again, and then counts as one more. */
#ifndef PDEME_OPERATORS_ROW_SET_H
#define PDEME_OPERATORS_ROW_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Its high bits are the best. */
uint64_t pdeme_row_hash(const double *row, size_t width);

typedef struct pdeme_row_set {
    size_t width;
    size_t slots_in_use; /* a power of two */
    const double **slots;
} pdeme_row_set;

/* Returns false if memory runs out. The set must be released either way. */
bool pdeme_row_set_init(pdeme_row_set *set, size_t width, size_t capacity);
void pdeme_row_set_release(pdeme_row_set *set);

/* Empties the set for at most `count` rows, within its capacity. Takes O(count). */
void pdeme_row_set_start(pdeme_row_set *set, size_t count);

/* Returns false, and adds nothing, if the set has an equal row. */
bool pdeme_row_set_add(pdeme_row_set *set, const double *row);

bool pdeme_row_set_has(const pdeme_row_set *set, const double *row);

#endif
