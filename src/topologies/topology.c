/* The named topologies. docs/islands.md defines them, and their links are part of every result.
 */
#include "src/topologies/topology.h"
#include "src/topologies/permutation.h"

enum { HUB = 0, RANDOM_RINGS = 2, LONGEST_TORUS = 3 /* columns for each row */ };

static uint32_t step_round(uint32_t place, uint32_t length, bool backwards)
{
    if (backwards) {
        return (place > 0 ? place : length) - 1;
    }
    return place + 1 < length ? place + 1 : 0;
}

static void follow_none(const pdeme_network *network, uint32_t island, bool backwards,
                        pdeme_neighbours *found)
{
    (void)network, (void)island, (void)backwards, (void)found;
}

static void follow_ring(const pdeme_network *network, uint32_t island, bool backwards,
                        pdeme_neighbours *found)
{
    pdeme_neighbours_add(found, step_round(island, network->islands, backwards));
}

static void follow_full(const pdeme_network *network, uint32_t island, bool backwards,
                        pdeme_neighbours *found)
{
    (void)island, (void)backwards;
    for (uint32_t other = 0; other < network->islands; other++) {
        pdeme_neighbours_add(found, other);
    }
}

static void follow_star(const pdeme_network *network, uint32_t island, bool backwards,
                        pdeme_neighbours *found)
{
    if (island == HUB) {
        follow_full(network, island, backwards, found);
    } else {
        pdeme_neighbours_add(found, HUB);
    }
}

/* The squarest grid that the islands fill. If that is too long, as for a prime, a square one with
 * a short last row. */
static uint32_t torus_columns(uint32_t islands)
{
    uint32_t side = 1;
    while (side * side < islands) {
        side++;
    }
    for (uint32_t columns = side; columns * columns <= LONGEST_TORUS * islands; columns++) {
        if (islands % columns == 0) {
            return columns;
        }
    }
    return side;
}

static void follow_torus(const pdeme_network *network, uint32_t island, bool backwards,
                         pdeme_neighbours *found)
{
    const uint32_t columns = torus_columns(network->islands);
    const uint32_t row = island / columns;
    const uint32_t column = island % columns;
    const uint32_t full_rows = network->islands / columns;
    const uint32_t left_over = network->islands % columns;
    const uint32_t width = row < full_rows ? columns : left_over;
    const uint32_t height = full_rows + (column < left_over);
    pdeme_neighbours_add(found, row * columns + step_round(column, width, backwards));
    pdeme_neighbours_add(found, step_round(row, height, backwards) * columns + column);
}

static uint32_t dimensions(uint32_t islands)
{
    uint32_t bits = 0;
    while (UINT64_C(1) << bits < islands) {
        bits++;
    }
    return bits;
}

/* Clearing a bit always leads to an island that exists, so each has a path to island 0. */
static void follow_hypercube(const pdeme_network *network, uint32_t island, bool backwards,
                             pdeme_neighbours *found)
{
    (void)backwards;
    for (uint32_t bit = 1; bit < network->islands; bit *= 2) {
        if ((island ^ bit) < network->islands) {
            pdeme_neighbours_add(found, island ^ bit);
        }
    }
}

/* Rings through all islands in shuffled orders: one joins them, and the next cuts paths short. */
static void follow_random(const pdeme_network *network, uint32_t island, bool backwards,
                          pdeme_neighbours *found)
{
    for (uint32_t ring = 0; ring < RANDOM_RINGS; ring++) {
        const pdeme_permutation order = {network->islands, network->seed, ring};
        const uint32_t place = pdeme_permutation_place_of(order, island);
        const uint32_t next = step_round(place, network->islands, backwards);
        pdeme_neighbours_add(found, pdeme_permutation_item_at(order, next));
    }
}

static uint32_t zero(uint32_t islands)
{
    (void)islands;
    return 0;
}

static uint32_t one(uint32_t islands)
{
    (void)islands;
    return 1;
}

static uint32_t two(uint32_t islands)
{
    (void)islands;
    return 2;
}

static uint32_t all_others(uint32_t islands)
{
    return islands - 1;
}

const pdeme_topology pdeme_topology_none = {"none", "No island is linked to another.",
                                            .follow = follow_none, .fan_out = zero};

static const pdeme_topology joined[] = {
    {"ring", "Each island is linked to the one before and the one after.", .follow = follow_ring,
     .fan_out = one},
    {"star", "Each island is linked to island 0.", .is_two_way = true, .follow = follow_star,
     .fan_out = two},
    {"full", "Each island is linked to all others.", .is_two_way = true, .follow = follow_full,
     .fan_out = all_others},
    {"torus", "A grid that wraps round.", .follow = follow_torus, .fan_out = two},
    {"hypercube", "Links islands whose numbers differ in one bit.", .is_two_way = true,
     .follow = follow_hypercube, .fan_out = dimensions},
    {"random", "Two rings, each in an order that run.seed shuffles.", .follow = follow_random,
     .fan_out = two},
};

const pdeme_topology *pdeme_topology_at(size_t index)
{
    if (index == 0) {
        return &pdeme_topology_none;
    }
    return index <= sizeof joined / sizeof joined[0] ? &joined[index - 1] : NULL;
}
