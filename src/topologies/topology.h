/* Which islands send migrants to which. */
#ifndef PDEME_TOPOLOGIES_TOPOLOGY_H
#define PDEME_TOPOLOGIES_TOPOLOGY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pdeme_link {
    uint32_t from;
    uint32_t to;
} pdeme_link;

typedef struct pdeme_topology {
    const char *name;
    /* Gives link number `index`, or returns false after the last. Repeats and loops do no harm. */
    bool (*link_at)(size_t islands, size_t index, pdeme_link *link);
} pdeme_topology;

/* The topologies in turn, and NULL after the last. */
const pdeme_topology *pdeme_topology_at(size_t index);

/* For each island, a rising list of others. */
typedef struct pdeme_neighbours {
    size_t *start; /* island i's are list[start[i]] up to list[start[i + 1]] */
    uint32_t *list;
} pdeme_neighbours;

typedef struct pdeme_network {
    pdeme_neighbours targets;
    pdeme_neighbours sources;
} pdeme_network;

/* Returns false if memory runs out. The network must be released either way. */
bool pdeme_network_init(pdeme_network *network, const pdeme_topology *topology, size_t islands,
                        bool directed);
void pdeme_network_release(pdeme_network *network);

#endif
