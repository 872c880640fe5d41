/* Finds the points that may cover a corner, 64 to a word. For each objective and each of some
 * quantiles, a bitset names the points below it, so the answer is an AND of one from each. */
#ifndef PDEME_OPERATORS_COVER_INDEX_H
#define PDEME_OPERATORS_COVER_INDEX_H

#include "operators/sort.h"

#include <string.h>

enum { PDEME_COVER_LEVELS = 64, PDEME_COVER_CELLS = 2048 };
enum { PDEME_COVER_WORDS = 4, PDEME_COVER_PAGE = 64 * PDEME_COVER_WORDS };

typedef struct pdeme_cover_page {
    uint64_t word[PDEME_COVER_WORDS];
} pdeme_cover_page;

/* Finds a value's quantile without a search. The bits of a positive double rise like its logarithm,
 * so equal cells of them suit any scale. */
typedef struct pdeme_cover_scale {
    int64_t least;
    int64_t most;
    unsigned shift;
    uint8_t level[PDEME_COVER_CELLS];
} pdeme_cover_scale;

typedef struct pdeme_cover_index {
    size_t dimensions;
    size_t pages; /* in each bitset */
    pdeme_cover_scale *scales;
    pdeme_cover_page *below;
    pdeme_cover_page *present;
    pdeme_sorter sorter;
} pdeme_cover_index;

/* Returns false if memory runs out. The index must be released either way. */
bool pdeme_cover_index_init(pdeme_cover_index *index, size_t dimensions, size_t capacity);
void pdeme_cover_index_release(pdeme_cover_index *index);

/* Takes at least one point, and does not tell negative values apart. All are present at first. */
void pdeme_cover_index_fill(pdeme_cover_index *index, pdeme_points points);

static inline bool pdeme_is_present(const pdeme_cover_index *index, size_t point)
{
    return index->present[point / PDEME_COVER_PAGE].word[point / 64 % PDEME_COVER_WORDS] >>
               point % 64 &
           1;
}

static inline void pdeme_toggle_presence(pdeme_cover_index *index, size_t point)
{
    index->present[point / PDEME_COVER_PAGE].word[point / 64 % PDEME_COVER_WORDS] ^= UINT64_C(1)
                                                                                     << point % 64;
}

static inline size_t pdeme_cell_of(const pdeme_cover_scale *scale, double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = bits > scale->least ? bits : scale->least;
    return (size_t)(((bits < scale->most ? bits : scale->most) - scale->least) >> scale->shift);
}

/* A bitset with all the points that are at most `value` in objective `d`, and a few more. */
static inline const pdeme_cover_page *pdeme_points_up_to(const pdeme_cover_index *index, size_t d,
                                                         double value)
{
    const size_t level = index->scales[d].level[pdeme_cell_of(&index->scales[d], value)];
    return index->below + (d * PDEME_COVER_LEVELS + level) * index->pages;
}

/* One page of the points that are present and in the bitset of every objective. */
static inline pdeme_cover_page pdeme_common_page(const pdeme_cover_index *index,
                                                 const pdeme_cover_page *const *bitsets,
                                                 size_t page)
{
    pdeme_cover_page common = index->present[page];
    for (size_t d = 0; d < index->dimensions; d++) {
        for (size_t w = 0; w < PDEME_COVER_WORDS; w++) {
            common.word[w] &= bitsets[d][page].word[w];
        }
    }
    return common;
}

#endif
