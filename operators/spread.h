/* Choosing points that lie evenly over a set, by farthest-point traversal (Gonzalez, 1985). */
#ifndef PDEME_OPERATORS_SPREAD_H
#define PDEME_OPERATORS_SPREAD_H

#include "operators/points.h"

#include <stdint.h>

/* Moves `keep` of the `count` points that `among` indexes to its start.
 *
 * Each objective is scaled to their range. The point nearest to the middle of that box is first,
 * and each next is the farthest from all before it. So no point is farther from a chosen one than
 * any two of those are from each other. Ties go to the lower index. `room` holds `dimensions + 1`
 * numbers for each of `points`. Takes O(count keep dimensions). */
void pdeme_spread(pdeme_points points, uint32_t *among, size_t count, size_t keep, double *room);

#endif
