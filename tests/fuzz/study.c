/* A study is refused, or gives a plan whose text resolves to itself. */
#include "src/study/plan.h"
#include "tests/fuzz/fuzz.h"

void fuzz_prepare(void)
{
    fuzz_write_file("m.py", (pdeme_bytes){"def f(x): return x\n", 19});
    fuzz_write_file("i.edges", (pdeme_bytes){"0 1\n1 2\n", 8});
    fuzz_write_file("s.csv", (pdeme_bytes){"x\n0.5\n", 6});
}

static void require_round_trip(const pdeme_plan *plan)
{
    pdeme_plan *again = NULL;
    pdeme_error err = {""};
    REQUIRE_OF(pdeme_plan_parse(plan->text, strlen(plan->text), &again, &err) == PDEME_OK,
               err.message);
    REQUIRE_OF(strcmp(plan->text, again->text) == 0, again->text);
    pdeme_plan_destroy(again);
}

void fuzz_one(pdeme_bytes input)
{
    /* A path could lead out of this folder. */
    if (input.size == 0 || memchr(input.data, '/', input.size)) {
        return;
    }
    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    pdeme_error err = {""};
    pdeme_status status = pdeme_study_parse_file("s.ini", input.data, input.size, &study, &err);
    if (status == PDEME_OK) {
        status = pdeme_plan_create(study, 3, &plan, &err);
    }
    if (status == PDEME_OK) {
        require_round_trip(plan);
    } else {
        fuzz_require_refusal(status, &err);
    }
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
}
