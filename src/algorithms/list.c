#include "src/algorithms/algorithm.h"

#define ADDRESS_OF(name) &pdeme_##name,

static const pdeme_algorithm_kind *const kinds[] = {PDEME_EACH_ALGORITHM(ADDRESS_OF) NULL};

const pdeme_algorithm_kind *pdeme_algorithm_at(size_t index)
{
    return index < sizeof kinds / sizeof kinds[0] ? kinds[index] : NULL;
}
