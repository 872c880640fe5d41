/* Evaluations that were paid for, in memory: a journal's entries, without their checksums. */
#ifndef PDEME_STORE_REPLAY_H
#define PDEME_STORE_REPLAY_H

#include "internal/population.h"

#include <stdint.h>

/* An entry is a row of 64-bit words. Its results are the objectives, in the user's signs, the
 * constraints, the behaviours and the note. */
enum { PDEME_ENTRY_ID, PDEME_ENTRY_DESIGN, PDEME_ENTRY_RESULTS };

typedef struct pdeme_replay {
    size_t words; /* of an entry */
    uint64_t *entries;
    size_t count;
    size_t capacity;
} pdeme_replay;

pdeme_replay pdeme_replay_of(const pdeme_population *shape);
void pdeme_replay_release(pdeme_replay *replay);

static inline uint64_t *pdeme_replay_at(const pdeme_replay *replay, size_t index)
{
    return replay->entries + index * replay->words;
}

/* The first fills in only the id and the design. */
void pdeme_entry_fill_key(uint64_t *entry, const pdeme_population *designs, size_t design);
void pdeme_entry_fill(uint64_t *entry, const pdeme_population *designs, size_t design);

/* Appends `count` entries, which need not be aligned. Returns false if memory runs out. */
bool pdeme_replay_add(pdeme_replay *replay, const void *entries, size_t count);

/* Appends an entry that marks the design of `key` as failed. */
bool pdeme_replay_add_failed(pdeme_replay *replay, const uint64_t *key);

/* Sorts them by id, and drops repeats. The two calls below need that. */
void pdeme_replay_order(pdeme_replay *replay);

/* The entry with the id and the design of `entry`, or NULL. */
uint64_t *pdeme_replay_find(const pdeme_replay *replay, const uint64_t *entry);

/* Fills in a design's results, if they are known. */
bool pdeme_replay_answer(const pdeme_replay *replay, pdeme_population *designs, size_t design);

#endif
