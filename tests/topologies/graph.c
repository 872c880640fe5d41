#include "tests/topologies/graph.h"

#include <stdlib.h>
#include <string.h>

static void enter(graph *g, uint32_t island, pdeme_neighbours others, bool are_sources)
{
    for (size_t i = 0; i < others.count; i++) {
        const uint32_t other = others.list[i];
        EXPECT(other < g->islands && other != island && (i == 0 || others.list[i - 1] < other),
               "island %u of %u lists %u", island, g->islands, other);
        g->sends[are_sources ? other : island][are_sources ? island : other] = true;
    }
    free(others.list);
}

graph graph_of(const pdeme_network *network)
{
    graph by_targets = {network->islands};
    graph by_sources = {network->islands};
    uint64_t links = 0;
    for (uint32_t island = 0; island < network->islands; island++) {
        pdeme_neighbours others;
        EXPECT(pdeme_network_targets(network, island, &others), "no memory");
        links += others.count;
        enter(&by_targets, island, others, false);
        EXPECT(pdeme_network_sources(network, island, &others), "no memory");
        enter(&by_sources, island, others, true);
    }
    EXPECT(graphs_are_equal(&by_targets, &by_sources), "sources and targets of %u islands differ",
           network->islands);
    EXPECT(links <= pdeme_network_most_links(network), "%u islands have more links than foreseen",
           network->islands);
    return by_targets;
}

void graph_link(graph *g, uint32_t from, uint32_t to, bool directed)
{
    g->sends[from][to] = from != to;
    if (!directed) {
        g->sends[to][from] = from != to;
    }
}

bool graphs_are_equal(const graph *a, const graph *b)
{
    return a->islands == b->islands && memcmp(a->sends, b->sends, sizeof a->sends) == 0;
}

/* Floyd and Warshall's method. */
static void measure(const graph *g, bool both_ways, unsigned hops[][MOST_ISLANDS])
{
    for (uint32_t a = 0; a < g->islands; a++) {
        for (uint32_t b = 0; b < g->islands; b++) {
            const bool is_linked = g->sends[a][b] || (both_ways && g->sends[b][a]);
            hops[a][b] = a == b ? 0 : is_linked ? 1 : UNREACHABLE;
        }
    }
    for (uint32_t via = 0; via < g->islands; via++) {
        for (uint32_t a = 0; a < g->islands; a++) {
            for (uint32_t b = 0; b < g->islands; b++) {
                const unsigned detour = hops[a][via] + hops[via][b];
                hops[a][b] = detour < hops[a][b] ? detour : hops[a][b];
            }
        }
    }
}

unsigned graph_diameter(const graph *g)
{
    unsigned hops[MOST_ISLANDS][MOST_ISLANDS] = {{0}};
    measure(g, false, hops);
    unsigned longest = 0;
    for (uint32_t a = 0; a < g->islands; a++) {
        for (uint32_t b = 0; b < g->islands; b++) {
            longest = hops[a][b] > longest ? hops[a][b] : longest;
        }
    }
    return longest;
}

size_t graph_parts(const graph *g)
{
    unsigned hops[MOST_ISLANDS][MOST_ISLANDS] = {{0}};
    measure(g, true, hops);
    size_t parts = 0;
    for (uint32_t island = 0; island < g->islands; island++) {
        uint32_t lowest = 0;
        while (hops[island][lowest] == UNREACHABLE) {
            lowest++;
        }
        parts += lowest == island;
    }
    return parts;
}
