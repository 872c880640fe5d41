/* Breeding a duplicate child again, so that no evaluation is spent on a design that an island has.
 */
#ifndef PDEME_ALGORITHMS_REBREED_H
#define PDEME_ALGORITHMS_REBREED_H

#include "src/algorithms/algorithm.h"

/* If one child in five is new, fewer than one in a million is still a duplicate after so many. */
enum { PDEME_REBREED_ATTEMPTS = 64 };

/* Working room, which the islands of a rank share. What it keeps between calls only saves time,
 * provided that members with one id are equal. */
typedef struct pdeme_rebreeder pdeme_rebreeder;

/* Returns NULL if memory runs out. */
pdeme_rebreeder *pdeme_rebreeder_create(const pdeme_algorithm_kind *kind,
                                        const pdeme_algorithm_setup *setup);

/* Accepts NULL. */
void pdeme_rebreeder_destroy(pdeme_rebreeder *rebreeder);

/* Takes the whole batch that ask() filled for `key`. A child whose variables equal those of a
 * member or of an earlier child gets those of its place in the first further attempt that is new
 * there. If none is, it gets the last. */
void pdeme_rebreed(pdeme_rebreeder *rebreeder, pdeme_algorithm *algorithm, pdeme_stream_key key,
                   pdeme_population *batch);

#endif
