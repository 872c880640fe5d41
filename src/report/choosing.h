/* Which points of a front the page shows. */
#ifndef PDEME_REPORT_CHOOSING_H
#define PDEME_REPORT_CHOOSING_H

#include "operators/points.h"

/* The first of the points nearest to the ideal one, once each objective is scaled to 0..1. */
size_t report_compromise(pdeme_points front);

/* Marks at most `most` points that are spread over the front, with both ends in each objective if
 * there is room for those. Returns false if memory runs out. */
bool report_choose_spread(pdeme_points front, size_t most, bool *is_chosen);

#endif
