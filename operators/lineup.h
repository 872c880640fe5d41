/* What each method of ranking is given: distinct points in lexicographic order. So a point can be
 * dominated only by earlier ones, and is if one is nowhere worse after the first objective. */
#ifndef PDEME_OPERATORS_LINEUP_H
#define PDEME_OPERATORS_LINEUP_H

#include "operators/points.h"

#include <stdint.h>

typedef struct pdeme_lineup {
    pdeme_points points;
    const uint32_t *index; /* of the point whose turn it is */
    uint32_t *rank;        /* for each turn, to be filled in */
    size_t count;
} pdeme_lineup;

static inline const double *pdeme_in_turn(pdeme_lineup line, size_t turn)
{
    return pdeme_point(line.points, line.index[turn]);
}

#endif
