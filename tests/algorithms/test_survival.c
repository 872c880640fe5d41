/* Whom each algorithm keeps, in cases that can be worked out by hand. */
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <string.h>

static colony colony_of(const pdeme_algorithm_kind *kind, pdeme_algorithm_setup setup)
{
    return colony_create(index_of_kind(kind), setup, 1);
}

/* Ids count from 1 through all that a colony is told. */
static void tell(colony *home, const double *objectives, size_t count)
{
    pdeme_population batch = colony_designs(home, count);
    memcpy(batch.column[PDEME_OBJECTIVES], objectives,
           count * batch.width[PDEME_OBJECTIVES] * sizeof *objectives);
    home->kind->tell(home->algorithm, &batch);
    pdeme_population_release(&batch);
}

static size_t count_with_id(const colony *home, double id)
{
    size_t count = 0;
    for (size_t i = 0; i < colony_members(home)->count; i++) {
        count += colony_members(home)->column[PDEME_ID][i] == id;
    }
    return count;
}

static void expect_ids(const colony *home, const double *ids)
{
    for (size_t i = 0; i < home->setup.population; i++) {
        EXPECT(count_with_id(home, ids[i]) == 1, "%s lacks design %g", home->kind->name, ids[i]);
    }
}

typedef struct collapsed {
    size_t keep;
    size_t count;
    size_t objectives;
    double points[24];
} collapsed;

static const collapsed collapsed_fronts[] = {
    {2, 4, 2, {1, 1, 1, 1, 1, 1, 1, 1}},
    {2, 3, 3, {0, 2, 5, 1, 1, 5, 2, 0, 5}},
    {2, 3, 3, {0, 1, 1, 1, 0, 0, .5, .5, .5}},
    {4, 8, 3, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
};

START_TEST(a_collapsed_front_leaves_the_right_number_of_survivors)
{
    const collapsed *front = &collapsed_fronts[_i];
    const pdeme_algorithm_setup setup = plain_setup(front->keep, 2, front->objectives);
    for (int kind = 0; kind < plain_algorithm_count(); kind++) {
        if (serves(kind, &setup)) {
            colony home = colony_create(kind, setup, 1);
            tell(&home, front->points, front->keep);
            tell(&home, front->points + front->keep * front->objectives,
                 front->count - front->keep);
            ck_assert_uint_eq(colony_members(&home)->count, front->keep);
            ck_assert_uint_eq(count_distinct(colony_members(&home)), front->keep);
            colony_destroy(&home);
        }
    }
}
END_TEST

/* Of the two in the middle, the first is nearer to the diagonal and the second adds more area. */
static const double ends_and_middle[] = {0, 10, 10, 0, 5, 5};
static const double off_centre[] = {2, 6};

START_TEST(nsga3_keeps_the_point_on_a_direction)
{
    colony home = colony_of(&pdeme_nsga3, plain_setup(3, 2, 2));
    tell(&home, ends_and_middle, 3);
    tell(&home, off_centre, 1);
    expect_ids(&home, (double[]){1, 2, 3});
    colony_destroy(&home);
}
END_TEST

START_TEST(smsemoa_keeps_the_larger_area)
{
    colony home = colony_of(&pdeme_smsemoa, plain_setup(3, 2, 2));
    tell(&home, ends_and_middle, 3);
    tell(&home, off_centre, 1);
    expect_ids(&home, (double[]){1, 2, 4});
    colony_destroy(&home);
}
END_TEST

START_TEST(moead_gives_a_child_the_subproblem_that_it_improves)
{
    colony home = colony_of(&pdeme_moead, plain_setup(3, 2, 2));
    tell(&home, ends_and_middle, 3);
    tell(&home, (double[]){4, 4.5, 2, 6}, 2);
    expect_ids(&home, (double[]){1, 2, 4});
    colony_destroy(&home);
}
END_TEST

START_TEST(moead_gives_a_child_two_subproblems_at_most)
{
    colony home = colony_of(&pdeme_moead, plain_setup(3, 2, 2));
    tell(&home, ends_and_middle, 3);
    tell(&home, (double[]){-1, -1}, 1);
    ck_assert_uint_eq(count_with_id(&home, 4), 2);
    colony_destroy(&home);
}
END_TEST

START_TEST(moead_seats_adopted_members_by_direction)
{
    colony home = colony_of(&pdeme_moead, plain_setup(5, 2, 2));
    tell(&home, (double[]){2, 200, 0, 400, 3, 100, 4, 0, 1, 300}, 5);
    for (size_t i = 0; i < 5; i++) {
        ck_assert_double_eq(*pdeme_row(colony_members(&home), PDEME_OBJECTIVES, i), 4 - (double)i);
    }
    colony_destroy(&home);
}
END_TEST

START_TEST(gde3_drops_a_child_that_its_parent_beats_however_good)
{
    colony home = colony_of(&pdeme_gde3, plain_setup(4, 2, 1));
    tell(&home, (double[]){10, 20, 30, 40}, 4);
    tell(&home, (double[]){11, 20, 5, 41}, 4);
    expect_ids(&home, (double[]){1, 6, 7, 4});
    colony_destroy(&home);
}
END_TEST

START_TEST(gde3_steps_by_the_difference_of_other_members)
{
    pdeme_algorithm_setup setup = plain_setup(4, 1, 1);
    setup.tuning.differential_weight = 0.25;
    colony home = colony_of(&pdeme_gde3, setup);
    pdeme_population batch = colony_designs(&home, 4);
    memcpy(batch.column[PDEME_VARIABLES], (double[]){0.25, 0.3125, 0.5, 0.875}, 4 * sizeof(double));
    home.kind->tell(home.algorithm, &batch);
    const double *x = colony_members(&home)->column[PDEME_VARIABLES];
    for (uint64_t generation = 2; generation < 50; generation++) {
        home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, generation}, &batch);
        for (size_t i = 0; i < 4; i++) {
            const double others[] = {x[(i + 1) % 4], x[(i + 2) % 4], x[(i + 3) % 4]};
            bool is_step = false;
            for (size_t base = 0; base < 3; base++) {
                is_step |= fabs(batch.column[PDEME_VARIABLES][i] - others[base]) ==
                           0.25 * fabs(others[(base + 1) % 3] - others[(base + 2) % 3]);
            }
            HOLDS(is_step);
        }
    }
    pdeme_population_release(&batch);
    colony_destroy(&home);
}
END_TEST

/* The best designs have 0.5 for their last two variables, and lie on a simplex. */
static void evolve(colony *home, const double *scales)
{
    pdeme_population batch = colony_designs(home, 0);
    for (uint64_t generation = 1; generation <= 80; generation++) {
        home->kind->ask(home->algorithm, (pdeme_stream_key){1, 0, generation}, &batch);
        for (size_t i = 0; i < batch.count; i++) {
            const double *x = pdeme_row(&batch, PDEME_VARIABLES, i);
            const double size = 1 + fabs(x[2] - 0.5) + fabs(x[3] - 0.5);
            const double shares[] = {1 - x[0], x[0] * x[1], x[0] * (1 - x[1])};
            for (size_t d = 0; d < 3; d++) {
                pdeme_row(&batch, PDEME_OBJECTIVES, i)[d] = scales[d] * (1 + size * shares[d]);
            }
            batch.column[PDEME_CONSTRAINTS][i] = batch.column[PDEME_VIOLATION][i] = 0.0;
            batch.column[PDEME_ID][i] = (double)++home->designs_made;
        }
        home->kind->tell(home->algorithm, &batch);
    }
    pdeme_population_release(&batch);
}

START_TEST(the_front_is_found_alike_at_any_scale)
{
    enum { SIZE = 28 };
    const pdeme_algorithm_setup setup = plain_setup(SIZE, 4, 3);
    for (int kind = 0; kind < plain_algorithm_count(); kind++) {
        if (!serves(kind, &setup)) {
            continue;
        }
        colony plain = colony_create(kind, setup, 1);
        colony scaled = colony_create(kind, setup, 1);
        evolve(&plain, (double[]){1, 1, 1});
        evolve(&scaled, (double[]){0x1p-60, 0x1p70, 4});
        const pdeme_population *members = colony_members(&plain);
        ck_assert_mem_eq(members->column[PDEME_ID], colony_members(&scaled)->column[PDEME_ID],
                         SIZE * sizeof(double));
        double excess = 0.0;
        double most[3] = {0};
        for (size_t i = 0; i < (size_t)SIZE * 3; i++) {
            excess += (members->column[PDEME_OBJECTIVES][i] - 4.0 / 3) / SIZE;
            most[i % 3] = fmax(most[i % 3], members->column[PDEME_OBJECTIVES][i] - 1);
        }
        /* Random designs have an excess of 0.5. */
        EXPECT(excess < 0.12 && most[0] > 0.9 && most[1] > 0.9 && most[2] > 0.9, "%s: %g; %g %g %g",
               plain.kind->name, excess, most[0], most[1], most[2]);
        colony_destroy(&plain);
        colony_destroy(&scaled);
    }
}
END_TEST

typedef struct limit {
    const pdeme_algorithm_kind *kind;
    size_t objectives;
    size_t population;
} limit;

static const limit limits[] = {
    {&pdeme_nsga3, 6, 10000},
    {&pdeme_moead, 6, 10000},
    {&pdeme_smsemoa, 4, 10000},
};

START_TEST(too_large_a_population_is_refused_with_advice)
{
    pdeme_algorithm_setup setup = plain_setup(limits[_i].population, 2, limits[_i].objectives);
    ck_assert_ptr_null(limits[_i].kind->objection(&setup));
    setup.population++;
    ck_assert_ptr_nonnull(strstr(limits[_i].kind->objection(&setup), "use more islands"));
}
END_TEST

START_TEST(exact_contributions_take_any_population)
{
    const pdeme_algorithm_setup setup = plain_setup(1000000, 2, 3);
    ck_assert_ptr_null(pdeme_smsemoa.objection(&setup));
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("survival");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, a_collapsed_front_leaves_the_right_number_of_survivors, 0,
                        COUNT_OF(collapsed_fronts));
    tcase_add_test(tests, nsga3_keeps_the_point_on_a_direction);
    tcase_add_test(tests, smsemoa_keeps_the_larger_area);
    tcase_add_test(tests, exact_contributions_take_any_population);
    tcase_add_test(tests, moead_gives_a_child_the_subproblem_that_it_improves);
    tcase_add_test(tests, moead_gives_a_child_two_subproblems_at_most);
    tcase_add_test(tests, moead_seats_adopted_members_by_direction);
    tcase_add_test(tests, gde3_drops_a_child_that_its_parent_beats_however_good);
    tcase_add_test(tests, gde3_steps_by_the_difference_of_other_members);
    tcase_add_test(tests, the_front_is_found_alike_at_any_scale);
    tcase_add_loop_test(tests, too_large_a_population_is_refused_with_advice, 0, COUNT_OF(limits));
    return run_suite("survival", tests);
}
