/* Assertions for every suite, and the runner of those without the MPI harness. */
#ifndef PDEME_TESTS_HARNESS_H
#define PDEME_TESTS_HARNESS_H

#include <check.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For inner loops: Check's own assertions write to a file each time that they hold. */
#define EXPECT(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))
#define HOLDS(condition) EXPECT(condition, "%s", #condition)

/* For a call whose last argument is `&err`. */
#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        pdeme_error err = {""};                                                                    \
        const pdeme_status returned = (call);                                                      \
        ck_assert_msg(returned == PDEME_OK, "%s: %s", #call, err.message);                         \
    } while (0)

/* Runs the tests, and returns the program's exit status. */
int run_suite(const char *name, TCase *tests);

/* Fails unless `hits` is within five standard deviations of what `chance` predicts. */
void expect_rate(size_t hits, size_t trials, double chance);

#endif
