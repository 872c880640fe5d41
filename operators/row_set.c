#include "operators/row_set.h"

#include "operators/points.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);

/* At most half are filled, which keeps the probes short. */
static size_t slots_for(size_t rows)
{
    size_t slots = 1;
    while (slots < 2 * rows) {
        slots *= 2;
    }
    return slots;
}

bool pdeme_row_set_init(pdeme_row_set *set, size_t width, size_t capacity)
{
    *set =
        (pdeme_row_set){.width = width, .slots = calloc(slots_for(capacity), sizeof *set->slots)};
    return set->slots;
}

void pdeme_row_set_release(pdeme_row_set *set)
{
    free(set->slots);
    *set = (pdeme_row_set){0};
}

void pdeme_row_set_start(pdeme_row_set *set, size_t count)
{
    set->slots_in_use = slots_for(count);
    memset(set->slots, 0, set->slots_in_use * sizeof *set->slots);
}

/* Folded first, since round numbers differ only in their top bits, which a product never lowers. */
static uint64_t stir(uint64_t bits)
{
    return (bits ^ bits >> 32) * golden_ratio;
}

/* A sum, so that no column waits for the one before it. */
uint64_t pdeme_row_hash(const double *row, size_t width)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < width; i++) {
        const double value = row[i] + 0.0; /* turns -0.0 into 0.0 */
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        const uint64_t stirred = stir(bits + i * golden_ratio);
        sum += stirred ^ stirred >> 32;
    }
    return stir(sum);
}

/* The first slot that is empty or holds an equal row. */
static inline const double **slot_for(const pdeme_row_set *set, const double *row)
{
    for (size_t probe = pdeme_row_hash(row, set->width) >> 32;; probe++) {
        const double **slot = &set->slots[probe & (set->slots_in_use - 1)];
        if (!*slot || pdeme_same_point(*slot, row, set->width)) {
            return slot;
        }
    }
}

bool pdeme_row_set_add(pdeme_row_set *set, const double *row)
{
    const double **slot = slot_for(set, row);
    const bool is_new = !*slot;
    *slot = is_new ? row : *slot;
    return is_new;
}

bool pdeme_row_set_has(const pdeme_row_set *set, const double *row)
{
    return *slot_for(set, row) != NULL;
}
