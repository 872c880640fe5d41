#include "src/report/choosing.h"
#include "operators/crowding.h"

#include <math.h>
#include <stdlib.h>

size_t report_compromise(pdeme_points front)
{
    /* All values are halved, so that the difference of two huge ones stays finite. */
    double least[PDEME_OBJECTIVE_LIMIT];
    double range[PDEME_OBJECTIVE_LIMIT];
    for (size_t d = 0; d < front.dimensions; d++) {
        double most = -INFINITY;
        least[d] = INFINITY;
        for (size_t i = 0; i < front.count; i++) {
            least[d] = fmin(least[d], 0.5 * pdeme_point(front, i)[d]);
            most = fmax(most, 0.5 * pdeme_point(front, i)[d]);
        }
        range[d] = most > least[d] ? most - least[d] : 1.0;
    }
    /* The distance from the ideal point would favour an end of a concave front. */
    size_t fairest = 0;
    double least_worst = INFINITY;
    double least_sum = INFINITY;
    for (size_t i = 0; i < front.count; i++) {
        double worst = 0.0;
        double sum = 0.0;
        for (size_t d = 0; d < front.dimensions; d++) {
            const double loss = (0.5 * pdeme_point(front, i)[d] - least[d]) / range[d];
            worst = fmax(worst, loss);
            sum += loss;
        }
        if (worst < least_worst || (worst == least_worst && sum < least_sum)) {
            least_worst = worst;
            least_sum = sum;
            fairest = i;
        }
    }
    return fairest;
}

/* The points are known to be one front, and ranking them would be quadratic for many objectives. */
static void rank_as_one_front(pdeme_ranking *ranking, pdeme_points front)
{
    for (size_t i = 0; i < front.count; i++) {
        ranking->sorter.items[i].index = (uint32_t)i;
    }
    pdeme_sort_rows(&ranking->sorter, front.count, front);
    for (size_t i = 0; i < front.count; i++) {
        ranking->order[i] = ranking->sorter.items[i].index;
    }
    ranking->fronts = ranking->feasible_fronts = 1;
    ranking->front_start[0] = 0;
    ranking->front_start[1] = (uint32_t)front.count;
}

bool report_choose_spread(pdeme_points front, size_t most, bool *is_chosen)
{
    for (size_t i = 0; i < front.count; i++) {
        is_chosen[i] = front.count <= most;
    }
    if (front.count <= most) {
        return true;
    }
    pdeme_ranking ranking;
    pdeme_chain_link *links = calloc(front.count * front.dimensions, sizeof *links);
    double *crowding = calloc(front.count, sizeof *crowding);
    const bool has_room = pdeme_ranking_init(&ranking, front.count) && links && crowding;
    if (has_room) {
        rank_as_one_front(&ranking, front);
        pdeme_thin(&ranking, front, 0, most, links, crowding);
        for (size_t i = 0; i < most; i++) {
            is_chosen[ranking.order[i]] = true;
        }
    }
    pdeme_ranking_release(&ranking);
    free(links);
    free(crowding);
    return has_room;
}
