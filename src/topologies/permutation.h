/* A seeded order of 0 to size - 1 that is never stored, and can be read both ways. */
#ifndef PDEME_TOPOLOGIES_PERMUTATION_H
#define PDEME_TOPOLOGIES_PERMUTATION_H

#include <stdint.h>

typedef struct pdeme_permutation {
    uint32_t size;
    uint64_t seed;
    uint32_t number; /* tells apart the permutations of one seed */
} pdeme_permutation;

uint32_t pdeme_permutation_item_at(pdeme_permutation order, uint32_t place);
uint32_t pdeme_permutation_place_of(pdeme_permutation order, uint32_t item);

#endif
