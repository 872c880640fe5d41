/* Stands in for comm/idle.c, in simulated time. */
#ifndef PDEME_SIMULATED_WAIT_H
#define PDEME_SIMULATED_WAIT_H

#include "benchmarks/simulated/rank.h"

/* Makes every rank look for work each millisecond, as a real one does. It is far slower to
 * simulate, and shows what sleeping through the quiet spells changes. */
void never_sleep_through(void);

/* Tells `rank` that a message is on its way. */
void wake(simulated_rank *rank);

#endif
