#include "operators/row_set.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <stdlib.h>

enum { MOST_ROWS = 64, MOST_WIDTH = 4 };

START_TEST(a_row_is_new_unless_an_earlier_one_equals_it)
{
    const size_t width = (size_t)_i;
    pdeme_row_set set;
    ck_assert(pdeme_row_set_init(&set, width, MOST_ROWS));
    for (uint64_t seed = 0; seed < 1000; seed++) {
        pdeme_rng rng = seeded(seed);
        double values[MOST_ROWS * MOST_WIDTH];
        const size_t count = pdeme_rng_below(&rng, MOST_ROWS + 1);
        const pdeme_points rows = grid_points(&rng, values, count, width, seed % 2 ? 2 : 100);
        for (size_t i = 0; i < count * width; i++) {
            /* Gives zeros of both signs, too. */
            values[i] *= pdeme_rng_below(&rng, 2) ? 1.0 : -1.0;
        }
        pdeme_row_set_start(&set, count);
        for (size_t i = 0; i < count; i++) {
            bool is_new = true;
            for (size_t j = 0; j < i; j++) {
                is_new &= !pdeme_same_point(pdeme_point(rows, i), pdeme_point(rows, j), width);
            }
            EXPECT(pdeme_row_set_add(&set, pdeme_point(rows, i)) == is_new, "seed %d, row %zu",
                   (int)seed, i);
        }
    }
    pdeme_row_set_release(&set);
}
END_TEST

static size_t longest_filled_run(const pdeme_row_set *set)
{
    size_t longest = 0;
    for (size_t slot = 0, run = 0; slot < set->slots_in_use; slot++) {
        run = set->slots[slot] ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

/* Whole numbers differ only in their top bits, near neighbours in their lowest, and so on. */
START_TEST(regular_rows_do_not_pile_up)
{
    enum { BITS = 16, ROWS = 1 << BITS };
    const size_t width = _i < 2 ? 1 : BITS;
    double *values = malloc(ROWS * width * sizeof *values);
    pdeme_row_set set;
    ck_assert(pdeme_row_set_init(&set, width, ROWS));
    pdeme_row_set_start(&set, ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t d = 0; d < width; d++) {
            const double bit = (double)(i >> d & 1);
            const double patterns[] = {(double)i, 1.0 + (double)i * 0x1p-52, bit, 2.0 * bit - 1.0};
            values[i * width + d] = patterns[_i];
        }
        EXPECT(pdeme_row_set_add(&set, values + i * width), "row %zu is refused", i);
    }
    ck_assert_uint_lt(longest_filled_run(&set), 100);
    pdeme_row_set_release(&set);
    free(values);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("row_set");
    tcase_add_loop_test(tests, a_row_is_new_unless_an_earlier_one_equals_it, 1, MOST_WIDTH + 1);
    tcase_add_loop_test(tests, regular_rows_do_not_pile_up, 0, 4);
    return run_suite("row_set", tests);
}
