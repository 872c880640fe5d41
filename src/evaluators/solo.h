/* An evaluator outside a run, which this process waits for. */
#ifndef PDEME_EVALUATORS_SOLO_H
#define PDEME_EVALUATORS_SOLO_H

#include "src/evaluators/evaluator.h"

/* It must stay at one address. */
typedef struct pdeme_solo {
    pdeme_plan plan; /* shares all but its binding with the caller's */
    pdeme_binding binding;
    pdeme_log no_log;
    pdeme_evaluator *evaluator;
} pdeme_solo;

/* `model`, unless it is NULL, takes the place of the plan's own simulator. The solo must be
 * released even if this fails. */
pdeme_status pdeme_solo_begin(pdeme_solo *solo, const pdeme_plan *plan, const pdeme_model *model,
                              void *context, pdeme_error *err);
void pdeme_solo_release(pdeme_solo *solo);

/* Returns once `*done` has risen. */
pdeme_status pdeme_solo_evaluate(pdeme_solo *solo, pdeme_population *batch, size_t *done,
                                 pdeme_error *err);

pdeme_status pdeme_solo_finish(pdeme_solo *solo, pdeme_error *err);

#endif
