/* Studies for the tests of a run. */
#ifndef PDEME_TESTS_RUN_STUDIES_H
#define PDEME_TESTS_RUN_STUDIES_H

#include "internal/population.h"

#include <polydeme/polydeme.h>

#include <check.h>

#define EXPECT_OK(call)                                                                            \
    do {                                                                                           \
        pdeme_error err = {""};                                                                    \
        const pdeme_status outcome = (call);                                                       \
        ck_assert_msg(outcome == PDEME_OK, "%s", err.message);                                     \
    } while (0)

/* From "key=value" settings, parted by |. */
pdeme_study *study_of(const char *settings);
pdeme_plan *plan_of(const char *settings);
pdeme_run *run_of(const char *settings, pdeme_comm *comm);

/* Every column, to the bit. */
bool same_members(const pdeme_population *a, const pdeme_population *b);

#endif
