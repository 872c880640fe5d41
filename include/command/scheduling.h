/* The built-in problem of scheduling moldable tasks. See docs/problems.md. */
#ifndef PDEME_COMMAND_SCHEDULING_H
#define PDEME_COMMAND_SCHEDULING_H

#include "command/catalogue.h"

#include <polydeme/study.h>

/* The generator's flags in turn, and NULL after the last. */
const pdeme_key *pdeme_scheduling_flag_at(size_t index);

/* Draws an instance, as one line of JSON that problem.instance takes. `flags` holds names and
 * values in turn, such as {"--ntasks", "50", NULL}. The seed is 0 unless it is given. The caller
 * free()s `*json`. */
pdeme_status pdeme_scheduling_generate(const char *const *flags, char **json, pdeme_error *err);

/* A makespan that no schedule can beat, or NaN if the plan's problem is not scheduling. */
double pdeme_scheduling_lower_bound(const pdeme_plan *plan);

#endif
