/* The best designs so far. CMA-ES itself keeps none, but results and migration need them. */
#ifndef PDEME_ALGORITHMS_CMAES_ELITE_H
#define PDEME_ALGORITHMS_CMAES_ELITE_H

#include "src/algorithms/cmaes/merit.h"

typedef struct pdeme_elite {
    size_t size;
    pdeme_population members; /* in no order */
    pdeme_merit *merits;      /* working room, like the sorter */
    pdeme_sorter sorter;
} pdeme_elite;

/* Returns false if memory runs out. It must be released either way. */
bool pdeme_elite_init(pdeme_elite *elite, const pdeme_population *shape, size_t size);
void pdeme_elite_release(pdeme_elite *elite);

/* Takes no more newcomers than its size. On a tie the member stays. */
void pdeme_elite_offer(pdeme_elite *elite, const pdeme_population *newcomers);

pdeme_merit pdeme_elite_record(const pdeme_elite *elite);
void pdeme_elite_copy_best(pdeme_elite *elite, size_t count, pdeme_population *out);

#endif
