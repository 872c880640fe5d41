#include "operators/simd/formulas.h"

const pdeme_kernels pdeme_kernels_portable = {"portable", sbx, polynomial_mutation, take_log2};

const pdeme_kernels *pdeme_kernels_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return &pdeme_kernels_avx2;
    }
#endif
    return &pdeme_kernels_portable;
}
