/* The named topologies, against their definitions in docs/islands.md. */
#include "tests/topologies/graph.h"

#include <stdlib.h>
#include <string.h>

static pdeme_network named(const char *name, uint32_t islands, bool directed, uint64_t seed)
{
    size_t index = 0;
    while (pdeme_topology_at(index) && strcmp(pdeme_topology_at(index)->name, name) != 0) {
        index++;
    }
    EXPECT(pdeme_topology_at(index), "there is no topology %s", name);
    return (pdeme_network){pdeme_topology_at(index), islands, directed, seed};
}

static graph named_graph(const char *name, uint32_t islands, bool directed, uint64_t seed)
{
    const pdeme_network network = named(name, islands, directed, seed);
    return graph_of(&network);
}

static bool in_none(uint32_t a, uint32_t b, uint32_t islands)
{
    (void)a, (void)b, (void)islands;
    return false;
}

static bool in_ring(uint32_t a, uint32_t b, uint32_t islands)
{
    return b == a + 1 || (b == 0 && a == islands - 1);
}

static bool in_star(uint32_t a, uint32_t b, uint32_t islands)
{
    (void)b, (void)islands;
    return a == 0;
}

static bool in_full(uint32_t a, uint32_t b, uint32_t islands)
{
    (void)islands;
    return a < b;
}

static bool in_hypercube(uint32_t a, uint32_t b, uint32_t islands)
{
    (void)islands;
    return __builtin_popcount(a ^ b) == 1;
}

static bool in_torus(uint32_t a, uint32_t b, uint32_t islands)
{
    uint32_t rows = 1;
    uint32_t square = 1;
    for (uint32_t side = 1; side * side <= islands; side++) {
        rows = islands % side == 0 ? side : rows;
        square = side + (side * side < islands);
    }
    const uint32_t columns = islands / rows <= 3 * rows ? islands / rows : square;
    EXPECT(columns > 0, "no grid for %u islands", islands);
    const bool ends_row = a % columns == columns - 1 || a == islands - 1;
    const uint32_t right = ends_row ? a - a % columns : a + 1;
    const uint32_t below = a + columns < islands ? a + columns : a % columns;
    return b == right || b == below;
}

static const struct {
    const char *name;
    bool (*links)(uint32_t a, uint32_t b, uint32_t islands);
    bool directed;
} definitions[] = {
    {"none", in_none},       {"none", in_none, true},   {"ring", in_ring},
    {"ring", in_ring, true}, {"star", in_star},         {"full", in_full},
    {"torus", in_torus},     {"torus", in_torus, true}, {"hypercube", in_hypercube},
};

START_TEST(a_topology_has_the_links_of_its_definition)
{
    for (uint32_t islands = 1; islands <= MOST_ISLANDS; islands++) {
        graph expected = {islands};
        for (uint32_t a = 0; a < islands; a++) {
            for (uint32_t b = 0; b < islands; b++) {
                if (definitions[_i].links(a, b, islands)) {
                    graph_link(&expected, a, b, definitions[_i].directed);
                }
            }
        }
        const graph found = named_graph(definitions[_i].name, islands, definitions[_i].directed, 1);
        EXPECT(graphs_are_equal(&found, &expected), "%s of %u", definitions[_i].name, islands);
    }
}
END_TEST

static void expect_reach(const pdeme_network *network)
{
    const graph found = graph_of(network);
    const char *name = network->topology->name;
    const bool is_none = strcmp(name, "none") == 0;
    EXPECT(is_none || graph_diameter(&found) < UNREACHABLE, "%s of %u", name, found.islands);
    EXPECT(pdeme_network_parts(network) == graph_parts(&found), "%s of %u", name, found.islands);
    EXPECT(pdeme_network_is_none(network) == is_none, "%s", name);
}

START_TEST(every_island_reaches_every_other)
{
    const pdeme_topology *topology = NULL;
    for (size_t i = 0; (topology = pdeme_topology_at(i)); i++) {
        for (uint32_t islands = 1; islands <= MOST_ISLANDS; islands++) {
            expect_reach(&(pdeme_network){topology, islands, false, islands});
            if (!topology->is_two_way) {
                expect_reach(&(pdeme_network){topology, islands, true, islands});
            }
        }
    }
}
END_TEST

START_TEST(a_torus_of_any_size_is_no_long_ring)
{
    for (uint32_t islands = 1; islands <= MOST_ISLANDS; islands++) {
        const graph torus = named_graph("torus", islands, false, 1);
        const unsigned diameter = graph_diameter(&torus);
        EXPECT(diameter * diameter <= 2 * islands, "%u hops on %u islands", diameter, islands);
    }
}
END_TEST

START_TEST(random_has_few_links_and_short_paths)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        const graph one_way = named_graph("random", MOST_ISLANDS, true, seed);
        graph expected = {MOST_ISLANDS};
        for (uint32_t a = 0; a < MOST_ISLANDS; a++) {
            size_t targets = 0;
            for (uint32_t b = 0; b < MOST_ISLANDS; b++) {
                if (one_way.sends[a][b]) {
                    targets++;
                    graph_link(&expected, a, b, false);
                }
            }
            EXPECT(targets <= 2, "island %u has %zu targets", a, targets);
        }
        const graph both_ways = named_graph("random", MOST_ISLANDS, false, seed);
        ck_assert(graphs_are_equal(&both_ways, &expected));
        ck_assert_uint_le(graph_diameter(&both_ways), 8); /* a ring's is 35 */
        const graph other = named_graph("random", MOST_ISLANDS, false, seed + 1);
        ck_assert(!graphs_are_equal(&both_ways, &other));
    }
}
END_TEST

static bool sends_to(const pdeme_network *network, uint32_t from, uint32_t to)
{
    pdeme_neighbours targets;
    EXPECT(pdeme_network_targets(network, from, &targets), "no memory");
    bool found = false;
    for (size_t i = 0; i < targets.count; i++) {
        found = found || targets.list[i] == to;
    }
    free(targets.list);
    return found;
}

/* Work or memory in proportion to the islands would not end in time. */
START_TEST(one_island_of_a_billion_knows_its_neighbours)
{
    static const char *const names[] = {"ring", "torus", "hypercube", "random"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const pdeme_network network = named(names[i], 1000000007, false, 1);
        for (uint32_t island = 6; island < network.islands; island += 50000000) {
            pdeme_neighbours sources;
            ck_assert(pdeme_network_sources(&network, island, &sources));
            ck_assert_msg(sources.count >= 2 && sources.count <= 30, "%s", names[i]);
            for (size_t j = 0; j < sources.count; j++) {
                EXPECT(sources.list[j] < network.islands &&
                           sends_to(&network, sources.list[j], island),
                       "%s: island %u", names[i], island);
            }
            free(sources.list);
        }
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("named");
    tcase_add_loop_test(tests, a_topology_has_the_links_of_its_definition, 0,
                        COUNT_OF(definitions));
    tcase_add_test(tests, every_island_reaches_every_other);
    tcase_add_test(tests, a_torus_of_any_size_is_no_long_ring);
    tcase_add_test(tests, random_has_few_links_and_short_paths);
    tcase_add_test(tests, one_island_of_a_billion_knows_its_neighbours);
    return run_suite("topologies", tests);
}
