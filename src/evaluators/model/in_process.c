/* The evaluator of a library or an embedded model. It calls that in this process, one design at a
 * time, or has an annex do so. */
#include "src/evaluators/evaluator.h"
#include "src/evaluators/model/annex.h"
#include "src/evaluators/model/binding.h"
#include "src/evaluators/model/sitting.h"

#include <stdlib.h>

typedef struct in_process {
    pdeme_evaluator base;
    const pdeme_plan *plan;
    pdeme_sitting sitting;
    pdeme_annex annex;
    bool awaits_reply;
    bool is_dismissing;
    uint64_t deaths; /* with the design in hand */
} in_process;

static bool isolates(const in_process *self)
{
    const pdeme_settings *settings = &self->plan->settings;
    const bool has_cause = self->base.is_wary || settings->timeout > 0.0;
    return settings->library &&
           (settings->is_word[PDEME_KEY_ISOLATE] ? has_cause : settings->isolate);
}

static pdeme_status start(pdeme_evaluator *evaluator, pdeme_error *err)
{
    in_process *self = (in_process *)evaluator;
    evaluator->blocks = !isolates(self);
    if (evaluator->blocks) {
        return pdeme_binding_open(self->plan, err);
    }
    PDEME_TRY(pdeme_annex_start(&self->annex, self->plan, err));
    PDEME_TRY(pdeme_binding_load(self->plan, err));
    const pdeme_model *model = &self->plan->binding->model;
    return model->genome || model->distance ? pdeme_binding_open(self->plan, err) : PDEME_OK;
}

static uint64_t repeats_of(const in_process *self)
{
    return self->base.skips_repeats ? 1 : self->plan->settings.repeats;
}

/* A crash gets one try more than problem.retries, since the first may have come from
 * outside, or from what an earlier design did to the worker. */
static pdeme_status advance_in_annex(in_process *self, pdeme_population *batch, size_t *done,
                                     pdeme_error *err)
{
    if (!self->awaits_reply) {
        self->awaits_reply = true;
        return pdeme_annex_request(&self->annex, batch, *done, repeats_of(self), err);
    }
    const pdeme_annex_reply *reply = pdeme_annex_hear(&self->annex);
    if (!reply) {
        return PDEME_OK;
    }
    if (reply->status != PDEME_OK) {
        return PDEME_FAIL(err, reply->status, "%s", reply->refusal.message);
    }
    const uint64_t retries = self->plan->settings.retries + (reply->failure.cause == PDEME_CRASH);
    if (reply->has_died && self->deaths++ < retries) {
        return pdeme_annex_request(&self->annex, batch, *done, repeats_of(self), err);
    }
    if (!reply->was_open) {
        return PDEME_FAIL(err, PDEME_EVALUATOR_FAILED,
                          "problem.library = %s: while it was being opened, the model %s",
                          self->plan->settings.library, reply->failure.detail);
    }
    self->awaits_reply = false;
    self->deaths = 0;
    self->sitting.failure = reply->failure;
    self->base.latest_seconds = reply->seconds;
    pdeme_population_copy_results(&self->sitting.design, 0, &self->annex.design, 0);
    pdeme_sitting_hand_in(&self->sitting, batch, (*done)++);
    return PDEME_OK;
}

static pdeme_status advance(pdeme_evaluator *evaluator, pdeme_population *batch, size_t *done,
                            pdeme_error *err)
{
    in_process *self = (in_process *)evaluator;
    if (*done == batch->count) {
        return PDEME_OK;
    }
    if (!evaluator->blocks) {
        return advance_in_annex(self, batch, done, err);
    }
    pdeme_sitting_begin(&self->sitting, batch, *done, repeats_of(self));
    pdeme_sitting_hold(&self->sitting);
    pdeme_sitting_hand_in(&self->sitting, batch, (*done)++);
    return PDEME_OK;
}

static pdeme_status finish(pdeme_evaluator *evaluator, bool *ended, pdeme_error *err)
{
    (void)err;
    in_process *self = (in_process *)evaluator;
    self->is_dismissing = true;
    *ended = pdeme_annex_dismiss(&self->annex);
    return PDEME_OK;
}

static size_t watch(const pdeme_evaluator *evaluator, struct pollfd *watched)
{
    const in_process *self = (const in_process *)evaluator;
    *watched = (struct pollfd){.fd = self->annex.socket, .events = POLLIN};
    return self->annex.warden > 0 && (self->awaits_reply || self->is_dismissing);
}

static void destroy(pdeme_evaluator *evaluator)
{
    in_process *self = (in_process *)evaluator;
    pdeme_annex_stop(&self->annex);
    pdeme_sitting_release(&self->sitting);
    free(self);
}

pdeme_evaluator *pdeme_model_evaluator(const pdeme_plan *plan)
{
    static const pdeme_evaluator_kind kind = {advance, finish, watch, destroy, start};
    in_process *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (in_process){{&kind, .failure = &self->sitting.failure}, plan};
    if (!pdeme_sitting_init(&self->sitting, plan)) {
        destroy(&self->base);
        return NULL;
    }
    return &self->base;
}
