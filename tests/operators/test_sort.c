/* Both sorts against qsort(), with the index as the last key to make that stable. */
#include "operators/sort.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST = 3000, WIDEST = 5 };

static const size_t sizes[] = {0, 1, 2, 3, 15, 16, 17, 18, 33, 100, 257, LONGEST};

typedef enum key_kind {
    SPREAD,
    FALLING,
    TIED,
    ALL_EQUAL,
    SOME_INFINITE,
    ALL_INFINITE,
    OVERFLOWING_RANGE,
    SUBNORMAL_RANGE,
    EVERY_MAGNITUDE,
    CLUSTERED,
    SIGNED_ZEROS,
    KEY_KINDS,
} key_kind;

static double draw_key(pdeme_rng *rng, key_kind kind, size_t index)
{
    const double unit = pdeme_rng_unit(rng);
    const double sign = pdeme_rng_below(rng, 2) ? 1.0 : -1.0;
    switch (kind) {
    case FALLING:
        return -(double)index;
    case TIED:
        return floor(7.0 * unit);
    case ALL_EQUAL:
        return 2.5;
    case SOME_INFINITE:
        return sign * (unit < 0.2 ? INFINITY : unit);
    case ALL_INFINITE:
        return sign * INFINITY;
    case OVERFLOWING_RANGE:
        return sign * (unit < 0.1 ? INFINITY : unit * DBL_MAX);
    case SUBNORMAL_RANGE:
        return floor(40.0 * unit) * DBL_TRUE_MIN;
    case EVERY_MAGNITUDE:
        return sign * ldexp(unit, (int)pdeme_rng_below(rng, 2000) - 1000);
    case CLUSTERED:
        return pdeme_rng_below(rng, 5) + floor(200.0 * unit) * 1e-12;
    case SIGNED_ZEROS:
        return sign * floor(2.0 * unit);
    default:
        return sign * unit;
    }
}

typedef struct row {
    double values[WIDEST];
    uint32_t index;
} row;

static int compare_rows(const void *left, const void *right)
{
    const row *a = left;
    const row *b = right;
    for (size_t d = 0; d < WIDEST; d++) {
        if (a->values[d] != b->values[d]) {
            return a->values[d] < b->values[d] ? -1 : 1;
        }
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void expect_stable_order(const pdeme_keyed *items, pdeme_points points)
{
    static row rows[LONGEST];
    for (uint32_t i = 0; i < points.count; i++) {
        rows[i] = (row){.index = i};
        for (size_t d = 0; d < points.dimensions; d++) {
            rows[i].values[d] = pdeme_point(points, i)[d];
        }
    }
    qsort(rows, points.count, sizeof *rows, compare_rows);
    for (size_t i = 0; i < points.count; i++) {
        EXPECT(items[i].index == rows[i].index, "%zu rows of %zu: place %zu holds %u, not %u",
               points.count, points.dimensions, i, items[i].index, rows[i].index);
    }
}

START_TEST(keys_are_sorted_stably)
{
    pdeme_rng rng = seeded((uint64_t)_i);
    static double keys[LONGEST];
    for (size_t round = 0; round < 5 * COUNT_OF(sizes); round++) {
        const size_t count = sizes[round % COUNT_OF(sizes)];
        pdeme_sorter sorter;
        ck_assert(pdeme_sorter_init(&sorter, count));
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = draw_key(&rng, (key_kind)_i, i);
            sorter.items[i] = (pdeme_keyed){keys[i], i};
        }
        pdeme_sort(&sorter, count);
        expect_stable_order(sorter.items, (pdeme_points){keys, count, 1});
        for (size_t i = 0; i < count; i++) {
            EXPECT(sorter.items[i].key == keys[sorter.items[i].index], "a key left its index");
        }
        pdeme_sorter_release(&sorter);
    }
}
END_TEST

START_TEST(rows_are_sorted_stably_column_by_column)
{
    pdeme_rng rng = seeded((uint64_t)_i);
    static double values[LONGEST * WIDEST];
    pdeme_sorter sorter;
    ck_assert(pdeme_sorter_init(&sorter, LONGEST));
    for (size_t round = 0; round < WIDEST * COUNT_OF(sizes); round++) {
        const pdeme_points points = {values, sizes[round / WIDEST], 1 + round % WIDEST};
        for (size_t i = 0; i < points.count * points.dimensions; i++) {
            values[i] = draw_key(&rng, (key_kind)_i, i);
            sorter.items[i / points.dimensions].index = (uint32_t)(i / points.dimensions);
        }
        pdeme_sort_rows(&sorter, points.count, points);
        expect_stable_order(sorter.items, points);
    }
    pdeme_sorter_release(&sorter);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("sort");
    tcase_add_loop_test(tests, keys_are_sorted_stably, 0, KEY_KINDS);
    tcase_add_loop_test(tests, rows_are_sorted_stably_column_by_column, 0, KEY_KINDS);
    return run_suite("sort", tests);
}
