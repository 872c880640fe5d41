#include "src/evaluators/evaluator.h"

pdeme_evaluator *pdeme_evaluator_create(const pdeme_plan *plan, pdeme_log *log)
{
    return plan->problem                      ? pdeme_built_in_evaluator(plan->problem)
           : pdeme_has_model(&plan->settings) ? pdeme_model_evaluator(plan)
                                              : pdeme_simulator_evaluator(plan, log);
}

pdeme_status pdeme_evaluator_start(pdeme_evaluator *evaluator, pdeme_error *err)
{
    return evaluator->kind->start ? evaluator->kind->start(evaluator, err) : PDEME_OK;
}

void pdeme_evaluator_destroy(pdeme_evaluator *evaluator)
{
    if (evaluator) {
        evaluator->kind->destroy(evaluator);
    }
}
