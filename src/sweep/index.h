/* Numbering things by their text. */
#ifndef PDEME_SWEEP_INDEX_H
#define PDEME_SWEEP_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWEEP_NOT_FOUND SIZE_MAX

/* Start it zeroed. */
typedef struct sweep_index {
    struct json_t *numbers;
    bool lacks_memory;
} sweep_index;

/* Of `text` and of all that `before` was made from. Begin with 0. */
uint64_t sweep_hash(uint64_t before, const char *text);

size_t sweep_index_find(const sweep_index *index, uint64_t hash);

/* The number that the hash has, which is `number` if it had none. */
size_t sweep_index_enter(sweep_index *index, uint64_t hash, size_t number);

/* Returns false if an entry was lost for want of memory. */
bool sweep_index_release(sweep_index *index);

#endif
