#include "src/algorithms/auto/cull.h"

/* Beyond two objectives a contribution looks at the whole front, so a large one goes in slices. */
enum { LONGEST_SLICE = 400 };

/* In units that put a front between 0 and 1. */
static const double reference = 1.2;

static size_t longest_slice(size_t objectives, size_t count)
{
    return objectives > 2 && count > LONGEST_SLICE ? LONGEST_SLICE : count;
}

bool pdeme_cull_init(pdeme_contributions *room, const pdeme_algorithm_setup *setup)
{
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    return pdeme_contributions_init(room, objectives,
                                    longest_slice(objectives, 2 * setup->population));
}

void pdeme_cull(pdeme_pool *pool, pdeme_contributions *room)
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
        uint32_t ends[] = {0, (uint32_t)(to - from)};
        pdeme_ranking part = pool->ranking;
        part.order = members + from;
        part.front_start = ends;
        if (quota > 0 && quota < to - from) {
            pdeme_thin_by_contribution(room, &part, pool->rivals, 0, quota, reference);
        }
        for (size_t i = from; i < from + quota; i++) {
            const uint32_t member = members[i];
            members[i] = members[kept];
            members[kept++] = member;
        }
    }
}
