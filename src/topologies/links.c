#include "src/topologies/links.h"

#include <stdlib.h>

bool pdeme_links_add(pdeme_links *links, pdeme_link link)
{
    if (links->count == links->capacity) {
        const size_t capacity = 2 * links->capacity + 16;
        pdeme_link *items = reallocarray(links->items, capacity, sizeof *items);
        if (!items) {
            return false;
        }
        *links = (pdeme_links){items, links->count, capacity};
    }
    links->items[links->count++] = link;
    return true;
}

static int compare_links(const void *left, const void *right)
{
    const pdeme_link *a = left;
    const pdeme_link *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

void pdeme_links_tidy(pdeme_links *links, bool directed)
{
    if (links->count == 0) {
        return;
    }
    pdeme_link *items = links->items;
    for (size_t i = 0; i < links->count; i++) {
        if (!directed && items[i].from > items[i].to) {
            items[i] = (pdeme_link){items[i].to, items[i].from};
        }
    }
    qsort(items, links->count, sizeof *items, compare_links);
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++) {
        const bool is_repeat = kept > 0 && compare_links(&items[kept - 1], &items[i]) == 0;
        if (!is_repeat && items[i].from != items[i].to) {
            items[kept++] = items[i];
        }
    }
    links->count = kept;
}

size_t pdeme_links_find(const pdeme_links *links, uint32_t island)
{
    size_t low = 0;
    for (size_t high = links->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (links->items[middle].from < island) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Union-find, with path halving. */
static uint32_t root_of(uint32_t *parent, uint32_t island)
{
    while (parent[island] != island) {
        parent[island] = parent[parent[island]];
        island = parent[island];
    }
    return island;
}

size_t pdeme_links_parts(const pdeme_links *links, uint32_t islands)
{
    uint32_t *parent = calloc(islands, sizeof *parent);
    if (!parent) {
        return 0;
    }
    for (uint32_t island = 0; island < islands; island++) {
        parent[island] = island;
    }
    size_t parts = islands;
    for (size_t i = 0; i < links->count; i++) {
        const uint32_t one = root_of(parent, links->items[i].from);
        const uint32_t other = root_of(parent, links->items[i].to);
        parent[other] = one;
        parts -= one != other;
    }
    free(parent);
    return parts;
}
