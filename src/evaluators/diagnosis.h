#ifndef PDEME_EVALUATORS_DIAGNOSIS_H
#define PDEME_EVALUATORS_DIAGNOSIS_H

#include "src/store/failure.h"
#include "src/study/plan.h"

#define PDEME_SEED_VARIABLE "POLYDEME_SEED"

/* After a simulator has exited without ever answering: whether it was not found, its syntax is
 * wrong or its script is missing. No other design would fare better then, and `failure` says why.
 * The shell's own codes count only if `is_unprompted`, since a script may meet them on one design.
 */
bool pdeme_simulator_cannot_start(const pdeme_plan *plan, int exit_code, bool is_unprompted,
                                  pdeme_failure *failure);

/* Whether the command's first word is no program that could run in `folder`. */
bool pdeme_lacks_first_program(const pdeme_plan *plan, const char *folder);

/* Refuses a command that surely cannot start, without running it. */
pdeme_status pdeme_foresee_command(const pdeme_plan *plan, pdeme_error *err);

/* Adds a hint if there are no templates, and a file that the study names looks like one. */
void pdeme_look_for_forgotten_template(const pdeme_plan *plan, pdeme_failure *failure);

/* The same for a loop that may not expect a seed after the variables. */
void pdeme_remind_loop_of_seed(const pdeme_plan *plan, pdeme_failure *failure);

/* A note for the user if the simulator may not see the seeds that its noise needs, or NULL. */
const char *pdeme_doubt_about_seeds(const pdeme_plan *plan);

#endif
