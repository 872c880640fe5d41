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
#include <immintrin.h>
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

static inline lanes choose(lane_bits mask, lanes if_set, lanes if_clear)
{
    return (lanes)((mask & (lane_bits)if_set) | (~mask & (lane_bits)if_clear));
}

/* The compiler does not find these instructions, which do the same. */
#ifdef __AVX2__
static inline bool all_set(lane_bits mask)
{
    return _mm256_movemask_pd((lanes)mask) == (1 << LANES) - 1;
}

static inline lanes smaller(lanes a, lanes b)
{
    return _mm256_min_pd(a, b);
}

static inline lanes larger(lanes a, lanes b)
{
    return _mm256_max_pd(a, b);
}
#else
static inline bool all_set(lane_bits mask)
{
    return mask[0] & mask[1];
}

static inline lanes smaller(lanes a, lanes b)
{
    return choose(less(a, b), a, b);
}

static inline lanes larger(lanes a, lanes b)
{
    return choose(less(b, a), a, b);
}
#endif

#endif
