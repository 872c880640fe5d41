/* The body of main() for a test program that does without the MPI harness. */
#ifndef PDEME_TESTS_COMM_RUN_SUITE_H
#define PDEME_TESTS_COMM_RUN_SUITE_H

#include <check.h>
#include <stdlib.h>

static inline int run_suite(const char *name, TCase *tests)
{
    Suite *suite = suite_create(name);
    /* Meson has the time limit. Check's own would fail a sound test on a busy machine. */
    tcase_set_timeout(tests, 0);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
