/* .edges files, as people save them. */
#include "src/study/edges.h"
#include "tests/study/support.h"

#include <stdlib.h>
#include <sys/stat.h>

#define WITH_FILE ZDT1 "[islands]\ntopology = n.edges\n"

static void write_edges(const char *text)
{
    write_file("n.edges", text, strlen(text));
}

static void expect_resolved(const char *study, const char *part)
{
    pdeme_plan *plan = resolve(study);
    expect_part(pdeme_plan_text(plan), part);
    pdeme_plan_destroy(resolve_again(plan));
    pdeme_plan_destroy(plan);
}

static void expect_file_refusal(const char *study, const char *start)
{
    pdeme_plan *plan = NULL;
    pdeme_error err;
    ck_assert_int_eq(try_resolve(study, &plan, NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(try_resolve(study, &plan, &err), PDEME_BAD_INPUT);
    ck_assert_msg(strncmp(err.message, start, strlen(start)) == 0, "%s", err.message);
}

static const char *const spellings[] = {
    "12\n0 1\n1 2\n2 11\n",
    "0 1\n1 2\n2 11",
    "11 2\n0 1\n2 1\n1 0\n0 1\n5 5\n",
    "\ufeff12\r\n0 1\r\n1 2\r\n2 11\r\n",
    "12\r0 1\r1 2\r2 11\r",
    "\n\n 12 \n\n\t0\t1\t\n  1   2  \n2\u00a011\n\n",
    "12,\n0,1\n1, 2,\n,\n2 ,11,,\n",
    "12;\n0;1\n1; 2;\n;\n2 ;11\n",
    "\"12\",\"\"\n\"0\",\"1\"\n\"1\",\"2\"\n\"2\",\"11\"\n",
    "# 3 links\n12 # islands\n;3 4\n% 4 5\n0 1#5 6\n1 2 ; to 7\n2 11\n#6 7\n",
    "My network\n\nsource,target\n0,1\n1,2\n2,11\n",
    "sep=;\nnode1;node2\n0;1\n1;2\n2;11\n",
    "12\nfrom to\n0 1\n1 2\n2 11\n",
    "0 1 {}\n1 2 {}\n2 11 {}\n",
    "0.0 1.0\n1.000000000000000000e+00 2.000000000000000000e+00\n2e0 1.1e+01\n",
    "12\n0-1\n1-2 2-11\n",
};

START_TEST(each_spelling_gives_the_same_links)
{
    write_edges(spellings[_i]);
    expect_resolved(WITH_FILE, "count = 12\ntopology = 0-1 1-2 2-11\n");
}
END_TEST

static const char *const refusals[][2] = {
    {"3\n0 1\n\n1 3\n",
     "n.edges:4: island 3 does not exist; the count on line 1 is 3, so islands go from 0 to 2"},
    {"3\r\n0 1\r\n7 1\r\n", "n.edges:3: island 7 does not exist"},
    {"0 100000", "n.edges:1: island 100000 does not exist; islands.count is at most 100000"},
    {"0 4294967297", "n.edges:1: island 4294967297 does not exist"},
    {"0 1\n0 -1", "n.edges:2: \"-1\" is no island"},
    {"0 1.5", "n.edges:1: \"1.5\" is no island"},
    {"O 1\n1 2", "n.edges:1: \"O\" is no island"},
    {"#REF!,1\n1,2", "n.edges:1: \"#REF!\" is no island"},
    {"0,1\n#N/A,#N/A", "n.edges:2: \"#N/A\" is no island"},
    {"0 1\nsource target", "n.edges:2: \"source\" is no island"},
    {"(0, 1)\n(1, 2)", "n.edges:1: \"(0\" is no island"},
    {"Star of 6 islands\n0 1", "n.edges:1: \"Star of 6 islands\" is no link"},
    {"0 1 0.5", "n.edges:1: \"0 1 0.5\" is no link; a line holds two islands, like 0 1, and no w"},
    {"0 1 {'weight': 2}", "n.edges:1: \"0 1 {'weight': 2}\" is no link"},
    {"0 1 ; 1 2", "n.edges:1: \"0 1 ; 1 2\" is no link"},
    {"0 1\n2\n", "n.edges:2: \"2\" is no link"},
    {"from,to\n,4\n0,1\n", "n.edges:2: \",4\" is no link"},
    {"3\n3\n", "n.edges:2: \"3\" is no link"},
    {"0\n", "n.edges:1: \"0\" is neither a link"},
    {"100001\n", "n.edges:1: \"100001\" is neither a link"},
    {"3\nn0 n1\nn1 n2\n", "n.edges: there is no link in it"},
    {"", "n.edges: there is no link in it"},
    {"# nothing\nhub north\nhub south\n", "n.edges: there is no link in it"},
};

START_TEST(a_refusal_names_the_file_the_line_and_the_cause)
{
    write_edges(refusals[_i][0]);
    expect_file_refusal(WITH_FILE, refusals[_i][1]);
}
END_TEST

START_TEST(the_study_and_the_file_agree_on_the_count)
{
    write_edges("# a comment\n5\n0 1\n");
    expect_resolved(WITH_FILE, "count = 5\n");
    expect_resolved(WITH_FILE "count = 5", "count = 5\n");
    expect_file_refusal(WITH_FILE "count = 6",
                        "n.edges:2: the file is for 5 islands, but islands.count is 6");
    expect_file_refusal(WITH_FILE "count = ranks",
                        "n.edges:2: the file is for 5 islands, but islands.count is 1");
    write_edges("0 1\n1 2\n");
    expect_resolved(WITH_FILE "count = 9", "count = 9\n");
    expect_file_refusal(WITH_FILE "count = 2",
                        "n.edges:2: island 2 does not exist; islands.count is 2,");
}
END_TEST

START_TEST(directed_links_keep_their_way)
{
    write_edges("2 1\n1 0\n0 1\n");
    expect_resolved(WITH_FILE "directed = yes", "topology = 0-1 1-0 2-1\n");
}
END_TEST

START_TEST(a_count_alone_leaves_the_islands_apart)
{
    write_edges("4\n");
    pdeme_plan *plan = resolve(WITH_FILE);
    pdeme_plan *again = resolve_again(plan);
    ck_assert_uint_eq(pdeme_network_parts(&again->network), 4);
    ck_assert(!pdeme_network_is_none(&again->network));
    pdeme_plan_destroy(again);
    pdeme_plan_destroy(plan);
}
END_TEST

START_TEST(a_path_may_hold_blanks_and_comment_marks)
{
    write_file("star#2.edges", "0 2", 3);
    expect_resolved(ZDT1 "[islands]\ntopology = star#2.edges # new", "topology = 0-2\n");
    write_file("1-my net ;.txt", "0 3", 3);
    expect_resolved(ZDT1 "[islands]\ntopology = \"1-my net ;.txt\"", "topology = 0-3\n");
}
END_TEST

START_TEST(what_is_no_text_file_is_refused)
{
    expect_refusal(ZDT1 "[islands]\ntopology = absent.edges", 4, "absent.edges: No such file");
    expect_refusal(ZDT1 "[islands]\ntopology = nets\\a.edges", 4, "written with /, not \\");
    ck_assert_int_eq(mkdir("folder.edges", 0700), 0);
    expect_refusal(ZDT1 "[islands]\ntopology = folder.edges", 4, "Is a directory");
    expect_refusal(ZDT1 "[islands]\ntopology = /dev/zero", 4, "holds at most 32 MiB");
    write_file("n.edges", "\xff\xfe\x30\0 \0\x31\0", 8);
    expect_refusal(WITH_FILE, 4, "n.edges: this is UTF-16");
}
END_TEST

START_TEST(a_file_may_link_1024_islands_in_every_way_and_no_more)
{
    FILE *file = fopen("n.edges", "w");
    ck_assert_ptr_nonnull(file);
    for (int i = 0; i < PDEME_LISTED_LINK_LIMIT; i++) {
        fprintf(file, "%d %d\n", i % 1024, i / 1024);
    }
    fflush(file);
    pdeme_plan *plan = resolve(WITH_FILE "directed = yes");
    pdeme_plan *again = resolve_again(plan);
    ck_assert_uint_eq(again->network.links.count, 1047552);
    pdeme_plan_destroy(again);
    pdeme_plan_destroy(plan);
    fputs("0 1\n", file);
    fclose(file);
    expect_file_refusal(WITH_FILE, "n.edges:1048577: at most 1048576 links");
}
END_TEST

START_TEST(any_text_is_read_or_refused_with_its_place)
{
    static const char *const pieces[] = {"0", "1", "2", "17", " ",  " ", "\n", "\n",   "\r", ",",
                                         ";", "#", "-", "\"", "{}", "a", ".",  "\xc2", "%s"};
    size_t taken = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        uint64_t state = seed;
        char text[64] = "";
        for (uint64_t left = draw(&state) % 12; left > 0; left--) {
            APPEND(text, PICK(&state, pieces));
        }
        pdeme_edges edges = {0};
        pdeme_error err;
        if (pdeme_edges_parse_file(&edges, "n.edges", text, &err) == PDEME_OK) {
            taken++;
            EXPECT(edges.islands > 0 ? edges.islands_named <= edges.islands : edges.links.count > 0,
                   "seed %d gives no count, or a link past it", (int)seed);
        } else {
            EXPECT(strncmp(err.message, "n.edges:", 8) == 0, "%s", err.message);
        }
        free(edges.links.items);
    }
    ck_assert_uint_gt(taken, 100);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("edges");
    tcase_add_loop_test(tests, each_spelling_gives_the_same_links, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_refusal_names_the_file_the_line_and_the_cause, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, the_study_and_the_file_agree_on_the_count);
    tcase_add_test(tests, directed_links_keep_their_way);
    tcase_add_test(tests, a_count_alone_leaves_the_islands_apart);
    tcase_add_test(tests, a_path_may_hold_blanks_and_comment_marks);
    tcase_add_test(tests, what_is_no_text_file_is_refused);
    tcase_add_test(tests, a_file_may_link_1024_islands_in_every_way_and_no_more);
    tcase_add_test(tests, any_text_is_read_or_refused_with_its_place);
    return run_in_scratch_folder("study", tests);
}
