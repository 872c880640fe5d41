/* Hosts from files and from the schedulers' variables. */
#include "src/launch/hosts.h"
#include "tests/support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct example {
    const char *text;
    const char *expected; /* the hosts, or a part of the message */
} example;

typedef struct allocation {
    const char *nodes;
    const char *tasks;
    const char *cpus;
    const char *expected;
} allocation;

static char path[64];

int __wrap_gethostname(char *name, size_t size)
{
    snprintf(name, size, "here.example.org");
    return 0;
}

static void set_variable(const char *name, const char *value)
{
    ck_assert_int_eq(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

static void allocate(const allocation *job)
{
    set_variable("SLURM_JOB_NODELIST", job->nodes);
    set_variable("SLURM_TASKS_PER_NODE", job->tasks);
    set_variable("SLURM_JOB_CPUS_PER_NODE", job->cpus);
}

static void set_up(void)
{
    allocate(&(allocation){0});
    set_variable("PBS_NODEFILE", NULL);
    set_variable("SLURMD_NODENAME", NULL);
    set_variable("HYDRA_LAUNCHER", NULL);
    set_variable("HYDRA_BOOTSTRAP", NULL);
    snprintf(path, sizeof path, "/tmp/polydeme-hosts-XXXXXX");
    ck_assert_int_eq(close(mkstemp(path)), 0);
}

static void tear_down(void)
{
    unlink(path);
}

static const char *file_of(const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

static void expect_hosts(const char *hostfile, const char *expected)
{
    launch_hosts hosts;
    ASSERT_OK(launch_hosts_find(hostfile, &hosts, &err));
    char found[512] = "";
    for (size_t i = 0, used = 0; i < hosts.count && used < sizeof found; i++) {
        used += (size_t)snprintf(found + used, sizeof found - used, "%s%s:%zu", i ? " " : "",
                                 hosts.list[i].name, hosts.list[i].slots);
    }
    ck_assert_str_eq(found, expected);
    launch_hosts_release(&hosts);
}

static void expect_refusal(const char *hostfile, const char *cause)
{
    launch_hosts hosts;
    pdeme_error err = {""};
    ck_assert_int_eq(launch_hosts_find(hostfile, &hosts, &err), PDEME_BAD_INPUT);
    launch_hosts_release(&hosts);
    ck_assert_msg(strstr(err.message, cause), "\"%s\" lacks \"%s\"", err.message, cause);
    ck_assert(!hostfile || strstr(err.message, hostfile));
    ck_assert_int_eq(launch_hosts_find(hostfile, &hosts, NULL), PDEME_BAD_INPUT);
    launch_hosts_release(&hosts);
}

static const example good_files[] = {
    {"b\na", "b:1 a:1"},
    {"a:4\nb : 2\n", "a:4 b:2"},
    {"a slots=4\nb\tSlots = 2 max_slots=8\nc max-slots=3\nd max_slots=9 slots=5",
     "a:4 b:2 c:3 d:5"},
    {"a\nb\na\nb\na:2\n", "a:4 b:2"},
    {"Node1\nNODE1\nnode1\nnode10", "Node1:3 node10:1"},
    {"# rack 1; $(old)\n\n  a:2  # fast\n \t\nb#slow", "a:2 b:1"},
    {"\xef\xbb\xbfn1:2\r\nn2\xc2\xa0slots=3\r\n\r\nn3\rn4", "n1:2 n2:3 n3:1 n4:1"},
    {"192.0.2.7:2\nn_1-ib.example.org:65536", "192.0.2.7:2 n_1-ib.example.org:65536"},
    {"a\nb:2\nHERE:3\nc", "HERE:3 a:1 b:2 c:1"},
    {"here.example.net\nhere.example.org", "here.example.org:1 here.example.net:1"},
    {"a\nher\nhere2", "a:1 her:1 here2:1"},
    {"a\nlocalhost", "localhost:1 a:1"},
    {"192.0.2.7\n127.0.0.1", "127.0.0.1:1 192.0.2.7:1"},
};

START_TEST(a_file_gives_its_hosts)
{
    expect_hosts(file_of(good_files[_i].text), good_files[_i].expected);
}
END_TEST

static const example bad_files[] = {
    {"", "names no host"},
    {"# a\n\n", "names no host"},
    {"a\r\n\r\nb 4\r\n",
     ":3: expected \"host\", \"host:4\" or \"host slots=4\", but found \"b 4\""},
    {"a b", ":1: expected"},
    {"a:", ":1: expected"},
    {":4", ":1: expected"},
    {"a:-1", ":1: expected"},
    {"a:2.5", ":1: expected"},
    {"a:2 slots=3", ":1: expected"},
    {"a slots=2 slots=3", ":1: expected"},
    {"a:2 ifhn=b", ":1: expected"},
    {"fe80::1", "IPv6"},
    {"a:0", ":1: a must have from 1 to 65536 slots"},
    {"a:65536\nA", ":2: A must have from 1 to 65536 slots"},
    {"a:18446744073709551617", "from 1 to 65536 slots"},
    {"-v", ":1: \"-v\" is no host name: a name starts with"},
    {"a;b", "is no host name"},
    {"$HOST", "is no host name"},
    {"a,b", "is no host name"},
    {"slots=4", "is no host name"},
    {"n\xc3\xb6", "ASCII"},
    {"me@a", "~/.ssh/config"},
    {"n[1-2]", "a line of its own"},
};

START_TEST(a_wrong_line_is_named)
{
    expect_refusal(file_of(bad_files[_i].text), bad_files[_i].expected);
}
END_TEST

static const allocation good_jobs[] = {
    {"n1", NULL, NULL, "n1:1"},
    {"n[01-03,7],gpu[1-2]-ib[0-1]", "4(x2),3,1(x4),2", "8(x8)",
     "n01:4 n02:4 n03:3 n7:1 gpu1-ib0:1 gpu1-ib1:1 gpu2-ib0:1 gpu2-ib1:2"},
    {"n[9-10,099-100]", NULL, "72(x3),36", "n9:72 n10:72 n099:72 n100:36"},
    {"n[1-003],m[002-3]", "", "", "n1:1 n2:1 n3:1 m002:1 m003:1"},
    {"[1-2],a[1-2][3-4]", NULL, NULL, "1:1 2:1 a13:1 a14:1 a23:1 a24:1"},
    {"r[1-2]-ib,,x y", NULL, NULL, "r1-ib:1 r2-ib:1 x:1 y:1"},
    {"n[1,1]", "2,3", NULL, "n1:5"},
    {"n[1-2]", "1", "4(x2)", "n1:4 n2:4"},
    {"a,here", "2,3", NULL, "a:2 here:3"},
};

START_TEST(an_allocation_gives_its_hosts)
{
    allocate(&good_jobs[_i]);
    expect_hosts(NULL, good_jobs[_i].expected);
}
END_TEST

static const allocation bad_jobs[] = {
    {"n[1-99999999999]", .expected = "SLURM_JOB_NODELIST=n[1-99999999999]: a job has from 1 to"},
    {"n[0-65535][0-65535][0-65535][0-65535]", .expected = "1000000 hosts"},
    {"n[1-1000000],m", .expected = "1000000 hosts"},
    {",", .expected = "from 1 to"},
    {"n[18446744073709551616]", .expected = "brackets"},
    {"n[3-1]", .expected = "brackets"},
    {"n[]", .expected = "brackets"},
    {"n[1", .expected = "brackets"},
    {"n[1-]", .expected = "brackets"},
    {"n[1,]", .expected = "brackets"},
    {"n[a-c]", .expected = "brackets"},
    {"n[1[2]]", .expected = "brackets"},
    {"n1]", .expected = "is no host name"},
    {"-n[1-2]", .expected = "is no host name"},
    {"n[1-3]", "4(x2)", .expected = "SLURM_TASKS_PER_NODE=4(x2): expected a count for each"},
    {"n[1-3]", NULL, "4(x99999999999999999999),4", "SLURM_JOB_CPUS_PER_NODE="},
    {"n[1-2]", "4(x2", .expected = "as in 4(x2),3"},
    {"n1", "4,", .expected = "as in 4(x2),3"},
    {"n1", "0", .expected = "as in 4(x2),3"},
    {"n1", "4(x0),4", .expected = "as in 4(x2),3"},
};

START_TEST(a_wrong_allocation_is_named)
{
    allocate(&bad_jobs[_i]);
    expect_refusal(NULL, bad_jobs[_i].expected);
}
END_TEST

START_TEST(a_file_comes_before_pbs_and_pbs_before_slurm)
{
    expect_hosts(NULL, "");
    allocate(&(allocation){"slurm"});
    set_variable("PBS_NODEFILE", "");
    expect_hosts(NULL, "slurm:1");
    set_variable("PBS_NODEFILE", file_of("pbs\npbs\n"));
    expect_hosts(NULL, "pbs:2");
    set_variable("PBS_NODEFILE", "/dev/null/nodes");
    expect_refusal(NULL, "PBS_NODEFILE: cannot read the host list /dev/null/nodes");
    expect_hosts(file_of("own"), "own:1");
}
END_TEST

START_TEST(slurm_may_know_this_machine_by_another_name)
{
    allocate(&(allocation){"n[1-3]", "1,2,3"});
    set_variable("SLURMD_NODENAME", "n2");
    set_variable("HYDRA_LAUNCHER", "ssh");
    expect_hosts(NULL, "n2:2 n1:1 n3:3");
}
END_TEST

START_TEST(the_order_of_slurm_stands_where_srun_starts_the_ranks)
{
    allocate(&(allocation){"n[1-3]", "1,2,3"});
    set_variable("SLURMD_NODENAME", "n2");
    expect_hosts(NULL, "n1:1 n2:2 n3:3");
    set_variable("HYDRA_BOOTSTRAP", "slurm");
    expect_hosts(file_of("n1\nn2:4"), "n1:1 n2:4");
    set_variable("HYDRA_BOOTSTRAP", "ssh");
    expect_hosts(NULL, "n2:2 n1:1 n3:3");
}
END_TEST

START_TEST(a_name_has_at_most_253_characters)
{
    char name[300];
    snprintf(name, sizeof name, "%0253d:1", 7);
    expect_hosts(file_of(name), name);
    snprintf(name, sizeof name, "%0254d", 7);
    expect_refusal(file_of(name), "at most 253 characters");
    allocate(&(allocation){name});
    expect_refusal(NULL, "at most 253 characters");
    snprintf(name, sizeof name, "%0252d[9-10]", 7);
    allocate(&(allocation){name});
    expect_refusal(NULL, "at most 253 characters");
}
END_TEST

START_TEST(a_large_machine_is_read)
{
    allocate(&(allocation){"n[000001-200000],n[000001-200000]", "48(x400000)"});
    launch_hosts hosts;
    ASSERT_OK(launch_hosts_find(NULL, &hosts, &err));
    ck_assert_uint_eq(hosts.count, 200000);
    ck_assert_str_eq(hosts.list[199999].name, "n200000");
    ck_assert_uint_eq(hosts.list[199999].slots, 96);
    ck_assert_str_eq(hosts.source, "the Slurm allocation");
    launch_hosts_release(&hosts);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("hosts");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_file_gives_its_hosts, 0, COUNT_OF(good_files));
    tcase_add_loop_test(tests, a_wrong_line_is_named, 0, COUNT_OF(bad_files));
    tcase_add_loop_test(tests, an_allocation_gives_its_hosts, 0, COUNT_OF(good_jobs));
    tcase_add_loop_test(tests, a_wrong_allocation_is_named, 0, COUNT_OF(bad_jobs));
    tcase_add_test(tests, a_file_comes_before_pbs_and_pbs_before_slurm);
    tcase_add_test(tests, slurm_may_know_this_machine_by_another_name);
    tcase_add_test(tests, the_order_of_slurm_stands_where_srun_starts_the_ranks);
    tcase_add_test(tests, a_name_has_at_most_253_characters);
    tcase_add_test(tests, a_large_machine_is_read);
    return run_suite("hosts", tests);
}
