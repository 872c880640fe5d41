#include "src/run/front.h"
#include "tests/operators/samples.h"
#include "tests/run/studies.h"
#include "tests/support/harness.h"

enum { MEMBERS = 60, PARTS = 4 };

/* Few levels, so that objectives, variables and violations all tie. */
static pdeme_population tied_members(pdeme_rng *rng, size_t objectives, bool any_feasible)
{
    pdeme_population members = pdeme_population_shaped(1, objectives, 0);
    ck_assert(pdeme_population_reserve(&members, MEMBERS));
    members.count = MEMBERS;
    grid_points(rng, members.column[PDEME_VARIABLES], MEMBERS, 1, 2);
    grid_points(rng, members.column[PDEME_OBJECTIVES], MEMBERS, objectives, 3);
    for (size_t i = 0; i < MEMBERS; i++) {
        members.column[PDEME_VIOLATION][i] = pdeme_rng_below(rng, 2) + !any_feasible;
        members.column[PDEME_ID][i] = (double)(i + 1);
    }
    return members;
}

static bool belongs_to_front(const pdeme_population *members, size_t member)
{
    const pdeme_points points = pdeme_objectives_of(members);
    const double *own = pdeme_point(points, member);
    const double *genes = members->column[PDEME_VARIABLES];
    for (size_t i = 0; i < members->count; i++) {
        if (pdeme_is_feasible(members, i) &&
            pdeme_covers(pdeme_point(points, i), own, points.dimensions) &&
            (!pdeme_same_point(pdeme_point(points, i), own, points.dimensions) ||
             (i < member && genes[i] == genes[member]))) {
            return false;
        }
    }
    return pdeme_is_feasible(members, member);
}

START_TEST(a_front_follows_the_definition)
{
    pdeme_rng rng = seeded(1);
    for (size_t round = 0; round < 200; round++) {
        pdeme_population members = tied_members(&rng, 1 + round % 4, true);
        pdeme_population front = pdeme_population_like(&members);
        ck_assert(pdeme_front_append(&front, &members));
        size_t listed[MEMBERS] = {0};
        for (size_t i = 0; i < front.count; i++) {
            listed[(size_t)front.column[PDEME_ID][i] - 1]++;
        }
        for (size_t i = 0; i < MEMBERS; i++) {
            EXPECT(listed[i] == belongs_to_front(&members, i), "round %zu, member %zu", round, i);
        }
        pdeme_population_release(&members);
        pdeme_population_release(&front);
    }
}
END_TEST

START_TEST(the_front_of_any_parts_is_that_of_the_whole)
{
    pdeme_rng rng = seeded(2);
    for (size_t round = 0; round < 200; round++) {
        pdeme_population members = tied_members(&rng, 1 + round % 4, _i);
        pdeme_population part = pdeme_population_like(&members);
        pdeme_population fronts = part;
        ck_assert(pdeme_population_reserve(&part, MEMBERS));
        for (size_t first = PARTS; first-- > 0; part.count = 0) {
            for (size_t i = first; i < MEMBERS; i += PARTS) {
                pdeme_population_copy_member(&part, part.count++, &members, i);
            }
            ck_assert(pdeme_front_append(&fronts, &part));
        }
        ck_assert(pdeme_front_reduce(&fronts) && pdeme_front_reduce(&members));
        EXPECT(same_members(&fronts, &members), "round %zu", round);
        EXPECT(_i || (fronts.count == 1 && fronts.column[PDEME_VIOLATION][0] == 1.0),
               "round %zu: not the least violating member alone", round);
        pdeme_population_release(&members);
        pdeme_population_release(&part);
        pdeme_population_release(&fronts);
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("front");
    tcase_add_test(tests, a_front_follows_the_definition);
    tcase_add_loop_test(tests, the_front_of_any_parts_is_that_of_the_whole, 0, 2);
    return run_suite("front", tests);
}
