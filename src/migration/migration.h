/* Who leaves an island, and whose places the newcomers take. Nothing here knows of ranks. */
#ifndef PDEME_MIGRATION_MIGRATION_H
#define PDEME_MIGRATION_MIGRATION_H

#include "src/algorithms/algorithm.h"

/* The policies' names in turn, and NULL after the last. */
const char *pdeme_emigration_name(size_t index);
const char *pdeme_replacement_name(size_t index);

typedef struct pdeme_migration_rules {
    size_t migrants;
    size_t emigration; /* places in the two lists */
    size_t replacement;
} pdeme_migration_rules;

/* Working room, which the islands of a rank share. It keeps nothing between calls. */
typedef struct pdeme_migration pdeme_migration;

/* Returns NULL if memory runs out. */
pdeme_migration *pdeme_migration_create(const pdeme_algorithm_kind *kind,
                                        const pdeme_algorithm_setup *setup,
                                        pdeme_migration_rules rules);

/* Accepts NULL. */
void pdeme_migration_destroy(pdeme_migration *migration);

/* Replaces `out`, which has room for a population, by copies of the members that leave. */
void pdeme_migration_choose(pdeme_migration *migration, pdeme_algorithm *algorithm,
                            pdeme_stream_key key, pdeme_population *out);

/* Takes in all that arrive before one generation, however many, and may overwrite them. Returns
 * false if memory runs out. */
bool pdeme_migration_admit(pdeme_migration *migration, pdeme_algorithm *algorithm,
                           pdeme_stream_key key, pdeme_population *immigrants);

/* Cuts several batches down to one of their best, distinct members. Returns false if memory runs
 * out. */
bool pdeme_migration_merge(pdeme_migration *migration, pdeme_population *batches);

#endif
