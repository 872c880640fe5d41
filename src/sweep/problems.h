/* Which cells solve one problem, and so share a reference point, and which are one setting. */
#ifndef PDEME_SWEEP_PROBLEMS_H
#define PDEME_SWEEP_PROBLEMS_H

#include "src/study/plan.h"
#include "src/sweep/findings.h"
#include "src/sweep/index.h"

/* Sets the cell's problem, which is added if `known` lacks it. The cell has its values. */
pdeme_status sweep_find_problem(sweep_findings *findings, sweep_index *known, sweep_cell *cell,
                                const pdeme_study *study, const pdeme_plan *plan, pdeme_error *err);

/* Once all cells have their problem: lists each problem's cells and settings, and completes the
 * names. Returns false if memory runs out. */
bool sweep_sort_cells(sweep_findings *findings);

/* See sweep_problem. */
uint64_t sweep_origin_of(const pdeme_plan *plan);

/* Its count is 0 while the problem has none. */
pdeme_reference sweep_reference_of(const sweep_problem *problem);

/* Gives the problem this point, unless either is lacking. Returns false if it has another. */
bool sweep_share_reference(sweep_problem *problem, const pdeme_reference *reference);

/* As output.reference would be written. */
pdeme_error sweep_reference_text(const pdeme_reference *reference);

#endif
