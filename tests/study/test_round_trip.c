/* Every rank works from the resolved text, so that text must say what the study said. */
#include "tests/study/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { TEXT_SIZE = 512 };

static void set(pdeme_study *study, const char *key, const char *value)
{
    pdeme_error err;
    EXPECT(pdeme_study_set(study, key, value, &err) == PDEME_OK, "%s", err.message);
}

static pdeme_plan *plan_of(const pdeme_study *study)
{
    pdeme_plan *plan = NULL;
    pdeme_error err;
    EXPECT(pdeme_plan_create(study, 3, &plan, &err) == PDEME_OK, "%s", err.message);
    return plan;
}

static pdeme_study *study_with_command(const char *path)
{
    static const char text[] = COMMAND DESIGN;
    pdeme_study *study = NULL;
    EXPECT(pdeme_study_parse_file(path, text, strlen(text), &study, NULL) == PDEME_OK, "%s", path);
    return study;
}

static double draw_unit(uint64_t *state)
{
    return (double)(draw(state) >> 11) * 0x1p-53;
}

static double draw_size(uint64_t *state)
{
    const double unit = draw_unit(state);
    return ldexp(unit, (int)(draw(state) % 2000) - 1070);
}

/* Counts stay small, so that they suit each other. */
static void set_random_keys(pdeme_study *study, uint64_t *state)
{
    for (pdeme_key_id id = PDEME_KEY_ALGORITHM; id < PDEME_KEY_COUNT; id++) {
        const pdeme_key_rule *rule = &pdeme_key_rules[id];
        char value[64] = "";
        if (rule->type == PDEME_COUNT) {
            const uint64_t spread = id == PDEME_KEY_SEED ? UINT64_MAX
                                    : id == PDEME_KEY_MIGRANTS || id == PDEME_KEY_AUXILIARIES ? 3
                                                                                              : 50;
            snprintf(value, sizeof value, "%" PRIu64, (uint64_t)rule->least + draw(state) % spread);
        } else if (rule->type == PDEME_REAL) {
            snprintf(value, sizeof value, "%.17g",
                     rule->least + draw_unit(state) * (rule->most - rule->least));
        } else if (rule->type == PDEME_FLAG) {
            APPEND(value, draw(state) % 2 ? "yes" : "no");
        } else if (rule->choice && rule->choice(1)) {
            APPEND(value, rule->choice(draw(state) % 2));
        }
        const bool applies =
            rule->scope == PDEME_FOR_ANY_PROBLEM || !study->keys[PDEME_KEY_PROBLEM].value;
        if (*value && applies && draw(state) % 2) {
            set(study, rule->key.name, value);
        }
    }
}

static void declare_at_random(pdeme_study *study, uint64_t *state)
{
    static const char *const stems[] = {"a", "B_", "größe", "幅", "c.d-", "name"};
    static const char *const sizes[] = {"", "", "[1]", "[3]", "[12]"};
    for (int i = 0; i < 9; i++) {
        char key[64];
        char value[128] = "";
        const int field = i % PDEME_FIELD_COUNT;
        const char *stem = PICK(state, stems);
        snprintf(key, sizeof key, "%s.%s%d_%s", pdeme_field_sections[field], stem, i,
                 PICK(state, sizes));
        const bool heads = draw(state) % 2;
        const double size = draw_size(state);
        if (field == PDEME_VARIABLES) {
            snprintf(value, sizeof value, "real %.17g %.17g", -size, draw_size(state));
        } else if (field == PDEME_OBJECTIVES) {
            APPEND(value, heads ? "min" : "max");
        } else if (field == PDEME_BEHAVIOURS) {
            snprintf(value, sizeof value, heads ? "real" : "grid -1 %.17g 7", size);
        } else {
            snprintf(value, sizeof value, "%s %.17g", heads ? "<=" : ">=", size);
        }
        set(study, key, value);
    }
}

static void expect_same_plan(const pdeme_plan *a, const pdeme_plan *b)
{
    const size_t start = offsetof(pdeme_settings, timeout);
    pdeme_settings same_pointers;
    memcpy(&same_pointers, &b->settings, sizeof same_pointers);
    same_pointers.topology = a->settings.topology;
    EXPECT(a->problem == b->problem && !strcmp(a->settings.topology, b->settings.topology) &&
               !memcmp((const char *)&a->settings + start, (const char *)&same_pointers + start,
                       sizeof a->settings - start),
           "the settings changed:\n%s", a->text);
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        EXPECT(a->layout.width[field] == b->layout.width[field], "%s", a->text);
        for (size_t i = 0; i < a->layout.width[field]; i++) {
            const pdeme_quantity *x = &a->layout.quantities[field][i];
            const pdeme_quantity *y = &b->layout.quantities[field][i];
            EXPECT(!strcmp(x->name, y->name) && x->gene.lower == y->gene.lower &&
                       x->gene.upper == y->gene.upper && x->sign == y->sign &&
                       x->axis.upper == y->axis.upper,
                   "%s changed:\n%s", x->name, a->text);
        }
    }
}

START_TEST(a_random_study_comes_back_the_same)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        uint64_t state = seed;
        pdeme_study *study = NULL;
        if (pdeme_problem_at(seed % 80)) {
            EXPECT(pdeme_study_create(&study, NULL) == PDEME_OK, "no study");
            set(study, "problem.name", pdeme_problem_at(seed % 80)->name);
        } else {
            study = study_with_command("s.ini");
            declare_at_random(study, &state);
        }
        set_random_keys(study, &state);
        pdeme_plan *plan = plan_of(study);
        if (draw(&state) % 2) {
            char point[2048] = "";
            for (size_t i = 0; i < plan->layout.width[PDEME_OBJECTIVES]; i++) {
                snprintf(point + strlen(point), 32, " %.17g", draw_size(&state));
            }
            set(study, "output.reference", point);
            pdeme_plan_destroy(plan);
            plan = plan_of(study);
        }
        pdeme_plan *again = resolve_again(plan);
        expect_same_plan(plan, again);
        pdeme_plan_destroy(again);
        pdeme_plan_destroy(plan);
        pdeme_study_destroy(study);
    }
}
END_TEST

START_TEST(an_awkward_folder_comes_back_the_same)
{
    static const char *const pieces[] = {"'", "\"", "\"\"", ";", "#",  " ",      "\t",   "\\",
                                         "=", "[",  "$",    "ö", "幅", "\u00a0", "\xe4", "a"};
    for (uint64_t seed = 0; seed < 500; seed++) {
        uint64_t state = seed;
        char path[TEXT_SIZE];
        snprintf(path, sizeof path, "%" PRIu64 "_", seed);
        for (uint64_t left = 1 + draw(&state) % 6; left > 0; left--) {
            APPEND(path, PICK(&state, pieces));
        }
        EXPECT(mkdir(path, 0700) == 0, "cannot make %s", path);
        char *expected = realpath(path, NULL);
        APPEND(path, "/s.ini");
        pdeme_study *study = study_with_command(path);
        pdeme_plan *plan = plan_of(study);
        pdeme_plan *again = resolve_again(plan);
        EXPECT(!strcmp(again->settings.directory, expected), "%s became %s", expected,
               again->settings.directory);
        free(expected);
        pdeme_plan_destroy(again);
        pdeme_plan_destroy(plan);
        pdeme_study_destroy(study);
    }
}
END_TEST

static void run_in_shell(const char *command, char output[TEXT_SIZE])
{
    FILE *shell = popen(command, "r");
    EXPECT(shell, "cannot start %s", command);
    output[fread(output, 1, TEXT_SIZE - 1, shell)] = '\0';
    EXPECT(pclose(shell) == 0 && *output, "%s failed", command);
}

START_TEST(an_awkward_command_still_does_the_same)
{
    /* Valid in any order, and nothing but printf is ever run. */
    static const char *const pieces[] = {" a",
                                         " ' ; '",
                                         " \" # \"",
                                         " \"it's\"",
                                         " '\"'",
                                         " \\;",
                                         " \\#",
                                         " a\\ #b",
                                         " \"a\\\\\"",
                                         " \"\\\" ;\"",
                                         " '\\'",
                                         " \\'",
                                         " a#b",
                                         " größe",
                                         " '\u00a0;'",
                                         " \"$#\"",
                                         "\t''",
                                         " # it's",
                                         " ; printf x",
                                         "; printf '(%s)' y",
                                         " $(printf a ; printf b)",
                                         " \"$(printf \"%s ;\" \"it's\")\""};
    size_t wrapped = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint64_t state = seed;
        char command[TEXT_SIZE] = "printf '<%s>'";
        for (uint64_t left = 1 + draw(&state) % 6; left > 0; left--) {
            APPEND(command, PICK(&state, pieces));
        }
        pdeme_study *study = study_with_command("s.ini");
        set(study, "problem.command", command);
        pdeme_plan *plan = plan_of(study);
        pdeme_plan *again = resolve_again(plan);
        char before[TEXT_SIZE];
        char after[TEXT_SIZE];
        run_in_shell(command, before);
        run_in_shell(again->settings.command, after);
        EXPECT(!strcmp(before, after), "%s became %s", command, again->settings.command);
        wrapped += strcmp(command, again->settings.command) != 0;
        pdeme_plan_destroy(again);
        pdeme_plan_destroy(plan);
        pdeme_study_destroy(study);
    }
    ck_assert_uint_gt(wrapped, 20);
}
END_TEST

START_TEST(a_folder_with_a_line_break_is_refused)
{
    ck_assert_int_eq(mkdir("a\nb", 0700), 0);
    pdeme_study *study = study_with_command("a\nb/s.ini");
    pdeme_plan *plan = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, &err), PDEME_BAD_INPUT);
    expect_part(err.message, "line break");
    pdeme_study_destroy(study);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("round trip");
    tcase_add_test(tests, a_random_study_comes_back_the_same);
    tcase_add_test(tests, an_awkward_folder_comes_back_the_same);
    tcase_add_test(tests, an_awkward_command_still_does_the_same);
    tcase_add_test(tests, a_folder_with_a_line_break_is_refused);
    return run_in_scratch_folder("study", tests);
}
