/* Studies for the tests of a run. */
#ifndef PDEME_TESTS_RUN_STUDIES_H
#define PDEME_TESTS_RUN_STUDIES_H

#include "internal/population.h"
#include "tests/support/harness.h"

#include <polydeme/polydeme.h>

#include <check.h>

/* From "key=value" settings, parted by |. The algorithm is nsga2, unless they name another. */
pdeme_study *study_of(const char *settings);
pdeme_plan *plan_of(const char *settings);
pdeme_run *run_of(const char *settings, pdeme_comm *comm);

/* Every column, to the bit. */
bool same_members(const pdeme_population *a, const pdeme_population *b);

#endif
