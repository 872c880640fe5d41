/* The ranks agree on their tree, their neighbours and the islands' hosts. */
#include "src/run/roster.h"
#include "tests/support/harness.h"

#include <stdlib.h>

static int depth_of(const pdeme_roster *all, int rank)
{
    int depth = 0;
    for (; rank > 0; rank = all[rank].parent, depth++) {
        HOLDS(all[rank].parent < rank);
    }
    return depth;
}

static int crew_below(const pdeme_roster *all, int rank)
{
    int next = rank + 1;
    for (size_t i = all[rank].child_hosts; i < all[rank].child_count; i++) {
        HOLDS(all[rank].children[i] == next && all[next].island_count == 0);
        next = all[next].crew_end;
    }
    return next;
}

static void expect_agreement(uint64_t islands, int ranks)
{
    pdeme_roster *all = calloc((size_t)ranks, sizeof *all);
    for (int rank = 0; rank < ranks; rank++) {
        all[rank] = pdeme_roster_of(islands, rank, ranks);
    }
    const int bits = 32 - __builtin_clz((unsigned)ranks);
    uint64_t island = 0;
    size_t children = 0;
    for (int rank = 0; rank < ranks; rank++) {
        const pdeme_roster *own = &all[rank];
        HOLDS(own->first_island == island);
        HOLDS(own->island_count - islands / (uint64_t)ranks <= 1);
        for (; island < own->first_island + own->island_count; island++) {
            HOLDS(pdeme_host_of(own, island) == rank);
        }
        for (size_t i = 0; i < own->child_count; i++, children++) {
            const pdeme_roster *child = &all[own->children[i]];
            HOLDS(child->parent == rank && (child->island_count > 0) == (i < own->child_hosts));
        }
        HOLDS(crew_below(all, rank) == own->crew_end);
        HOLDS(depth_of(all, rank) <= bits);
        HOLDS(own->neighbour_count <= 2 * (size_t)bits && (own->neighbour_count > 0 || ranks == 1));
        for (size_t i = 0; i < own->neighbour_count; i++) {
            const pdeme_roster *other = &all[own->neighbours[i]];
            HOLDS(other != own && pdeme_place_of(rank, other->neighbours, other->neighbour_count) <
                                      other->neighbour_count);
        }
    }
    ck_assert_uint_eq(island, islands);
    ck_assert_uint_eq(children, (size_t)ranks - 1);
    free(all);
}

START_TEST(small_jobs)
{
    for (uint64_t islands = 1; islands <= 45; islands++) {
        expect_agreement(islands, _i);
    }
}
END_TEST

START_TEST(large_jobs)
{
    static const uint64_t island_counts[] = {1, 3, 64, 1023, 1024, 100000};
    expect_agreement(island_counts[_i], 1024);
    expect_agreement(island_counts[_i], 5003);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("roster");
    tcase_add_loop_test(tests, small_jobs, 1, 41);
    tcase_add_loop_test(tests, large_jobs, 0, 6);
    return run_suite("roster", tests);
}
