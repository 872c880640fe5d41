/* The small tools for typed text. */
#include "src/text/words.h"
#include "tests/study/support.h"

START_TEST(trimming_takes_pasted_blanks_and_no_part_of_a_letter)
{
    char padded[] =
        "\ufeff \u00a0a\u00a0 à\t\u200b\r"; /* à ends in the same byte as a no-break space */
    ck_assert_str_eq(pdeme_trim(padded), "a\u00a0 à");
    char spaced[] = "\u3000a\u00a0b\tc\u202f";
    ck_assert_str_eq(pdeme_plain_blanks(spaced), "a b c");
    char empty[] = " \u00a0";
    ck_assert_str_eq(pdeme_trim(empty), "");
}
END_TEST

START_TEST(only_well_formed_utf8_passes)
{
    static const char *const wrong[] = {
        "\xe4",         "a\x80",        "\xe2\x82",        "\xc0\xa0",
        "\xe0\x80\xa0", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    ck_assert(pdeme_is_utf8("aö幅\U0001f600"));
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_msg(!pdeme_is_utf8(wrong[i]), "took number %zu", i);
    }
}
END_TEST

START_TEST(words_match_in_any_letter_case)
{
    ck_assert(pdeme_same_word("Seed", "sEED"));
    ck_assert(!pdeme_same_word("seed", "seeds"));
    ck_assert_str_eq(pdeme_after_word("REAL \t-1", "real"), "-1");
    ck_assert_ptr_null(pdeme_after_word("really", "real"));
    ck_assert_ptr_null(pdeme_after_word("re", "real"));
}
END_TEST

START_TEST(a_swap_is_one_edit)
{
    ck_assert_uint_eq(pdeme_edit_distance("SEED", "seed"), 0);
    ck_assert_uint_eq(pdeme_edit_distance("sede", "seed"), 1);
    ck_assert_uint_eq(pdeme_edit_distance("kitten", "sitting"), 3);
    ck_assert_uint_eq(pdeme_edit_distance("", "seed"), 4);
}
END_TEST

START_TEST(an_excerpt_is_one_line_of_whole_characters)
{
    pdeme_excerpt excerpt = pdeme_excerpt_of("a\tb\n\x1b[2J\xc2\x9b\xe4ö", SIZE_MAX);
    ck_assert_str_eq(excerpt.text, "a b?"
                                   "?[2J?"
                                   "?"
                                   "?ö");
    excerpt = pdeme_excerpt_of("aöb", 2);
    ck_assert_str_eq(excerpt.text, "a?");

    char text[400] = "a";
    for (int i = 0; i < 100; i++) {
        APPEND(text, "幅");
    }
    excerpt = pdeme_excerpt_of(text, SIZE_MAX);
    ck_assert_str_eq(excerpt.text + 235, "幅...");
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("words");
    tcase_add_test(tests, trimming_takes_pasted_blanks_and_no_part_of_a_letter);
    tcase_add_test(tests, only_well_formed_utf8_passes);
    tcase_add_test(tests, words_match_in_any_letter_case);
    tcase_add_test(tests, a_swap_is_one_edit);
    tcase_add_test(tests, an_excerpt_is_one_line_of_whole_characters);
    return run_suite("text", tests);
}
