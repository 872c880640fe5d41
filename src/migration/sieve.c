#include "src/migration/sieve.h"

#include "operators/selection.h"

#include <stdlib.h>
#include <string.h>

bool pdeme_sieve_reserve(pdeme_sieve *sieve, const pdeme_population *shape, size_t capacity)
{
    if (capacity <= sieve->capacity) {
        return true;
    }
    /* Doubled, so that a slowly rising demand seldom allocates. */
    capacity = capacity > 2 * sieve->capacity ? capacity : 2 * sieve->capacity;
    pdeme_sieve grown = {
        .capacity = capacity,
        .links = calloc(capacity * shape->width[PDEME_OBJECTIVES], sizeof *grown.links),
        .crowding = calloc(capacity, sizeof *grown.crowding),
        .stays = calloc(capacity, sizeof *grown.stays),
    };
    if (!pdeme_row_set_init(&grown.seen, shape->width[PDEME_VARIABLES], capacity) ||
        !pdeme_ranking_init(&grown.ranking, capacity) || !grown.links || !grown.crowding ||
        !grown.stays) {
        pdeme_sieve_release(&grown);
        return false;
    }
    pdeme_sieve_release(sieve);
    *sieve = grown;
    return true;
}

void pdeme_sieve_release(pdeme_sieve *sieve)
{
    pdeme_row_set_release(&sieve->seen);
    pdeme_ranking_release(&sieve->ranking);
    free(sieve->links);
    free(sieve->crowding);
    free(sieve->stays);
    *sieve = (pdeme_sieve){0};
}

static void close_gaps(pdeme_population *group, const bool *stays)
{
    size_t kept = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (stays[i] && kept < i) {
            pdeme_population_copy_member(group, kept, group, i);
        }
        kept += stays[i];
    }
    group->count = kept;
}

/* One of 64 bits, by the first variable alone. */
static uint64_t bit_of(const pdeme_population *members, size_t member)
{
    return UINT64_C(1) << (pdeme_row_hash(pdeme_row(members, PDEME_VARIABLES, member), 1) >> 58);
}

void pdeme_sieve_keep_new(pdeme_sieve *sieve, const pdeme_population *residents,
                          pdeme_population *group)
{
    pdeme_row_set_start(&sieve->seen, residents->count + group->count);
    /* Most residents differ from all of a small group at once, and need not be hashed whole. */
    uint64_t group_bits = 0;
    for (size_t i = 0; i < group->count; i++) {
        group_bits |= bit_of(group, i);
    }
    for (size_t i = 0; i < residents->count; i++) {
        if (group_bits & bit_of(residents, i)) {
            pdeme_row_set_add(&sieve->seen, pdeme_row(residents, PDEME_VARIABLES, i));
        }
    }
    for (size_t i = 0; i < group->count; i++) {
        sieve->stays[i] = pdeme_row_set_add(&sieve->seen, pdeme_row(group, PDEME_VARIABLES, i));
    }
    close_gaps(group, sieve->stays);
}

void pdeme_sieve_keep_best(pdeme_sieve *sieve, size_t keep, pdeme_population *group)
{
    if (group->count <= keep) {
        return;
    }
    const pdeme_points points = pdeme_objectives_of(group);
    pdeme_rank(&sieve->ranking, points, group->column[PDEME_VIOLATION]);
    pdeme_select_survivors(&sieve->ranking, points, keep, sieve->links, sieve->crowding);
    memset(sieve->stays, 0, group->count * sizeof *sieve->stays);
    for (size_t i = 0; i < keep; i++) {
        sieve->stays[sieve->ranking.order[i]] = true;
    }
    close_gaps(group, sieve->stays);
}
