/* Points are taken in lexicographic order, so each can be dominated only by earlier ones, and its
 * front is found by bisection (Jensen, 2003; Zhang et al., 2015). What a front remembers in order
 * to answer "do you dominate this point?" depends on the number of objectives. */
#include "operators/ranking.h"

#include <stdlib.h>
#include <string.h>

bool pdeme_ranking_init(pdeme_ranking *ranking, size_t capacity)
{
    *ranking = (pdeme_ranking){
        .rank = calloc(capacity + 1, sizeof *ranking->rank),
        .order = calloc(capacity + 1, sizeof *ranking->order),
        .front_start = calloc(capacity + 2, sizeof *ranking->front_start),
        .front_entry = calloc(capacity + 1, sizeof *ranking->front_entry),
        .front_least = calloc(capacity + 1, sizeof *ranking->front_least),
        .steps = calloc(capacity + 1, sizeof *ranking->steps),
    };
    return pdeme_sorter_init(&ranking->sorter, capacity) && ranking->rank && ranking->order &&
           ranking->front_start && ranking->front_entry && ranking->front_least && ranking->steps;
}

void pdeme_ranking_release(pdeme_ranking *ranking)
{
    pdeme_sorter_release(&ranking->sorter);
    free(ranking->rank);
    free(ranking->order);
    free(ranking->front_start);
    free(ranking->front_entry);
    free(ranking->front_least);
    free(ranking->steps);
    *ranking = (pdeme_ranking){0};
}

/* One or two objectives: a front remembers its least last objective. */
static size_t place_by_least(pdeme_ranking *ranking, double last_objective)
{
    double *least = ranking->front_least;
    size_t front = 0;
    if (ranking->fronts > 0) {
        /* A bisection without branches on the data. */
        for (size_t span = ranking->fronts; span > 1; span -= span / 2) {
            front += least[front + span / 2 - 1] <= last_objective ? span / 2 : 0;
        }
        front += least[front] <= last_objective;
    }
    least[front] = last_objective;
    return front;
}

/* Three objectives: a staircase of the last two. More: a list of its points, latest first, linked
 * through the same steps. */
static bool front_dominates(const pdeme_ranking *ranking, size_t front, pdeme_points points,
                            const double *point)
{
    const uint32_t entry = ranking->front_entry[front];
    if (points.dimensions == 3) {
        return pdeme_staircase_covers(ranking->steps, entry, point[1], point[2]);
    }
    for (uint32_t at = entry; at; at = ranking->steps[at].child[0]) {
        if (pdeme_covers(pdeme_point(points, at - 1) + 1, point + 1, points.dimensions - 1)) {
            return true;
        }
    }
    return false;
}

static size_t place_by_search(pdeme_ranking *ranking, pdeme_points points, uint32_t index)
{
    const double *point = pdeme_point(points, index);
    size_t front = 0;
    for (size_t end = ranking->fronts; front < end;) {
        const size_t middle = front + (end - front - 1) / 2;
        if (front_dominates(ranking, middle, points, point)) {
            front = middle + 1;
        } else {
            end = middle;
        }
    }
    uint32_t *entry = &ranking->front_entry[front];
    if (front == ranking->fronts) {
        *entry = 0;
    }
    if (points.dimensions == 3) {
        pdeme_staircase_add(ranking->steps, entry, index + 1, point[1], point[2]);
    } else {
        ranking->steps[index + 1].child[0] = *entry;
        *entry = index + 1;
    }
    return front;
}

static void rank_feasible(pdeme_ranking *ranking, pdeme_points points, size_t count)
{
    const pdeme_keyed *sorted = ranking->sorter.items;
    const double *previous = NULL;
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const double *point = pdeme_point(points, sorted[i].index);
        if (!previous || !pdeme_same_point(previous, point, points.dimensions)) {
            front = points.dimensions <= 2 ? place_by_least(ranking, point[points.dimensions - 1])
                                           : place_by_search(ranking, points, sorted[i].index);
            ranking->fronts += front == ranking->fronts;
        }
        ranking->rank[sorted[i].index] = (uint32_t)front;
        previous = point;
    }
}

/* A counting sort by rank, which keeps the lexicographic order within a front. */
static void group_feasible(pdeme_ranking *ranking, size_t count)
{
    const pdeme_keyed *sorted = ranking->sorter.items;
    uint32_t *start = ranking->front_start;
    memset(start, 0, (ranking->fronts + 2) * sizeof *start);
    for (size_t i = 0; i < count; i++) {
        start[ranking->rank[sorted[i].index] + 2]++;
    }
    for (size_t front = 0; front < ranking->fronts; front++) {
        start[front + 2] += start[front + 1];
    }
    for (size_t i = 0; i < count; i++) {
        ranking->order[start[ranking->rank[sorted[i].index] + 1]++] = sorted[i].index;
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
    ranking->fronts = 0;
    rank_feasible(ranking, points, feasible);
    group_feasible(ranking, feasible);
    ranking->feasible_fronts = ranking->fronts;
    if (violation && feasible < points.count) {
        rank_infeasible(ranking, violation, points.count);
    }
}
