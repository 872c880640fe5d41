#include "src/evaluators/dialogue.h"
#include "internal/clock.h"
#include "src/study/variables.h"
#include "src/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const double seconds_to_wind_up = 5.0;

pdeme_status pdeme_dialogue_prepare(pdeme_dialogue *self, pdeme_error *err)
{
    const pdeme_layout *layout = &self->base.plan->layout;
    const size_t count = layout->width[PDEME_VARIABLES];
    const size_t room = (count + layout->has_seeds) * (PDEME_CHOICE_NAME_LIMIT + 1);
    if (!self->question && !(self->question = malloc(room))) {
        return PDEME_NO_MEMORY(err);
    }
    self->length = self->sent = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = self->base.call.variables[i];
        const char *choice = pdeme_choice_name(&layout->quantities[PDEME_VARIABLES][i], value);
        char *end = self->question + self->length;
        self->length +=
            choice ? (size_t)(stpcpy(end, choice) - end) : pdeme_format_exact(end, value);
        self->question[self->length++] = ' ';
    }
    if (layout->has_seeds) {
        self->length += (size_t)snprintf(self->question + self->length, room - self->length,
                                         "%" PRIu64 " ", self->base.call.seed);
    }
    self->question[self->length - 1] = '\n';
    return PDEME_OK;
}

bool pdeme_dialogue_send(pdeme_dialogue *self, size_t length)
{
    if (self->sent < length) {
        self->sent += pdeme_process_write(&self->base.child.process, self->question + self->sent,
                                          length - self->sent);
    }
    return self->sent >= length;
}

void pdeme_dialogue_accept(pdeme_dialogue *self)
{
    self->base.is_answered = true;
    self->longest_evaluation = fmax(self->longest_evaluation, pdeme_now() - self->base.began_at);
}

bool pdeme_dialogue_wind_up(pdeme_dialogue *self)
{
    pdeme_child *child = &self->base.child;
    if (self->closed_at == 0.0) {
        self->closed_at = pdeme_now();
        self->base.expects_change = false;
        pdeme_process_close_input(&child->process);
    }
    /* If a stray line was taken for an answer, the one left over is still an evaluation away. */
    const double patience = seconds_to_wind_up + 2 * self->longest_evaluation;
    if (!child->is_gone && pdeme_now() < self->closed_at + patience) {
        return false;
    }
    const int code = child->process.exit_code;
    pdeme_child_stop(child);
    if (child->is_gone) {
        pdeme_log_line(child->log, "the evaluator ended with code %d after %" PRIu64 " answer%s",
                       code, self->base.answers, pdeme_plural(self->base.answers));
    } else {
        pdeme_log_line(child->log, "the evaluator had to be killed after %" PRIu64 " answer%s",
                       self->base.answers, pdeme_plural(self->base.answers));
    }
    return true;
}
