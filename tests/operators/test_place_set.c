#include "operators/place_set.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <stdlib.h>

enum { MOST_MEMBERS = 40 };

static const uint32_t bounds[] = {2, 64, 65, 4096, 4097, 262144, 262145, 3000000};

static size_t next_of(const size_t *members, size_t count, size_t place)
{
    size_t next = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        next = members[i] > place && members[i] < next ? members[i] : next;
    }
    return next;
}

/* Often near a member, so that words and pages are shared as well as empty. */
static size_t draw_place(pdeme_rng *rng, const size_t *members, size_t count, uint32_t bound)
{
    const size_t near = members[pdeme_rng_below(rng, (uint32_t)count)];
    return (near + pdeme_rng_below(rng, 2U << pdeme_rng_below(rng, 23))) % (bound - 1);
}

START_TEST(the_next_member_is_found_across_any_gap)
{
    const uint32_t bound = bounds[_i];
    uint64_t *room = calloc(pdeme_place_set_size(bound), sizeof *room);
    const pdeme_place_set set = pdeme_place_set_in(room, bound);
    size_t members[MOST_MEMBERS] = {bound - 1};
    size_t count = 1;
    pdeme_place_set_add(set, members[0]);
    pdeme_rng rng = seeded(bound);
    for (size_t round = 0; round < 20000; round++) {
        const size_t place = draw_place(&rng, members, count, bound);
        HOLDS(pdeme_place_set_next(set, place) == next_of(members, count, place));
        const size_t leaving = pdeme_rng_below(&rng, MOST_MEMBERS);
        if (leaving > 0 && leaving < count) {
            pdeme_place_set_remove(set, members[leaving]);
            members[leaving] = members[--count];
        } else if (count < MOST_MEMBERS && place > 0 &&
                   next_of(members, count, place - 1) != place) {
            pdeme_place_set_add(set, members[count++] = place);
        }
    }
    free(room);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("place_set");
    tcase_add_loop_test(tests, the_next_member_is_found_across_any_gap, 0, COUNT_OF(bounds));
    return run_suite("place_set", tests);
}
