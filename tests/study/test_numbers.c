/* Numbers as text: exact to the bit, in any locale. */
#include "src/text/number.h"
#include "tests/study/support.h"

#include <polydeme/embedding.h>

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

static void expect_reads_back(double value)
{
    char exact[PDEME_NUMBER_SIZE];
    const size_t length = pdeme_format_exact(exact, value);
    EXPECT(length == strlen(exact), "%s has not %zu bytes", exact, length);
    const pdeme_number_text brief = pdeme_format_short(value);
    const char *const texts[] = {exact, brief.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        double read = NAN;
        EXPECT(pdeme_parse_real(texts[i], &read) && read == value &&
                   !signbit(read) == !signbit(value) && !strchr(texts[i], ','),
               "%a was written as %s", value, texts[i]);
    }
}

START_TEST(every_double_reads_back_to_the_bit)
{
    const double edges[] = {0, 0.1, 1.0 / 3, 1e23, 0x1p53, DBL_MAX, DBL_MIN, DBL_TRUE_MIN};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        expect_reads_back(edges[i]);
        expect_reads_back(-edges[i]);
    }
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        const uint64_t bits = draw(&state);
        double value = 0.0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            expect_reads_back(value);
        }
    }
    const pdeme_number_text tenth = pdeme_format_short(0.1);
    ck_assert_str_eq(tenth.text, "0.1");
}
END_TEST

START_TEST(a_real_is_one_finite_number)
{
    static const char *const wrong[] = {"", "-", ".", "1e", "1,5", "1 2", "nan", "-inf", "1e309"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_msg(!pdeme_parse_real(wrong[i], &(double){0}), "took \"%s\"", wrong[i]);
    }
}
END_TEST

START_TEST(a_count_is_exact_or_refused)
{
    static const struct {
        const char *text;
        uint64_t value;
    } right[] = {
        {"0", 0},
        {"010", 10},
        {"+7", 7},
        {"100.0", 100},
        {"2.5E+3", 2500},
        {"1.000e3", 1000},
        {"1200e-2", 12},
        {"9007199254740993e0", 9007199254740993},
        {"1e19", 10000000000000000000U},
        {"18446744073709551615", UINT64_MAX},
    };
    static const char *const wrong[] = {"",
                                        ".",
                                        "e3",
                                        "1e",
                                        "1e+",
                                        "1e 3",
                                        "-1",
                                        "2.5",
                                        "25.000",
                                        "1.000.000",
                                        "1,000",
                                        "1e-1",
                                        "1e-400",
                                        "0x1e",
                                        "2e19",
                                        "1e999",
                                        "1e99999999999999999999",
                                        "18446744073709551616",
                                        "1.00000000000000000001e3"};
    uint64_t value = 0;
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        ck_assert_msg(pdeme_parse_count(right[i].text, &value), "refused %s", right[i].text);
        ck_assert_uint_eq(value, right[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_msg(!pdeme_parse_count(wrong[i], &value), "took \"%s\"", wrong[i]);
    }
}
END_TEST

START_TEST(a_list_takes_blanks_or_commas_but_no_decimal_comma)
{
    static const char *const right[] = {"1.5 -2 3", " 1.5\t-2  3\r", "1.5,-2,3", "1.5, -2, 3,",
                                        "1.5 , -2 , 3"};
    static const char *const wrong[][2] = {
        {"1,5 2,5", "1,5"}, {"1 ,5", ",5"}, {"1,,2", ","}, {"1, , 2", ","}, {"1 nan 2", "nan"}};
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        double values[] = {0, 0, 99};
        const pdeme_number_list list = pdeme_parse_reals(right[i], values, 2);
        ck_assert_msg(!list.bad_word && list.count == 3, "\"%s\"", right[i]);
        ck_assert(values[0] == 1.5 && values[1] == -2 && values[2] == 99);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        const pdeme_number_list list = pdeme_parse_reals(wrong[i][0], NULL, 0);
        ck_assert_int_eq(list.bad_length, (int)strlen(wrong[i][1]));
        ck_assert_mem_eq(list.bad_word, wrong[i][1], strlen(wrong[i][1]));
    }
}
END_TEST

static void enter_comma_locale(void)
{
    static const char source[] = "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                 "grouping 3\nEND LC_NUMERIC\n";
    write_file("comma.txt", source, strlen(source));
    /* It warns of the other categories, with status 1. */
    const int status = system("localedef --quiet -c -i ./comma.txt ./comma");
    char *folder = realpath(".", NULL);
    ck_assert_int_eq(setenv("LOCPATH", folder, 1), 0);
    ck_assert_msg(setlocale(LC_NUMERIC, "comma"),
                  "localedef gave status %d; on Debian it needs the package locales", status);
    free(folder);
}

START_TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    static const char study[] = COMMAND "timeout = 2.5\n[variables]\nx = real -0.25 1500.5\n"
                                        "[objectives]\nf = min\n[constraints]\ng = at most 0.1\n"
                                        "[output]\nreference = 1.125\n";
    pdeme_plan *expected = resolve(study);
    enter_comma_locale();
    pdeme_plan *plan = resolve(study);
    ck_assert_str_eq(pdeme_plan_text(plan), pdeme_plan_text(expected));
    expect_reads_back(1234.5);
    expect_refusal(ZDT1 "[stop]\nseconds = 1,5", 4, "from 0.001 to");

    char own[8]; /* the program keeps its locale */
    snprintf(own, sizeof own, "%.1f", 1.5);
    ck_assert_str_eq(own, "1,5");
    setlocale(LC_ALL, "C");
    pdeme_plan_destroy(plan);
    pdeme_plan_destroy(expected);
}
END_TEST

/* Stops a run, carries it on and reads its front back. */
static void run_in_two_starts(const char *text, const char *folder)
{
    static const char *const generations[] = {"2", "4"};
    pdeme_study *study = NULL;
    ASSERT_OK(pdeme_study_parse(text, &study, &err));
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        pdeme_run *run = NULL;
        ASSERT_OK(pdeme_study_set(study, "stop.generations", generations[i], &err));
        ASSERT_OK(pdeme_run_create(study, NULL, &run, &err));
        ASSERT_OK(pdeme_run_resume_folder(run, folder, &err));
        ASSERT_OK(pdeme_run_execute(run, &err));
        pdeme_run_destroy(run);
    }
    pdeme_study_destroy(study);
    char front[32];
    snprintf(front, sizeof front, "%s/front.csv", folder);
    pdeme_plan *plan = NULL;
    pdeme_population *champions = NULL;
    ASSERT_OK(pdeme_champions_read(front, &plan, &champions, &err));
    ASSERT_OK(pdeme_champions_confirm(plan, champions, 0, NULL, NULL, &err));
    pdeme_population_destroy(champions);
    pdeme_plan_destroy(plan);
}

START_TEST(a_program_in_such_a_locale_writes_the_same_run_folder)
{
    static const char *const studies[] = {
        COMMAND "[variables]\nx[2] = real -0.25 1500.5\n[objectives]\nf[2] = min\n"
                "[algorithm]\npopulation = 4\n[islands]\ncount = 2\ninterval = 1\n",
        "[problem]\ncommand = echo {{x:.3f}}\nkeep = none\n" DESIGN "[algorithm]\npopulation = 2\n",
        ("[problem]\nname = scheduling\ncore_power = 2.5\ninstance = "
         "{\"meta\":{\"n\":2,\"m\":1,\"k\":0},\"cpudata\":{\"nb_p\":1,\"a\":0.25,\"b\":1.5}}\n"),
    };
    run_in_two_starts(studies[_i], "point");
    enter_comma_locale();
    run_in_two_starts(studies[_i], "local");
    setlocale(LC_ALL, "C");
    ck_assert_int_eq(system("diff -r -x logs -x checkpoints -x journal -x summary.json point local "
                            "&& ! grep '[0-9],[0-9]' local/summary.json && rm -r point local"),
                     0);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("numbers");
    tcase_add_test(tests, every_double_reads_back_to_the_bit);
    tcase_add_test(tests, a_real_is_one_finite_number);
    tcase_add_test(tests, a_count_is_exact_or_refused);
    tcase_add_test(tests, a_list_takes_blanks_or_commas_but_no_decimal_comma);
    tcase_add_test(tests, a_decimal_comma_in_the_locale_changes_nothing);
    tcase_add_loop_test(tests, a_program_in_such_a_locale_writes_the_same_run_folder, 0, 3);
    return run_in_scratch_folder("text", tests);
}
