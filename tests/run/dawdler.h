#ifndef PDEME_TESTS_RUN_DAWDLER_H
#define PDEME_TESTS_RUN_DAWDLER_H

#include "src/run/run.h"

/* Has the run's built-in problem take up to 3 ms for a design, so that the ranks share it. */
void make_evaluator_dawdle(pdeme_run *run);

#endif
