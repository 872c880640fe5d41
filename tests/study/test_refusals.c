/* Each refusal names the file, the line and the cause. */
#include "tests/study/support.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define VARIABLE COMMAND "[objectives]\nf = minimize\n[variables]\n"
#define CONSTRAINT COMMAND DESIGN "[constraints]\n"

static const struct {
    const char *study;
    size_t line;
    const char *cause;
} refusals[] = {
    /* Syntax. */
    {"", 0, "[problem] needs either name"},
    {"name = zdt1", 1, "stands before the first heading"},
    {"[problem", 1, "is no heading"},
    {"[problem] name = zdt1", 1, "is no heading"},
    {"[problem]\nname zdt1", 2, "is not of the form key = value"},
    {"[problem]\r\n\r\n\r\nname = ; later", 4, "problem.name has no value"},
    {"[problem]\r\r\nname = \" \"", 3, "problem.name has no value"},
    {ZDT1 "[run]\n[problem]\nNAME = zdt2", 5, "problem.name was already set on line 2"},

    /* Slips. */
    {"[porblem]", 1, "did you mean [problem]?"},
    {"[Objective]", 1, "did you mean [objectives]?"},
    {"[weather]", 1,
     "the sections are [problem] [algorithm] [noise] [islands] [stop] [run] [checkpoint] ["},
    {"[algorithm]\npopulaton = 5", 2, "did you mean algorithm.population?"},
    {"[algorithm]\nmutation-rate = 1", 2, "did you mean algorithm.mutation_rate?"},
    {"[stop]\npopulation = 5", 2, "did you mean algorithm.population?"},
    {"[output]\nevaluation = no", 2, "did you mean output.evaluations?"},
    {"[run]\nweather = fine", 2, "the keys of that section are seed, simd"},
    {"[problem]\nname = ztd1", 2, "did you mean zdt1?"},
    {ZDT1 "[islands]\ntopology = rign", 4, "did you mean ring?"},

    /* Numbers that could mean two things, or that only look right. */
    {ZDT1 "[stop]\nevaluations = 25.000", 4, "no separator between its digits"},
    {ZDT1 "[stop]\nevaluations = 25,000", 4, "no separator between its digits"},
    {ZDT1 "[stop]\nevaluations = 25\u202f000", 4, "no separator between its digits"},
    {ZDT1 "[stop]\nseconds = 1,5", 4, "decimals take a point"},
    {ZDT1 "[output]\nreference = 1,5 2,5", 4, "decimals take a point"},
    {ZDT1 "[output]\nreference = 1,5;2,5", 4, "decimals take a point"},
    {ZDT1 "[output]\nreference = \u22121 1", 4, "outside ASCII"},
    {VARIABLE "x = real 0,5; 1,5", 6, "decimals take a point"},
    {VARIABLE "x = real 0,5 1", 6, "decimals take a point"},
    {VARIABLE "x = real \u22121 1", 6, "outside ASCII"},
    {CONSTRAINT "g = at most 2,500", 8, "thousands no separator"},

    /* What this release lacks. */
    {ZDT1 "[checkpoint]\nkeep = 0", 4, "checkpoint.keep = 0: it must be"},
    {ZDT1 "[sweep]\nseed = 1..4", 4, "a key goes with its own section"},
    {ZDT1 "[sweep]\nrun.sed = 1..4", 4, "did you mean run.seed?"},
    {ZDT1 "[sweep]\nrun.seed = 1\nRun.Seed = 2", 5, "already swept on line 4"},
    {ZDT1 "[sweeps]", 3, "did you mean [sweep]?"},
    {COMMAND "library = a.so\n" DESIGN, 3, "only one of them"},
    {COMMAND "note = 8\n" DESIGN, 3, "goes with problem.library or an embedded model"},
    {"[problem]\nlibrary = a.so\ntimeout = 5\nisolate = no\n" DESIGN, 3,
     "problem.isolate = no forbids"},
    {VARIABLE "brain = genome 64", 6, "needs problem.library or an embedded model"},
    {VARIABLE "brain = genome 0", 6, "the most bytes that it packs to"},
    {VARIABLE "brain = genome 64\nx = real 0 1", 6, "is the only variable"},
    {COMMAND DESIGN "[behaviours]\nb = grid 1 0 5", 8, "the lower bound must lie below"},
    {COMMAND DESIGN "[behaviours]\nb = grid 0 1 2.5", 8, "a whole number from 1"},
    {COMMAND DESIGN "[behaviours]\nb = 0 1", 8, "like grid 0 1 20"},

    /* Keys that do not go together. */
    {ZDT1 "command = cat", 3, "and only one of them"},
    {COMMAND "python = model.py", 2, "and only one of them"},
    {COMMAND "mode = loop\nkeep = all\n" DESIGN, 4, "and problem.mode = once only"},
    {"[problem]\npython = m.py\nanswer_prefix = R\n" DESIGN, 3, "goes with problem.command only"},
    {ZDT1 "timeout = 5", 3, "problem.python or problem.library only"},
    {COMMAND "variables = 5\n" DESIGN, 3, "goes with problem.name only"},
    {ZDT1 DESIGN, 4, "zdt1 has its own variables"},
    {ZDT1 "objectives = 3", 3, "zdt1 always has 2 objectives"},
    {"[problem]\nname = bnh\nvariables = 3", 3, "bnh always has 2 variables"},
    {"[problem]\nname = dtlz2\nvariables = 2", 3, "at least as many variables"},
    {ZDT1 "[islands]\nmigrants = 101", 4, "an island has only 100 members"},
    {ZDT1 "[output]\nreference = 1 1 1", 4, "one number for each of the 2 objectives"},
    {ZDT1 "[stop]\ngenerations = none", 4, "would never end"},
    {ZDT1 "[algorithm]\npopulation = 1e6\n[islands]\ncount = 16", 4, "limit of 500 million"},

    /* Commands and folders. */
    {"[problem]\ncommand = python3\u00a0beam.py\n" DESIGN, 2, "no-break or invisible space"},
    {"[problem]\ncommand = python3 beam.py \\\n" DESIGN, 2, "ends with a backslash"},
    {"[problem]\ncommand = \"python3 beam.py\"\n" DESIGN, 2, "write the command without them"},
    {"[problem]\npython = beam.py:f\n" DESIGN, 2, "cannot find the file /"},
    {"[problem]\npython = beam.py:f(x)\n" DESIGN, 2, "a function's name alone"},
    {"[problem]\ncommand = ./solver {x}\n" DESIGN, 2, "two pairs of braces, like {{x}}"},
    {COMMAND "templates = wing.in\n" DESIGN, 3, "/wing.in: No such file"},
    {COMMAND "templates = .\n" DESIGN, 3, "is not a file"},
    {COMMAND "result_file = ../out.txt\n" DESIGN, 3, "within the evaluation's own folder"},
    {COMMAND "result_file = /out.txt\n" DESIGN, 3, "within the evaluation's own folder"},
    {COMMAND "directory = nowhere\n" DESIGN, 3, "cannot find the folder nowhere"},
    {COMMAND "directory = sim\\bin\n" DESIGN, 3, "written with /"},
    {COMMAND "directory = /bin/sh\n" DESIGN, 3, "is not a folder"},

    /* Declarations. */
    {COMMAND, 0, "needs [variables]"},
    {COMMAND "[variables]\nx = real 0 1", 0, "needs [objectives]"},
    {VARIABLE "x = 0 1", 6, "variables.x = 0 1: write a kind and its values"},
    {VARIABLE "x = real 0", 6, "two bounds"},
    {VARIABLE "x = real 0 1 2", 6, "two bounds"},
    {VARIABLE "x = real 0 inf", 6, "\"inf\" is not a finite number"},
    {VARIABLE "x = real 2 1", 6, "the lower bound is above the upper"},
    {VARIABLE "x = real -1.1e300 0", 6, "between -1e300 and 1e300"},
    {VARIABLE "x = real 0 1.1e300", 6, "between -1e300 and 1e300"},
    {COMMAND DESIGN "cost = minimal", 7, "write minimize or maximize"},
    {CONSTRAINT "g = 5", 8, "write at most or at least"},
    {CONSTRAINT "g <= 5", 8, "write at most or at least"},
    {CONSTRAINT "g = at most 5 MPa", 8, "\"MPa\" is not a finite number"},

    /* Names. A spreadsheet would split some of these, or take them for formulas. */
    {VARIABLE "= real 0 1", 6, "a name starts with a letter"},
    {ZDT1 "[algorithm]\nstart = a\x1b\xa0.csv", 4, "cannot read a??.csv"},
    {VARIABLE "-x = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "@x = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "1x = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "a,b = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "a\"b = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "a\u00a0b = real 0 1", 6, "a name starts with a letter"},
    {VARIABLE "l\xe4nge = real 0 1", 6, "save the study as UTF-8"},
    {VARIABLE "x[0] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[ = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[-1] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[2][2] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[100001] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[99999999999999999999] = real 0 1", 6, "a size from 1 to 100000"},
    {VARIABLE "x[100000] = real 0 1\ny = real 0 1", 7, "at most 100000 variables"},
    {COMMAND DESIGN "h[128] = minimize", 7, "at most 128 objectives"},
    {CONSTRAINT "g[10000] = at most 0\nh = at most 0", 9, "at most 10000 constraints"},
    {VARIABLE "x = real 0 1\nX = real 0 1", 7, "already taken by variables.x"},
    {VARIABLE "x[3] = real 0 1\nx2 = real 0 1", 7, "x2 is already taken by variables.x[3]"},
    {VARIABLE "x[11] = real 0 1\nx1[1] = real 0 1", 7, "x11 is already taken"},
    {CONSTRAINT "F = at most 1", 8, "already taken by objectives.f"},
    {VARIABLE "Island = real 0 1", 6, "their own column island"},
};

START_TEST(a_refusal_names_the_file_the_line_and_the_cause)
{
    expect_refusal(refusals[_i].study, refusals[_i].line, refusals[_i].cause);
}
END_TEST

START_TEST(a_long_word_does_not_crowd_out_the_cause)
{
    char text[6000];
    snprintf(text, sizeof text, "[run]\n%05000d = 1", 0);
    expect_refusal(text, 2, "...; the keys of that section are");
    snprintf(text, sizeof text, "[%05000d]", 0);
    expect_refusal(text, 1, "...]; the sections are");
    snprintf(text, sizeof text, "[problem]\nname = %05000d", 0);
    expect_refusal(text, 2, "...: it must be zdt1");
    snprintf(text, sizeof text, COMMAND "directory = %05000d\n" DESIGN, 0);
    expect_refusal(text, 3, "File name too long");
}
END_TEST

static void expect_unreadable(const char *path, const char *cause)
{
    pdeme_study *study = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_study_read(path, &study, NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(pdeme_study_read(path, &study, &err), PDEME_BAD_INPUT);
    ck_assert_ptr_null(study);
    expect_part(err.message, cause);
}

START_TEST(a_file_that_is_no_study_is_refused)
{
    expect_unreadable(NULL, "needs its path");
    expect_unreadable("absent.ini", "absent.ini: No such file");
    ck_assert_int_eq(mkdir("folder.ini", 0700), 0);
    expect_unreadable("folder.ini", "folder.ini: Is a directory");
    write_file("wide.ini", "\xff\xfe[\0r\0u\0n\0]\0", 12);
    expect_unreadable("wide.ini", "wide.ini: this is UTF-16");
}
END_TEST

START_TEST(a_file_holds_32_mib_and_no_more)
{
    const size_t limit = 32 << 20;
    char *text = malloc(limit + 1);
    ck_assert_ptr_nonnull(text);
    memset(text, ';', limit + 1);
    write_file("large.ini", text, limit + 1);
    free(text);
    expect_unreadable("large.ini", "large.ini: a study file holds at most 32 MiB");
    pdeme_study *study = NULL;
    ck_assert_int_eq(truncate("large.ini", (off_t)limit), 0);
    ck_assert_int_eq(pdeme_study_read("large.ini", &study, NULL), PDEME_OK);
    pdeme_study_destroy(study);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("refusals");
    tcase_add_loop_test(tests, a_refusal_names_the_file_the_line_and_the_cause, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, a_long_word_does_not_crowd_out_the_cause);
    tcase_add_test(tests, a_file_that_is_no_study_is_refused);
    tcase_add_test(tests, a_file_holds_32_mib_and_no_more);
    return run_in_scratch_folder("study", tests);
}
