/* Networks made from lists of links. */
#include "operators/random.h"
#include "tests/topologies/graph.h"

START_TEST(any_list_gives_the_graph_of_its_links)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){seed}, PDEME_FOR_START);
        const uint32_t islands = 1 + pdeme_rng_below(&rng, MOST_ISLANDS);
        pdeme_network network = {.islands = islands, .directed = seed % 2};
        graph expected = {islands};
        pdeme_links links = {0};
        for (uint32_t left = pdeme_rng_below(&rng, 3 * islands); left > 0; left--) {
            const uint32_t from = pdeme_rng_below(&rng, islands);
            const uint32_t to = pdeme_rng_below(&rng, islands);
            EXPECT(pdeme_links_add(&links, (pdeme_link){from, to}), "no memory");
            graph_link(&expected, from, to, network.directed);
        }
        EXPECT(pdeme_network_adopt(&network, &links), "no memory");
        const graph found = graph_of(&network);
        EXPECT(graphs_are_equal(&found, &expected), "links of seed %d", (int)seed);
        EXPECT(pdeme_network_parts(&network) == graph_parts(&expected), "parts of seed %d",
               (int)seed);
        EXPECT(!pdeme_network_is_none(&network), "seed %d passes for none", (int)seed);
        pdeme_network_release(&network);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("links");
    tcase_add_test(tests, any_list_gives_the_graph_of_its_links);
    return run_suite("topologies", tests);
}
