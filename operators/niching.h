/* Thinning a front so that the survivors spread over reference directions (Deb and Jain, 2014). */
#ifndef PDEME_OPERATORS_NICHING_H
#define PDEME_OPERATORS_NICHING_H

#include "operators/compass.h"
#include "operators/frame.h"

typedef struct pdeme_niches {
    size_t count;
    double *directions; /* of length 1 */
    pdeme_compass compass;
    /* Working room: for each direction, and then for each point. */
    uint32_t *occupants;
    uint32_t *nearest;
    uint32_t *niche;
    double *distance; /* along its niche's line, with a penalty for lying off it */
    double *crowding;
} pdeme_niches;

/* Lays `count` directions, for up to `capacity` points. Returns false if memory runs out. The
 * niches must be released either way. */
bool pdeme_niches_init(pdeme_niches *niches, size_t count, size_t dimensions, size_t capacity);
void pdeme_niches_release(pdeme_niches *niches);

/* Orders a feasible front so that any first part of it fills the emptiest niches, given the points
 * of the fronts before it. An empty niche takes its point of least distance. Where the paper
 * draws lots, the least crowded point goes first. */
void pdeme_order_by_niche(pdeme_niches *niches, const pdeme_frame *frame, pdeme_ranking *ranking,
                          pdeme_points points, size_t front);

#endif
