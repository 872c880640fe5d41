#include "src/topologies/topology.h"

#include <stdlib.h>

static bool ring(size_t islands, size_t index, pdeme_link *link)
{
    *link = (pdeme_link){(uint32_t)index, (uint32_t)((index + 1) % islands)};
    return index < islands;
}

static bool none(size_t islands, size_t index, pdeme_link *link)
{
    (void)islands, (void)index, (void)link;
    return false;
}

static const pdeme_topology topologies[] = {{"ring", ring}, {"none", none}};

const pdeme_topology *pdeme_topology_at(size_t index)
{
    return index < sizeof topologies / sizeof topologies[0] ? &topologies[index] : NULL;
}

static pdeme_link reversed(pdeme_link link)
{
    return (pdeme_link){link.to, link.from};
}

static int compare_links(const void *left, const void *right)
{
    const pdeme_link *a = left;
    const pdeme_link *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

/* Lists where each island's links lead. */
static bool list_ends(pdeme_neighbours *out, pdeme_link *links, size_t count, size_t islands)
{
    out->start = calloc(islands + 1, sizeof *out->start);
    out->list = calloc(count + 1, sizeof *out->list);
    if (!out->start || !out->list) {
        return false;
    }
    qsort(links, count, sizeof *links, compare_links);
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (links[i].from != links[i].to && (i == 0 || compare_links(&links[i - 1], &links[i]))) {
            out->list[listed++] = links[i].to;
            out->start[links[i].from + 1]++;
        }
    }
    for (size_t island = 0; island < islands; island++) {
        out->start[island + 1] += out->start[island];
    }
    return true;
}

bool pdeme_network_init(pdeme_network *network, const pdeme_topology *topology, size_t islands,
                        bool directed)
{
    *network = (pdeme_network){0};
    size_t given = 0;
    for (pdeme_link link; topology->link_at(islands, given, &link);) {
        given++;
    }
    pdeme_link *links = calloc(2 * given + 1, sizeof *links);
    if (!links) {
        return false;
    }
    for (size_t i = 0; i < given; i++) {
        topology->link_at(islands, i, &links[i]);
        links[given + i] = reversed(links[i]);
    }
    const size_t count = directed ? given : 2 * given;
    bool listed = list_ends(&network->targets, links, count, islands);
    for (size_t i = 0; i < count; i++) {
        links[i] = reversed(links[i]);
    }
    listed = listed && list_ends(&network->sources, links, count, islands);
    free(links);
    return listed;
}

void pdeme_network_release(pdeme_network *network)
{
    free(network->targets.start);
    free(network->targets.list);
    free(network->sources.start);
    free(network->sources.list);
    *network = (pdeme_network){0};
}
