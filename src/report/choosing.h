/* Which points of a front the page shows. */
#ifndef PDEME_REPORT_CHOOSING_H
#define PDEME_REPORT_CHOOSING_H

#include "operators/points.h"

/* With more objectives, a point is drawn as a line. */
enum { REPORT_MOST_SCATTERED_OBJECTIVES = 3 };

/* The point whose worst objective is best, once each is scaled to 0..1. Ties go to the least sum,
 * and then to the first. */
size_t report_compromise(pdeme_points front);

/* Marks at most `most` points that are spread over the front, with both ends in each objective if
 * there is room for those. Returns false if memory runs out. */
bool report_choose_spread(pdeme_points front, size_t most, bool *is_chosen);

#endif
