#include "src/evaluators/solo.h"
#include "comm/idle.h"
#include "src/evaluators/inputs.h"
#include "src/evaluators/model/binding.h"

static pdeme_status check_inputs(const pdeme_plan *plan, pdeme_error *err)
{
    pdeme_list inputs = {0};
    const pdeme_status status =
        pdeme_list_inputs(&inputs, plan, pdeme_plan_workplace(plan), true, err);
    pdeme_list_release(&inputs);
    return status;
}

pdeme_status pdeme_solo_begin(pdeme_solo *solo, const pdeme_plan *plan, const pdeme_model *model,
                              void *context, pdeme_error *err)
{
    *solo = (pdeme_solo){*plan};
    solo->plan.binding = &solo->binding;
    if (model ? !model->evaluate : plan->settings.embedded) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "this needs a model with a function evaluate");
    }
    if (model) {
        solo->plan.problem = NULL;
        solo->plan.settings.library = NULL;
        solo->plan.settings.embedded = true;
        PDEME_TRY(pdeme_binding_adopt(&solo->plan, model, context, err));
    } else {
        PDEME_TRY(check_inputs(plan, err));
    }
    solo->evaluator = pdeme_evaluator_create(&solo->plan, &solo->no_log);
    if (!solo->evaluator) {
        return PDEME_NO_MEMORY(err);
    }
    solo->evaluator->is_wary = true;
    return pdeme_evaluator_start(solo->evaluator, err);
}

void pdeme_solo_release(pdeme_solo *solo)
{
    pdeme_evaluator_destroy(solo->evaluator);
    pdeme_binding_close(&solo->binding);
}

static void wait_for(const pdeme_evaluator *evaluator, pdeme_idle *idle)
{
    struct pollfd watched[PDEME_MOST_WATCHED];
    pdeme_idle_watch(idle, watched, evaluator->kind->watch(evaluator, watched));
}

pdeme_status pdeme_solo_evaluate(pdeme_solo *solo, pdeme_population *batch, size_t *done,
                                 pdeme_error *err)
{
    pdeme_evaluator *evaluator = solo->evaluator;
    const size_t before = *done;
    for (pdeme_idle idle = {0};; wait_for(evaluator, &idle)) {
        PDEME_TRY(evaluator->kind->advance(evaluator, batch, done, err));
        if (*done > before) {
            return PDEME_OK;
        }
    }
}

pdeme_status pdeme_solo_finish(pdeme_solo *solo, pdeme_error *err)
{
    pdeme_evaluator *evaluator = solo->evaluator;
    for (pdeme_idle idle = {0};; wait_for(evaluator, &idle)) {
        bool ended = false;
        PDEME_TRY(evaluator->kind->finish(evaluator, &ended, err));
        if (ended) {
            return PDEME_OK;
        }
    }
}
