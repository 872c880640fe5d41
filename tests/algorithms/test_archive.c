/* What a program gets from pdeme_run_archive(). */
#include "tests/support/harness.h"

#include <math.h>
#include <polydeme/embedding.h>

/* Each objective and the behaviour is the first variable. */
static void evaluate(void *context, pdeme_candidate *candidate)
{
    (void)context;
    for (size_t i = 0; i < candidate->objective_count; i++) {
        candidate->objectives[i] = candidate->variables[0];
    }
    candidate->behaviours[0] = candidate->variables[0];
}

/* `cost`, unless it is NULL, declares a second objective. */
static pdeme_run *finished_run(const char *algorithm, const char *cost)
{
    const char *const keys[][2] = {
        {"algorithm.name", algorithm},
        {"algorithm.combination", "mean"},
        {"variables.x", "integer 1 6"},
        {"objectives.gain", "maximize"},
        {"behaviours.size", "grid 1 9 4"},
        {"stop.generations", "3"},
        {cost ? "objectives.cost" : "output.reference", cost ? cost : "0"},
    };
    pdeme_study *study = NULL;
    ASSERT_OK(pdeme_study_create(&study, &err));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        ASSERT_OK(pdeme_study_set(study, keys[i][0], keys[i][1], &err));
    }
    const pdeme_model model = {PDEME_MODEL_VERSION, evaluate};
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_embed(study, NULL, &model, NULL, &run, &err));
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_archive(run)), 0);
    ASSERT_OK(pdeme_run_execute(run, &err));
    pdeme_study_destroy(study);
    return run;
}

static double gain_of(const pdeme_run *run, size_t row)
{
    return *pdeme_population_values(pdeme_run_archive(run), row, PDEME_OBJECTIVES);
}

START_TEST(mapelites_gives_its_elites_by_cell_in_the_users_signs)
{
    pdeme_run *run = finished_run("mapelites", NULL);
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_archive(run)), 3);
    ck_assert(gain_of(run, 0) == 2 && gain_of(run, 1) == 4 && gain_of(run, 2) == 6);
    ck_assert_double_eq(pdeme_run_progress(run)->coverage, 0.75);
    ck_assert_double_eq(pdeme_run_progress(run)->qd_score, 12);
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(cmoea_gives_the_best_of_each_bin)
{
    pdeme_run *run = finished_run("cmoea", "minimize");
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_archive(run)), 3);
    ck_assert(gain_of(run, 1) == 1 && gain_of(run, 2) == 6);
    ck_assert_double_eq(pdeme_run_progress(run)->performance, 0);
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(other_algorithms_have_none)
{
    pdeme_run *run = finished_run("nsga2", NULL);
    const pdeme_progress *progress = pdeme_run_progress(run);
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_archive(run)), 0);
    ck_assert(isnan(progress->coverage) && isnan(progress->qd_score) &&
              isnan(progress->performance));
    pdeme_run_destroy(run);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("archive");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, mapelites_gives_its_elites_by_cell_in_the_users_signs);
    tcase_add_test(tests, cmoea_gives_the_best_of_each_bin);
    tcase_add_test(tests, other_algorithms_have_none);
    return run_suite("archive", tests);
}
