/* A gauge says how far a result lies ahead of the members' front, whatever the objectives' units.
 */
#ifndef PDEME_ALGORITHMS_AUTO_GAUGE_H
#define PDEME_ALGORITHMS_AUTO_GAUGE_H

#include "internal/population.h"
#include "operators/ranking.h"
#include "src/algorithms/auto/scale.h"

enum { PDEME_MOST_LANDMARKS = 128 };

typedef struct pdeme_gauge {
    pdeme_scale scale;
    double least_violation;
    size_t count;      /* of landmarks, which are placed members of the front; 0 if infeasible */
    double *landmarks; /* a row for each objective */
} pdeme_gauge;

/* Returns false if memory runs out. The gauge must be released either way. */
bool pdeme_gauge_init(pdeme_gauge *gauge, size_t objectives);
void pdeme_gauge_release(pdeme_gauge *gauge);

/* Takes the front of the ranked members, of whom there is at least one. The scale must be set. */
void pdeme_gauge_survey(pdeme_gauge *gauge, const pdeme_population *members,
                        const pdeme_ranking *ranking);

/* Where a placed point stands against the front. Both are 0 if that is infeasible. */
typedef struct pdeme_margins {
    double uncovered; /* what it could lose in every objective before a landmark covers it */
    double covering;  /* and before it covers none; below 0 if it covers none now */
} pdeme_margins;

pdeme_margins pdeme_gauge_margins(const pdeme_gauge *gauge, const double *placed);

/* Above 0 ahead of the front. The margins nearly cancel in a gap of the front, so to fill one
 * counts for little beside an advance. */
double pdeme_gauge_lead(const pdeme_gauge *gauge, const double *placed);

#endif
