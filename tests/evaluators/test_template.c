/* Filling a design into a text. */
#include "src/study/template.h"
#include "tests/study/support.h"

#include <math.h>
#include <stdlib.h>

#define STUDY COMMAND "[variables]\nwidth = real 0 1\nx[2] = real 0 1\n[objectives]\nf = min\n"

/* The filled text, or else the message. The caller free()s it. */
static char *fill(const pdeme_plan *plan, const char *text, const double variables[3])
{
    pdeme_vocabulary vocabulary;
    HOLDS(pdeme_vocabulary_init(&vocabulary, &plan->layout, 4));
    char *filled = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&filled, &size);
    pdeme_template template;
    pdeme_error err;
    if (pdeme_template_compile(&template, strdup(text), "t.in", &vocabulary, &err) == PDEME_OK) {
        pdeme_template_fill(&template, (pdeme_call){variables, 77}, out);
    } else {
        fputs(err.message, out);
    }
    fclose(out);
    pdeme_template_release(&template);
    pdeme_vocabulary_release(&vocabulary);
    return filled;
}

static const char *const cases[][2] = {
    {"w={{width}}\r\n{{ X }}|{{x2}}", "w=0.1\r\n-2 1e-07|1e-07"},
    {"{{evaluation}} on {{cores}}", "77 on 4"},
    {"{{width:.3f}}|{{x1:10.2E}}|{{ x : g }}|{{width:%.1e}}", "0.100| -2.00E+00|-2 1e-07|1.0e-01"},
    {"{{{width}}} {width} {{1,2},{3}} {{}} {{width} {{",
     "{0.1} {width} {{1,2},{3}} {{}} {{width} {{"},
    {"a\n\n{{widht}}", "t.in:3: {{widht}} names no variable of the study; did you mean {{width}}?"},
    {"{{Seed}}", "t.in:1: {{seed}} needs a study with seeds; set noise.seeds = each"},
    {"{{f}}", "t.in:1: {{f}} names no variable"},
    {"{{x[1]}}",
     "t.in:1: {{x[1]}} names no variable of the study; the first of an array is {{x1}}"},
    {"{{width:s}}", "t.in:1: cannot use the format in {{width:s}}"},
    {"{{width:%n}}", "t.in:1: cannot use the format"},
    {"{{width:.999999999f}}", "t.in:1: cannot use the format"},
    {"{{width:}}", "t.in:1: cannot use the format"},
};

START_TEST(a_text_is_filled_or_refused)
{
    pdeme_plan *plan = resolve(STUDY);
    char *filled = fill(plan, cases[_i][0], (double[]){0.1, -2, 1e-7});
    if (strncmp(cases[_i][1], "t.in:", strlen("t.in:")) == 0) {
        expect_part(filled, cases[_i][1]);
    } else {
        ck_assert_str_eq(filled, cases[_i][1]);
    }
    free(filled);
    pdeme_plan_destroy(plan);
}
END_TEST

START_TEST(no_digit_is_lost)
{
    pdeme_plan *plan = resolve(STUDY);
    uint64_t state = 3;
    for (int round = 0; round < 5000; round++) {
        const double unit = (double)(draw(&state) >> 11) * 0x1p-53;
        const double value = ldexp(unit - 0.5, (int)(draw(&state) % 2000) - 1070);
        char *filled = fill(plan, "{{width}}", (double[]){value, 0, 0});
        EXPECT(strtod(filled, NULL) == value, "%a became %s", value, filled);
        free(filled);
    }
    pdeme_plan_destroy(plan);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("template");
    tcase_add_loop_test(tests, a_text_is_filled_or_refused, 0, COUNT_OF(cases));
    tcase_add_test(tests, no_digit_is_lost);
    return run_suite("template", tests);
}
