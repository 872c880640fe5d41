/* Which islands send migrants to which. A named topology is a rule, and stores no links. */
#ifndef PDEME_TOPOLOGIES_TOPOLOGY_H
#define PDEME_TOPOLOGIES_TOPOLOGY_H

#include "src/topologies/links.h"

/* Rising, distinct, and never the island itself. The caller free()s `list`. */
typedef struct pdeme_neighbours {
    uint32_t *list;
    size_t count;
} pdeme_neighbours;

/* The place of `island` in the list, or the list's count if it is not there. */
size_t pdeme_neighbours_find(const pdeme_neighbours *neighbours, uint32_t island);

typedef struct pdeme_network pdeme_network;

typedef struct pdeme_topology {
    const char *name;
    const char *summary; /* one sentence */
    bool is_two_way;     /* it has no directed form */
    /* Adds the islands that links from `island` lead to or, `backwards`, those that lead to it.
     * Repeats and loops do no harm. */
    void (*follow)(const pdeme_network *network, uint32_t island, bool backwards,
                   pdeme_neighbours *found);
    /* At most how many other islands `follow` adds, on average. */
    uint32_t (*fan_out)(uint32_t islands);
} pdeme_topology;

/* While `found` has no list, this only counts. */
static inline void pdeme_neighbours_add(pdeme_neighbours *found, uint32_t island)
{
    if (found->list) {
        found->list[found->count] = island;
    }
    found->count++;
}

/* The topologies in turn, and NULL after the last. Each but `none` joins all islands. */
const pdeme_topology *pdeme_topology_at(size_t index);

extern const pdeme_topology pdeme_topology_none;

struct pdeme_network {
    const pdeme_topology *topology; /* NULL if the links are listed */
    uint32_t islands;
    bool directed;
    uint64_t seed;
    pdeme_links links;    /* tidy */
    pdeme_links reversed; /* the same, each turned round */
};

/* Takes over `links`, whose islands must exist, for a network with no topology. Returns false if
 * memory runs out. The network must be released either way. */
bool pdeme_network_adopt(pdeme_network *network, pdeme_links *links);
void pdeme_network_release(pdeme_network *network);

/* These two return false if memory runs out. */
bool pdeme_network_targets(const pdeme_network *network, uint32_t island, pdeme_neighbours *out);
bool pdeme_network_sources(const pdeme_network *network, uint32_t island, pdeme_neighbours *out);

/* At most how many targets all islands have together. */
uint64_t pdeme_network_most_links(const pdeme_network *network);

/* The number of weakly connected parts, or 0 if memory runs out. */
size_t pdeme_network_parts(const pdeme_network *network);

/* Whether the user chose `none`. */
bool pdeme_network_is_none(const pdeme_network *network);

#endif
