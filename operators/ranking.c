/* The feasible points are sorted and their copies set aside. A method that suits the number of
 * objectives ranks the rest. */
#include "operators/ranking.h"

#include <stdlib.h>
#include <string.h>

bool pdeme_ranking_init(pdeme_ranking *ranking, size_t capacity)
{
    *ranking = (pdeme_ranking){
        .rank = calloc(capacity + 1, sizeof *ranking->rank),
        .order = calloc(capacity + 1, sizeof *ranking->order),
        .front_start = calloc(capacity + 2, sizeof *ranking->front_start),
        .sorted = calloc(capacity + 1, sizeof *ranking->sorted),
        .rank_in_turn = calloc(capacity + 1, sizeof *ranking->rank_in_turn),
    };
    return pdeme_sorter_init(&ranking->sorter, capacity) &&
           pdeme_sweep_room_init(&ranking->sweep, capacity) &&
           pdeme_mask_room_init(&ranking->masks, capacity) && ranking->rank && ranking->order &&
           ranking->front_start && ranking->sorted && ranking->rank_in_turn;
}

void pdeme_ranking_release(pdeme_ranking *ranking)
{
    pdeme_sorter_release(&ranking->sorter);
    pdeme_sweep_room_release(&ranking->sweep);
    pdeme_mask_room_release(&ranking->masks);
    free(ranking->rank);
    free(ranking->order);
    free(ranking->front_start);
    free(ranking->sorted);
    free(ranking->rank_in_turn);
    *ranking = (pdeme_ranking){0};
}

/* Until the points are grouped, `order` holds the lineup, and `rank` each point's turn in it. */
static pdeme_lineup line_up(pdeme_ranking *ranking, pdeme_points points, size_t count)
{
    const pdeme_keyed *items = ranking->sorter.items;
    const double *previous = NULL;
    uint32_t turns = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = items[i].index;
        const double *point = pdeme_point(points, index);
        ranking->sorted[i] = ranking->order[turns] = index;
        turns += !previous || !pdeme_is_copy(previous, point, points.dimensions);
        ranking->rank[index] = turns - 1;
        previous = point;
    }
    return (pdeme_lineup){points, ranking->order, ranking->rank_in_turn, turns};
}

static size_t rank_lineup(pdeme_ranking *ranking, pdeme_lineup line)
{
    if (line.points.dimensions <= 2) {
        return pdeme_rank_in_plane(&ranking->sweep, line);
    }
    return line.points.dimensions == 3
               ? pdeme_rank_in_space(&ranking->sweep, &ranking->sorter, line)
               : pdeme_rank_by_masks(&ranking->masks, &ranking->sorter, line);
}

/* A counting sort by rank, which keeps the lexicographic order within a front. The first front is
 * often most of the points, and is counted apart, since each step of one counter waits for the
 * last. */
static void group_feasible(pdeme_ranking *ranking, size_t count)
{
    uint32_t *sorted = ranking->sorted;
    uint32_t *rank = ranking->rank;
    uint32_t *order = ranking->order;
    size_t others = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = sorted[i];
        const uint32_t front = rank[index] = ranking->rank_in_turn[rank[index]];
        order[i - others] = sorted[others] = index;
        others += front > 0;
    }
    uint32_t *start = ranking->front_start;
    memset(start, 0, (ranking->fronts + 2) * sizeof *start);
    for (size_t i = 0; i < others; i++) {
        start[rank[sorted[i]] + 2]++;
    }
    start[1] = (uint32_t)(count - others);
    for (size_t front = 0; front < ranking->fronts; front++) {
        start[front + 2] += start[front + 1];
    }
    for (size_t i = 0; i < others; i++) {
        order[start[rank[sorted[i]] + 1]++] = sorted[i];
    }
}

static void rank_infeasible(pdeme_ranking *ranking, const double *violation, size_t total)
{
    pdeme_keyed *items = ranking->sorter.items;
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        items[count] = (pdeme_keyed){violation[i], i};
        count += violation[i] > 0.0;
    }
    pdeme_sort(&ranking->sorter, count);
    for (size_t i = 0, at = total - count; i < count; i++, at++) {
        ranking->fronts += i == 0 || items[i].key != items[i - 1].key;
        ranking->rank[items[i].index] = (uint32_t)(ranking->fronts - 1);
        ranking->order[at] = items[i].index;
        ranking->front_start[ranking->fronts] = (uint32_t)(at + 1);
    }
}

void pdeme_rank(pdeme_ranking *ranking, pdeme_points points, const double *violation)
{
    size_t feasible = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        ranking->sorter.items[feasible].index = i;
        feasible += !(violation && violation[i] > 0.0);
    }
    pdeme_sort_rows(&ranking->sorter, feasible, points);
    ranking->fronts = rank_lineup(ranking, line_up(ranking, points, feasible));
    group_feasible(ranking, feasible);
    ranking->feasible_fronts = ranking->fronts;
    if (violation && feasible < points.count) {
        rank_infeasible(ranking, violation, points.count);
    }
}
