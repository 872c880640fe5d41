/* Which members an island copies to its neighbours. */
#include "operators/selection.h"
#include "operators/spread.h"
#include "src/migration/policy.h"

#include <math.h>

static void copy_places(const pdeme_population *members, const uint32_t *places, size_t count,
                        pdeme_population *out)
{
    for (size_t i = 0; i < count; i++) {
        pdeme_population_copy_member(out, i, members, places[i]);
    }
    out->count = count;
}

static void choose_best(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                        size_t count, pdeme_population *out)
{
    (void)key;
    room->kind->copy_best(algorithm, count, out);
}

static void choose_at_random(pdeme_policy_room *room, pdeme_algorithm *algorithm,
                             pdeme_stream_key key, size_t count, pdeme_population *out)
{
    const pdeme_population *members = room->kind->members(algorithm);
    pdeme_draw_members(members->count, pdeme_rng_open(key, PDEME_FOR_EMIGRATION), room->places,
                       count);
    copy_places(members, room->places, count, out);
}

/* The neighbour would drop a second copy of a design, so any other member is of more use. */
static void rank_with_copies_last(pdeme_policy_room *room, const pdeme_population *members)
{
    pdeme_row_set *seen = &room->sieve.seen;
    pdeme_row_set_start(seen, members->count);
    for (size_t i = 0; i < members->count; i++) {
        const bool is_new = pdeme_row_set_add(seen, pdeme_row(members, PDEME_VARIABLES, i));
        room->violation[i] = is_new ? members->column[PDEME_VIOLATION][i] : (double)INFINITY;
    }
    pdeme_rank(&room->sieve.ranking, pdeme_objectives_of(members), room->violation);
}

/* Whole fronts go while they fit, and the rest are spread over the next. */
static void choose_spread(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                          size_t count, pdeme_population *out)
{
    (void)key;
    const pdeme_population *members = room->kind->members(algorithm);
    rank_with_copies_last(room, members);
    const pdeme_ranking *ranking = &room->sieve.ranking;
    for (const uint32_t *start = ranking->front_start; start[0] < count; start++) {
        if (start[1] > count) {
            pdeme_spread(pdeme_objectives_of(members), ranking->order + start[0],
                         start[1] - start[0], count - start[0], room->spread);
        }
    }
    copy_places(members, ranking->order, count, out);
}

static const pdeme_emigration policies[] = {
    {"best", "Sends the first members in the algorithm's own order.", choose_best},
    {"random", "Sends members at random.", choose_at_random},
    {"spread", "Sends members from all along the front.", choose_spread},
};

const pdeme_emigration *pdeme_emigration_at(size_t index)
{
    return index < sizeof policies / sizeof policies[0] ? &policies[index] : NULL;
}
