/* What a model gives and gets: results, seeds, genomes, known designs and champions. */
#include "tests/embedding/toys.h"
#include "tests/recovery/scratch.h"

#include <stdio.h>
#include <string.h>

#define PLAIN REALS TWO_OBJECTIVES "stop.evaluations=100"
#define OWN WORDS TWO_OBJECTIVES "stop.evaluations=100"

static void expect_refusal(pdeme_status status, pdeme_status expected, const pdeme_error *err,
                           const char *cause)
{
    ck_assert_msg(status == expected && strstr(err->message, cause), "%d, \"%s\", lacks \"%s\"",
                  status, status == PDEME_OK ? "" : err->message, cause);
}

/* Takes over the study. */
static void expect_run_to_fail(pdeme_study *study, const pdeme_model *model, toy *context,
                               pdeme_status expected, const char *cause)
{
    pdeme_error err;
    pdeme_run *run = NULL;
    pdeme_status status = pdeme_run_embed(study, NULL, model, context, &run, &err);
    status = status == PDEME_OK ? pdeme_run_execute(run, &err) : status;
    expect_refusal(status, expected, &err, cause);
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
}

static void spoil_result(void *context, pdeme_candidate *candidate)
{
    real_toy.evaluate(context, candidate);
    candidate->failure = NULL;
    switch (((toy *)context)->flaw) {
    case 0:
        candidate->objectives[1] = NAN;
        break;
    case 1:
        candidate->behaviours[0] = -INFINITY;
        break;
    case 2:
        candidate->note_size = 9;
        break;
    default:
        candidate->failure = "100%s fell";
    }
}

static void forget_result(void *context, pdeme_candidate *candidate)
{
    (void)context, (void)candidate;
}

START_TEST(a_bad_result_is_named)
{
    static const char *const causes[] = {"left reach unset or NaN", "left gait infinite",
                                         "a note of 9 bytes, but problem.note allows 8",
                                         "gave up: 100%s fell", "left gain unset or NaN"};
    const pdeme_model model = {PDEME_MODEL_VERSION, _i < 4 ? spoil_result : forget_result};
    expect_run_to_fail(study_of(PLAIN), &model, &(toy){.flaw = _i}, PDEME_EVALUATOR_FAILED,
                       causes[_i]);
}
END_TEST

START_TEST(a_model_that_does_not_suit_is_refused)
{
    toy context = {0};
    pdeme_model model = real_toy;
    model.version = 0;
    expect_run_to_fail(study_of(PLAIN), &model, &context, PDEME_BAD_INPUT, "has version 0");
    expect_run_to_fail(study_of(PLAIN), &word_toy, &context, PDEME_BAD_INPUT, "genome 4096");
    expect_run_to_fail(study_of(OWN), &real_toy, &context, PDEME_BAD_INPUT, "variables.word");
    expect_run_to_fail(study_of("problem.name=zdt1"), &real_toy, &context, PDEME_BAD_INPUT,
                       "names no other");
    expect_run_to_fail(study_of(WORDS TOY_RESULTS "algorithm.name=cmaes"), &word_toy, &context,
                       PDEME_BAD_INPUT, "genome of your own");
    expect_run_to_fail(NULL, &real_toy, &context, PDEME_BAD_INPUT, "needs a study");
    pdeme_genome_type type = *word_toy.genome;
    type.pack = NULL;
    model = word_toy;
    model.genome = &type;
    expect_run_to_fail(study_of(OWN), &model, &context, PDEME_BAD_INPUT, "no function pack");
    ck_assert_uint_eq(context.opened, 0);

    context.refusal = "no robot.xml";
    expect_run_to_fail(study_of(PLAIN), &real_toy, &context, PDEME_BAD_INPUT, "no robot.xml");
    ck_assert(context.opened == 1 && context.closed == 0 && context.calls == 0);
}
END_TEST

static void *create_nothing(void *context, pdeme_random *random)
{
    (void)context, (void)random;
    return NULL;
}

static double measure_nothing(void *context, const double *first, const double *second,
                              size_t count)
{
    (void)context, (void)first, (void)second, (void)count;
    return NAN;
}

START_TEST(a_callback_that_breaks_its_word_ends_the_run)
{
    pdeme_genome_type type = *word_toy.genome;
    type.create = create_nothing;
    pdeme_model model = word_toy;
    model.genome = &type;
    expect_run_to_fail(study_of(OWN), &model, &(toy){0}, PDEME_BAD_INPUT, "create() returned NULL");
    expect_run_to_fail(study_of(OWN "|variables.word=genome 2"), &word_toy, &(toy){0},
                       PDEME_BAD_INPUT, "raise the number");
    model = real_toy;
    model.distance = measure_nothing;
    expect_run_to_fail(study_of(PLAIN "|algorithm.name=cmoea|algorithm.bin_size=2"), &model,
                       &(toy){0}, PDEME_BAD_INPUT, "distance");
}
END_TEST

static void keep_notice(void *kept, const pdeme_progress *progress, const char *notice)
{
    (void)progress;
    if (notice && strstr(notice, "genome")) {
        pdeme_error *copy = kept;
        snprintf(copy->message, sizeof copy->message, "%s", notice);
    }
}

START_TEST(genomes_grow_up_to_their_room_and_the_user_hears_of_it)
{
    toy context = {0};
    pdeme_run *run = toy_run(WORDS TOY_RESULTS "variables.word=genome 13|stop.generations=150",
                             NULL, &context, false);
    pdeme_error notice = {""};
    pdeme_run_set_observer(run, keep_notice, &notice);
    ASSERT_OK(pdeme_run_execute(run, &err));
    ck_assert_uint_eq(pdeme_population_genome(pdeme_run_front(run), 0, NULL, 0), 13);
    ck_assert_ptr_nonnull(strstr(notice.message, "past its 13 bytes"));
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(known_designs_come_first)
{
    const double known[][3] = {{0.25, 1, 0}, {1.0 / 3, 0.5, 0.1}};
    pdeme_study *study = study_of(PLAIN);
    ASSERT_OK(pdeme_study_set(study, "algorithm.start", "| 0.5 0.5 0.5", &err));
    ASSERT_OK(pdeme_study_add_design(study, known[0], 3, &err));
    ASSERT_OK(pdeme_study_add_design(study, known[1], 3, &err));
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_embed(study, NULL, NULL, NULL, &run, &err));
    for (size_t i = 0; i < 3; i++) {
        pdeme_candidate *candidate = NULL;
        ASSERT_OK(pdeme_run_ask(run, &candidate, &err));
        for (size_t k = 0; k < 3; k++) {
            ck_assert_double_eq(candidate->variables[k], i == 0 ? 0.5 : known[i - 1][k]);
        }
    }
    pdeme_run_destroy(run);
    ASSERT_OK(pdeme_study_add_design(study, (double[]){0, 2, 0}, 3, &err));
    expect_run_to_fail(study, &real_toy, &(toy){0}, PDEME_BAD_INPUT, "added design 3: x2 is 2");

    study = study_of(PLAIN);
    ASSERT_OK(pdeme_study_add_design(study, known[0], 2, &err));
    expect_run_to_fail(study, &real_toy, &(toy){0}, PDEME_BAD_INPUT, "2 values for the 3");
    study = study_of(PLAIN);
    ASSERT_OK(pdeme_study_add_genome(study, "ab", 2, &err));
    expect_run_to_fail(study, &real_toy, &(toy){0}, PDEME_BAD_INPUT, "pdeme_study_add_design");
}
END_TEST

START_TEST(a_known_genome_comes_first)
{
    static const unsigned char known[] = {255, 0, 7, 255, 255, 0, 255, 0};
    toy context = {0};
    pdeme_study *study = study_of(OWN "|stop.evaluations=1");
    ASSERT_OK(pdeme_study_add_genome(study, known, sizeof known, &err));
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_embed(study, NULL, &word_toy, &context, &run, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    unsigned char bytes[40];
    ck_assert_uint_eq(pdeme_population_genome(pdeme_run_front(run), 0, bytes, 40), sizeof known);
    ck_assert_mem_eq(bytes, known, sizeof known);
    pdeme_run_destroy(run);
    ASSERT_OK(pdeme_study_add_genome(study, NULL, 0, &err));
    expect_run_to_fail(study, &word_toy, &context, PDEME_BAD_INPUT, "cannot unpack genome 2");
}
END_TEST

static void answer_with_seed(void *context, pdeme_candidate *candidate)
{
    real_toy.evaluate(context, candidate);
    candidate->objectives[0] = (double)(candidate->seed % 1000);
    candidate->failure = candidate->seed >= 1 << 30 && candidate->seed % 4 == 0 ? "fell" : NULL;
}

static double mean_of_seeds(uint64_t first, uint64_t count, bool are_unseen)
{
    double sum = 0;
    double answers = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        sum += are_unseen && seed % 4 == 0 ? 0 : (double)(seed % 1000);
        answers += !are_unseen || seed % 4 != 0;
    }
    return sum / answers;
}

START_TEST(results_are_means_over_the_recorded_seeds)
{
    toy context = {0};
    const pdeme_model model = {PDEME_MODEL_VERSION, answer_with_seed};
    pdeme_study *study = study_of(PLAIN "|noise.repeats=3|noise.check=100");
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_embed(study, NULL, &model, &context, &run, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    const pdeme_population *front = pdeme_run_front(run);
    const pdeme_population *checked = pdeme_run_checked_front(run);
    ck_assert(front->count > 1 && checked->count == front->count);
    ck_assert_uint_eq(context.calls, 300 + 100 * front->count);
    ck_assert_uint_eq(pdeme_run_progress(run)->evaluations, 100);
    ck_assert_uint_eq(pdeme_run_progress(run)->failed_evaluations, 0);
    for (size_t i = 0; i < front->count; i++) {
        const uint64_t seed = pdeme_population_seed(front, i);
        const uint64_t unseen = pdeme_population_seed(checked, i);
        ck_assert(seed + 3 <= 1 << 30 && unseen >= 1 << 30);
        ck_assert_double_eq_tol(*pdeme_row(front, PDEME_OBJECTIVES, i),
                                mean_of_seeds(seed, 3, false), 1e-9);
        ck_assert_double_eq_tol(*pdeme_row(checked, PDEME_OBJECTIVES, i),
                                mean_of_seeds(unseen, 100, true), 1e-9);
        ck_assert_double_eq(pdeme_row(checked, PDEME_OBJECTIVES, i)[1],
                            pdeme_row(front, PDEME_OBJECTIVES, i)[1]);
        unsigned char note[8];
        ck_assert_uint_eq(pdeme_population_note(front, i, note, 8), seed % 5);
        ck_assert_int_eq(memcmp(note, &seed, seed % 5), 0);
    }
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(no_result_from_before_a_refresh_survives_it)
{
    static const char *const studies[] = {
        REALS TWO_OBJECTIVES "algorithm.name=nsga2",
        REALS TWO_OBJECTIVES "algorithm.name=moead",
        WORDS TWO_OBJECTIVES "algorithm.name=smsemoa",
        REALS TOY_RESULTS "algorithm.name=cmaes",
        REALS TOY_RESULTS "algorithm.name=mapelites",
        REALS TWO_OBJECTIVES "algorithm.name=cmoea|algorithm.bin_size=2",
    };
    char settings[512];
    snprintf(settings, sizeof settings, "%s|noise.refresh=6|stop.generations=12", studies[_i]);
    toy context = {5.0};
    pdeme_run *run = finished_toy_run(settings, &context);
    const pdeme_population *front = pdeme_run_front(run);
    ck_assert_uint_gt(front->count, 0);
    for (size_t i = 0; i < front->count; i++) {
        ck_assert_double_gt(front->column[PDEME_ID][i], 11 * 8);
    }
    ck_assert_uint_eq(context.calls, 96);
    pdeme_run_destroy(run);
}
END_TEST

static void fail_at_refresh(void *context, pdeme_candidate *candidate)
{
    real_toy.evaluate(context, candidate);
    candidate->failure = candidate->evaluation > 40 ? "no licence" : candidate->failure;
}

START_TEST(a_refresh_that_fails_leaves_the_old_results)
{
    toy context = {0.3};
    pdeme_run *before = finished_toy_run(REALS TWO_OBJECTIVES "stop.generations=5", &context);
    const pdeme_model model = {PDEME_MODEL_VERSION, fail_at_refresh};
    pdeme_study *study = study_of(REALS TWO_OBJECTIVES "stop.generations=6|noise.refresh=6");
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_embed(study, NULL, &model, &context, &run, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    ck_assert_uint_ge(pdeme_run_progress(run)->failed_evaluations, 8);
    ck_assert(same_members(pdeme_run_front(run), pdeme_run_front(before)));
    pdeme_run_destroy(run);
    pdeme_run_destroy(before);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(champions_are_read_back_and_confirmed)
{
    const char *settings = toy_study((size_t)_i);
    const pdeme_model *model = strstr(settings, "genome") ? &word_toy : &real_toy;
    const path folder = scratch_make();
    toy context = {0.3};
    pdeme_run *run = toy_run(settings, NULL, &context, false);
    ASSERT_OK(pdeme_run_set_folder(run, folder.text, &err));
    ASSERT_OK(pdeme_run_execute(run, &err));
    pdeme_plan *plan = NULL;
    pdeme_population *champions = NULL;
    ASSERT_OK(pdeme_champions_read(path_in(&folder, "front.csv").text, &plan, &champions, &err));
    const pdeme_population *front = pdeme_run_front(run);
    ck_assert(champions->count == front->count && front->count > 0);
    memcpy(champions->column[PDEME_ID], front->column[PDEME_ID], front->count * sizeof(double));
    ck_assert(same_members(champions, front));
    for (size_t i = 0; i < champions->count; i++) {
        ASSERT_OK(pdeme_champions_confirm(plan, champions, i, model, &(toy){0.3}, &err));
    }
    ASSERT_OK(pdeme_champions_confirm(pdeme_run_plan(run), front, 0, model, &(toy){0.3}, &err));

    pdeme_error err;
    expect_refusal(pdeme_champions_confirm(plan, champions, 0, model, &(toy){0.31}, &err),
                   PDEME_EVALUATOR_FAILED, &err, "gain was");
    expect_refusal(pdeme_champions_confirm(plan, champions, 999, model, &context, &err),
                   PDEME_BAD_INPUT, &err, "no member 999");
    expect_refusal(pdeme_champions_confirm(plan, champions, 0, NULL, NULL, &err), PDEME_BAD_INPUT,
                   &err, "evaluate");
    pdeme_population_destroy(champions);
    pdeme_plan_destroy(plan);
    expect_refusal(pdeme_champions_read(folder.text, &plan, &champions, &err), PDEME_BAD_INPUT,
                   &err, "front.csv");
    expect_refusal(
        pdeme_champions_read(path_in(&folder, "check.csv").text, &plan, &champions, &err),
        PDEME_BAD_INPUT, &err, strstr(settings, "check") ? "the means" : "check.csv");
    ck_assert(!plan && !champions);
    pdeme_run_destroy(run);
    scratch_remove(&folder);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("models");
    tcase_add_loop_test(tests, a_bad_result_is_named, 0, 5);
    tcase_add_test(tests, a_model_that_does_not_suit_is_refused);
    tcase_add_test(tests, a_callback_that_breaks_its_word_ends_the_run);
    tcase_add_test(tests, genomes_grow_up_to_their_room_and_the_user_hears_of_it);
    tcase_add_test(tests, known_designs_come_first);
    tcase_add_test(tests, a_known_genome_comes_first);
    tcase_add_test(tests, results_are_means_over_the_recorded_seeds);
    tcase_add_loop_test(tests, no_result_from_before_a_refresh_survives_it, 0, 6);
    tcase_add_test(tests, a_refresh_that_fails_leaves_the_old_results);
    tcase_add_loop_test(tests, champions_are_read_back_and_confirmed, 0, TOY_STUDIES);
    return run_suite("embedding", tests);
}
