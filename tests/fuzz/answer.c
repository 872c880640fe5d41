/* What a simulator prints gives finite values or a named failure, whatever it printed before. */
#include "src/evaluators/answer.h"
#include "tests/fuzz/fuzz.h"

#define STUDY                                                                                      \
    "[variables]\nx = real 0 1\n[objectives]\nmass = min\ncost[2] = max\n[constraints]\n"          \
    "stress = at most 1\n[problem]\ncommand = cat\n"

static const char *const studies[] = {
    STUDY,
    STUDY "mode = once\n",
    STUDY "mode = once\nanswer_prefix = RESULT\n",
    STUDY "result_file = out\n",
    STUDY "result_file = out\nanswer = last\n",
};

enum { WAYS = sizeof studies / sizeof studies[0], VALUES = 4 };

static pdeme_plan *plans[WAYS];

void fuzz_prepare(void)
{
    for (size_t i = 0; i < WAYS; i++) {
        pdeme_study *study = NULL;
        pdeme_error err = {""};
        REQUIRE_OF(pdeme_study_parse(studies[i], &study, &err) == PDEME_OK &&
                       pdeme_plan_create(study, 1, &plans[i], &err) == PDEME_OK,
                   err.message);
        pdeme_study_destroy(study);
    }
}

static pdeme_failure read_answer(pdeme_answer *answer, pdeme_bytes input)
{
    char *text = fuzz_text(input);
    pdeme_answer_begin(answer);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        char *part = pdeme_answer_part(answer, line);
        if (part) {
            pdeme_answer_add(answer, part);
        }
    }
    pdeme_failure failure = {0};
    REQUIRE(pdeme_answer_end(answer, &failure) == (failure.cause == PDEME_NO_FAILURE));
    free(text);
    return failure;
}

static void try_way(const pdeme_plan *plan, pdeme_bytes input)
{
    pdeme_answer answer;
    REQUIRE(pdeme_answer_init(&answer, plan));
    const pdeme_failure first = read_answer(&answer, input);
    double values[VALUES];
    for (size_t i = 0; i < VALUES; i++) {
        values[i] = answer.values[i];
        answer.values[i] = NAN;
    }
    const pdeme_failure second = read_answer(&answer, input);
    REQUIRE(first.cause == second.cause && first.cause < PDEME_CAUSE_COUNT);
    REQUIRE_OF(strcmp(first.detail, second.detail) == 0, second.detail);
    REQUIRE((first.cause == PDEME_NO_FAILURE) == (first.detail[0] == '\0'));
    for (size_t i = 0; i < VALUES && first.cause == PDEME_NO_FAILURE; i++) {
        REQUIRE(isfinite(values[i]) && values[i] == answer.values[i]);
    }
    pdeme_answer_release(&answer);
}

void fuzz_one(pdeme_bytes input)
{
    for (size_t i = 0; i < WAYS; i++) {
        try_way(plans[i], input);
    }
}
