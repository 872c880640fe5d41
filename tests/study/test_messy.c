/* A study as people save and type it gives the same plan as a clean one. */
#include "tests/study/support.h"

#include <stdlib.h>
#include <sys/stat.h>

#define NO_BREAK "\u00a0"
#define BOM "\xef\xbb\xbf"

static const char clean[] = "[problem]\ncommand = python3 beam.py\ntimeout = 30\n"
                            "[variables]\nwidth = real 0.1 2\nx[10] = real -1 1\n"
                            "[objectives]\nmass = minimize\nstiffness = maximize\n"
                            "[constraints]\nstress = at most 250\nsafety = at least 2\n"
                            "[algorithm]\nname = nsga2\npopulation = 1000\n"
                            "[output]\nreference = 40 0\n";

/* Each replaces every match in the clean study. */
static const char *const habits[][2] = {
    {"\n", "\r\n"},
    {"\n", "\r"},
    {"\n", "\r\r\n"},
    {"\n", "\n\n \t\n"},
    {"\n", " \t\n\t  "},
    {"\n", " ; it's \"a\" = note\n"},
    {"\n", "\t# gr\xf6\xdf in Latin-1\n"},
    {"\n", "\n;;;\n# [stop]\n"},
    {"\n", NO_BREAK "; note\n" NO_BREAK},
    {"\n", "\u200b\n"},
    {"40 0\n", "40 0"},
    {"[problem]", BOM "[problem]"},
    {"[output]", BOM "[output]"},
    {"[problem]", "[ PROBLEM ];note"},
    {"population", "[output]\n[algorithm]\nPopulation"},
    {" = ", "="},
    {" = ", ": "},
    {" = ", "\t=\t"},
    {" = ", NO_BREAK "=" NO_BREAK},
    {"real ", "REAL\u3000"},
    {"at ", "At " NO_BREAK},
    {"at most ", "<="},
    {"at least", ">="},
    {"imize", "IMISE"},
    {"imize", ""},
    {"nsga2", "NSGA2"},
    {"nsga2", "\"nsga2\"" NO_BREAK "; note"},
    {"nsga2", "' nsga2 '"},
    {"real 0.1 2", "\"real 0.1 2\""},
    {"1000", "1e3"},
    {"1000", "1.0E+03"},
    {"1000", "+1000"},
    {"1000", "1000.0"},
    {"1000", "1000; 2,000 was slow"},
    {"1000", "1000#note"},
    {"[10]", " [ 10 ]"},
    {"[10]", "[1e1]"},
    {"0.1 2", ".1, 2."},
    {"0.1 2", "1e-1 , +2"},
    {"40 0", "40,0"},
    {"40 0", "40, 0 ; kg, mm"},
    {"40 0", "40, 0 ; 50, 0 was too far"},
};

static void expect_same_as_clean(const char *from, const char *to)
{
    ck_assert_ptr_nonnull(strstr(clean, from));
    FILE *file = fopen("messy.ini", "wb");
    ck_assert_ptr_nonnull(file);
    for (const char *at = clean; *at;) {
        const bool matches = strncmp(at, from, strlen(from)) == 0;
        fwrite(matches ? to : at, 1, matches ? strlen(to) : 1, file);
        at += matches ? strlen(from) : 1;
    }
    ck_assert_int_eq(fclose(file), 0);

    pdeme_study *study = NULL;
    pdeme_plan *messy = NULL;
    pdeme_error err;
    ck_assert_msg(pdeme_study_read("messy.ini", &study, &err) == PDEME_OK &&
                      pdeme_plan_create(study, 1, &messy, &err) == PDEME_OK,
                  "%s", err.message);
    pdeme_plan *expected = resolve(clean);
    ck_assert_str_eq(pdeme_plan_text(messy), pdeme_plan_text(expected));
    pdeme_plan_destroy(expected);
    pdeme_plan_destroy(messy);
    pdeme_study_destroy(study);
}

START_TEST(a_habit_changes_nothing)
{
    expect_same_as_clean(habits[_i][0], habits[_i][1]);
}
END_TEST

START_TEST(long_lines_change_nothing)
{
    char padding[20001];
    snprintf(padding, sizeof padding, "%10000s%10000s", "=", "");
    expect_same_as_clean(" = ", padding);
}
END_TEST

/* As typed, and as the shell must get it; NULL where that is the same. */
static const char *const commands[][2] = {
    {"cd sim; ./run#2", NULL},
    {"awk '{ a = 1 ; print a } # b'", NULL},
    {"echo \"a ; \\\" # b\"", NULL},
    {"find . -exec cat {} \\;", NULL},
    {"cat a\\ #b", NULL},
    {"cat 'a" NO_BREAK "b'", NULL},
    {"\"./my sim\"", NULL},
    {"\"$HOME/my sim\"", NULL},
    {"\"a b\" \"c d\"", NULL},
    {"A=b:c ./sim --x=1 \\\\", NULL},
    {"./sim ; Bob's and Al's", "./sim"},
    {"./sim \"a\\\\\" ; a \"note\"", "./sim \"a\\\\\""},
    {"./sim 'a\\' # it's", "./sim 'a\\'"},
};

START_TEST(a_command_loses_only_its_comment)
{
    write_file("my sim", "", 0);
    char text[256];
    snprintf(text, sizeof text, "[problem]\ncommand = %s\n" DESIGN, commands[_i][0]);
    pdeme_plan *plan = resolve(text);
    ck_assert_str_eq(plan->settings.command, commands[_i][commands[_i][1] != NULL]);
    pdeme_plan_destroy(plan);
}
END_TEST

/* As typed, and the folder's name. */
static const char *const folders[][2] = {
    {"my runs ; note", "my runs"},
    {"Bob's ; it's his", "Bob's"},
    {"run#1;2", "run#1;2"},
    {"a\\ ; note", "a\\"},
    {"\"a ; b \" # note", "a ; b "},
    {"'Al''s'", "Al's"},
    {"größe" NO_BREAK "2/", "größe" NO_BREAK "2"},
};

START_TEST(a_folder_is_found_beside_the_study)
{
    char home[32];
    char path[128];
    char text[256];
    snprintf(home, sizeof home, "étude %d", _i);
    ck_assert_int_eq(mkdir(home, 0700), 0);
    snprintf(path, sizeof path, "%s/%s", home, folders[_i][1]);
    ck_assert_int_eq(mkdir(path, 0700), 0);
    char *expected = realpath(path, NULL);
    snprintf(path, sizeof path, "%s/s.ini", home);
    snprintf(text, sizeof text, COMMAND "directory = %s\n" DESIGN, folders[_i][0]);
    write_file(path, text, strlen(text));

    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    ck_assert_int_eq(pdeme_study_read(path, &study, NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, NULL), PDEME_OK);
    ck_assert_str_eq(plan->settings.directory, expected);
    free(expected);
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("messy");
    tcase_add_loop_test(tests, a_habit_changes_nothing, 0, COUNT_OF(habits));
    tcase_add_test(tests, long_lines_change_nothing);
    tcase_add_loop_test(tests, a_command_loses_only_its_comment, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, a_folder_is_found_beside_the_study, 0, COUNT_OF(folders));
    return run_in_scratch_folder("study", tests);
}
