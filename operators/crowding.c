#include "operators/crowding.h"

#include <math.h>

/* The items are ordered by their keys, either way round. */
static void add_gaps(const pdeme_keyed *items, size_t count, double *crowding)
{
    /* Halved, so that the difference of two huge values stays finite. */
    const double range = 0.5 * items[count - 1].key - 0.5 * items[0].key;
    if (range == 0.0) {
        return;
    }
    crowding[items[0].index] = crowding[items[count - 1].index] = INFINITY;
    for (size_t i = 1; i + 1 < count; i++) {
        crowding[items[i].index] += (0.5 * items[i + 1].key - 0.5 * items[i - 1].key) / range;
    }
}

void pdeme_crowd(pdeme_ranking *ranking, pdeme_points points, size_t front, double *crowding)
{
    const uint32_t *members = ranking->order + ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - ranking->front_start[front];
    for (size_t i = 0; i < count; i++) {
        crowding[members[i]] = 0.0;
    }
    if (front >= ranking->feasible_fronts) {
        return;
    }
    pdeme_keyed *items = ranking->sorter.items;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        items[distinct].index = members[i];
        distinct += i == 0 || !pdeme_same_point(pdeme_point(points, members[i - 1]),
                                                pdeme_point(points, members[i]), points.dimensions);
    }
    for (size_t d = 0; d < points.dimensions; d++) {
        for (size_t i = 0; i < distinct; i++) {
            items[i].key = pdeme_point(points, items[i].index)[d];
        }
        /* A front comes ordered by its first objective, and with two, by the second in reverse. */
        if (d > 0 && points.dimensions > 2) {
            pdeme_sort(&ranking->sorter, distinct);
        }
        add_gaps(items, distinct, crowding);
    }
}
