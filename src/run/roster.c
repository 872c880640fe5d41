#include "src/run/roster.h"

/* Of `things` that are spread evenly over `ranks`, the first on `rank` or after it. */
static uint64_t first_from(int rank, uint64_t things, int ranks)
{
    return ((uint64_t)rank * things + (uint64_t)ranks - 1) / (uint64_t)ranks;
}

static int rank_of(uint64_t thing, uint64_t things, int ranks)
{
    return (int)(thing * (uint64_t)ranks / things);
}

/* Lists the ranks that head the parts of the crew below `head`. Returns how many there are. */
static size_t split_crew(int head, int end, int *heads)
{
    const int others = end - head - 1;
    const size_t parts = others < PDEME_FAN_OUT ? (size_t)others : PDEME_FAN_OUT;
    for (size_t i = 0; i < parts; i++) {
        heads[i] = head + 1 + rank_of(i, parts, others);
    }
    return parts;
}

static void find_place_in_tree(pdeme_roster *roster)
{
    const int ranks = roster->ranks;
    const uint64_t hosts = roster->islands < (uint64_t)ranks ? roster->islands : (uint64_t)ranks;
    const uint64_t host = first_from(roster->rank + 1, hosts, ranks) - 1;
    int head = rank_of(host, hosts, ranks);
    roster->parent = host > 0 ? rank_of((host - 1) / 2, hosts, ranks) : 0;
    roster->crew_end = rank_of(host + 1, hosts, ranks);
    for (uint64_t child = 2 * host + 1;
         head == roster->rank && child <= 2 * host + 2 && child < hosts; child++) {
        roster->children[roster->child_hosts++] = rank_of(child, hosts, ranks);
    }
    int *heads = roster->children + roster->child_hosts;
    size_t parts = split_crew(head, roster->crew_end, heads);
    while (head != roster->rank) {
        while (heads[parts - 1] > roster->rank) {
            roster->crew_end = heads[--parts];
        }
        roster->parent = head;
        head = heads[parts - 1];
        parts = split_crew(head, roster->crew_end, heads);
    }
    roster->child_count = roster->child_hosts + parts;
}

static void add_neighbour(pdeme_roster *roster, int64_t distance)
{
    const int rank = (int)((roster->rank + distance) % roster->ranks);
    const size_t count = roster->neighbour_count;
    if (pdeme_place_of(rank, roster->neighbours, count) == count) {
        roster->neighbours[roster->neighbour_count++] = rank;
    }
}

pdeme_roster pdeme_roster_of(uint64_t islands, int rank, int ranks)
{
    const uint64_t first = first_from(rank, islands, ranks);
    pdeme_roster roster = {rank,    ranks, false,
                           islands, first, first_from(rank + 1, islands, ranks) - first};
    find_place_in_tree(&roster);
    for (int64_t distance = 1; distance < ranks; distance *= 2) {
        add_neighbour(&roster, distance);
        add_neighbour(&roster, ranks - distance);
    }
    return roster;
}

pdeme_roster pdeme_roster_with_guests(uint64_t islands, int rank, int ranks)
{
    pdeme_roster roster = pdeme_roster_of(1, rank, ranks);
    roster.has_guests = true;
    roster.islands = islands;
    roster.first_island *= islands;
    roster.island_count *= islands;
    return roster;
}

int pdeme_host_of(const pdeme_roster *roster, uint64_t island)
{
    return rank_of(island, roster->islands, pdeme_hosting_ranks(roster));
}

size_t pdeme_place_of(int rank, const int *list, size_t count)
{
    size_t place = 0;
    while (place < count && list[place] != rank) {
        place++;
    }
    return place;
}
