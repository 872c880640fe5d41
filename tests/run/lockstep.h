/* The oracle for the island loop: islands as the manual describes them, in one plain loop,
 * with no ranks, messages or marks. For built-in problems with a limit that is a number. */
#ifndef PDEME_TESTS_RUN_LOCKSTEP_H
#define PDEME_TESTS_RUN_LOCKSTEP_H

#include "src/study/plan.h"

enum { MOST_ISLANDS = 20 };

/* Fills `islands` with the last members of each, the best first. */
void run_in_lockstep(const pdeme_plan *plan, pdeme_population *islands);

#endif
