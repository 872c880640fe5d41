#include "operators/contribution.h"
#include "operators/heap.h"

#include <math.h>

/* Moves the distinct points to the start, in their order. Returns their number. */
static size_t put_copies_last(pdeme_points points, uint32_t *members, size_t count)
{
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        const uint32_t member = members[i];
        if (!pdeme_same_point(pdeme_point(points, members[distinct - 1]),
                              pdeme_point(points, member), points.dimensions)) {
            members[i] = members[distinct];
            members[distinct++] = member;
        }
    }
    return distinct;
}

static void scale_to_range(pdeme_contributions *room, pdeme_points points, const uint32_t *members,
                           size_t count)
{
    for (size_t d = 0; d < points.dimensions; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            /* Halved, so that the difference of two huge values stays finite. */
            const double half = 0.5 * pdeme_point(points, members[i])[d];
            pdeme_contributor(room, i + 1)[d] = half;
            least = half < least ? half : least;
            most = half > most ? half : most;
        }
        for (size_t i = 0; i < count; i++) {
            double *value = pdeme_contributor(room, i + 1) + d;
            *value = most > least ? (*value - least) / (most - least) : 0.0;
        }
    }
}

/* With two objectives the ends always stay, as in the paper. */
static double worth_of(pdeme_contributions *room, uint32_t point)
{
    const bool is_end = room->dimensions == 2 && (!room->before[point] || !room->after[point]);
    return is_end ? (double)INFINITY : pdeme_contribution(room, point);
}

/* A removal only raises the worth of others, so one is measured anew only when it is the least. */
static void remove_least(pdeme_contributions *room, pdeme_keyed *heap, size_t count, size_t keep)
{
    for (uint32_t point = 1; point <= count; point++) {
        heap[point - 1] = (pdeme_keyed){worth_of(room, point), point};
    }
    for (size_t i = count; i-- > 0;) {
        pdeme_sift_down(heap, count, i, heap[i]);
    }
    while (count > keep) {
        pdeme_keyed top = {worth_of(room, heap[0].index), heap[0].index};
        if (top.key <= heap[0].key) {
            pdeme_contributions_remove(room, top.index);
            top = heap[--count];
        }
        pdeme_sift_down(heap, count, 0, top);
    }
}

void pdeme_thin_by_contribution(pdeme_contributions *room, pdeme_ranking *ranking,
                                pdeme_points points, size_t front, size_t keep, double reference)
{
    uint32_t *members = ranking->order + ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - ranking->front_start[front];
    const size_t distinct = put_copies_last(points, members, count);
    if (distinct <= keep) {
        return;
    }
    scale_to_range(room, points, members, distinct);
    pdeme_contributions_start(room, distinct, reference);
    remove_least(room, ranking->sorter.items, distinct, keep);
    size_t kept = 0;
    for (uint32_t point = room->after[0]; point; point = room->after[point]) {
        pdeme_swap_indices(members, point - 1, kept++);
    }
}
