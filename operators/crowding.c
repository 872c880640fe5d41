#include "operators/crowding.h"
#include "operators/knockout.h"

#include <math.h>

#define NO_POINT UINT32_MAX

/* The crowding of a point that is to go. */
static const double dropped = -1.0;

/* The distinct points of a front, in the order of each objective. */
typedef struct chains {
    pdeme_points points;
    pdeme_chain_link *links; /* NULL if no point will be dropped */
    double range[PDEME_OBJECTIVE_LIMIT];
    double *crowding;
} chains;

/* Halved, so that the difference of two huge values stays finite. */
static double gap(double from, double to)
{
    return 0.5 * to - 0.5 * from;
}

static pdeme_chain_link *link_of(const chains *front, uint32_t point, size_t d)
{
    return &front->links[point * front->points.dimensions + d];
}

/* The items are ordered by objective `d`, either way round. */
static void add_gaps(chains *front, size_t d, const pdeme_keyed *items, size_t count)
{
    const double range = front->range[d] = gap(items[0].key, items[count - 1].key);
    if (range == 0.0) {
        return;
    }
    front->crowding[items[0].index] = front->crowding[items[count - 1].index] = INFINITY;
    for (size_t i = 1; i + 1 < count; i++) {
        front->crowding[items[i].index] += gap(items[i - 1].key, items[i + 1].key) / range;
    }
    for (size_t i = 0; front->links && i < count; i++) {
        *link_of(front, items[i].index, d) = (pdeme_chain_link){
            {i > 0 ? items[i - 1].index : NO_POINT, i + 1 < count ? items[i + 1].index : NO_POINT}};
    }
}

/* Drops the first `copies_to_drop` copies, and leaves the distinct points in
 * the sorter. Returns their number. */
static size_t measure(pdeme_ranking *ranking, chains *front, const uint32_t *members, size_t count,
                      size_t copies_to_drop)
{
    const pdeme_points points = front->points;
    pdeme_keyed *items = ranking->sorter.items;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_copy =
            i > 0 && pdeme_is_copy(pdeme_point(points, members[i - 1]),
                                   pdeme_point(points, members[i]), points.dimensions);
        const bool goes = is_copy && i - distinct < copies_to_drop;
        front->crowding[members[i]] = goes ? dropped : 0.0;
        items[distinct].index = members[i];
        distinct += !is_copy;
    }
    for (size_t d = 0; d < points.dimensions; d++) {
        for (size_t i = 0; i < distinct; i++) {
            items[i].key = pdeme_point(points, items[i].index)[d];
        }
        /* A front comes ordered by its first objective, and with two, by the second in reverse. */
        if (d > 0 && points.dimensions > 2) {
            pdeme_sort(&ranking->sorter, distinct);
        }
        add_gaps(front, d, items, distinct);
    }
    return distinct;
}

/* Sets the crowding of a front. Returns how many distinct points it has, or 0 if it is infeasible.
 */
static size_t crowd(pdeme_ranking *ranking, chains *chained, size_t front, size_t copies_to_drop)
{
    const uint32_t *members = ranking->order + ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - ranking->front_start[front];
    if (front < ranking->feasible_fronts) {
        return measure(ranking, chained, members, count, copies_to_drop);
    }
    for (size_t i = 0; i < count; i++) {
        chained->crowding[members[i]] = 0.0;
    }
    return 0;
}

void pdeme_crowd(pdeme_ranking *ranking, pdeme_points points, size_t front, double *crowding)
{
    chains chained;
    chained.points = points;
    chained.links = NULL;
    chained.crowding = crowding;
    crowd(ranking, &chained, front, 0);
}

static void drop(chains *front, uint32_t point)
{
    front->crowding[point] = dropped;
    for (size_t d = 0; d < front->points.dimensions; d++) {
        if (front->range[d] == 0.0) {
            continue;
        }
        const pdeme_chain_link link = *link_of(front, point, d);
        const double own = pdeme_point(front->points, point)[d];
        for (int side = 0; side < 2; side++) {
            const uint32_t near = link.side[side];
            const uint32_t far = link.side[!side];
            if (near != NO_POINT) {
                link_of(front, near, d)->side[!side] = far;
                front->crowding[near] +=
                    far == NO_POINT
                        ? (double)INFINITY
                        : fabs(gap(own, pdeme_point(front->points, far)[d]) / front->range[d]);
            }
        }
    }
}

/* A drop only raises the crowding of others, so a key may lag until it reaches the top. */
static void drop_most_crowded(chains *front, const pdeme_knockout *tree, size_t drops)
{
    while (drops > 0) {
        const pdeme_keyed top = tree->nodes[1];
        if (top.key == front->crowding[top.index]) {
            drop(front, top.index);
            drops--;
        }
        pdeme_knockout_update(tree, top.index, front->crowding[top.index]);
    }
}

void pdeme_thin(pdeme_ranking *ranking, pdeme_points points, size_t front, size_t keep,
                pdeme_chain_link *links, double *crowding)
{
    uint32_t *members = ranking->order + ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - ranking->front_start[front];
    chains chained = {.points = points, .links = links, .crowding = crowding};
    const size_t distinct = crowd(ranking, &chained, front, count - keep);
    if (distinct > keep) {
        const pdeme_knockout tree = pdeme_knockout_of(ranking->sorter.items, points.count);
        for (size_t i = 0; i < count; i++) {
            pdeme_knockout_enter(&tree, members[i], crowding[members[i]]);
        }
        pdeme_knockout_play(&tree);
        drop_most_crowded(&chained, &tree, distinct - keep);
    }
    for (size_t i = 0, kept = 0; i < count; i++) {
        pdeme_swap_indices(members, i, kept);
        kept += crowding[members[kept]] != dropped;
    }
}
