/* Loading, checking, opening and closing the user's model: that of problem.library, or the one of
 * the program that embeds us. */
#ifndef PDEME_EVALUATORS_MODEL_BINDING_H
#define PDEME_EVALUATORS_MODEL_BINDING_H

#include "src/study/plan.h"

/* Gives the plan's binding a copy of `model`, if that suits the study. NULL stands for no
 * functions at all. */
pdeme_status pdeme_binding_adopt(const pdeme_plan *plan, const pdeme_model *model, void *context,
                                 pdeme_error *err);

/* Adopts the model of problem.library, unless there is none or that has been done. */
pdeme_status pdeme_binding_load(const pdeme_plan *plan, pdeme_error *err);

/* Loads it and calls its `open`, unless that has been done. */
pdeme_status pdeme_binding_open(const pdeme_plan *plan, pdeme_error *err);

/* Accepts one that is zeroed. */
void pdeme_binding_close(pdeme_binding *binding);

#endif
