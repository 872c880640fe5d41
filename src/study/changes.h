/* Which keys may differ between the starts of one run. */
#ifndef PDEME_STUDY_CHANGES_H
#define PDEME_STUDY_CHANGES_H

#include "src/study/plan.h"

/* Refuses, by name, a difference that would alter the past however far the run has come. Limits are
 * left to the caller, and so is a reference point that `before` left to be chosen. */
pdeme_status pdeme_plan_check_changes(const pdeme_plan *before, const pdeme_plan *now,
                                      pdeme_error *err);

/* All that it compares but the reference point, as a new string. NULL if memory runs out. */
char *pdeme_plan_fixed_part(const pdeme_plan *plan);

/* Refuses the difference in one key. `reason`, which may be NULL, follows "since". */
pdeme_status pdeme_refuse_change(const pdeme_settings *before, const pdeme_settings *now,
                                 pdeme_key_id id, const char *reason, pdeme_error *err);

#endif
