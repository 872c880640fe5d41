/* Damaged text is refused in one clean line, or gives a plan that holds together. */
#include "src/text/words.h"
#include "tests/study/support.h"

enum { TEXT_SIZE = 512 };

static const char *const intact[] = {
    "[problem]\nname = dtlz2\nobjectives = 3\n[algorithm]\npopulation = 1e2 ; note\n"
    "[islands]\ncount = ranks\ndirected = \"yes\"\n[output]\nreference = 1.1, 1.1, 2\n",
    "[problem]\ncommand = awk '{ print $1 ; }' \"a\\\"b\" # note\ndirectory = \".\"\n"
    "[variables]\ngröße = real 0.1 2\nx[10] = real -1 1\n[objectives]\nmass = min\n"
    "[constraints]\nstress = at most 250\n[stop]\nseconds = 1.5\n",
    "[problem]\nname = bnh\n[islands]\ntopology = 0-1 1-2, 2-13;13-0 ; note\ndirected = yes\n",
};

static const char *const splinters[] = {"\n", "\r", "[",    "]",    "=",      ":",     ";", "#",
                                        "\"", "'",  "\\",   " ",    ",",      ".",     "-", "e",
                                        "9",  "%s", "\x1b", "\xc2", "\u00a0", "\ufeff"};

/* Replaces a stretch by nothing, a splinter, any byte or another stretch. */
static void damage(char *text, uint64_t *state)
{
    const size_t length = strlen(text);
    const size_t at = draw(state) % (length + 1);
    const size_t cut = strnlen(text + at, draw(state) % 4);
    char patch[16] = "";
    switch (draw(state) % 4) {
    case 0:
        APPEND(patch, PICK(state, splinters));
        break;
    case 1:
        patch[0] = (char)draw(state);
        break;
    case 2:
        APPEND(patch, text + draw(state) % (length + 1));
        break;
    default:
        break;
    }
    char rest[TEXT_SIZE] = "";
    APPEND(rest, text + at + cut);
    snprintf(text + at, TEXT_SIZE - at, "%s", patch);
    append(text, TEXT_SIZE, rest);
}

static bool survives(const char *text)
{
    pdeme_plan *plan = NULL;
    pdeme_error err;
    const pdeme_status status = try_resolve(text, &plan, &err);
    if (status == PDEME_OK) {
        pdeme_plan_destroy(resolve_again(plan));
        pdeme_plan_destroy(plan);
    } else {
        EXPECT(status == PDEME_BAD_INPUT && strncmp(err.message, "s.ini:", 6) == 0 &&
                   pdeme_is_utf8(err.message) && !strpbrk(err.message, "\r\n\x1b"),
               "%s", err.message);
    }
    EXPECT(try_resolve(text, &plan, NULL) == status, "another status without err:\n%s", text);
    pdeme_plan_destroy(plan);
    return status == PDEME_OK;
}

START_TEST(random_damage_does_no_harm)
{
    enum { TRIALS = 4000 };
    size_t survivors = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        uint64_t state = seed;
        char text[TEXT_SIZE] = "";
        APPEND(text, intact[_i]);
        for (uint64_t left = 1 + seed % 3; left > 0; left--) {
            damage(text, &state);
        }
        survivors += survives(text);
    }
    ck_assert_uint_gt(survivors, TRIALS / 50);
    ck_assert_uint_lt(survivors, TRIALS / 2);
}
END_TEST

START_TEST(a_file_may_end_anywhere)
{
    char text[TEXT_SIZE] = "";
    for (size_t length = 0; intact[_i][length]; length++) {
        survives(text);
        text[length] = intact[_i][length];
    }
    ck_assert(survives(text));
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("damage");
    tcase_add_loop_test(tests, random_damage_does_no_harm, 0, COUNT_OF(intact));
    tcase_add_loop_test(tests, a_file_may_end_anywhere, 0, COUNT_OF(intact));
    return run_in_scratch_folder("study", tests);
}
