#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>

int run_suite(const char *name, TCase *tests)
{
    tcase_set_timeout(tests, 0); /* Meson keeps the only clock */
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

void expect_rate(size_t hits, size_t trials, double chance)
{
    const double mean = (double)trials * chance;
    ck_assert_uint_gt(trials, 0);
    ck_assert_msg(fabs((double)hits - mean) <= 5.0 * sqrt(mean * (1.0 - chance)),
                  "%zu of %zu, where about %.1f were expected", hits, trials, mean);
}
