/* One island, and the migrants that it sends and takes in. */
#ifndef PDEME_RUN_ISLAND_H
#define PDEME_RUN_ISLAND_H

#include "src/algorithms/algorithm.h"
#include "src/run/post.h"
#include "src/run/schedule.h"
#include "src/topologies/topology.h"

/* What the islands of one rank share. */
typedef struct pdeme_habitat {
    const pdeme_plan *plan;
    const pdeme_schedule *schedule;
    const pdeme_algorithm_kind *kind;
    pdeme_algorithm_setup setup;
    pdeme_post *post;
} pdeme_habitat;

typedef struct pdeme_island {
    const pdeme_habitat *habitat;
    uint32_t number;
    pdeme_algorithm *algorithm;
    uint64_t generation;    /* the last that is complete */
    pdeme_population batch; /* the children of the next; otherwise working room */
    pdeme_letters harbour;  /* packed migrants, filed by source island and generation */
    pdeme_neighbours targets;
    pdeme_neighbours sources;
    size_t sources_admitted;
} pdeme_island;

/* Returns false if memory runs out. The island must be released either way. */
bool pdeme_island_init(pdeme_island *island, const pdeme_habitat *habitat, uint32_t number);
void pdeme_island_release(pdeme_island *island);

/* Keeps the rest of a message of migrants, whose destination has been read, until they are due. */
pdeme_status pdeme_island_harbour(pdeme_island *island, pdeme_message *message, pdeme_error *err);

/* Takes in the migrants that are due before the next generation, in order of their source.
 * `*ready` stays false while some are under way. */
pdeme_status pdeme_island_admit(pdeme_island *island, bool *ready, pdeme_error *err);

/* Fills the batch with the children that the budget pays for. */
void pdeme_island_breed(pdeme_island *island);

/* Gives the evaluated batch the library's signs, and its violations. */
void pdeme_island_score(pdeme_island *island);

/* Scores the batch, and completes the generation with it. */
void pdeme_island_select(pdeme_island *island);

/* Sends migrants, if this is a generation for it. Overwrites the batch. */
pdeme_status pdeme_island_emigrate(pdeme_island *island, pdeme_error *err);

/* Sends all members to rank 0, the best first. */
pdeme_status pdeme_island_send_members(pdeme_island *island, pdeme_error *err);

static inline const pdeme_population *pdeme_island_members(const pdeme_island *island)
{
    return island->habitat->kind->members(island->algorithm);
}

#endif
