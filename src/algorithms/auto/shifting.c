#include "src/algorithms/auto/shifting.h"

#include <math.h>

/* Each other point is first moved back to this one in the objectives where it is ahead. */
static pdeme_keyed nearest_to(pdeme_points placed, const bool *is_gone, size_t point)
{
    const double *own = pdeme_point(placed, point);
    pdeme_keyed nearest = {INFINITY, 0};
    for (uint32_t other = 0; other < placed.count; other++) {
        if (other == point || is_gone[other]) {
            continue;
        }
        double square = 0.0;
        for (size_t d = 0; d < placed.dimensions; d++) {
            const double gap = pdeme_point(placed, other)[d] - own[d];
            const double twice_the_lag = gap + fabs(gap);
            square += twice_the_lag * twice_the_lag;
        }
        nearest = square < nearest.key ? (pdeme_keyed){square, other} : nearest;
    }
    return nearest;
}

/* A removal only raises the distances of others, so one is measured anew only when it is least. */
void pdeme_thin_by_shifting(pdeme_points placed, uint32_t *members, size_t keep)
{
    bool is_gone[PDEME_MOST_SHIFTED_POINTS] = {false};
    pdeme_keyed nearest[PDEME_MOST_SHIFTED_POINTS] = {{0}};
    for (size_t point = 0; point < placed.count; point++) {
        nearest[point] = nearest_to(placed, is_gone, point);
    }
    for (size_t left = placed.count; left > keep;) {
        size_t worst = 0;
        for (size_t point = 1; point < placed.count; point++) {
            worst = nearest[point].key <= nearest[worst].key ? point : worst;
        }
        if (is_gone[nearest[worst].index]) {
            nearest[worst] = nearest_to(placed, is_gone, worst);
        } else {
            is_gone[worst] = true;
            nearest[worst].key = INFINITY;
            left--;
        }
    }
    for (size_t point = 0, kept = 0; point < placed.count; point++) {
        if (!is_gone[point]) {
            pdeme_swap_indices(members, kept++, point);
        }
    }
}
