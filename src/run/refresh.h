/* noise.refresh: a generation that evaluates members again, so that a lucky result does not stay.
 */
#ifndef PDEME_RUN_REFRESH_H
#define PDEME_RUN_REFRESH_H

#include "src/run/island.h"

/* Whether the island's next generation is one. */
bool pdeme_refresh_is_due(const pdeme_island *island);

/* Puts members in the place of the batch's first children, those with the oldest results first.
 * These two return false if memory runs out. */
bool pdeme_refresh_choose(pdeme_island *island);

/* Lets the scored designs compete in the place of the members that have their variables. One that
 * has failed leaves the old result standing. */
bool pdeme_refresh_tell(pdeme_island *island, const pdeme_population *designs);

#endif
