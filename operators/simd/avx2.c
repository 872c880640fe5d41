/* The only file that is compiled with -mavx2. */
#include "operators/simd/formulas.h"

const pdeme_kernels pdeme_kernels_avx2 = {"avx2", sbx, polynomial_mutation, take_log2};
