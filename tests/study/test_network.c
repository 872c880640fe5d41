/* islands.topology as a name or a list of links, and the limits of a network. */
#include "tests/study/support.h"

/* The value is on line 4. */
#define TOPOLOGY ZDT1 "[islands]\ntopology = "

static const char *const taken[][2] = {
    {TOPOLOGY "Torus", "count = 1\ntopology = torus\n"},
    {TOPOLOGY "star;was star.edges", "topology = star\n"},
    {TOPOLOGY "2-1 0-1", "count = 3\ntopology = 0-1 1-2\n"},
    {TOPOLOGY "0-1, 1-2,2-3 ; 3-4", "count = 4\ntopology = 0-1 1-2 2-3\n"},
    {TOPOLOGY "0-1; 1-2;2-3", "count = 4\ntopology = 0-1 1-2 2-3\n"},
    {TOPOLOGY "2-1\ncount = 5\ndirected = yes", "count = 5\ntopology = 2-1\n"},
    {TOPOLOGY "none\ndirected = yes", "topology = none\n"},
    {TOPOLOGY "full\ncount = 1448", "topology = full\n"},
    {TOPOLOGY "hypercube\ncount = 1e5\n[algorithm]\nname = nsga2", "topology = hypercube\n"},
};

START_TEST(a_value_resolves_to_one_spelling)
{
    pdeme_plan *plan = resolve(taken[_i][0]);
    expect_part(pdeme_plan_text(plan), taken[_i][1]);
    pdeme_plan_destroy(resolve_again(plan));
    pdeme_plan_destroy(plan);
}
END_TEST

static const struct {
    const char *study;
    size_t line;
    const char *cause;
} refusals[] = {
    {TOPOLOGY "rnig", 4,
     "it must be none, ring, star, full, torus, hypercube, random, the path of an .edges file, or "
     "links such as 0-1 0-2; did you mean ring?"},
    {TOPOLOGY "0 1, 1 2", 4, "links such as 0-1 0-2"},
    {TOPOLOGY "0-1 2", 4, "\"2\" is no link"},
    {TOPOLOGY "0-1 2-", 4, "\"2-\" is no link"},
    {TOPOLOGY "0-1-2", 4, "\"0-1-2\" is no link"},
    {TOPOLOGY "0->1", 4, "\">1\" is no island"},
    {TOPOLOGY "0-1 1\u20132", 4, "a typographic minus"},
    {TOPOLOGY "0-1 1-3\ncount = 3", 4, "island 3 does not exist; islands.count is 3"},
    {TOPOLOGY "star\ndirected = yes", 5, "the links of star always go both ways"},
    {TOPOLOGY "full\ndirected = yes", 5, "the links of full always go both ways"},
    {TOPOLOGY "hypercube\ndirected = yes", 5, "the links of hypercube always go both ways"},
    {TOPOLOGY "full\ncount = 1449", 4, "2098152 links, counted each way, and the limit is 2097152"},
    {TOPOLOGY "full\ncount = 1e5", 4, "9999900000 links"},
    {TOPOLOGY "full\ncount = 1024\nmigrants = 200\n[algorithm]\npopulation = 200", 4,
     "1047552 links times islands.migrants (200) times the 32 numbers"},
    {TOPOLOGY "0-99999\n[algorithm]\npopulation = 1000", 0, "islands.count (100000) times"},
};

START_TEST(a_wrong_network_is_refused)
{
    expect_refusal(refusals[_i].study, refusals[_i].line, refusals[_i].cause);
}
END_TEST

START_TEST(the_network_follows_the_other_keys)
{
    pdeme_plan *plan = resolve(TOPOLOGY "random\ncount = 9\ndirected = yes\n[run]\nseed = 77");
    ck_assert_str_eq(plan->network.topology->name, "random");
    ck_assert_uint_eq(plan->network.islands, 9);
    ck_assert(plan->network.directed);
    ck_assert_uint_eq(plan->network.seed, 77);
    pdeme_plan_destroy(plan);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("network");
    tcase_add_loop_test(tests, a_value_resolves_to_one_spelling, 0, COUNT_OF(taken));
    tcase_add_loop_test(tests, a_wrong_network_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, the_network_follows_the_other_keys);
    return run_suite("study", tests);
}
