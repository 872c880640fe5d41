/* Vectors of doubles, as wide as the file that includes this is compiled for.
 *
 * Lanes never mix, and only correctly rounded operations are used, with no fused multiply-add. So
 * the width cannot change a result. */
#ifndef PDEME_OPERATORS_SIMD_LANES_H
#define PDEME_OPERATORS_SIMD_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef uint64_t lane_bits __attribute__((vector_size(LANES * sizeof(double))));

static inline lanes load(const double *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store(double *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

static inline lanes splat(double value)
{
    return value - (lanes){0};
}

static inline lane_bits less(lanes a, lanes b)
{
    return (lane_bits)(a < b);
}

static inline bool all_set(lane_bits mask)
{
    uint64_t all = mask[0];
    for (int lane = 1; lane < LANES; lane++) {
        all &= mask[lane];
    }
    return all;
}

static inline lanes choose(lane_bits mask, lanes if_set, lanes if_clear)
{
    return (lanes)((mask & (lane_bits)if_set) | (~mask & (lane_bits)if_clear));
}

static inline lanes smaller(lanes a, lanes b)
{
    return choose(less(a, b), a, b);
}

static inline lanes larger(lanes a, lanes b)
{
    return choose(less(b, a), a, b);
}

/* For x >= 0, to about 1e-12; 0 counts as 2^-1023. */
static inline lanes log2_of(lanes x)
{
    /* x = m 2^e with m in [sqrt(1/2), sqrt(2)), where the series of atanh converges fast. */
    const uint64_t root_half = 0x3fe6a09e667f3bcd;
    const uint64_t one = 0x3ff0000000000000;
    const uint64_t two_to_52 = 0x4330000000000000;
    const lane_bits shifted = (lane_bits)x + (one - root_half);
    const lanes e = (lanes)(shifted >> 52 | two_to_52) - (0x1p52 + 1023);
    const lanes m = (lanes)((shifted & 0x000fffffffffffff) + root_half);

    const lanes s = (m - 1.0) / (m + 1.0);
    const lanes s2 = s * s;
    const lanes s4 = s2 * s2;
    const lanes series = ((1.0 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7))) +
                         s4 * s4 * ((1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13));
    return e + s * 2.8853900817779268 * series; /* 2 / ln 2 */
}

/* For x <= 1000, to a relative 1e-11; results below 2^-1000 are raised to that. */
static inline lanes exp2_of(lanes x)
{
    /* Adding 1.5 * 2^52 rounds to a whole number, and leaves it in the low bits. */
    x = larger(x, splat(-1000.0));
    const lanes rounded = x + 0x1.8p52;
    const lanes t = (x - (rounded - 0x1.8p52)) * 0.69314718055994531; /* ln 2 */

    const lanes t2 = t * t;
    const lanes t4 = t2 * t2;
    const lanes high = ((1.0 / 24 + t * (1.0 / 120)) + t2 * (1.0 / 720 + t * (1.0 / 5040))) +
                       t4 * (1.0 / 40320 + t * (1.0 / 362880));
    const lanes series = ((1.0 + t) + t2 * (1.0 / 2 + t * (1.0 / 6))) + t4 * high;
    return (lanes)((lane_bits)series + ((lane_bits)rounded << 52));
}

#endif
