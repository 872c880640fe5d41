/* The seeds that evaluations get. Those of the search lie below 2^30 and those of the last check
 * above, so no design was chosen on a seed that checks it. All fit an int, and none is 0. */
#ifndef PDEME_RUN_SEEDS_H
#define PDEME_RUN_SEEDS_H

#include "src/study/keys.h"

/* Gives each design the seed of its first repeat, if the study has seeds. */
void pdeme_draw_seeds(const pdeme_settings *settings, pdeme_stream_key key,
                      pdeme_population *designs);

/* The check goes on from this one. */
uint64_t pdeme_first_unseen_seed(const pdeme_settings *settings);

#endif
