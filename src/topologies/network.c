/* An island's neighbours, from a topology's rule or from a list of links. */
#include "src/topologies/topology.h"

#include <stdlib.h>

bool pdeme_network_adopt(pdeme_network *network, pdeme_links *links)
{
    pdeme_links_tidy(links, network->directed);
    network->links = *links;
    *links = (pdeme_links){0};
    for (size_t i = 0; i < network->links.count; i++) {
        const pdeme_link link = network->links.items[i];
        if (!pdeme_links_add(&network->reversed, (pdeme_link){link.to, link.from})) {
            return false;
        }
    }
    pdeme_links_tidy(&network->reversed, true);
    return true;
}

void pdeme_network_release(pdeme_network *network)
{
    free(network->links.items);
    free(network->reversed.items);
    *network = (pdeme_network){0};
}

static void follow(const pdeme_network *network, uint32_t island, bool backwards,
                   pdeme_neighbours *found)
{
    if (network->topology) {
        network->topology->follow(network, island, backwards, found);
        return;
    }
    const pdeme_links *links = backwards ? &network->reversed : &network->links;
    for (size_t i = pdeme_links_find(links, island);
         i < links->count && links->items[i].from == island; i++) {
        pdeme_neighbours_add(found, links->items[i].to);
    }
}

static bool needs_both_ways(const pdeme_network *network)
{
    return !network->directed && !(network->topology && network->topology->is_two_way);
}

static void gather(const pdeme_network *network, uint32_t island, bool backwards,
                   pdeme_neighbours *found)
{
    follow(network, island, backwards, found);
    if (needs_both_ways(network)) {
        follow(network, island, !backwards, found);
    }
}

static int compare_islands(const void *left, const void *right)
{
    const uint32_t *a = left;
    const uint32_t *b = right;
    return (*a > *b) - (*a < *b);
}

size_t pdeme_neighbours_find(const pdeme_neighbours *neighbours, uint32_t island)
{
    const uint32_t *found =
        bsearch(&island, neighbours->list, neighbours->count, sizeof island, compare_islands);
    return found ? (size_t)(found - neighbours->list) : neighbours->count;
}

static bool list_neighbours(const pdeme_network *network, uint32_t island, bool backwards,
                            pdeme_neighbours *out)
{
    pdeme_neighbours counted = {0};
    gather(network, island, backwards, &counted);
    uint32_t *list = calloc(counted.count + 1, sizeof *list);
    *out = (pdeme_neighbours){list, 0};
    if (!list) {
        return false;
    }
    gather(network, island, backwards, out);
    qsort(list, out->count, sizeof *list, compare_islands);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++) {
        if (list[i] != island && (kept == 0 || list[i] != list[kept - 1])) {
            list[kept++] = list[i];
        }
    }
    out->count = kept;
    return true;
}

bool pdeme_network_targets(const pdeme_network *network, uint32_t island, pdeme_neighbours *out)
{
    return list_neighbours(network, island, false, out);
}

bool pdeme_network_sources(const pdeme_network *network, uint32_t island, pdeme_neighbours *out)
{
    return list_neighbours(network, island, true, out);
}

uint64_t pdeme_network_most_links(const pdeme_network *network)
{
    const uint64_t followed = network->topology ? (uint64_t)network->islands *
                                                      network->topology->fan_out(network->islands)
                                                : network->links.count;
    return needs_both_ways(network) ? 2 * followed : followed;
}

size_t pdeme_network_parts(const pdeme_network *network)
{
    if (!network->topology) {
        return pdeme_links_parts(&network->links, network->islands);
    }
    return pdeme_network_is_none(network) ? network->islands : 1;
}

bool pdeme_network_is_none(const pdeme_network *network)
{
    return network->topology == &pdeme_topology_none;
}
