#include "src/algorithms/auto/cull.h"

#include "src/algorithms/auto/scale.h"
#include "src/algorithms/auto/shifting.h"

#include <stdlib.h>

/* Beyond two objectives a point's worth depends on all others, so a large front goes in slices. */
enum { LONGEST_SLICE = PDEME_MOST_SHIFTED_POINTS };

enum { PLACES_FOR_A_SCOUT = 12, MOST_SCOUTS = 16, MOST_COMPARED = 256 };

_Static_assert(MOST_COMPARED + MOST_SCOUTS <= LONGEST_SLICE, "they use the same room");

/* In units that put a front between 0 and 1. */
static const double reference = 1.2;

/* A bearing is each placed objective's share of their sum. A scout's differs by more than this, in
 * some objective, from that of every survivor. */
static const double least_turn = 0.35;
static const double least_placed = 1e-9;

static size_t longest_slice(size_t objectives, size_t count)
{
    return objectives > 2 && count > LONGEST_SLICE ? LONGEST_SLICE : count;
}

bool pdeme_culler_init(pdeme_culler *culler, const pdeme_algorithm_setup *setup)
{
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    const size_t rivals = 2 * setup->population;
    *culler = (pdeme_culler){
        .placed =
            calloc((rivals < LONGEST_SLICE ? rivals : LONGEST_SLICE) * objectives, sizeof(double)),
    };
    return culler->placed && (objectives > PDEME_EXACT_CONTRIBUTION_LIMIT ||
                              pdeme_contributions_init(&culler->contributions, objectives,
                                                       longest_slice(objectives, rivals)));
}

void pdeme_culler_release(pdeme_culler *culler)
{
    pdeme_contributions_release(&culler->contributions);
    free(culler->placed);
}

static void thin_slice(pdeme_culler *culler, pdeme_pool *pool, uint32_t *members, size_t count,
                       size_t keep)
{
    const size_t objectives = pool->rivals.dimensions;
    if (objectives <= PDEME_EXACT_CONTRIBUTION_LIMIT) {
        uint32_t ends[] = {0, (uint32_t)count};
        pdeme_ranking slice = pool->ranking;
        slice.order = members;
        slice.front_start = ends;
        pdeme_thin_by_contribution(&culler->contributions, &slice, pool->rivals, 0, keep,
                                   reference);
        return;
    }
    pdeme_scale scale;
    pdeme_scale_fit(&scale, pool->rivals, pool->violation, members, count);
    for (size_t i = 0; i < count; i++) {
        pdeme_scale_place(&scale, pdeme_point(pool->rivals, members[i]),
                          culler->placed + i * objectives);
    }
    pdeme_thin_by_shifting((pdeme_points){culler->placed, count, objectives}, members, keep);
}

static void choose_by_merit(pdeme_culler *culler, pdeme_pool *pool)
{
    pdeme_pool_rank(pool);
    size_t front = 0;
    if (!pdeme_pool_splits_front(pool, &front)) {
        return;
    }
    const size_t start = pool->ranking.front_start[front];
    const size_t count = pool->ranking.front_start[front + 1] - start;
    const size_t keep = pool->keep - start;
    const size_t slices = 1 + (count - 1) / longest_slice(pool->rivals.dimensions, count);
    uint32_t *members = pool->ranking.order + start;
    for (size_t slice = 0, kept = 0; slice < slices; slice++) {
        const size_t from = count * slice / slices;
        const size_t to = count * (slice + 1) / slices;
        const size_t quota = keep * to / count - kept;
        if (quota > 0 && quota < to - from) {
            thin_slice(culler, pool, members + from, to - from, quota);
        }
        for (size_t i = from; i < from + quota; i++) {
            pdeme_swap_indices(members, kept++, i);
        }
    }
}

static void take_bearing(const pdeme_scale *scale, const double *point, double *bearing)
{
    pdeme_scale_place(scale, point, bearing);
    double sum = 0.0;
    for (size_t d = 0; d < scale->objectives; d++) {
        sum += bearing[d] + least_placed;
    }
    for (size_t d = 0; d < scale->objectives; d++) {
        bearing[d] = (bearing[d] + least_placed) / sum;
    }
}

static bool turns_away(pdeme_points known, const double *bearing)
{
    for (size_t i = 0; i < known.count; i++) {
        bool differs = false;
        for (size_t d = 0; d < known.dimensions; d++) {
            differs |= fabs(pdeme_point(known, i)[d] - bearing[d]) > least_turn;
        }
        if (!differs) {
            return false;
        }
    }
    return true;
}

/* Among the feasible losers, the best first. Returns their number. */
static size_t find_scouts(pdeme_culler *culler, const pdeme_pool *pool, uint32_t *scouts)
{
    const uint32_t *order = pool->ranking.order;
    const size_t feasible = pool->ranking.front_start[pool->ranking.feasible_fronts];
    const size_t objectives = pool->rivals.dimensions;
    const size_t places = pool->keep / PLACES_FOR_A_SCOUT;
    if (objectives == 1 || places == 0 || feasible <= pool->keep) {
        return 0;
    }
    pdeme_scale scale;
    pdeme_scale_fit(&scale, pool->rivals, pool->violation, order, feasible);
    pdeme_points known = {culler->placed, pool->keep < MOST_COMPARED ? pool->keep : MOST_COMPARED,
                          objectives};
    for (size_t i = 0; i < known.count; i++) {
        take_bearing(&scale, pdeme_point(pool->rivals, order[i * pool->keep / known.count]),
                     culler->placed + i * objectives);
    }
    size_t found = 0;
    for (size_t i = pool->keep; i < feasible && found < places && found < MOST_SCOUTS; i++) {
        double *bearing = culler->placed + known.count * objectives;
        take_bearing(&scale, pdeme_point(pool->rivals, order[i]), bearing);
        if (turns_away(known, bearing)) {
            scouts[found++] = order[i];
            known.count++;
        }
    }
    return found;
}

void pdeme_cull(pdeme_culler *culler, pdeme_pool *pool)
{
    choose_by_merit(culler, pool);
    uint32_t scouts[MOST_SCOUTS];
    const size_t count = find_scouts(culler, pool, scouts);
    if (count == 0) {
        return;
    }
    pool->keep -= count;
    choose_by_merit(culler, pool);
    for (size_t scout = 0; scout < count; scout++, pool->keep++) {
        for (size_t i = pool->keep; i < pool->rivals.count; i++) {
            if (pool->ranking.order[i] == scouts[scout]) {
                pdeme_swap_indices(pool->ranking.order, pool->keep, i);
                break;
            }
        }
    }
}
