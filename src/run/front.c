#include "src/run/front.h"
#include "operators/ranking.h"

#include <stdlib.h>

static int compare_rows(const pdeme_population *members, int column, size_t a, size_t b)
{
    const double *left = pdeme_row(members, column, a);
    const double *right = pdeme_row(members, column, b);
    for (size_t i = 0; i < members->width[column]; i++) {
        if (left[i] != right[i]) {
            return left[i] < right[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_members(const void *left, const void *right, void *members)
{
    static const int columns[] = {PDEME_OBJECTIVES, PDEME_VARIABLES, PDEME_ID};
    int order = 0;
    for (size_t i = 0; i < sizeof columns / sizeof columns[0] && order == 0; i++) {
        order =
            compare_rows(members, columns[i], *(const uint32_t *)left, *(const uint32_t *)right);
    }
    return order;
}

static void sort_members(const pdeme_population *members, uint32_t *indices, size_t count)
{
    if (count > 1) {
        qsort_r(indices, count, sizeof *indices, compare_members, (void *)members);
    }
}

/* `indices` are in the order of their objectives. Returns how many are left. */
static size_t keep_distinct(const pdeme_population *members, uint32_t *indices, size_t count)
{
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count &&
               compare_rows(members, PDEME_OBJECTIVES, indices[first], indices[end]) == 0) {
            end++;
        }
        sort_members(members, indices + first, end - first);
        for (size_t i = first; i < end; i++) {
            if (i == first ||
                compare_rows(members, PDEME_VARIABLES, indices[kept - 1], indices[i]) != 0) {
                indices[kept++] = indices[i];
            }
        }
    }
    return kept;
}

static bool append_ranked(pdeme_population *front, const pdeme_population *members,
                          pdeme_ranking *ranking)
{
    pdeme_rank(ranking, pdeme_objectives_of(members), members->column[PDEME_VIOLATION]);
    size_t count = 1;
    if (ranking->feasible_fronts > 0) {
        count = keep_distinct(members, ranking->order, ranking->front_start[1]);
    } else {
        sort_members(members, ranking->order, ranking->front_start[1]);
    }
    if (!pdeme_population_reserve(front, front->count + count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        pdeme_population_copy_member(front, front->count++, members, ranking->order[i]);
    }
    return true;
}

bool pdeme_front_append(pdeme_population *front, const pdeme_population *members)
{
    if (members->count == 0) {
        return true;
    }
    pdeme_ranking ranking;
    const bool appended =
        pdeme_ranking_init(&ranking, members->count) && append_ranked(front, members, &ranking);
    pdeme_ranking_release(&ranking);
    return appended;
}

bool pdeme_front_reduce(pdeme_population *members)
{
    pdeme_population front = pdeme_population_like(members);
    if (!pdeme_front_append(&front, members)) {
        return false;
    }
    pdeme_population_release(members);
    *members = front;
    return true;
}
