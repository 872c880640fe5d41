/* The tree of directions against trying each one. */
#include "operators/compass.h"
#include "operators/directions.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>

enum { MOST = 700, WIDEST = 9, QUERIES = 150 };

static const size_t counts[] = {1, 2, 16, 17, 91, 100, MOST};
static const size_t widths[] = {1, 2, 3, 5, WIDEST};

static pdeme_heading heading_of_all(pdeme_points directions, const uint32_t *turn,
                                    const double *point)
{
    pdeme_heading best = {PDEME_NO_DIRECTION, 0.0};
    uint32_t best_turn = 0;
    for (uint32_t i = 0; i < directions.count; i++) {
        const double shadow = pdeme_dot(point, pdeme_point(directions, i), directions.dimensions);
        if (turn[i] != PDEME_NO_DIRECTION &&
            (shadow > best.shadow || (shadow == best.shadow && turn[i] < best_turn))) {
            best = (pdeme_heading){i, shadow};
            best_turn = turn[i];
        }
    }
    return best;
}

/* Points of a coarse grid tie often, and closing what they find sends later ones far afield. */
START_TEST(the_heading_is_that_of_trying_each_open_direction)
{
    const size_t count = counts[(size_t)_i % COUNT_OF(counts)];
    const size_t width = widths[(size_t)_i / COUNT_OF(counts)];
    static const double scales[] = {1.0, 1e-200, 1e100};
    static double rows[MOST * WIDEST];
    pdeme_lay_directions(rows, count, width);
    pdeme_make_unit_length(rows, count, width);
    const pdeme_points directions = {rows, count, width};
    pdeme_compass compass;
    ck_assert(pdeme_compass_init(&compass, directions));
    uint32_t turn[MOST];
    for (uint32_t i = 0; i < count; i++) {
        turn[i] = i;
    }
    pdeme_rng rng = seeded((uint64_t)_i);
    for (uint32_t query = 0; query < QUERIES; query++) {
        double point[WIDEST];
        grid_points(&rng, point, 1, width, query % 2 ? 3 : 1000);
        for (size_t d = 0; d < width; d++) {
            point[d] *= scales[query % COUNT_OF(scales)];
        }
        const pdeme_heading expected = heading_of_all(directions, turn, point);
        const pdeme_heading found = pdeme_compass_heading(&compass, point);
        ck_assert(found.direction == expected.direction && found.shadow == expected.shadow);
        const uint32_t other = pdeme_rng_below(&rng, MOST) * (uint32_t)count / MOST;
        pdeme_compass_set_turn(&compass, other, turn[other] = 2 * MOST - query);
        if (found.direction != PDEME_NO_DIRECTION) {
            turn[found.direction] = PDEME_NO_DIRECTION;
            pdeme_compass_set_turn(&compass, found.direction, PDEME_NO_DIRECTION);
        }
    }
    pdeme_compass_release(&compass);
}
END_TEST

START_TEST(the_nearest_are_the_first_of_a_stable_sort)
{
    const size_t count = counts[(size_t)_i % COUNT_OF(counts)];
    const size_t width = widths[(size_t)_i / COUNT_OF(counts)];
    static double rows[MOST * WIDEST];
    pdeme_lay_directions(rows, count, width);
    const pdeme_points directions = {rows, count, width};
    pdeme_compass compass;
    pdeme_sorter all;
    ck_assert(pdeme_compass_init(&compass, directions) && pdeme_sorter_init(&all, count));
    pdeme_rng rng = seeded((uint64_t)_i);
    for (size_t query = 0; query < QUERIES / 5; query++) {
        const double *point = pdeme_point(directions, pdeme_rng_below(&rng, MOST) * count / MOST);
        for (uint32_t i = 0; i < count; i++) {
            all.items[i] =
                (pdeme_keyed){pdeme_squared_distance(point, pdeme_point(directions, i), width), i};
        }
        pdeme_sort(&all, count);
        const size_t wanted = query < count ? query + 1 : count;
        pdeme_keyed nearest[QUERIES];
        pdeme_compass_nearest(&compass, point, nearest, wanted);
        for (size_t i = 0; i < wanted; i++) {
            ck_assert(nearest[i].index == all.items[i].index && nearest[i].key == all.items[i].key);
        }
    }
    pdeme_sorter_release(&all);
    pdeme_compass_release(&compass);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("compass");
    const int cases = (int)(COUNT_OF(counts) * COUNT_OF(widths));
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, the_heading_is_that_of_trying_each_open_direction, 0, cases);
    tcase_add_loop_test(tests, the_nearest_are_the_first_of_a_stable_sort, 0, cases);
    return run_suite("compass", tests);
}
