/* One island's generations. */
#ifndef PDEME_RUN_ISLAND_H
#define PDEME_RUN_ISLAND_H

#include "src/algorithms/rebreed.h"
#include "src/migration/migration.h"
#include "src/run/post.h"
#include "src/run/roster.h"
#include "src/run/schedule.h"
#include "src/store/replay.h"

/* What the islands of one rank and one algorithm share. */
typedef struct pdeme_habitat {
    const pdeme_plan *plan;
    const pdeme_schedule *schedule;
    const pdeme_roster *roster;
    pdeme_post *post;
    const pdeme_algorithm_kind *kind;
    pdeme_algorithm_setup setup;
    pdeme_migration *migration;
    pdeme_rebreeder *rebreeder; /* NULL if duplicates are paid for */
} pdeme_habitat;

typedef struct pdeme_island {
    const pdeme_habitat *habitat;
    uint32_t number;
    pdeme_algorithm *algorithm;
    uint64_t generation; /* the last that is complete */
    uint64_t evaluations;
    pdeme_population batch; /* the children of the next; otherwise working room */
    bool is_reordered;
} pdeme_island;

/* Returns false if memory runs out. The island must be released either way. */
bool pdeme_island_init(pdeme_island *island, const pdeme_habitat *habitat, uint32_t number);
void pdeme_island_release(pdeme_island *island);

/* The key of the streams that it draws from between two generations. */
pdeme_stream_key pdeme_island_key(const pdeme_island *island);

/* How many children of its next generation the budget pays for. */
size_t pdeme_island_quota(const pdeme_island *island);

/* Fills the batch with those children. */
pdeme_status pdeme_island_breed(pdeme_island *island, pdeme_error *err);

/* Fills in the results that were paid for, and moves those children to the front of the batch until
 * it is selected. Returns their number. */
size_t pdeme_island_recall(pdeme_island *island, const pdeme_replay *paid);

/* Scores the evaluated batch, in the order of its ids. */
void pdeme_island_score(pdeme_island *island);

/* Completes the generation with its scored batch or, if its algorithm gathers, with those of all
 * islands. */
pdeme_status pdeme_island_select(pdeme_island *island, const pdeme_population *offspring,
                                 pdeme_error *err);

/* Sends all members to rank 0, the best first, by way of `room`. */
pdeme_status pdeme_island_send_members(const pdeme_island *island, pdeme_population *room,
                                       pdeme_error *err);

static inline const pdeme_population *pdeme_island_members(const pdeme_island *island)
{
    return island->habitat->kind->members(island->algorithm);
}

#endif
