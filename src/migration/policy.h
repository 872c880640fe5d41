/* The two kinds of migration policy. They reach an algorithm through its kind alone, draw only from
 * the key's streams, and allocate nothing. */
#ifndef PDEME_MIGRATION_POLICY_H
#define PDEME_MIGRATION_POLICY_H

#include "src/algorithms/algorithm.h"
#include "src/migration/sieve.h"

/* What a policy works with. The room is for all members, or a population if that is more. */
typedef struct pdeme_policy_room {
    const pdeme_algorithm_kind *kind;
    size_t population;
    size_t capacity;   /* the most members */
    pdeme_sieve sieve; /* also has room for the immigrants */
    pdeme_population roster;
    uint32_t *places;
    double *violation;
    double *spread;
} pdeme_policy_room;

typedef struct pdeme_emigration {
    const char *name;
    const char *summary; /* one sentence */
    /* Replaces `out` by `count` of the members, of whom there are at least as many. */
    void (*choose)(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                   size_t count, pdeme_population *out);
} pdeme_emigration;

typedef struct pdeme_replacement {
    const char *name;
    const char *summary; /* one sentence */
    /* Takes one or more immigrants, which differ from each other and from the members. It may
     * overwrite them. */
    void (*admit)(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                  pdeme_population *immigrants);
} pdeme_replacement;

/* The policies in turn, and NULL after the last. */
const pdeme_emigration *pdeme_emigration_at(size_t index);
const pdeme_replacement *pdeme_replacement_at(size_t index);

#endif
