/* A set of whole numbers below a bound, which finds the next member in a few steps. It is a bitset
 * with two levels of summaries: a bit of each says whether a word of the level below holds any. */
#ifndef PDEME_OPERATORS_PLACE_SET_H
#define PDEME_OPERATORS_PLACE_SET_H

#include <stddef.h>
#include <stdint.h>

typedef struct pdeme_place_set {
    uint64_t *bits;
    uint64_t *words;
    uint64_t *pages;
} pdeme_place_set;

/* The words that a set of places below `bound` takes. If all are 0, it is empty. */
static inline size_t pdeme_place_set_size(size_t bound)
{
    return (bound >> 6) + (bound >> 12) + (bound >> 18) + 3;
}

static inline pdeme_place_set pdeme_place_set_in(uint64_t *room, size_t bound)
{
    uint64_t *words = room + (bound >> 6) + 1;
    return (pdeme_place_set){room, words, words + (bound >> 12) + 1};
}

static inline void pdeme_place_set_add(pdeme_place_set set, size_t place)
{
    set.bits[place >> 6] |= UINT64_C(1) << (place & 63);
    set.words[place >> 12] |= UINT64_C(1) << (place >> 6 & 63);
    set.pages[place >> 18] |= UINT64_C(1) << (place >> 12 & 63);
}

static inline void pdeme_place_set_remove(pdeme_place_set set, size_t place)
{
    const uint64_t bits = set.bits[place >> 6] &= ~(UINT64_C(1) << (place & 63));
    const uint64_t words = set.words[place >> 12] &= ~((uint64_t)!bits << (place >> 6 & 63));
    if (!words) {
        set.pages[place >> 18] &= ~(UINT64_C(1) << (place >> 12 & 63));
    }
}

static inline uint64_t pdeme_bits_above(uint64_t bits, size_t place)
{
    return bits & ~UINT64_C(1) << (place & 63);
}

static inline size_t pdeme_lowest_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

/* The least member above `place`. There must be one. */
static inline size_t pdeme_place_set_next(pdeme_place_set set, size_t place)
{
    size_t word = place >> 6;
    const uint64_t bits = pdeme_bits_above(set.bits[word], place);
    if (bits) {
        return word << 6 | pdeme_lowest_bit(bits);
    }
    size_t page = place >> 12;
    uint64_t words = pdeme_bits_above(set.words[page], word);
    if (!words) {
        size_t book = place >> 18;
        uint64_t pages = pdeme_bits_above(set.pages[book], page);
        while (!pages) {
            pages = set.pages[++book];
        }
        page = book << 6 | pdeme_lowest_bit(pages);
        words = set.words[page];
    }
    word = page << 6 | pdeme_lowest_bit(words);
    return word << 6 | pdeme_lowest_bit(set.bits[word]);
}

#endif
