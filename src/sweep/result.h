/* Reading what a cell's folder says of its run. */
#ifndef PDEME_SWEEP_RESULT_H
#define PDEME_SWEEP_RESULT_H

#include "src/study/plan.h"
#include "src/sweep/findings.h"

/* That of a cell that waits. */
sweep_result sweep_no_result(void);

/* A folder with no summary that can be read gives no result. */
sweep_result sweep_result_read(const char *folder, const pdeme_plan *plan);

/* NULL if the folder has no study that can be read. Resuming then finds out what it is worth. */
pdeme_plan *sweep_plan_in(const char *folder);

#endif
