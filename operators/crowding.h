/* Crowding distance (Deb et al., 2002). */
#ifndef PDEME_OPERATORS_CROWDING_H
#define PDEME_OPERATORS_CROWDING_H

#include "operators/ranking.h"

/* Sets `crowding[i]` for each point i of one ranked front.
 *
 * In each objective the two ends get infinity, and the others add the gap between their neighbours
 * over the front's range. An objective that is flat adds nothing. Of equal points the first stands
 * for all and the others get 0, as do infeasible points. */
void pdeme_crowd(pdeme_ranking *ranking, pdeme_points points, size_t front, double *crowding);

#endif
