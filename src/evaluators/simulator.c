#include "src/evaluators/simulator.h"
#include "internal/clock.h"
#include "src/evaluators/diagnosis.h"
#include "src/text/list.h"
#include "src/text/number.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

pdeme_status pdeme_simulator_start(pdeme_simulator *self, pdeme_launch how, pdeme_error *err)
{
    /* Linux takes no longer argument. */
    enum { COMMAND_ROOM = 128 << 10 };
    if (strlen(how.script) >= COMMAND_ROOM) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "problem.command comes to %zu bytes, and must stay under %d KiB; put the "
                          "variables in a template, or the command in a script",
                          strlen(how.script), COMMAND_ROOM >> 10);
    }
    PDEME_TRY(pdeme_vigil_keep(&self->vigil, self->plan, err));
    const uint64_t cores = self->plan->settings.cores;
    pdeme_list variables = {0};
    bool has_room =
        pdeme_list_add(&variables, "POLYDEME_CORES=%" PRIu64, cores) &&
        pdeme_list_add(&variables, PDEME_HOME_VARIABLE "=%s", pdeme_plan_workplace(self->plan)) &&
        (getenv("OMP_NUM_THREADS") ||
         pdeme_list_add(&variables, "OMP_NUM_THREADS=%" PRIu64, cores));
    for (char *const *more = how.variables; more && *more; more++) {
        has_room &= pdeme_list_add(&variables, "%s", *more);
    }
    how.variables = variables.items;
    const pdeme_status status =
        has_room ? pdeme_child_start(&self->child, &how, err) : PDEME_NO_MEMORY(err);
    pdeme_list_release(&variables);
    return status;
}

static void stop_child(pdeme_simulator *self)
{
    pdeme_child_stop(&self->child);
    snprintf(self->failure.last_words, sizeof self->failure.last_words, "%s",
             self->child.last_words);
}

pdeme_status pdeme_simulator_give_up(pdeme_simulator *self, pdeme_status status, pdeme_error *err)
{
    const char *command = self->plan->settings.command;
    stop_child(self);
    pdeme_error_set(err, "%s",
                    status != PDEME_BAD_INPUT ? ""
                    : command                 ? "problem.command: "
                                              : "problem.python: ");
    pdeme_failure_describe(&self->failure, err);
    if (command) {
        pdeme_error_append(err, "\n  command: %s", pdeme_excerpt_of(command, SIZE_MAX).text);
    }
    return status;
}

pdeme_status pdeme_simulator_report_exit(pdeme_simulator *self, bool is_unprompted,
                                         pdeme_error *err)
{
    pdeme_failure *failure = &self->failure;
    if (self->answers == 0 && failure->cause == PDEME_NO_FAILURE &&
        pdeme_simulator_cannot_start(self->plan, self->child.process.exit_code, is_unprompted,
                                     failure)) {
        return pdeme_simulator_give_up(self, PDEME_BAD_INPUT, err);
    }
    pdeme_child_report_exit(&self->child, failure);
    return PDEME_OK;
}

/* A scheduler that ends a job signals its simulators too, and they may die before their rank hears
 * of it. So a failure waits a moment to be believed. */
static double seconds_of_doubt(const pdeme_process *process)
{
    const int code = process->ended ? process->exit_code : 0;
    return pdeme_was_asked_to_end(code) ? 1.0 : code == PDEME_SIGNALLED + SIGKILL ? 0.1 : 0.02;
}

static pdeme_status begin_attempt(pdeme_simulator *self, pdeme_error *err)
{
    if (self->failure.cause != PDEME_NO_FAILURE) {
        self->failure = (pdeme_failure){0};
    }
    self->attempts++;
    self->began_at = self->believed_at = 0.0;
    self->is_answered = self->is_untimed = self->expects_change = false;
    pdeme_answer_begin(&self->answer);
    pdeme_child_begin_attempt(&self->child);
    return self->calling->begin(self, err);
}

static pdeme_status pursue_attempt(pdeme_simulator *self, pdeme_error *err)
{
    const double timeout = self->plan->settings.timeout;
    pdeme_failure *failure = &self->failure;
    /* Read first, so that an answer that came while this rank was held up still counts. */
    const double now = pdeme_now();
    PDEME_TRY(self->calling->pursue(self, err));
    /* Also with an answer, or the outcome would depend on whether that came in the same read. */
    pdeme_child_check_flood(&self->child, failure);
    self->is_answered &= failure->cause == PDEME_NO_FAILURE;
    if (!self->is_answered && !failure->cause && !self->is_untimed && timeout > 0.0 &&
        self->began_at > 0.0 && now - self->began_at > timeout) {
        pdeme_failure_set(failure, PDEME_TIMEOUT,
                          "was not done within problem.timeout = %s seconds",
                          pdeme_format_short(timeout).text);
        if (self->calling->explain_timeout) {
            self->calling->explain_timeout(self);
        }
    }
    if (failure->cause != PDEME_NO_FAILURE) {
        self->believed_at = now + seconds_of_doubt(&self->child.process);
        stop_child(self);
        pdeme_look_for_forgotten_template(self->plan, failure);
        pdeme_remind_loop_of_seed(self->plan, failure);
        pdeme_log_line(self->child.log,
                       "evaluation %" PRIu64 " failed in attempt %" PRIu64 ": the evaluator %s",
                       self->call.id, self->attempts, failure->detail);
    }
    return PDEME_OK;
}

static void take_answer(pdeme_simulator *self, pdeme_population *batch, size_t member)
{
    const double *values = self->answer.values;
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < batch->width[field]; i++) {
            double *mean = &pdeme_row(batch, field, member)[i];
            *mean = pdeme_mean_with(*mean, *values++, self->repeat + 1);
        }
    }
    self->answers++;
    self->seconds = (self->repeat > 0 ? self->seconds : 0.0) + (pdeme_now() - self->began_at);
    self->base.latest_seconds = self->seconds;
}

static void name_failed_repeat(pdeme_simulator *self)
{
    pdeme_failure_append(&self->failure, "; that was repeat %" PRIu64 " of %" PRIu64,
                         self->repeat + 1, pdeme_simulator_repeats(self));
    if (self->plan->layout.has_seeds) {
        pdeme_failure_append(&self->failure, ", with the seed %" PRIu64, self->call.seed);
    }
}

static void end_call(pdeme_simulator *self, pdeme_population *batch, size_t *done)
{
    const uint64_t repeats = pdeme_simulator_repeats(self);
    if (self->is_answered) {
        take_answer(self, batch, *done);
    } else {
        pdeme_mark_as_failed(batch, *done);
    }
    if (!self->is_answered && repeats > 1) {
        name_failed_repeat(self);
    }
    if (self->calling->conclude) {
        self->calling->conclude(self);
    }
    self->attempts = 0;
    self->repeat = self->is_answered ? (self->repeat + 1) % repeats : 0;
    *done += self->repeat == 0;
}

static pdeme_status advance_call(pdeme_simulator *self, pdeme_population *batch, size_t *done,
                                 pdeme_error *err)
{
    self->call = (pdeme_call){pdeme_row(batch, PDEME_VARIABLES, *done),
                              (uint64_t)batch->column[PDEME_ID][*done],
                              pdeme_seed_of(batch, *done) + self->repeat};
    const bool has_failed =
        self->attempts > 0 && self->believed_at > 0.0 && pdeme_now() > self->believed_at;
    if (has_failed && self->attempts > self->plan->settings.retries) {
        end_call(self, batch, done);
        return PDEME_OK;
    }
    if (has_failed || self->attempts == 0) {
        PDEME_TRY(begin_attempt(self, err));
    }
    if (self->believed_at == 0.0) {
        PDEME_TRY(pursue_attempt(self, err));
    }
    if (self->is_answered) {
        end_call(self, batch, done);
    }
    return PDEME_OK;
}

static pdeme_status advance(pdeme_evaluator *evaluator, pdeme_population *batch, size_t *done,
                            pdeme_error *err)
{
    pdeme_simulator *self = (pdeme_simulator *)evaluator;
    if (*done == batch->count) {
        return PDEME_OK;
    }
    PDEME_TRY(advance_call(self, batch, done, err));
    /* The next repeat begins at once, since the caller sees no progress and will wait. */
    return self->repeat > 0 && self->attempts == 0 ? advance_call(self, batch, done, err)
                                                   : PDEME_OK;
}

static pdeme_status finish(pdeme_evaluator *evaluator, bool *ended, pdeme_error *err)
{
    pdeme_simulator *self = (pdeme_simulator *)evaluator;
    *ended = !self->child.process.started || !self->calling->finish;
    return *ended ? PDEME_OK : self->calling->finish(self, ended, err);
}

static size_t watch(const pdeme_evaluator *evaluator, struct pollfd *watched)
{
    const pdeme_simulator *self = (const pdeme_simulator *)evaluator;
    /* Between designs nobody reads, and unread output would make every wait return at once. */
    const bool is_read = self->attempts > 0 || self->child.process.our_end[PDEME_STDIN] < 0;
    return is_read && !self->expects_change ? pdeme_child_watch(&self->child, watched) : 0;
}

static void destroy(pdeme_evaluator *evaluator)
{
    pdeme_simulator *self = (pdeme_simulator *)evaluator;
    pdeme_child_stop(&self->child);
    self->calling->release(self);
    pdeme_answer_release(&self->answer);
    pdeme_vigil_release(&self->vigil);
    free(self);
}

pdeme_evaluator *pdeme_simulator_evaluator(const pdeme_plan *plan, pdeme_log *log)
{
    static const pdeme_evaluator_kind kind = {advance, finish, watch, destroy};
    const pdeme_calling *calling = plan->settings.python                  ? &pdeme_calling_python
                                   : plan->settings.calling == PDEME_ONCE ? &pdeme_calling_once
                                                                          : &pdeme_calling_loop;
    pdeme_simulator *self = calloc(1, calling->size);
    if (!self) {
        return NULL;
    }
    self->base = (pdeme_evaluator){&kind, .failure = &self->failure};
    self->calling = calling;
    self->plan = plan;
    self->child.log = log;
    if (!pdeme_answer_init(&self->answer, plan)) {
        destroy(&self->base);
        return NULL;
    }
    return &self->base;
}
