/* Survival by rank and then by hypervolume, at a cost for each rival that has a limit. */
#ifndef PDEME_ALGORITHMS_AUTO_CULL_H
#define PDEME_ALGORITHMS_AUTO_CULL_H

#include "operators/contribution.h"
#include "src/algorithms/pool.h"

/* Returns false if memory runs out. The room must be released either way. */
bool pdeme_cull_init(pdeme_contributions *room, const pdeme_algorithm_setup *setup);

/* Ranks the pool's rivals, and moves the survivors to the start of `ranking.order`. */
void pdeme_cull(pdeme_pool *pool, pdeme_contributions *room);

#endif
