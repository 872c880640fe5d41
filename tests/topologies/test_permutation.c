/* The seeded orders behind the random topology. */
#include "src/topologies/permutation.h"
#include "tests/support/harness.h"

START_TEST(an_item_is_found_at_its_place)
{
    for (uint32_t size = 1; size <= 260; size++) {
        const pdeme_permutation order = {size, size, size % 2};
        for (uint32_t place = 0; place < size; place++) {
            const uint32_t item = pdeme_permutation_item_at(order, place);
            EXPECT(item < size && pdeme_permutation_place_of(order, item) == place,
                   "place %u of %u holds %u", place, size, item);
        }
    }
}
END_TEST

START_TEST(any_item_is_as_likely_to_follow_another)
{
    enum { SIZE = 11, TRIALS = 20000 };
    size_t hits[SIZE] = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const pdeme_permutation order = {SIZE, seed};
        const uint32_t place = pdeme_permutation_place_of(order, 0);
        hits[pdeme_permutation_item_at(order, (place + 1) % SIZE)]++;
    }
    for (size_t item = 1; item < SIZE; item++) {
        expect_rate(hits[item], TRIALS, 1.0 / (SIZE - 1));
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("permutation");
    tcase_add_test(tests, an_item_is_found_at_its_place);
    tcase_add_test(tests, any_item_is_as_likely_to_follow_another);
    return run_suite("topologies", tests);
}
