/* Steps that algorithms share, however they keep their members. */
#ifndef PDEME_ALGORITHMS_BROOD_H
#define PDEME_ALGORITHMS_BROOD_H

#include "operators/ranking.h"
#include "src/algorithms/algorithm.h"

/* Children come in pairs. */
static inline size_t pdeme_parent_count(const pdeme_population *batch)
{
    return batch->count + batch->count % 2;
}

/* Both fill in the variables of the batch: at random, or by crossing and mutating `parents`, which
 * are places among `members`. */
void pdeme_sample_children(const pdeme_breeder *breeder, pdeme_stream_key key,
                           pdeme_population *batch);
void pdeme_breed_children(const pdeme_breeder *breeder, pdeme_stream_key key,
                          const pdeme_population *members, const uint32_t *parents,
                          pdeme_population *batch);

/* Replaces `out` by the first `count` of the ranked members, or all there are. */
void pdeme_copy_ranked(const pdeme_population *members, const pdeme_ranking *ranking, size_t count,
                       pdeme_population *out);

/* The objection of an algorithm that has a reference direction for each member. */
const char *pdeme_objection_to_directions(const pdeme_algorithm_setup *setup);

/* Whether all islands together are past 500 million numbers, if each holds so many members and so
 * many other numbers. */
bool pdeme_outgrows_memory(const pdeme_algorithm_setup *setup, size_t members, size_t others);

#endif
