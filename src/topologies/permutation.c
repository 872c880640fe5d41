/* A Feistel network permutes the numbers below a power of four. Applying it until the result is
 * below `size` (cycle walking) permutes those, in at most four passes on average. */
#include "src/topologies/permutation.h"
#include "operators/random.h"

#include <stdbool.h>

enum { ROUNDS = 8 };

static uint32_t scramble(pdeme_permutation order, uint32_t round, uint32_t half)
{
    const pdeme_stream_key key = {order.seed, half, (uint64_t)order.number * ROUNDS + round};
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_TOPOLOGY);
    return (uint32_t)pdeme_rng_bits(&rng);
}

static uint32_t walk(pdeme_permutation order, uint32_t value, bool backwards)
{
    unsigned half_bits = 1;
    while (UINT64_C(1) << 2 * half_bits < order.size) {
        half_bits++;
    }
    const uint32_t mask = (1U << half_bits) - 1;
    do {
        uint32_t halves[2] = {value & mask, value >> half_bits};
        for (uint32_t i = 0; i < ROUNDS; i++) {
            const uint32_t round = backwards ? ROUNDS - 1 - i : i;
            halves[round % 2] ^= scramble(order, round, halves[1 - round % 2]) & mask;
        }
        value = halves[1] << half_bits | halves[0];
    } while (value >= order.size);
    return value;
}

uint32_t pdeme_permutation_item_at(pdeme_permutation order, uint32_t place)
{
    return walk(order, place, false);
}

uint32_t pdeme_permutation_place_of(pdeme_permutation order, uint32_t item)
{
    return walk(order, item, true);
}
