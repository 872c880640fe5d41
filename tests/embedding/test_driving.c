/* Callbacks, and ask and tell, in one process that never starts MPI. */
#include "src/problems/problem.h"
#include "src/study/plan.h"
#include "tests/embedding/toys.h"
#include "tests/recovery/scratch.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PLAIN REALS TWO_OBJECTIVES "stop.evaluations=100"

static void expect_same_results(const pdeme_run *run, const pdeme_run *expected)
{
    ck_assert_uint_gt(pdeme_run_front(expected)->count, 0);
    ck_assert(same_members(pdeme_run_front(run), pdeme_run_front(expected)));
    ck_assert(same_members(pdeme_run_archive(run), pdeme_run_archive(expected)));
    ck_assert(same_members(pdeme_run_checked_front(run), pdeme_run_checked_front(expected)));
}

static void evaluate_problem(void *problem, pdeme_candidate *candidate)
{
    ((const pdeme_problem *)problem)
        ->evaluate(&(pdeme_trial){.x = candidate->variables,
                                  .n = candidate->variable_count,
                                  .f = candidate->objectives,
                                  .m = candidate->objective_count});
}

START_TEST(a_callback_gives_the_front_of_the_same_built_in_problem)
{
#define SEARCH "islands.count=3|algorithm.rebreed=no|stop.evaluations=2000"
    pdeme_study *study = study_of("problem.name=zdt1|" SEARCH);
    pdeme_run *expected = NULL;
    ASSERT_OK(pdeme_run_create(study, NULL, &expected, &err));
    ASSERT_OK(pdeme_run_execute(expected, &err));
    pdeme_study_destroy(study);

    study = study_of("variables.x[30]=real 0 1|objectives.f[2]=minimize|noise.seeds=none|" SEARCH);
    const pdeme_model model = {PDEME_MODEL_VERSION, evaluate_problem};
    pdeme_run *run = NULL;
    void *problem = (void *)pdeme_run_plan(expected)->problem;
    ASSERT_OK(pdeme_run_embed(study, NULL, &model, problem, &run, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    expect_same_results(run, expected);
    pdeme_study_destroy(study);
    pdeme_run_destroy(run);
    pdeme_run_destroy(expected);
}
END_TEST

START_TEST(results_told_in_any_order_give_the_callbacks_front)
{
    toy called = {0.3};
    pdeme_run *expected = finished_toy_run(toy_study((size_t)_i), &called);
    for (size_t most = 1; most <= 64; most *= 8) {
        toy asked = {0.3};
        pdeme_run *run = toy_run(toy_study((size_t)_i), NULL, &asked, true);
        ASSERT_OK(ask_and_tell(run, &asked, most, &err));
        expect_same_results(run, expected);
        ck_assert_uint_eq(asked.calls, called.calls);
        ck_assert_uint_eq(asked.closed, 0);
        pdeme_run_destroy(run);
        ck_assert(asked.opened == 1 && asked.closed == 1);
    }
    pdeme_run_destroy(expected);
}
END_TEST

START_TEST(stops_lose_nothing_and_change_nothing)
{
    char settings[1024];
    snprintf(settings, sizeof settings, "%s|checkpoint.generations=2", toy_study((size_t)_i));
    toy undisturbed = {0.3};
    pdeme_run *expected = finished_toy_run(settings, &undisturbed);
    const path folder = scratch_make();
    size_t calls = 0;
    size_t starts = 0;
    for (pdeme_status status = PDEME_STOPPED; status == PDEME_STOPPED; starts++) {
        const bool is_asked = starts % 2;
        toy context = {0.3, .stop_at = undisturbed.calls / 7};
        pdeme_run *run = toy_run(settings, NULL, &context, is_asked);
        ASSERT_OK(pdeme_run_resume_folder(run, folder.text, &err));
        pdeme_error err = {""};
        status = is_asked ? ask_and_tell(run, &context, 5, &err) : pdeme_run_execute(run, &err);
        ck_assert_msg(status == PDEME_OK || status == PDEME_STOPPED, "%s", err.message);
        if (status == PDEME_OK) {
            expect_same_results(run, expected);
        }
        calls += context.calls;
        pdeme_run_destroy(run);
    }
    ck_assert_uint_gt(starts, 5);
    /* Only a design that was part way through its repeats or retries is begun again. */
    const bool takes_several_calls = strstr(settings, "repeats") || strstr(settings, "retries");
    ck_assert_uint_ge(calls, undisturbed.calls);
    ck_assert_uint_le(calls, undisturbed.calls + (takes_several_calls ? 5 * starts : 0));
    scratch_remove(&folder);
    pdeme_run_destroy(expected);
}
END_TEST

START_TEST(asking_gives_the_whole_generation_of_every_island_and_no_more)
{
    toy context = {0};
    pdeme_run *run = toy_run(PLAIN "|islands.count=3", NULL, &context, true);
    uint64_t count = 0;
    for (pdeme_candidate *candidate = NULL; count == 0 || candidate; count += candidate != NULL) {
        ASSERT_OK(pdeme_run_ask(run, &candidate, &err));
        ck_assert(!candidate || candidate->evaluation == count + 1);
    }
    ck_assert_uint_eq(count, 24);
    ck_assert(!pdeme_run_has_ended(run));
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(two_runs_take_turns_in_one_process)
{
    toy contexts[2] = {{0.3}, {0.3}};
    pdeme_run *runs[] = {toy_run(toy_study(2), NULL, &contexts[0], true),
                         toy_run(toy_study(5), NULL, &contexts[1], true)};
    for (size_t turn = 0; !pdeme_run_has_ended(runs[0]) || !pdeme_run_has_ended(runs[1]); turn++) {
        pdeme_candidate *candidate = NULL;
        ASSERT_OK(pdeme_run_ask(runs[turn % 2], &candidate, &err));
        if (candidate) {
            real_toy.evaluate(&contexts[turn % 2], candidate);
            HOLDS(pdeme_run_tell(runs[(turn + 1) % 2], candidate, NULL) == PDEME_BAD_INPUT);
            ASSERT_OK(pdeme_run_tell(runs[turn % 2], candidate, &err));
        }
    }
    for (size_t i = 0; i < 2; i++) {
        toy alone = {0.3};
        pdeme_run *expected = finished_toy_run(toy_study(2 + 3 * i), &alone);
        expect_same_results(runs[i], expected);
        pdeme_run_destroy(expected);
        pdeme_run_destroy(runs[i]);
    }
}
END_TEST

START_TEST(a_candidate_is_told_once_and_outlives_the_end)
{
    toy context = {0};
    pdeme_run *run = toy_run(WORDS TWO_OBJECTIVES "stop.evaluations=50", NULL, &context, true);
    pdeme_candidate *first = NULL;
    pdeme_candidate *late = NULL;
    pdeme_candidate *none = NULL;
    ASSERT_OK(pdeme_run_ask(run, &first, &err));
    ASSERT_OK(pdeme_run_ask(run, &late, &err));
    word_toy.evaluate(&context, first);
    pdeme_candidate copy = *first;
    ck_assert_int_eq(pdeme_run_tell(run, &copy, NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(pdeme_run_tell(run, NULL, NULL), PDEME_BAD_INPUT);
    ASSERT_OK(pdeme_run_tell(run, first, &err));
    ck_assert_int_eq(pdeme_run_tell(run, first, NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(pdeme_run_execute(run, NULL), PDEME_BAD_INPUT);

    pdeme_run_request_stop(run);
    ck_assert_int_eq(pdeme_run_ask(run, &none, NULL), PDEME_STOPPED);
    ck_assert(!none && pdeme_run_has_ended(run));
    ck_assert_uint_eq(pdeme_run_progress(run)->evaluations, 1);
    word_toy.evaluate(&context, late);
    ASSERT_OK(pdeme_run_tell(run, late, &err));
    pdeme_run_destroy(run);

    run = toy_run(PLAIN, NULL, &context, false);
    ck_assert_int_eq(pdeme_run_ask(run, &none, NULL), PDEME_BAD_INPUT);
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(a_run_that_is_destroyed_midway_can_be_resumed)
{
    const path folder = scratch_make();
    toy context = {0};
    pdeme_run *run = toy_run(PLAIN, NULL, &context, true);
    ASSERT_OK(pdeme_run_set_folder(run, folder.text, &err));
    for (int i = 0; i < 21; i++) {
        pdeme_candidate *candidate = NULL;
        ASSERT_OK(pdeme_run_ask(run, &candidate, &err));
        real_toy.evaluate(&context, candidate);
        ASSERT_OK(pdeme_run_tell(run, candidate, &err));
    }
    ck_assert_uint_eq(pdeme_run_progress(run)->generation, 2);
    pdeme_run_destroy(run);
    ck_assert_int_eq(access(path_in(&folder, "front.csv").text, F_OK), 0);
    run = toy_run(PLAIN, NULL, &context, false);
    ASSERT_OK(pdeme_run_resume_folder(run, folder.text, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    ck_assert_uint_eq(context.calls, 100);
    pdeme_run_destroy(run);
    scratch_remove(&folder);
}
END_TEST

static void copy_fixture(const path *folder)
{
    static const char *const names[] = {"checkpoints/000000000000.ckpt",
                                        "checkpoints/000000000004.ckpt",
                                        "journal/run.journal",
                                        "journal/run.failures",
                                        "history.csv",
                                        "failures.csv"};
    ck_assert_int_eq(mkdir(path_in(folder, "checkpoints").text, S_IRWXU), 0);
    ck_assert_int_eq(mkdir(path_in(folder, "journal").text, S_IRWXU), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const pdeme_bytes bytes = file_read(path_in(&(path){TEST_DATA "/embedded"}, names[i]).text);
        file_write(path_in(folder, names[i]).text, bytes.data, bytes.size);
        free(bytes.data);
    }
}

START_TEST(a_stored_run_of_version_2_is_carried_on)
{
    char settings[1024];
    snprintf(settings, sizeof settings,
             "%s|checkpoint.generations=2|output.evaluations=no|problem.directory=/", toy_study(5));
    toy undisturbed = {0.3};
    pdeme_run *expected = finished_toy_run(settings, &undisturbed);
    const path folder = scratch_make();
    toy context = {0.3};
    pdeme_run *run = toy_run(settings, NULL, &context, false);
    copy_fixture(&folder);
    ASSERT_OK(pdeme_run_resume_folder(run, folder.text, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    expect_same_results(run, expected);
    ck_assert_uint_eq(context.calls, undisturbed.calls - 400);
    pdeme_run_destroy(run);
    pdeme_run_destroy(expected);
    scratch_remove(&folder);
}
END_TEST

START_TEST(a_run_with_failures_and_a_folder_prints_nothing)
{
    const path folder = scratch_make();
    FILE *heard = tmpfile();
    const int before[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    dup2(fileno(heard), STDOUT_FILENO);
    dup2(fileno(heard), STDERR_FILENO);
    toy context = {0.3};
    pdeme_run *run = toy_run(toy_study(2), NULL, &context, false);
    ASSERT_OK(pdeme_run_set_folder(run, folder.text, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    const uint64_t failures = pdeme_run_progress(run)->failed_evaluations;
    pdeme_run_destroy(run);
    fflush(NULL);
    dup2(before[0], STDOUT_FILENO);
    dup2(before[1], STDERR_FILENO);
    ck_assert_uint_gt(failures, 0);
    ck_assert_int_eq(lseek(fileno(heard), 0, SEEK_END), 0);
    fclose(heard);
    scratch_remove(&folder);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("driving");
    tcase_add_test(tests, a_callback_gives_the_front_of_the_same_built_in_problem);
    tcase_add_loop_test(tests, results_told_in_any_order_give_the_callbacks_front, 0, TOY_STUDIES);
    tcase_add_loop_test(tests, stops_lose_nothing_and_change_nothing, 0, TOY_STUDIES);
    tcase_add_test(tests, asking_gives_the_whole_generation_of_every_island_and_no_more);
    tcase_add_test(tests, two_runs_take_turns_in_one_process);
    tcase_add_test(tests, a_candidate_is_told_once_and_outlives_the_end);
    tcase_add_test(tests, a_run_that_is_destroyed_midway_can_be_resumed);
    tcase_add_test(tests, a_run_with_failures_and_a_folder_prints_nothing);
    tcase_add_test(tests, a_stored_run_of_version_2_is_carried_on);
    return run_suite("embedding", tests);
}
