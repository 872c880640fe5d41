/* The lower bound and the search, against every schedule of tiny instances. */
#include "command/scheduling.h"
#include "tests/scheduling/brute_force.h"
#include "tests/support/harness.h"

#include <polydeme/polydeme.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOUNDED_INSTANCES = 300, SOLVED_INSTANCES = 60 };

static void set_number(pdeme_study *study, const char *key, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    ASSERT_OK(pdeme_study_set(study, key, text, &err));
}

static pdeme_study *study_of(const char *json)
{
    pdeme_study *study = NULL;
    ASSERT_OK(pdeme_study_create(&study, &err));
    ASSERT_OK(pdeme_study_set(study, "problem.name", "scheduling", &err));
    ASSERT_OK(pdeme_study_set(study, "algorithm.name", "nsga2", &err));
    ASSERT_OK(pdeme_study_set(study, "problem.instance", json, &err));
    return study;
}

static double bound_of(const char *json)
{
    pdeme_study *study = study_of(json);
    pdeme_plan *plan = NULL;
    ASSERT_OK(pdeme_plan_create(study, 1, &plan, &err));
    const double bound = pdeme_scheduling_lower_bound(plan);
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
    return bound;
}

/* At one weight, with each task's least work. */
static double area_bound(const tiny *instance, double weight)
{
    double sum = 0.0;
    for (int task = 0; task < instance->tasks; task++) {
        double least =
            instance->gpus ? (1 - weight) * instance->gpu_times[task] / instance->gpus : INFINITY;
        for (int i = 0; i < instance->width_count; i++) {
            least = fmin(least, weight * instance->cpu_times[task][i] * instance->widths[i] /
                                    instance->cores);
        }
        sum += least;
    }
    return sum;
}

START_TEST(the_bound_lies_between_the_area_bound_and_the_optimum)
{
    for (uint64_t seed = 0; seed < BOUNDED_INSTANCES; seed++) {
        const tiny instance = draw_tiny(seed);
        char *json = json_of(&instance);
        int energies[HORIZON + 1];
        find_least_energies(&instance, energies);
        int optimum = 0;
        while (energies[optimum] == NO_SCHEDULE) {
            optimum++;
        }
        const double bound = bound_of(json);
        EXPECT(bound <= optimum, "%.17g is above the optimum %d of %s", bound, optimum, json);
        for (int step = 0; step <= 200; step++) {
            EXPECT(bound >= area_bound(&instance, step / 200.0) - 1e-9, "%g for %s", bound, json);
        }
        free(json);
    }
}
END_TEST

/* The area bounds are 10 and 13, but t1 ends before 20 only if it does 24 of work. */
START_TEST(the_bound_counts_only_ways_that_end_in_time)
{
    ck_assert_double_eq_tol(bound_of("{\"meta\":{\"n\":1,\"m\":2,\"k\":0},"
                                     "\"cpudata\":{\"nb_p\":[1,2],\"t1\":[20,12]}}"),
                            12, 1e-12);
    ck_assert_double_eq_tol(bound_of("{\"meta\":{\"n\":2,\"m\":2,\"k\":0},"
                                     "\"cpudata\":{\"nb_p\":[1,2],\"t1\":[20,12],\"t2\":[6,6]}}"),
                            15, 1e-12);
}
END_TEST

START_TEST(a_default_run_finds_every_best_trade_off)
{
    const tiny instance = draw_tiny((uint64_t)_i);
    char *json = json_of(&instance);
    pdeme_study *study = study_of(json);
    set_number(study, "problem.core_power", instance.core_power);
    set_number(study, "problem.gpu_power", instance.gpu_power);
    pdeme_comm *comm = NULL;
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_comm_create_solo(&comm, &err));
    ASSERT_OK(pdeme_run_create(study, comm, &run, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    const pdeme_population *front = pdeme_run_front(run);
    int energies[HORIZON + 1];
    find_least_energies(&instance, energies);
    for (int deadline = 0; deadline <= HORIZON; deadline++) {
        double least = NO_SCHEDULE;
        for (size_t i = 0; i < pdeme_population_size(front); i++) {
            const double *objectives = pdeme_population_values(front, i, PDEME_OBJECTIVES);
            least = objectives[0] <= deadline ? fmin(least, objectives[1]) : least;
        }
        EXPECT(least == energies[deadline], "by %d it takes %g, not %d, for %s", deadline, least,
               energies[deadline], json);
    }
    pdeme_run_destroy(run);
    pdeme_comm_destroy(comm);
    pdeme_study_destroy(study);
    free(json);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("optimum");
    tcase_add_test(tests, the_bound_lies_between_the_area_bound_and_the_optimum);
    tcase_add_test(tests, the_bound_counts_only_ways_that_end_in_time);
    tcase_add_loop_test(tests, a_default_run_finds_every_best_trade_off, 0, SOLVED_INSTANCES);
    return run_suite("scheduling", tests);
}
