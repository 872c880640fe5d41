#include "src/algorithms/algorithm.h"
#include "src/algorithms/cmaes/cmaes.h"

static const pdeme_algorithm_kind *const kinds[] = {
    &pdeme_nsga2, &pdeme_nsga3, &pdeme_moead, &pdeme_smsemoa,   &pdeme_gde3,
    &pdeme_cmaes, &pdeme_auto,  &pdeme_cmoea, &pdeme_mapelites, NULL,
};

const pdeme_algorithm_kind *pdeme_algorithm_at(size_t index)
{
    return index < sizeof kinds / sizeof kinds[0] ? kinds[index] : NULL;
}
