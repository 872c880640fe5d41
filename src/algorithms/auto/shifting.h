/* Thinning by shifted distances (Li, Yang and Liu, 2014). It favours points that are ahead or far
 * from others, as hypervolume does, and its cost is linear in the objectives. */
#ifndef PDEME_ALGORITHMS_AUTO_SHIFTING_H
#define PDEME_ALGORITHMS_AUTO_SHIFTING_H

#include "operators/sort.h"

enum { PDEME_MOST_SHIFTED_POINTS = 400 };

/* Moves `keep` of the `members`, at least 1, to the start. `placed` has a row for each of them. */
void pdeme_thin_by_shifting(pdeme_points placed, uint32_t *members, size_t keep);

#endif
