/* Logarithms and powers of up to a batch of numbers, in place, on whole vectors.
 *
 * Each is two short passes: the processor overlaps the turns of a short loop, and cannot do so for
 * one long chain of dependent operations. */
#ifndef PDEME_OPERATORS_SIMD_POWERS_H
#define PDEME_OPERATORS_SIMD_POWERS_H

#include "operators/simd/kernels.h"
#include "operators/simd/lanes.h"

/* For x >= 0, to about 1e-12; 0 counts as 2^-1023. */
static void take_log2(double *values, size_t count)
{
    /* x = m 2^e with m in [sqrt(1/2), sqrt(2)), where the series of atanh converges fast. */
    const uint64_t root_half = 0x3fe6a09e667f3bcd;
    const uint64_t one = 0x3ff0000000000000;
    const uint64_t two_to_52 = 0x4330000000000000;
    _Alignas(32) double e[PDEME_BATCH];
    for (size_t i = 0; i < count; i += LANES) {
        const lane_bits shifted = (lane_bits)load(values + i) + (one - root_half);
        const lanes m = (lanes)((shifted & 0x000fffffffffffff) + root_half);
        store(e + i, (lanes)(shifted >> 52 | two_to_52) - (0x1p52 + 1023));
        store(values + i, (m - 1.0) / (m + 1.0));
    }
    for (size_t i = 0; i < count; i += LANES) {
        const lanes s = load(values + i);
        const lanes s2 = s * s;
        const lanes s4 = s2 * s2;
        const lanes series = ((1.0 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7))) +
                             s4 * s4 * ((1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13));
        store(values + i, load(e + i) + s * 2.8853900817779268 * series); /* 2 / ln 2 */
    }
}

/* 2^(x factor), for a product up to 1000, to a relative 1e-11. It is at least 2^-1000. */
static void take_exp2(double *values, size_t count, double factor)
{
    _Alignas(32) double exponent_bits[PDEME_BATCH];
    for (size_t i = 0; i < count; i += LANES) {
        /* Adding 1.5 * 2^52 rounds to a whole number, and leaves it in the low bits. */
        const lanes x = larger(load(values + i) * factor, splat(-1000.0));
        const lanes rounded = x + 0x1.8p52;
        store(exponent_bits + i, (lanes)((lane_bits)rounded << 52));
        store(values + i, (x - (rounded - 0x1.8p52)) * 0.69314718055994531); /* ln 2 */
    }
    for (size_t i = 0; i < count; i += LANES) {
        const lanes t = load(values + i);
        const lanes t2 = t * t;
        const lanes t4 = t2 * t2;
        const lanes high = ((1.0 / 24 + t * (1.0 / 120)) + t2 * (1.0 / 720 + t * (1.0 / 5040))) +
                           t4 * (1.0 / 40320 + t * (1.0 / 362880));
        const lanes series = ((1.0 + t) + t2 * (1.0 / 2 + t * (1.0 / 6))) + t4 * high;
        store(values + i, (lanes)((lane_bits)series + (lane_bits)load(exponent_bits + i)));
    }
}

static void raise_to(double *values, size_t count, double exponent)
{
    take_log2(values, count);
    take_exp2(values, count, exponent);
}

#endif
