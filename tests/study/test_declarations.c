/* Variables, objectives and constraints, and what the layout does with them. */
#include "tests/study/support.h"

#include <float.h>
#include <math.h>

static void expect_names(const pdeme_plan *plan, pdeme_field field, const char *expected)
{
    char names[256] = "";
    for (size_t i = 0; pdeme_plan_name(plan, field, i); i++) {
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? " " : "",
                 pdeme_plan_name(plan, field, i));
    }
    ck_assert_str_eq(names, expected);
}

START_TEST(columns_keep_their_order_names_and_bounds)
{
    pdeme_plan *plan = resolve(COMMAND "[constraints]\ng[2] = at least 3\n"
                                       "[variables]\nWidth = real 0.1 2\nx[3] = real -1 1\n"
                                       "[objectives]\ngröße = max\n_a.b-c[1] = min\n"
                                       "[variables]\nx = real 4 4\n");
    expect_names(plan, PDEME_VARIABLES, "Width x1 x2 x3 x");
    expect_names(plan, PDEME_OBJECTIVES, "größe _a.b-c1");
    expect_names(plan, PDEME_CONSTRAINTS, "g1 g2");
    ck_assert_ptr_null(pdeme_plan_name(plan, (pdeme_field)PDEME_FIELD_COUNT, 0));
    const double lower[] = {0.1, -1, -1, -1, 4}, upper[] = {2, 1, 1, 1, 4};
    ck_assert_mem_eq(plan->layout.lower, lower, sizeof lower);
    ck_assert_mem_eq(plan->layout.upper, upper, sizeof upper);
    expect_part(pdeme_plan_text(plan),
                "[variables]\nWidth = real 0.1 2\nx[3] = real -1 1\nx = real 4 4\n\n"
                "[objectives]\ngröße = maximize\n_a.b-c[1] = minimize\n\n"
                "[constraints]\ng[2] = at least 3\n");
    pdeme_plan_destroy(plan);
}
END_TEST

START_TEST(a_built_in_problem_names_its_own_columns)
{
    pdeme_plan *plan = resolve("[problem]\nname = bnh");
    expect_names(plan, PDEME_VARIABLES, "x1 x2");
    expect_names(plan, PDEME_OBJECTIVES, "f1 f2");
    expect_names(plan, PDEME_CONSTRAINTS, "g1 g2");
    pdeme_plan_destroy(plan);

    plan = resolve("[problem]\nname = zdt4\nvariables = 3");
    const double lower[] = {0, -5, -5}, upper[] = {1, 5, 5};
    ck_assert_mem_eq(plan->layout.lower, lower, sizeof lower);
    ck_assert_mem_eq(plan->layout.upper, upper, sizeof upper);
    pdeme_plan_destroy(plan);
}
END_TEST

START_TEST(a_name_has_at_most_100_bytes)
{
    char text[256];
    snprintf(text, sizeof text, COMMAND DESIGN "n%099d[10] = min", 0);
    pdeme_plan *plan = resolve(text);
    ck_assert_uint_eq(strlen(pdeme_plan_name(plan, PDEME_OBJECTIVES, 10)), 102);
    pdeme_plan_destroy(resolve_again(plan));
    pdeme_plan_destroy(plan);
    snprintf(text, sizeof text, COMMAND DESIGN "n%0100d = min", 0);
    expect_refusal(text, 7, "at most 100 bytes");
}
END_TEST

static pdeme_study *parse(const char *text)
{
    pdeme_study *study = NULL;
    ck_assert_int_eq(pdeme_study_parse_file("s.ini", text, strlen(text), &study, NULL), PDEME_OK);
    return study;
}

START_TEST(a_setting_replaces_a_declaration_in_its_place)
{
    pdeme_study *study = parse(COMMAND DESIGN "[variables]\ny[5] = real 0 1\nz = real 0 1");
    pdeme_plan *plan = NULL;
    ck_assert_int_eq(pdeme_study_set(study, "variables.Y [2]", "real 2 3", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_study_set(study, "variables.a.b", "real 4 5", NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, NULL), PDEME_OK);
    expect_names(plan, PDEME_VARIABLES, "x Y1 Y2 z a.b");
    ck_assert_double_eq(plan->layout.lower[2], 2.0);
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(a_field_can_be_filled_one_by_one_to_its_limit)
{
    static const char *const values[] = {"real 0 1", "minimize", "at most 0", "real"};
    const size_t limit = pdeme_field_limits[_i];
    pdeme_study *study =
        parse(COMMAND DESIGN "[constraints]\ng = at most 0\n[behaviours]\nb = real");
    char key[64];
    for (size_t i = 1; i < limit; i++) {
        snprintf(key, sizeof key, "%s.n%zu", pdeme_field_sections[_i], i);
        EXPECT(pdeme_study_set(study, key, values[_i], NULL) == PDEME_OK, "%s", key);
    }
    pdeme_error err;
    snprintf(key, sizeof key, "%s.one_more", pdeme_field_sections[_i]);
    ck_assert_int_eq(pdeme_study_set(study, key, values[_i], &err), PDEME_BAD_INPUT);
    expect_part(err.message, "a study has at most");
    snprintf(key, sizeof key, "%s.N1", pdeme_field_sections[_i]);
    ck_assert_int_eq(pdeme_study_set(study, key, values[_i], NULL), PDEME_OK);

    pdeme_plan *plan = NULL;
    ck_assert_int_eq(pdeme_plan_create(study, 1, &plan, NULL), PDEME_OK);
    ck_assert_uint_eq(plan->layout.width[_i], limit);
    ck_assert_str_eq(pdeme_plan_name(plan, (pdeme_field)_i, 1), "N1");
    pdeme_plan_destroy(resolve_again(plan));
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
}
END_TEST

START_TEST(flipping_negates_the_maximised_objectives_only)
{
    pdeme_plan *plan = resolve(COMMAND DESIGN "gain[2] = maximize");
    const double users[] = {1, 2, 0, -4, -5, 6}, minimised[] = {1, -2, -0.0, -4, 5, -6};
    double rows[6];
    memcpy(rows, users, sizeof rows);
    pdeme_layout_flip(&plan->layout, rows, 2);
    ck_assert_mem_eq(rows, minimised, sizeof rows);
    pdeme_layout_flip(&plan->layout, rows, 2);
    ck_assert_mem_eq(rows, users, sizeof rows);
    pdeme_plan_destroy(plan);
}
END_TEST

START_TEST(violation_sums_each_excess_as_a_share_of_its_limit)
{
    static const struct {
        double values[3];
        double violation;
    } cases[] = {
        {{200, -4, 0}, 0},
        {{-1e308, 1e308, -1}, 0},
        {{250, -4, 0}, 0.25},
        {{200, -6, 0}, 0.5},
        {{200, -4, 3}, 3},
        {{250, -6, 3}, 3.75},
        {{0, 0, DBL_TRUE_MIN}, DBL_TRUE_MIN},
        {{DBL_MAX, -DBL_MAX, DBL_MAX}, DBL_MAX},
        {{NAN, 0, 0}, DBL_MAX},
    };
    pdeme_plan *plan =
        resolve(COMMAND DESIGN "[constraints]\na = at most 200\nb = at least -4\nc = at most 0");
    pdeme_population members = pdeme_layout_population(&plan->layout);
    ck_assert(pdeme_population_reserve(&members, COUNT_OF(cases)));
    for (; members.count < COUNT_OF(cases); members.count++) {
        memcpy(pdeme_row(&members, PDEME_CONSTRAINTS, members.count), cases[members.count].values,
               sizeof cases[0].values);
    }
    pdeme_layout_measure_violation(&plan->layout, &members);
    for (size_t i = 0; i < members.count; i++) {
        ck_assert_double_eq(members.column[PDEME_VIOLATION][i], cases[i].violation);
    }
    pdeme_population_release(&members);
    pdeme_plan_destroy(plan);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("declarations");
    tcase_add_test(tests, columns_keep_their_order_names_and_bounds);
    tcase_add_test(tests, a_built_in_problem_names_its_own_columns);
    tcase_add_test(tests, a_name_has_at_most_100_bytes);
    tcase_add_test(tests, a_setting_replaces_a_declaration_in_its_place);
    tcase_add_loop_test(tests, a_field_can_be_filled_one_by_one_to_its_limit, 0, PDEME_FIELD_COUNT);
    tcase_add_test(tests, flipping_negates_the_maximised_objectives_only);
    tcase_add_test(tests, violation_sums_each_excess_as_a_share_of_its_limit);
    return run_suite("study", tests);
}
