/* Crowding distance (Deb et al., 2002), and thinning a front by it. */
#ifndef PDEME_OPERATORS_CROWDING_H
#define PDEME_OPERATORS_CROWDING_H

#include "operators/ranking.h"

/* Sets `crowding[i]` for each point i of one ranked front.
 *
 * In each objective the two ends get infinity, and the others add the gap between their neighbours
 * over the front's range. An objective that is flat adds nothing. Of equal points the first stands
 * for all and the others get 0, as do infeasible points. */
void pdeme_crowd(pdeme_ranking *ranking, pdeme_points points, size_t front, double *crowding);

/* A point's two neighbours in one objective. */
typedef struct pdeme_chain_link {
    uint32_t side[2];
} pdeme_chain_link;

/* Moves `keep` of the front's points to its start, and sets their `crowding`. Copies go first. Then
 * the most crowded point goes, its neighbours are measured anew, and so on (Kukkonen and Deb,
 * 2006): dropping all at once would tear holes, since close neighbours crowd each other. Of points
 * that tie, the last goes. `links` is room for one for each point in each objective. */
void pdeme_thin(pdeme_ranking *ranking, pdeme_points points, size_t front, size_t keep,
                pdeme_chain_link *links, double *crowding);

#endif
