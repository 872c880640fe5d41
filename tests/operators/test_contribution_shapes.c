/* Contributions on large fronts of awkward shapes, against looking at every other point. */
#include "operators/contribution.h"
#include "operators/hypervolume.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>

enum { RAYS = PDEME_CONTRIBUTION_RAYS, MOST_POINTS = 600 };

static const double reference = 2.0;

static void expect_exact(pdeme_contributions *room, uint32_t point)
{
    const double *own = pdeme_contributor(room, point);
    double shared[MOST_POINTS * 3];
    size_t count = 0;
    for (uint32_t other = room->after[0]; other; other = room->after[other]) {
        for (size_t d = 0; d < 3; d++) {
            shared[count * 3 + d] = fmax(own[d], pdeme_contributor(room, other)[d]);
        }
        count += other != point;
    }
    double volume = 0.0;
    HOLDS(pdeme_hypervolume((pdeme_points){shared, count, 3},
                            (double[]){reference, reference, reference}, &volume));
    const double box = (reference - own[0]) * (reference - own[1]) * (reference - own[2]);
    HOLDS(fabs(pdeme_contribution(room, point) - (box - volume)) < 1e-13);
}

/* Each of the three rays of a point makes at most one pair of neighbours. */
static void expect_few_neighbours(pdeme_contributions *room)
{
    size_t points = 0;
    size_t neighbours = 0;
    for (uint32_t point = room->after[0]; point; point = room->after[point], points++) {
        neighbours += pdeme_blockers_list_neighbours(&room->blockers, point);
    }
    HOLDS(neighbours <= 6 * points);
}

static double plain_length(const pdeme_contributions *room, uint32_t point, const double *inverse)
{
    const double *own = pdeme_contributor(room, point);
    double length = INFINITY;
    for (size_t d = 0; d < room->dimensions; d++) {
        length = fmin(length, (reference - own[d]) * inverse[d]);
    }
    for (uint32_t other = room->after[0]; other; other = room->after[other]) {
        double entry = 0.0;
        for (size_t d = 0; d < room->dimensions; d++) {
            const double crossing = (pdeme_contributor(room, other)[d] - own[d]) * inverse[d];
            entry = crossing > entry ? crossing : entry;
        }
        length = other != point && entry < length ? entry : length;
    }
    return length;
}

static void expect_same_estimate(pdeme_contributions *room, uint32_t point)
{
    double total = 0.0;
    for (size_t ray = 0; ray < RAYS; ray++) {
        const double length =
            plain_length(room, point, room->rays.inverses + ray * room->dimensions);
        double cone = 1.0;
        for (size_t d = 0; d < room->dimensions; d++) {
            cone *= length;
        }
        total += cone;
    }
    HOLDS(pdeme_contribution(room, point) == total / RAYS);
}

/* Each round checks some points and removes a third, until none is left. */
static void check_while_emptying(pdeme_contributions *room, pdeme_rng *rng)
{
    const bool is_exact = room->dimensions == 3;
    while (room->after[0]) {
        for (uint32_t point = room->after[0]; point; point = room->after[point]) {
            if (is_exact) {
                expect_exact(room, point);
            } else if (pdeme_rng_below(rng, 16) == 0) {
                expect_same_estimate(room, point);
            }
        }
        if (is_exact) {
            expect_few_neighbours(room);
        }
        for (uint32_t point = room->after[0]; point; point = room->after[point]) {
            if (pdeme_rng_below(rng, 3) == 0) {
                pdeme_contributions_remove(room, point);
            }
        }
    }
}

/* Next to a huge value, scaling makes the others equal, so that points come to cover each other. */
static void add_outlier(double *values, size_t dimensions, size_t huge)
{
    for (size_t d = 0; d < dimensions; d++) {
        values[d] = d == huge ? 1e300 : -1.0;
    }
    values[(huge + 1) % dimensions] = 0.5;
}

static size_t distinct_in_first_front(const pdeme_ranking *ranking, pdeme_points points)
{
    size_t distinct = 1;
    for (size_t i = 1; i < ranking->front_start[1]; i++) {
        distinct += !pdeme_same_point(pdeme_point(points, ranking->order[i - 1]),
                                      pdeme_point(points, ranking->order[i]), points.dimensions);
    }
    return distinct;
}

/* One room serves every round, so anything left over from the last would show. */
START_TEST(contributions_hold_as_a_front_is_emptied)
{
    static const size_t sizes[][2] = {{3, 20}, {3, 400}, {4, MOST_POINTS}, {6, 257}, {40, 50}};
    const size_t dimensions = sizes[_i][0];
    const size_t count = sizes[_i][1];
    double *values = calloc(count * dimensions, sizeof *values);
    pdeme_rng rng = seeded((uint64_t)_i);
    pdeme_ranking ranking;
    pdeme_contributions room;
    HOLDS(pdeme_ranking_init(&ranking, count));
    HOLDS(pdeme_contributions_init(&room, dimensions, count));
    size_t checked = 0;
    for (size_t round = 0; round < (size_t)2 * SAMPLE_SHAPES; round++) {
        const pdeme_points points =
            shaped_points(&rng, values, count, dimensions, (sample_shape)(round / 2));
        if (round % 2) {
            add_outlier(values, dimensions, round / 2 % dimensions);
        }
        pdeme_rank(&ranking, points, NULL);
        const size_t distinct = distinct_in_first_front(&ranking, points);
        if (distinct > 1) {
            pdeme_thin_by_contribution(&room, &ranking, points, 0, distinct - 1, reference);
            check_while_emptying(&room, &rng);
            checked++;
        }
    }
    ck_assert_uint_gt(checked, SAMPLE_SHAPES);
    pdeme_contributions_release(&room);
    pdeme_ranking_release(&ranking);
    free(values);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("contribution_shapes");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, contributions_hold_as_a_front_is_emptied, 0, 5);
    return run_suite("contribution_shapes", tests);
}
