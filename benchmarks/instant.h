/* A simulator that takes next to no time: zdt1, for as many objectives as are asked. */
#ifndef PDEME_BENCHMARKS_INSTANT_H
#define PDEME_BENCHMARKS_INSTANT_H

#include <math.h>
#include <stddef.h>

static inline void instant_answer(const double *x, size_t count, double *f, size_t objectives)
{
    double distance = 1;
    for (size_t i = 1; i < count; i++) {
        distance += 9 * x[i] / (double)(count - 1);
    }
    for (size_t i = 0; i + 1 < objectives; i++) {
        f[i] = x[i];
    }
    f[objectives - 1] = distance * (1 - sqrt(x[0] / distance));
}

#endif
