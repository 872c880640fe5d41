/* The table of keys: defaults, automatic values, limits, and setting a key through the API. */
#include "src/study/algorithms.h"
#include "tests/study/support.h"

#include <inttypes.h>
#include <math.h>

START_TEST(the_defaults_are_the_published_ones)
{
    pdeme_plan *plan = resolve(ZDT1);
    ck_assert_str_eq(
        pdeme_plan_text(plan),
        "[problem]\nname = zdt1\nvariables = 30\nobjectives = 2\n\n"
        "[algorithm]\nname = auto\npopulation = 100\nstart = none\ncrossover = sbx\n"
        "crossover_rate = 1\ncrossover_eta = 15\nmutation = polynomial\n"
        "mutation_rate = 0.03333333333333333\nmutation_eta = 20\nmutation_sigma = 0.1\n"
        "discrete_crossover = uniform\npermutation_crossover = order\n"
        "permutation_mutation = mixed\nrebreed = no\nneighbours = 20\n"
        "differential_weight = 0.5\ndifferential_rate = 0.3\ninitial_step = 0.3\n"
        "horizon = none\ncandidates = 5\n"
        "bins = all\nbin_size = 10\nbin_redraw = 0.001\ncombination = product\nauxiliaries = 0\n"
        "distance = auto\n\n"
        "[islands]\ncount = 1\ntopology = ring\ndirected = no\ninterval = 5\n"
        "migrants = 5\nemigrants = best\nreplace = compete\nmode = sync\n"
        "delay = 1\nqueue = 2\n\n"
        "[stop]\nevaluations = none\n; auto is 250 while no other limit is set\n"
        "generations = auto\nseconds = none\n"
        "stagnation = none\ntolerance = 1e-06\n\n"
        "[run]\nseed = 1\nsimd = auto\n\n"
        "[checkpoint]\nseconds = 60\ngenerations = none\nkeep = 3\njournal = no\n\n"
        "[output]\nreference = auto\nhistory = 10\nevaluations = no\n"
        "migrations = no\n");
    pdeme_plan_destroy(plan);
}
END_TEST

static const struct {
    const char *study;
    const char *resolved;
} automatic[] = {
    {COMMAND DESIGN, "history = 1\nevaluations = yes\n"},
    {COMMAND DESIGN, "rebreed = yes\n"},
    {COMMAND DESIGN, "mode = loop\n"},
    {COMMAND DESIGN, "cores = 1\ntimeout = none\nretries = 0\n"},
    {COMMAND DESIGN, "failure_share = 0.9\n"},
    {COMMAND "inputs = a, b\n" DESIGN, "mode = once\n"},
    {COMMAND "inputs = 'a b' \"#c\" ; two\nmode = loop\n" DESIGN, "inputs = 'a b' \"#c\"\n"},
    {COMMAND "result_file = out\n" DESIGN, "keep = front\n"},
    {COMMAND "keep = none\n" DESIGN, "mode = once\n"},
    {COMMAND "answer_prefix = '# R'\n" DESIGN, "answer_prefix = \"# R\"\n"},
    {"[problem]\ncommand = echo {{ x }}\n" DESIGN, "mode = once\n"},
    {"[problem]\ncommand = awk '{{print $1}}'\n" DESIGN, "mode = loop\n"},
    {COMMAND DESIGN, "mutation_rate = 0.5\n"},
    {COMMAND DESIGN "[variables]\ny[3] = real 0 1", "mutation_rate = 0.25\n"},
    {COMMAND DESIGN "[output]\nevaluations = off", "history = 1\nevaluations = no\n"},
    {"[problem]\nname = dtlz2", "variables = 12\nobjectives = 3\n"},
    {"[problem]\nname = dtlz2\nobjectives = 5", "variables = 14\nobjectives = 5\n"},
    {"[problem]\nname = dtlz1\nobjectives = 2", "variables = 6\nobjectives = 2\n"},
    {ZDT1 "[algorithm]\nname = auto\n[stop]\nevaluations = 500", "population = 100\n"},
    {ZDT1 "[algorithm]\nname = auto\nhorizon = 500", "population = 25\n"},
    {ZDT1 "[algorithm]\nname = auto\nhorizon = 4000\n[islands]\ncount = 2", "population = 50\n"},
    {ZDT1 "[algorithm]\nname = auto\nhorizon = 1000000", "population = 100\n"},
    {ZDT1 "[algorithm]\nname = auto\nhorizon = 500\npopulation = 70", "population = 70\n"},
    {ZDT1 "[algorithm]\nhorizon = 500", "population = 25\n"},
    {ZDT1 "[algorithm]\nname = nsga2\nhorizon = 500", "population = 100\n"},
    {ZDT1 "[algorithm]\nname = AUTO", "name = auto\n"},
    {ZDT1 "[algorithm]\npopulation = 2", "migrants = 1\n"},
    {ZDT1 "[algorithm]\npopulation = 9", "migrants = 4\n"},
    {ZDT1 "[algorithm]\nmutation_rate = 0", "mutation_rate = 0\n"},
    {ZDT1 "[islands]\nmigrants = 0", "migrants = 0\n"},
    {ZDT1 "[stop]\nevaluations = 5", "generations = none\n"},
    {ZDT1 "[stop]\nseconds = 5", "generations = none\n"},
    {ZDT1 "[stop]\nstagnation = 5\ngenerations = auto", "generations = none\n"},
    {ZDT1 "[stop]\nevaluations = none\ngenerations = AUTO", "generations = auto\n"},
};

START_TEST(an_automatic_value_follows_the_other_keys)
{
    pdeme_plan *plan = resolve(automatic[_i].study);
    expect_part(pdeme_plan_text(plan), automatic[_i].resolved);
    pdeme_plan_destroy(plan);
}
END_TEST

/* A study in which only its own range holds the key back. The key is on the last line, the 12th. */
static const char *study_with(const pdeme_key_rule *rule, const char *value)
{
    static char text[512];
    const char *name = rule->key.name;
    const char *start = "[problem]\nname = dtlz2\n\n\n\n\n";
    if (rule->scope == PDEME_FOR_ONCE) {
        start = "[problem]\ncommand = echo {{x}}\n" DESIGN;
    } else if (rule->scope == PDEME_FOR_MODEL || rule->scope == PDEME_FOR_LIBRARY) {
        start = "[problem]\nlibrary = a.so\n" DESIGN;
    } else if (rule->scope == PDEME_FOR_SCHEDULING) {
        start = "[problem]\nname = scheduling\ninstance = {\"meta\":{\"n\":1,\"m\":1,\"k\":0},"
                "\"cpudata\":{\"nb_p\":1,\"t1\":1}}\n\n\n\n";
    } else if (rule->scope != PDEME_FOR_BUILT_IN) {
        start = COMMAND DESIGN;
    } else if (rule == &pdeme_key_rules[PDEME_KEY_VARIABLES]) {
        start = ZDT1 "\n\n\n\n";
    } else if (rule == &pdeme_key_rules[PDEME_KEY_OBJECTIVES] && strcmp(value, "1") == 0) {
        start = "[problem]\nname = sphere\n\n\n\n\n";
    } else if (rule == &pdeme_key_rules[PDEME_KEY_PROBLEM]) {
        start = "\n\n\n\n\n\n";
    }
    snprintf(text, sizeof text, "%s[algorithm]\n%s\n[stop]\n%s\n[%.*s]\n%s = %s\n", start,
             rule == &pdeme_key_rules[PDEME_KEY_MIGRANTS]  ? "population = 1e6"
             : rule == &pdeme_key_rules[PDEME_KEY_ISLANDS] ? "name = nsga2"
                                                           : "",
             rule == &pdeme_key_rules[PDEME_KEY_STOP_GENERATIONS] ? "seconds = 1" : "",
             (int)strcspn(name, "."), name, strchr(name, '.') + 1, value);
    return text;
}

static void expect_out_of_range(const pdeme_key_rule *rule, const char *value)
{
    char values[512];
    char cause[1024];
    pdeme_key_describe_values(&rule->key, values, sizeof values);
    snprintf(cause, sizeof cause, "%s = %s: it must be %s", rule->key.name, value, values);
    expect_refusal(study_with(rule, value), 12, cause);
}

static void expect_stored(const pdeme_key_rule *rule, const char *value, const void *expected,
                          size_t size)
{
    pdeme_plan *plan = resolve(study_with(rule, value));
    pdeme_plan *again = resolve_again(plan);
    ck_assert_msg(memcmp((char *)&again->settings + rule->offset, expected, size) == 0, "%s = %s",
                  rule->key.name, value);
    pdeme_plan_destroy(again);
    pdeme_plan_destroy(plan);
}

static void check_count(const pdeme_key_rule *rule)
{
    const uint64_t ends[] = {(uint64_t)rule->least,
                             rule->most == 0x1p64 ? UINT64_MAX : (uint64_t)rule->most};
    char text[32];
    for (size_t i = 0; i < 2; i++) {
        snprintf(text, sizeof text, "%" PRIu64, ends[i]);
        expect_stored(rule, text, &ends[i], sizeof ends[i]);
    }
    snprintf(text, sizeof text, "%" PRId64, (int64_t)ends[0] - 1);
    expect_out_of_range(rule, text);
    snprintf(text, sizeof text, "%" PRIu64, ends[1] + 1);
    expect_out_of_range(rule, ends[1] == UINT64_MAX ? "18446744073709551616" : text);
    expect_out_of_range(rule, "2.5");
}

static void check_real(const pdeme_key_rule *rule)
{
    const double ends[] = {rule->least, rule->most};
    char text[32];
    for (size_t i = 0; i < 2; i++) {
        snprintf(text, sizeof text, "%.17g", ends[i]);
        expect_stored(rule, text, &ends[i], sizeof ends[i]);
        snprintf(text, sizeof text, "%.17g", nextafter(ends[i], i ? INFINITY : -INFINITY));
        expect_out_of_range(rule, text);
    }
}

START_TEST(a_key_takes_its_whole_range_and_no_more)
{
    const pdeme_key_rule *rule = &pdeme_key_rules[_i];
    if (_i == PDEME_KEY_EMBEDDED) {
        expect_refusal(study_with(rule, "yes"), 12, "only the program that embeds this study");
        return;
    }
    if (rule->type == PDEME_COUNT) {
        check_count(rule);
    } else if (rule->type == PDEME_REAL) {
        check_real(rule);
    } else if (rule->type == PDEME_FLAG) {
        static const char *const words[] = {"No", "YES", "false", "True", "off", "on", "0", "1"};
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            expect_stored(rule, words[i], &(bool){i % 2}, sizeof(bool));
        }
    }
    const bool resolves_auto = _i == PDEME_KEY_CALLING || _i == PDEME_KEY_SEEDS;
    for (size_t i = resolves_auto; rule->type == PDEME_CHOICE && rule->choice(i); i++) {
        expect_stored(rule, rule->choice(i), &i, sizeof i);
    }
    /* Its word is scheduling, which needs an instance. */
    if (rule->word && _i != PDEME_KEY_PROBLEM) {
        pdeme_plan_destroy(resolve(study_with(rule, rule->word)));
    }
    if (rule->key.initial) {
        pdeme_plan_destroy(resolve(study_with(rule, rule->key.initial)));
    }
    if (!pdeme_is_free_text(rule)) {
        expect_out_of_range(rule, "nan");
        expect_out_of_range(rule, "1e999");
        expect_out_of_range(rule, "5x");
    }
}
END_TEST

START_TEST(ranks_is_recorded_as_their_number)
{
    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_study_create(&study, NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_study_set(study, "problem.name", "bnh", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_study_set(study, "islands.count", "Ranks", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_plan_create(study, 7, &plan, NULL), PDEME_OK);
    expect_part(pdeme_plan_text(plan), "count = 7\n");
    pdeme_plan_destroy(plan);
    ck_assert_int_eq(pdeme_plan_create(study, 100001, &plan, &err), PDEME_BAD_INPUT);
    expect_part(err.message, "100000 islands");
    ck_assert_int_eq(pdeme_plan_create(study, 0, &plan, NULL), PDEME_BAD_INPUT);
    ck_assert_ptr_null(plan);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(a_study_can_be_given_as_text)
{
    pdeme_study *study = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_study_parse("[problem]\r\n name = bnh", &study, NULL), PDEME_OK);
    ck_assert_str_eq(study->keys[PDEME_KEY_PROBLEM].value, "bnh");
    pdeme_study_destroy(study);
    ck_assert_int_eq(pdeme_study_parse("[run]\nsead = 1", &study, &err), PDEME_BAD_INPUT);
    expect_part(err.message, "the study's text:2: unknown key run.sead");
    ck_assert_int_eq(pdeme_study_parse(NULL, &study, NULL), PDEME_BAD_INPUT);
    ck_assert_ptr_null(study);
}
END_TEST

START_TEST(a_setting_replaces_the_files_line)
{
    static const char text[] = ZDT1 "[run]\nseed = wrong\n";
    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_study_parse_file("s.ini", text, strlen(text), &study, NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_study_set(study, "run.seed", "-1", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, &err), PDEME_BAD_INPUT);
    ck_assert_str_eq(err.message, "run.seed = -1: it must be a whole number from 0 to 2^64 - 1");
    ck_assert_int_eq(pdeme_study_set(study, " Run . SEED ", " 7\r", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, NULL), PDEME_OK);
    ck_assert_uint_eq(plan->settings.seed, 7);
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
}
END_TEST

static const char *const wrong_settings[][3] = {
    {"seed", "1", "lacks its section"},
    {"run.sede", "1", "did you mean run.seed?"},
    {"rnu.seed", "1", "did you mean [run]?"},
    {"run.seed", " ", "run.seed has no value"},
    {"problem.command", "cat\n[run]\nseed = 2", "must fit on one line"},
    {"variables.x", "real 0\r1", "must fit on one line"},
    {NULL, "1", "needs a study, a key and a value"},
    {"run.seed", NULL, "needs a study, a key and a value"},
};

START_TEST(a_wrong_setting_is_refused_at_once)
{
    const char *const *row = wrong_settings[_i];
    pdeme_study *study = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_study_create(&study, NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_study_set(study, row[0], row[1], NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(pdeme_study_set(study, row[0], row[1], &err), PDEME_BAD_INPUT);
    expect_part(err.message, row[2]);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(the_keys_can_be_listed)
{
    for (size_t i = 0; i < PDEME_KEY_COUNT; i++) {
        ck_assert_msg(pdeme_key_at(i)->name && pdeme_key_at(i)->help, "key %zu", i);
    }
    ck_assert_ptr_null(pdeme_key_at(PDEME_KEY_COUNT));
    char text[64];
    pdeme_key_describe_values(pdeme_key_at(PDEME_KEY_ISLANDS), text, sizeof text);
    ck_assert_str_eq(text, "a whole number from 1 to 100000, or ranks");
    pdeme_key_describe_values(pdeme_key_at(PDEME_KEY_ISLANDS), text, 8);
    ck_assert_str_eq(text, "a whole");
}
END_TEST

START_TEST(an_algorithm_is_told_the_limits_of_the_constraints)
{
    pdeme_plan *plan = resolve(COMMAND DESIGN "[constraints]\na = at most 3\nb = at least -2\n");
    const pdeme_limit expected[] = {{3, 1}, {-2, -1}};
    ck_assert_mem_eq(pdeme_plan_setup(plan).limits, expected, sizeof expected);
    pdeme_plan_destroy(plan);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("keys");
    tcase_add_test(tests, the_defaults_are_the_published_ones);
    tcase_add_test(tests, an_algorithm_is_told_the_limits_of_the_constraints);
    tcase_add_loop_test(tests, an_automatic_value_follows_the_other_keys, 0, COUNT_OF(automatic));
    tcase_add_loop_test(tests, a_key_takes_its_whole_range_and_no_more, 0, PDEME_KEY_COUNT);
    tcase_add_test(tests, ranks_is_recorded_as_their_number);
    tcase_add_test(tests, a_study_can_be_given_as_text);
    tcase_add_test(tests, a_setting_replaces_the_files_line);
    tcase_add_loop_test(tests, a_wrong_setting_is_refused_at_once, 0, COUNT_OF(wrong_settings));
    tcase_add_test(tests, the_keys_can_be_listed);
    return run_suite("study", tests);
}
