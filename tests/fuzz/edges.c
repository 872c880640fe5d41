/* A file of links is refused, or joins islands that exist and survives being written as a list. */
#include "src/study/edges.h"
#include "src/study/keys.h"
#include "tests/fuzz/fuzz.h"

void fuzz_prepare(void)
{
}

static void require_round_trip(const pdeme_edges *edges)
{
    const pdeme_links *links = &edges->links;
    REQUIRE(edges->islands_named <= (edges->islands > 0 ? edges->islands : PDEME_ISLAND_LIMIT));
    for (size_t i = 0; i < links->count; i++) {
        REQUIRE(links->items[i].from < edges->islands_named);
        REQUIRE(links->items[i].to < edges->islands_named);
    }
    pdeme_edges again = {.islands = edges->islands};
    char *list = pdeme_edges_format_list(links);
    REQUIRE(list && pdeme_edges_parse_list(&again, list, NULL) == PDEME_OK);
    REQUIRE(links->count == 0 ||
            (again.links.count == links->count &&
             memcmp(again.links.items, links->items, links->count * sizeof(pdeme_link)) == 0));
    free(again.links.items);
    free(list);
}

void fuzz_one(pdeme_bytes input)
{
    char *text = fuzz_text(input);
    pdeme_edges edges = {.islands = input.size % 2 ? 0 : 12};
    pdeme_error err = {""};
    const pdeme_status status = pdeme_edges_parse_file(&edges, "i.edges", text, &err);
    if (status == PDEME_OK) {
        require_round_trip(&edges);
    } else {
        fuzz_require_refusal(status, &err);
    }
    free(edges.links.items);
    free(text);
}
