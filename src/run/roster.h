/* Where the islands live, and the few ranks that one rank has to do with.
 *
 * A host is a rank with islands. The ranks up to the next host are its crew. All ranks form one
 * tree under rank 0: the hosts a binary one, and each crew a wide one under its host. */
#ifndef PDEME_RUN_ROSTER_H
#define PDEME_RUN_ROSTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PDEME_FAN_OUT = 16, PDEME_MOST_CHILDREN = 2 + PDEME_FAN_OUT, PDEME_MOST_NEIGHBOURS = 62 };

typedef struct pdeme_roster {
    int rank;
    int ranks;
    bool has_guests; /* then rank 0 is the only host, and more ranks may come */
    uint64_t islands;
    uint64_t first_island;
    uint64_t island_count; /* 0 unless this is a host */

    int parent; /* rank 0 has none */
    int children[PDEME_MOST_CHILDREN];
    size_t child_count;
    size_t child_hosts; /* these come first, and the others in rising order */
    int crew_end;       /* the rank after the last of the crew below this one */

    /* The ranks at a distance of a power of two, either way round, the nearest first. */
    int neighbours[PDEME_MOST_NEIGHBOURS];
    size_t neighbour_count;
} pdeme_roster;

pdeme_roster pdeme_roster_of(uint64_t islands, int rank, int ranks);

pdeme_roster pdeme_roster_with_guests(uint64_t islands, int rank, int ranks);

/* Over how many ranks the islands are spread. */
static inline int pdeme_hosting_ranks(const pdeme_roster *roster)
{
    return roster->has_guests ? 1 : roster->ranks;
}

int pdeme_host_of(const pdeme_roster *roster, uint64_t island);

/* The place of `rank` in a list, or `count` if it is not there. */
size_t pdeme_place_of(int rank, const int *list, size_t count);

#endif
