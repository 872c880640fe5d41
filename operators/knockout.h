/* A knockout tree that finds the least key and, of keys that tie, the highest index. Unlike in a
 * heap, an update takes no branch on the data, and knows all its addresses beforehand. */
#ifndef PDEME_OPERATORS_KNOCKOUT_H
#define PDEME_OPERATORS_KNOCKOUT_H

#include "operators/sort.h"

#include <string.h>

/* Keys are +0 or more, and so are ordered as their bits. A negative one comes after them all. */
typedef struct pdeme_knockout {
    pdeme_keyed *nodes; /* room for twice `count`; node 1 is the winner */
    size_t count;
    size_t first_leaf; /* the leftmost, from which the leaves wrap round */
} pdeme_knockout;

static inline uint64_t pdeme_order_of(double key)
{
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits;
}

static inline size_t pdeme_leaf_of(const pdeme_knockout *tree, uint32_t index)
{
    const size_t leaf = tree->first_leaf + index;
    return leaf - (leaf < 2 * tree->count ? 0 : tree->count);
}

/* All `count` entrants start out of the game. */
static inline pdeme_knockout pdeme_knockout_of(pdeme_keyed *nodes, size_t count)
{
    pdeme_knockout tree = {nodes, count, 1};
    while (tree.first_leaf < count) {
        tree.first_leaf *= 2;
    }
    for (size_t leaf = count; leaf < 2 * count; leaf++) {
        nodes[leaf].key = -1.0;
    }
    return tree;
}

static inline void pdeme_knockout_enter(const pdeme_knockout *tree, uint32_t index, double key)
{
    tree->nodes[pdeme_leaf_of(tree, index)] = (pdeme_keyed){key, index};
}

/* Follows the entries. */
static inline void pdeme_knockout_play(const pdeme_knockout *tree)
{
    pdeme_keyed *nodes = tree->nodes;
    for (size_t at = tree->count - 1; at > 0; at--) {
        const bool right_wins =
            pdeme_order_of(nodes[2 * at + 1].key) <= pdeme_order_of(nodes[2 * at].key);
        nodes[at] = nodes[2 * at + right_wins];
    }
}

static inline void pdeme_knockout_update(const pdeme_knockout *tree, uint32_t index, double key)
{
    pdeme_keyed *nodes = tree->nodes;
    uint64_t best = pdeme_order_of(key);
    size_t at = pdeme_leaf_of(tree, index);
    nodes[at].key = key;
    for (; at > 1; at /= 2) {
        const uint64_t rival = pdeme_order_of(nodes[at ^ 1].key);
        const uint32_t loses = 0U - (rival + (at & 1) <= best);
        index ^= (index ^ nodes[at ^ 1].index) & loses;
        best = rival < best ? rival : best;
        memcpy(&nodes[at / 2].key, &best, sizeof best);
        nodes[at / 2].index = index;
    }
}

#endif
