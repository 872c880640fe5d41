/* MAP-Elites against a search through all that it was ever offered. */
#include "operators/points.h"
#include "src/algorithms/grid.h"
#include "src/migration/migration.h"
#include "tests/algorithms/colony.h"
#include "tests/support/harness.h"

#include <float.h>

enum { SEEDS = 200, GENERATIONS = 8 };

/* By counting the borders that a value has reached. */
static size_t cell_of(const colony *home, const pdeme_population *group, size_t design)
{
    size_t cell = 0;
    for (size_t d = 0; d < 2; d++) {
        const pdeme_grid_axis axis = home->setup.grid[d];
        const double width = (axis.upper - axis.lower) / (double)axis.cells;
        cell *= axis.cells > 0 ? axis.cells : 1;
        for (size_t border = 1; border < axis.cells; border++) {
            cell += pdeme_row(group, PDEME_BEHAVIOURS, design)[d] >=
                    axis.lower + (double)border * width;
        }
    }
    return cell;
}

static bool displaces(const pdeme_population *offered, size_t a, size_t b)
{
    const double *violation = offered->column[PDEME_VIOLATION];
    const double *value =
        violation[a] > 0 || violation[b] > 0 ? violation : offered->column[PDEME_OBJECTIVES];
    return value[a] < value[b] || (value[a] == value[b] && a > b);
}

static void expect_elites(const colony *home, const pdeme_population *offered)
{
    size_t elites = 0;
    for (size_t i = 0; i < offered->count; i++) {
        bool is_elite = !pdeme_has_failed(offered, i);
        for (size_t other = 0; is_elite && other < offered->count; other++) {
            is_elite = !displaces(offered, other, i) ||
                       cell_of(home, offered, other) != cell_of(home, offered, i);
        }
        EXPECT(holds(colony_members(home), offered, i) == is_elite, "seed %d", (int)home->seed);
        elites += is_elite;
    }
    HOLDS(colony_members(home)->count == elites);
}

static colony colony_of(uint64_t seed)
{
    const int kind = index_of_kind(&pdeme_mapelites);
    colony home = colony_create(kind, fitted_setup(kind, plain_setup(9, 2, 1), seed), seed);
    home.levels = seed % 2 ? 1000 : 4;
    home.infeasible_share = seed % 3 ? 0.0 : 0.7;
    return home;
}

static pdeme_population draw_results(colony *home, size_t count)
{
    pdeme_population group = colony_designs(home, count);
    for (size_t i = 0; i < count; i++) {
        if (group.column[PDEME_VIOLATION][i] > 3) {
            group.column[PDEME_VIOLATION][i] = INFINITY;
        }
    }
    return group;
}

START_TEST(each_cell_holds_the_best_of_its_children_and_immigrants)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        colony home = colony_of(seed);
        pdeme_migration *migration =
            pdeme_migration_create(home.kind, &home.setup, (pdeme_migration_rules){1});
        pdeme_population offered = home.setup.shape;
        for (pdeme_stream_key key = {seed, 0, 1}; key.generation <= GENERATIONS; key.generation++) {
            const bool migrates = key.generation % 3 == 0;
            pdeme_population batch = draw_results(&home, migrates ? 20 : 9);
            HOLDS(pdeme_population_extend(&offered, &batch));
            if (migrates) {
                HOLDS(pdeme_migration_admit(migration, home.algorithm, key, &batch));
            } else {
                home.kind->tell(home.algorithm, &batch);
            }
            expect_elites(&home, &offered);
            pdeme_population_release(&batch);
        }
        pdeme_population_release(&offered);
        pdeme_migration_destroy(migration);
        colony_destroy(&home);
    }
}
END_TEST

/* The grids have both fewer and more cells than the population. */
START_TEST(every_policy_of_migration_leaves_one_design_in_a_cell)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        colony home = colony_of(seed);
        const pdeme_population *members = colony_members(&home);
        const pdeme_migration_rules rules = {4, (size_t)_i, (size_t)_i};
        pdeme_migration *migration = pdeme_migration_create(home.kind, &home.setup, rules);
        for (pdeme_stream_key key = {seed, 0, 1}; key.generation <= GENERATIONS; key.generation++) {
            pdeme_population known = copy_of(members);
            pdeme_population crowd = draw_results(&home, 30);
            HOLDS(pdeme_population_extend(&known, &crowd));
            HOLDS(pdeme_migration_admit(migration, home.algorithm, key, &crowd));
            HOLDS(members->count > 0 && count_held(&known, members) == members->count);
            expect_elites(&home, members);
            pdeme_migration_choose(migration, home.algorithm, key, &crowd);
            HOLDS(count_held(&crowd, members) == (members->count < 4 ? members->count : 4));
            pdeme_population_release(&known);
            pdeme_population_release(&crowd);
        }
        pdeme_migration_destroy(migration);
        colony_destroy(&home);
    }
}
END_TEST

static pdeme_algorithm_setup setup_on(const pdeme_grid_axis *axis, size_t population)
{
    pdeme_algorithm_setup setup = plain_setup(population, 2, 1);
    setup.shape.width[PDEME_BEHAVIOURS] = 1;
    setup.grid = axis;
    return setup;
}

START_TEST(a_border_belongs_to_the_upper_cell_and_the_edges_take_the_rest)
{
    for (size_t cells = 1; cells < 200; cells++) {
        const pdeme_grid_axis axis = {0, (double)cells, cells};
        const pdeme_algorithm_setup setup = setup_on(&axis, 2);
        for (size_t i = 0; i < cells; i++) {
            HOLDS(pdeme_cell_of(&setup, &(double){(double)i}) == i);
        }
        HOLDS(pdeme_cell_of(&setup, &(double){-DBL_MAX}) == 0);
        HOLDS(pdeme_cell_of(&setup, &axis.upper) == cells - 1);
        HOLDS(pdeme_cell_of(&setup, &(double){DBL_MAX}) == cells - 1);
    }
    const pdeme_grid_axis widest = {-DBL_MAX, 0, 10};
    const pdeme_algorithm_setup setup = setup_on(&widest, 2);
    ck_assert_uint_eq(pdeme_cell_of(&setup, &(double){-0.45 * DBL_MAX}), 5);
    ck_assert_uint_eq(pdeme_cell_of(&setup, &(double){DBL_MAX}), 9);
}
END_TEST

START_TEST(every_elite_is_a_parent_equally_often)
{
    enum { CHILDREN = 5001 };
    const pdeme_grid_axis axis = {0, 1000, 7};
    pdeme_algorithm_setup setup = setup_on(&axis, CHILDREN);
    setup.breeding.crossover.rate = setup.breeding.mutation.rate = 0.0;
    colony home = colony_create(index_of_kind(&pdeme_mapelites), setup, 1);
    pdeme_population batch = colony_designs(&home, 100);
    home.kind->tell(home.algorithm, &batch);
    home.kind->ask(home.algorithm, (pdeme_stream_key){1, 0, 2}, &batch);
    ck_assert_uint_eq(colony_members(&home)->count, 7);
    for (size_t elite = 0; elite < 7; elite++) {
        size_t copies = 0;
        for (size_t i = 0; i < CHILDREN; i++) {
            copies += pdeme_same_point(pdeme_row(&batch, PDEME_VARIABLES, i),
                                       pdeme_row(colony_members(&home), PDEME_VARIABLES, elite), 2);
        }
        expect_rate(copies, CHILDREN, 1.0 / 7);
    }
    pdeme_population_release(&batch);
    colony_destroy(&home);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("mapelites");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, each_cell_holds_the_best_of_its_children_and_immigrants);
    tcase_add_loop_test(tests, every_policy_of_migration_leaves_one_design_in_a_cell, 0, 3);
    tcase_add_test(tests, a_border_belongs_to_the_upper_cell_and_the_edges_take_the_rest);
    tcase_add_test(tests, every_elite_is_a_parent_equally_often);
    return run_suite("mapelites", tests);
}
