#include "operators/niching.h"
#include "operators/crowding.h"
#include "operators/directions.h"

#include <math.h>
#include <stdlib.h>

#define NO_POINT UINT32_MAX

/* How much more a step off a line counts than one along it, as in Yuan et al. (2016). By nearness
 * to the line alone, a point far behind the front can drive out one that is on it. */
static const double penalty = 5.0;

bool pdeme_niches_init(pdeme_niches *niches, size_t count, size_t dimensions, size_t capacity)
{
    *niches = (pdeme_niches){
        .count = count,
        .directions = calloc(count * dimensions, sizeof(double)),
        .occupants = calloc(count, sizeof(uint32_t)),
        .nearest = calloc(count, sizeof(uint32_t)),
        .niche = calloc(capacity, sizeof(uint32_t)),
        .distance = calloc(capacity, sizeof(double)),
        .crowding = calloc(capacity, sizeof(double)),
    };
    if (!niches->directions || !niches->occupants || !niches->nearest || !niches->niche ||
        !niches->distance || !niches->crowding) {
        return false;
    }
    pdeme_lay_directions(niches->directions, count, dimensions);
    pdeme_make_unit_length(niches->directions, count, dimensions);
    return pdeme_compass_init(&niches->compass,
                              (pdeme_points){niches->directions, count, dimensions});
}

void pdeme_niches_release(pdeme_niches *niches)
{
    pdeme_compass_release(&niches->compass);
    free(niches->directions);
    free(niches->occupants);
    free(niches->nearest);
    free(niches->niche);
    free(niches->distance);
    free(niches->crowding);
}

/* The nearest line is the one on which the point's shadow is longest. */
static uint32_t associate(pdeme_niches *niches, const pdeme_frame *frame, pdeme_points points,
                          uint32_t point)
{
    const size_t dimensions = points.dimensions;
    double placed[PDEME_OBJECTIVE_LIMIT];
    pdeme_frame_place(frame, pdeme_point(points, point), placed);
    const pdeme_heading heading = pdeme_compass_heading(&niches->compass, placed);
    const uint32_t niche = heading.direction == PDEME_NO_DIRECTION ? 0 : heading.direction;
    const double longest = heading.shadow;
    double square = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        const double off = placed[d] - longest * niches->directions[niche * dimensions + d];
        square += off * off;
    }
    niches->distance[point] = longest + penalty * sqrt(square);
    return niches->niche[point] = niche;
}

void pdeme_order_by_niche(pdeme_niches *niches, const pdeme_frame *frame, pdeme_ranking *ranking,
                          pdeme_points points, size_t front)
{
    const size_t before = ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - before;
    uint32_t *members = ranking->order + before;
    for (size_t i = 0; i < niches->count; i++) {
        niches->occupants[i] = 0;
        niches->nearest[i] = NO_POINT;
    }
    for (size_t i = 0; i < before; i++) {
        niches->occupants[associate(niches, frame, points, ranking->order[i])]++;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *nearest = &niches->nearest[associate(niches, frame, points, members[i])];
        if (*nearest == NO_POINT || niches->distance[members[i]] < niches->distance[*nearest]) {
            *nearest = members[i];
        }
    }
    pdeme_crowd(ranking, points, front, niches->crowding);
    pdeme_keyed *items = ranking->sorter.items;
    for (size_t i = 0; i < count; i++) {
        items[i] = (pdeme_keyed){-niches->crowding[members[i]], members[i]};
    }
    pdeme_sort(&ranking->sorter, count);
    /* A point's turn is the number that its niche holds before it. */
    for (size_t i = 0; i < niches->count; i++) {
        if (niches->occupants[i] > 0) {
            niches->nearest[i] = NO_POINT;
        } else {
            niches->occupants[i] = 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t niche = niches->niche[items[i].index];
        items[i].key = niches->nearest[niche] == items[i].index ? 0 : niches->occupants[niche]++;
    }
    pdeme_sort(&ranking->sorter, count);
    for (size_t i = 0; i < count; i++) {
        members[i] = items[i].index;
    }
}
