#include "operators/crowding.h"
#include "operators/selection.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 100, MOST_OBJECTIVES = 4, TOURNAMENTS = 30000 };

static const size_t populations[] = {2, 3, 5, 10, 11, 50};

/* Fills `order` with the survivors and then the rest. `rank` may be NULL. */
static void select_from(pdeme_points points, const double *violation, size_t keep, uint32_t *order,
                        uint32_t *rank, double *crowding)
{
    pdeme_ranking ranking;
    pdeme_chain_link links[MOST_POINTS * MOST_OBJECTIVES];
    ck_assert(pdeme_ranking_init(&ranking, points.count));
    pdeme_rank(&ranking, points, violation);
    for (size_t i = 0; i < points.count; i++) {
        crowding[i] = NAN;
    }
    pdeme_select_survivors(&ranking, points, keep, links, crowding);
    memcpy(order, ranking.order, points.count * sizeof *order);
    if (rank) {
        memcpy(rank, ranking.rank, points.count * sizeof *rank);
    }
    pdeme_ranking_release(&ranking);
}

static size_t copies_among(pdeme_points points, const uint32_t *rank, const uint32_t *list,
                           size_t count, uint32_t point)
{
    size_t copies = 0;
    for (size_t i = 0; i < count; i++) {
        copies += rank[list[i]] == rank[point] &&
                  pdeme_same_point(pdeme_point(points, list[i]), pdeme_point(points, point),
                                   points.dimensions);
    }
    return copies;
}

static void expect_best_survive(pdeme_points points, const double *violation, size_t keep)
{
    uint32_t order[MOST_POINTS];
    uint32_t rank[MOST_POINTS];
    double crowding[MOST_POINTS];
    select_from(points, violation, keep, order, rank, crowding);
    bool listed[MOST_POINTS] = {0};
    for (size_t i = 0; i < points.count; i++) {
        EXPECT(!listed[order[i]], "point %u is listed twice", order[i]);
        listed[order[i]] = true;
    }
    for (size_t i = 0; i < keep; i++) {
        const uint32_t kept = order[i];
        const bool is_spare = copies_among(points, rank, order, keep, kept) > 1 &&
                              !(violation && violation[kept] > 0);
        EXPECT(crowding[kept] >= 0, "point %u has crowding %g", kept, crowding[kept]);
        for (size_t j = keep; j < points.count; j++) {
            const uint32_t lost = order[j];
            EXPECT(rank[kept] < rank[lost] ||
                       (rank[kept] == rank[lost] &&
                        (!is_spare || copies_among(points, rank, order, keep, lost) > 0)),
                   "keeping %zu of %zu: %u displaced %u", keep, points.count, kept, lost);
        }
    }
}

/* Measures the whole front anew after each drop. Returns the survivors' crowding, by their rows. */
static void thin_slowly(double *values, size_t count, size_t objectives, size_t keep,
                        double *crowding)
{
    for (;; count--) {
        uint32_t order[MOST_POINTS];
        select_from((pdeme_points){values, count, objectives}, NULL, count, order, NULL, crowding);
        if (count == keep) {
            return;
        }
        size_t worst = 0;
        for (size_t i = 0; i < count; i++) {
            worst = crowding[i] <= crowding[worst] ? i : worst;
        }
        memmove(values + worst * objectives, values + (worst + 1) * objectives,
                (count - worst - 1) * objectives * sizeof *values);
    }
}

START_TEST(thinning_equals_measuring_anew_after_each_drop)
{
    const size_t objectives = (size_t)_i;
    pdeme_rng rng = seeded(objectives);
    for (size_t round = 0; round < 100; round++) {
        const size_t keep = 2 * objectives + pdeme_rng_below(&rng, 40);
        const size_t count = keep + 1 + pdeme_rng_below(&rng, 50);
        double values[MOST_POINTS * MOST_OBJECTIVES];
        double left[MOST_POINTS * MOST_OBJECTIVES];
        const pdeme_points points = sphere_points(&rng, values, count, objectives);
        memcpy(left, values, count * objectives * sizeof *values);
        uint32_t order[MOST_POINTS];
        double crowding[MOST_POINTS];
        double wanted[MOST_POINTS];
        select_from(points, NULL, keep, order, NULL, crowding);
        thin_slowly(left, count, objectives, keep, wanted);
        for (size_t i = 0; i < keep; i++) {
            size_t row = 0;
            while (row < keep && left[row * objectives] != values[order[i] * objectives]) {
                row++;
            }
            EXPECT(row < keep, "point %u should have been dropped", order[i]);
            EXPECT(crowding[order[i]] == wanted[row] ||
                       fabs(crowding[order[i]] - wanted[row]) < 1e-12,
                   "point %u has crowding %g, not %g", order[i], crowding[order[i]], wanted[row]);
        }
    }
}
END_TEST

START_TEST(no_survivor_is_worse_than_a_loser)
{
    const size_t size = populations[_i];
    pdeme_rng rng = seeded(size);
    for (size_t round = 0; round < 120; round++) {
        const size_t objectives = 1 + round % MOST_OBJECTIVES;
        double values[MOST_POINTS * MOST_OBJECTIVES];
        double violation[MOST_POINTS];
        const pdeme_points points =
            round % 3 == 0
                ? sphere_points(&rng, values, 2 * size, objectives)
                : grid_points(&rng, values, 2 * size, objectives, round % 3 == 1 ? 4 : 99);
        grid_points(&rng, violation, points.count, 1, 1 + pdeme_rng_below(&rng, 3));
        expect_best_survive(points, violation, size);
        expect_best_survive(points, NULL, pdeme_rng_below(&rng, (uint32_t)points.count + 1));
    }
}
END_TEST

START_TEST(degenerate_fronts_give_the_right_number_of_survivors)
{
    expect_best_survive((pdeme_points){(double[]){0, 1, 1, 1, 0, 0, 0.5, 0.5, 0.5}, 3, 3}, NULL, 2);
    double copies[8 * 3];
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        copies[i] = 1.0;
    }
    expect_best_survive((pdeme_points){copies, 8, 3}, NULL, 4);
}
END_TEST

START_TEST(ends_and_lonely_points_outlive_copies_and_close_neighbours)
{
    const pdeme_points points = {(double[]){0, 10, 0, 10, 1, 9, 6, 4, 10, 0}, 5, 2};
    double crowding[5];
    uint32_t order[5];
    select_from(points, NULL, 3, order, NULL, crowding);
    const uint32_t wanted[] = {0, 3, 4};
    ck_assert_mem_eq(order, wanted, sizeof wanted);
}
END_TEST

static void count_wins(const pdeme_standing *standing, size_t members, uint64_t seed, size_t count,
                       size_t *wins)
{
    static uint32_t winners[TOURNAMENTS];
    uint32_t deck[MOST_POINTS];
    pdeme_tournament(standing, members, seeded(seed), deck, winners, count);
    for (size_t i = 0; i < count; i++) {
        EXPECT(winners[i] < members, "winner %u is no member", winners[i]);
        wins[winners[i]]++;
    }
}

START_TEST(rank_decides_before_crowding)
{
    static const pdeme_standing better_then_worse[][2] = {
        {{0, 0.0}, {1, INFINITY}}, {{3, 0.5}, {3, 0.25}}, {{3, INFINITY}, {3, 9.0}}};
    const pdeme_standing *pair = better_then_worse[_i];
    size_t wins[2] = {0};
    count_wins(pair, 2, 1, 100, wins);
    ck_assert_uint_eq(wins[0], 100);
    count_wins((pdeme_standing[]){pair[1], pair[0]}, 2, 1, 100, wins);
    ck_assert_uint_eq(wins[1], 100);
}
END_TEST

START_TEST(equals_win_equally_often)
{
    const size_t members = populations[_i];
    const pdeme_standing standing[MOST_POINTS] = {0};
    size_t wins[MOST_POINTS] = {0};
    count_wins(standing, members, 2, TOURNAMENTS, wins);
    for (size_t i = 0; i < members; i++) {
        expect_rate(wins[i], TOURNAMENTS, 1.0 / (double)members);
    }
}
END_TEST

START_TEST(wins_are_in_proportion_to_the_members_beaten)
{
    const size_t members = populations[_i];
    pdeme_standing standing[MOST_POINTS] = {0};
    for (uint32_t i = 0; i < members; i++) {
        standing[i].rank = i;
    }
    size_t wins[MOST_POINTS] = {0};
    count_wins(standing, members, 3, TOURNAMENTS, wins);
    const double pairs = (double)(members * (members - 1)) / 2.0;
    for (size_t i = 0; i < members; i++) {
        expect_rate(wins[i], TOURNAMENTS, (double)(members - 1 - i) / pairs);
    }
}
END_TEST

START_TEST(everyone_enters_twice_in_a_generation)
{
    enum { MEMBERS = 10 };
    for (uint64_t seed = 0; seed < 100; seed++) {
        pdeme_standing standing[MEMBERS] = {0};
        standing[seed % MEMBERS].crowding = 1.0;
        size_t wins[MEMBERS] = {0};
        count_wins(standing, MEMBERS, seed, MEMBERS, wins);
        ck_assert_uint_eq(wins[seed % MEMBERS], 2);
    }
}
END_TEST

START_TEST(every_ordered_pair_is_drawn_equally_often)
{
    enum { MEMBERS = 4, TRIALS = 24000 };
    size_t hits[MEMBERS][MEMBERS] = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        uint32_t deck[MEMBERS];
        pdeme_draw_members(MEMBERS, seeded(seed), deck, 2);
        EXPECT(deck[0] != deck[1], "member %u is drawn twice", deck[0]);
        hits[deck[0]][deck[1]]++;
    }
    for (size_t first = 0; first < MEMBERS; first++) {
        for (size_t step = 1; step < MEMBERS; step++) {
            expect_rate(hits[first][(first + step) % MEMBERS], TRIALS, 1.0 / 12);
        }
    }
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("selection");
    tcase_add_loop_test(tests, no_survivor_is_worse_than_a_loser, 0, COUNT_OF(populations));
    tcase_add_loop_test(tests, thinning_equals_measuring_anew_after_each_drop, 2,
                        MOST_OBJECTIVES + 1);
    tcase_add_test(tests, degenerate_fronts_give_the_right_number_of_survivors);
    tcase_add_test(tests, ends_and_lonely_points_outlive_copies_and_close_neighbours);
    tcase_add_loop_test(tests, rank_decides_before_crowding, 0, 3);
    tcase_add_loop_test(tests, equals_win_equally_often, 0, COUNT_OF(populations));
    tcase_add_loop_test(tests, wins_are_in_proportion_to_the_members_beaten, 0,
                        COUNT_OF(populations));
    tcase_add_test(tests, everyone_enters_twice_in_a_generation);
    tcase_add_test(tests, every_ordered_pair_is_drawn_equally_often);
    return run_suite("selection", tests);
}
