#include "src/store/replay.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

pdeme_replay pdeme_replay_of(const pdeme_population *shape)
{
    return (pdeme_replay){PDEME_ENTRY_RESULTS + shape->width[PDEME_OBJECTIVES] +
                          shape->width[PDEME_CONSTRAINTS] + shape->width[PDEME_BEHAVIOURS] +
                          shape->width[PDEME_NOTE]};
}

void pdeme_replay_release(pdeme_replay *replay)
{
    free(replay->entries);
    *replay = (pdeme_replay){replay->words};
}

static size_t bytes_of(const pdeme_population *designs, int column)
{
    return designs->width[column] * sizeof(double);
}

void pdeme_entry_fill_key(uint64_t *entry, const pdeme_population *designs, size_t design)
{
    entry[PDEME_ENTRY_ID] = (uint64_t)designs->column[PDEME_ID][design];
    entry[PDEME_ENTRY_DESIGN] = XXH3_64bits(pdeme_row(designs, PDEME_VARIABLES, design),
                                            bytes_of(designs, PDEME_VARIABLES));
}

void pdeme_entry_fill(uint64_t *entry, const pdeme_population *designs, size_t design)
{
    pdeme_entry_fill_key(entry, designs, design);
    entry += PDEME_ENTRY_RESULTS;
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; entry += designs->width[c++]) {
        memcpy(entry, pdeme_row(designs, c, design), bytes_of(designs, c));
    }
}

bool pdeme_replay_add(pdeme_replay *replay, const void *entries, size_t count)
{
    const size_t entry_size = replay->words * sizeof(uint64_t);
    if (count == 0) {
        return true;
    }
    if (replay->count + count > replay->capacity) {
        const size_t capacity = replay->count + count + replay->capacity;
        uint64_t *grown = reallocarray(replay->entries, capacity, entry_size);
        if (!grown) {
            return false;
        }
        replay->entries = grown;
        replay->capacity = capacity;
    }
    memcpy(pdeme_replay_at(replay, replay->count), entries, count * entry_size);
    replay->count += count;
    return true;
}

bool pdeme_replay_add_failed(pdeme_replay *replay, const uint64_t *key)
{
    uint64_t *entry = calloc(replay->words, sizeof *entry);
    for (size_t i = 0; entry && i < replay->words; i++) {
        const double mark = INFINITY;
        memcpy(entry + i, i < PDEME_ENTRY_RESULTS ? (const void *)(key + i) : &mark, sizeof *entry);
    }
    const bool is_added = entry && pdeme_replay_add(replay, entry, 1);
    free(entry);
    return is_added;
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t *a = left;
    const uint64_t *b = right;
    const int word = a[PDEME_ENTRY_ID] != b[PDEME_ENTRY_ID] ? PDEME_ENTRY_ID : PDEME_ENTRY_DESIGN;
    return (a[word] > b[word]) - (a[word] < b[word]);
}

void pdeme_replay_order(pdeme_replay *replay)
{
    if (replay->count < 2) {
        return;
    }
    const size_t entry_size = replay->words * sizeof(uint64_t);
    qsort(replay->entries, replay->count, entry_size, compare_keys);
    size_t kept = 1;
    for (size_t i = 1; i < replay->count; i++) {
        if (compare_keys(pdeme_replay_at(replay, kept - 1), pdeme_replay_at(replay, i)) != 0) {
            memmove(pdeme_replay_at(replay, kept++), pdeme_replay_at(replay, i), entry_size);
        }
    }
    replay->count = kept;
}

uint64_t *pdeme_replay_find(const pdeme_replay *replay, const uint64_t *entry)
{
    return replay->count == 0 ? NULL
                              : bsearch(entry, replay->entries, replay->count,
                                        replay->words * sizeof(uint64_t), compare_keys);
}

bool pdeme_replay_answer(const pdeme_replay *replay, pdeme_population *designs, size_t design)
{
    uint64_t key[PDEME_ENTRY_RESULTS];
    pdeme_entry_fill_key(key, designs, design);
    const uint64_t *entry = pdeme_replay_find(replay, key);
    if (!entry) {
        return false;
    }
    entry += PDEME_ENTRY_RESULTS;
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; entry += designs->width[c++]) {
        memcpy(pdeme_row(designs, c, design), entry, bytes_of(designs, c));
    }
    return true;
}
