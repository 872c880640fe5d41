/* algorithm.start: known designs for the first generation. Once it is resolved, the key lists them
 * itself, each after a bar, so that a run depends on no file. */
#ifndef PDEME_STUDY_START_H
#define PDEME_STUDY_START_H

#include "src/csv/csv.h"
#include "src/study/plan.h"

/* Reads a design from each row of a file, checks it, and numbers it from 1. Other columns are
 * ignored. `csv` and `designs` must be released even if this fails. */
pdeme_status pdeme_designs_read(const pdeme_layout *layout, const char *path, pdeme_csv *csv,
                                pdeme_population *designs, pdeme_error *err);

/* The seed of an evaluation outside a run, unless its file gives one. */
enum { PDEME_PLAIN_SEED = 1 };

/* Gives the designs that were read from `csv` their seeds, if the study has seeds. */
pdeme_status pdeme_seeds_read(const pdeme_csv *csv, pdeme_population *designs, pdeme_error *err);

/* Fills `plan->start`. Needs the layout, the population and the number of islands. */
pdeme_status pdeme_plan_resolve_start(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err);

#endif
