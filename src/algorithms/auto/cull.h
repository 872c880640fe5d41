/* Survival by rank and then by hypervolume, at a cost for each rival that has a limit. A few
 * scouts survive whatever their rank, since a fast search would otherwise lose the parts of a front
 * that lag at first. */
#ifndef PDEME_ALGORITHMS_AUTO_CULL_H
#define PDEME_ALGORITHMS_AUTO_CULL_H

#include "operators/contribution.h"
#include "src/algorithms/pool.h"

/* Working room. */
typedef struct pdeme_culler {
    pdeme_contributions contributions;
    double *placed;
} pdeme_culler;

/* Returns false if memory runs out. The culler must be released either way. */
bool pdeme_culler_init(pdeme_culler *culler, const pdeme_algorithm_setup *setup);
void pdeme_culler_release(pdeme_culler *culler);

/* Ranks the pool's rivals, and moves the survivors to the start of `ranking.order`. */
void pdeme_cull(pdeme_culler *culler, pdeme_pool *pool);

#endif
