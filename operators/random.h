/* Keyed random streams.
 *
 * Philox4x32-10 (Salmon et al., 2011) turns a key into the state of xoshiro256++ (Blackman and
 * Vigna, 2021), which is the faster of the two in a hot loop. No state outlives a generation. */
#ifndef PDEME_OPERATORS_RANDOM_H
#define PDEME_OPERATORS_RANDOM_H

#include <stdint.h>

typedef struct pdeme_stream_key {
    uint64_t seed;
    uint32_t island;
    uint64_t generation;
    uint16_t attempt; /* 0, unless a duplicate child is bred again */
} pdeme_stream_key;

/* The numbers are part of every result: only append. */
typedef enum pdeme_purpose {
    PDEME_FOR_START,
    PDEME_FOR_SELECTION,
    PDEME_FOR_CROSSOVER,
    PDEME_FOR_MUTATION,
    PDEME_FOR_ESTIMATE,
    PDEME_FOR_TOPOLOGY,
    PDEME_FOR_EMIGRATION,
    PDEME_FOR_REPLACEMENT,
    PDEME_FOR_SEEDS,
    PDEME_FOR_NOISE,
    PDEME_FOR_BINS,
} pdeme_purpose;

typedef struct pdeme_rng {
    uint64_t state[4];
} pdeme_rng;

pdeme_rng pdeme_rng_open(pdeme_stream_key key, pdeme_purpose purpose);

static inline uint64_t pdeme_rotate_left(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

static inline uint64_t pdeme_rng_bits(pdeme_rng *rng)
{
    const uint64_t a = rng->state[0];
    const uint64_t b = rng->state[1];
    const uint64_t c = rng->state[2];
    const uint64_t d = rng->state[3];
    *rng = (pdeme_rng){{a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, pdeme_rotate_left(b ^ d, 45)}};
    return pdeme_rotate_left(a + d, 23) + a;
}

/* The top 53 bits as a number in [0, 1). */
static inline double pdeme_unit_of(uint64_t bits)
{
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

static inline double pdeme_rng_unit(pdeme_rng *rng)
{
    return pdeme_unit_of(pdeme_rng_bits(rng));
}

/* Uniform in [0, bound), without bias (Lemire, 2019). */
static inline uint32_t pdeme_rng_below(pdeme_rng *rng, uint32_t bound)
{
    for (;;) {
        const uint64_t scaled = (pdeme_rng_bits(rng) >> 32) * bound;
        const uint32_t fraction = (uint32_t)scaled;
        if (fraction >= bound || fraction >= (0U - bound) % bound) {
            return (uint32_t)(scaled >> 32);
        }
    }
}

#endif
