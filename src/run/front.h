/* The best of a population, in a form that does not depend on the order of its members. */
#ifndef PDEME_RUN_FRONT_H
#define PDEME_RUN_FRONT_H

#include "internal/population.h"
#include "operators/points.h"

static inline pdeme_points pdeme_objectives_of(const pdeme_population *members)
{
    return (pdeme_points){members->column[PDEME_OBJECTIVES], members->count,
                          members->width[PDEME_OBJECTIVES]};
}

/* Appends the feasible, non-dominated, distinct `members`, ordered by objectives and then by
 * variables, or, if none is feasible, the least violating one. The front of some fronts is that of
 * all their populations. Both functions return false if memory runs out. */
bool pdeme_front_append(pdeme_population *front, const pdeme_population *members);

/* Replaces `members` by their front. */
bool pdeme_front_reduce(pdeme_population *members);

#endif
