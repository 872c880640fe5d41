/* The user's program, as one long-lived process. It gets one design at a time, and its answer is
 * believed once it is seen to wait for the next. So a death or a surplus line belongs to one
 * design, whatever rank that ran on and whatever came before.
 *
 * A program that waits in another way, such as an event loop, is "opaque". Its first line is
 * believed at once, but it gets the end of a question only when it has taken the rest, and so has
 * finished with the design before. A surplus line is then found too late to mend, but before it can
 * pass for another design's answer. */
#include "internal/clock.h"
#include "src/evaluators/dialogue.h"
#include "src/evaluators/listening.h"
#include "src/study/simulator.h"

#include <inttypes.h>
#include <stdlib.h>

/* How long a program is watched for a reader, and how long it must seem settled without one. */
static const double seconds_to_study = 10.0;
static const double seconds_to_settle = 0.3;
static const double seconds_between_looks = 0.002;
static const double seconds_between_suspicions = 0.25;
/* For lines on their way through a relay, such as mpiexec. */
static const double seconds_in_transit = 0.01;
/* For its rest after a line that is bad or has the prefix, and for its exit after it closes its
 * output. */
static const double seconds_of_grace = 1.0;

typedef enum stage { STARTING, ASKING, AWAITING } stage;

typedef struct loop {
    pdeme_dialogue base;
    char *command;
    stage stage;
    bool is_opaque;

    /* Of the present process. */
    pdeme_census census; /* without readers until they are known */
    bool is_relayed;
    uint64_t answers;
    uint64_t last_answered;
    double studied_since; /* 0 while it is not */
    double unsettled_at;
    double looked_at;

    /* Of the present attempt. */
    size_t lines;
    double waiting_since; /* for it to rest or to exit */
    double listening_since;
    bool seemed_stuck;
} loop;

static pdeme_status spell_command(loop *self, const pdeme_plan *plan, pdeme_error *err)
{
    pdeme_template command;
    pdeme_status status = pdeme_plan_compile_command(plan, &command, err);
    if (status == PDEME_OK) {
        self->command = pdeme_template_text(&command, self->base.base.call);
        status = self->command ? PDEME_OK : PDEME_NO_MEMORY(err);
    }
    pdeme_template_release(&command);
    return status;
}

static pdeme_status start(loop *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    const pdeme_plan *plan = simulator->plan;
    self->stage = STARTING;
    self->census = (pdeme_census){0};
    self->answers = 0;
    self->studied_since = 0.0;
    if (!self->command) {
        PDEME_TRY(spell_command(self, plan, err));
    }
    pdeme_log_line(simulator->child.log, "starting the evaluator: %s", self->command);
    return pdeme_simulator_start(simulator,
                                 (pdeme_launch){self->command, pdeme_plan_workplace(plan)}, err);
}

static pdeme_status begin(pdeme_simulator *simulator, pdeme_error *err)
{
    loop *self = (loop *)simulator;
    self->stage = ASKING;
    self->lines = 0;
    self->waiting_since = self->listening_since = 0.0;
    self->seemed_stuck = false;
    PDEME_TRY(pdeme_dialogue_prepare(&self->base, err));
    return simulator->child.process.started ? PDEME_OK : start(self, err);
}

static bool is_transparent(const loop *self)
{
    return self->census.reader_count > 0;
}

/* Looks for the processes that read its input. Returns whether the search is over. */
static bool study(loop *self)
{
    const pdeme_process *process = &self->base.base.child.process;
    const double now = pdeme_now();
    if (self->studied_since == 0.0) {
        self->studied_since = self->unsettled_at = now;
    }
    if (now < self->looked_at + seconds_between_looks) {
        return false;
    }
    self->looked_at = now;
    pdeme_census census = pdeme_census_take(process->child);
    self->is_relayed = !pdeme_census_reads(&census, process->their_end[PDEME_STDIN]);
    /* With nothing that could relay our input, they belong to some pipeline of its start. */
    if (self->is_relayed && census.others_polling == 0) {
        census.reader_count = 0;
    }
    const bool has_reader = census.reader_count > 0;
    const bool may_be_done =
        has_reader || census.has_hidden || (census.others_polling && !census.others_running);
    self->unsettled_at = may_be_done ? self->unsettled_at : now;
    if (!(has_reader && census.others_running == 0) &&
        now < self->unsettled_at + seconds_to_settle &&
        now < self->studied_since + seconds_to_study) {
        return false;
    }
    self->census = census;
    self->studied_since = 0.0;
    return true;
}

/* Logs what it has printed while no design was asked for, and refuses what looks like an answer. */
static pdeme_status take_unasked(loop *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    pdeme_answer *answer = &simulator->answer;
    for (char *line; (line = pdeme_child_line(&simulator->child));) {
        pdeme_child_remark(&simulator->child, line);
        char *part = pdeme_answer_part(answer, line);
        if (!part) {
            continue;
        }
        pdeme_answer_begin(answer);
        pdeme_answer_add(answer, part);
        const bool is_answer = pdeme_answer_end(answer, NULL);
        pdeme_answer_begin(answer);
        if (!is_answer) {
            continue;
        }
        pdeme_failure *failure = &simulator->failure;
        pdeme_failure_set(failure, PDEME_SURPLUS,
                          "gave more answers than it was asked for, such as \"%s\"",
                          simulator->child.last_remark.text);
        if (self->answers > 0) {
            pdeme_failure_append(failure,
                                 ", so results up to that of evaluation %" PRIu64
                                 " may be wrong, and the run should be begun anew",
                                 self->last_answered);
        }
        pdeme_failure_append(failure, "; it must print one answer for each design, and "
                                      "problem.answer_prefix tells that from other lines");
        return pdeme_simulator_give_up(simulator, PDEME_EVALUATOR_FAILED, err);
    }
    return PDEME_OK;
}

static pdeme_status report_exit(loop *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    const pdeme_process *process = &simulator->child.process;
    /* A death between two designs is the fault of neither. */
    const bool is_unread = pdeme_process_unread(process) >= self->base.sent;
    if (self->answers > 0 && self->lines == 0 && is_unread) {
        pdeme_log_line(simulator->child.log, "the evaluator ended with code %d between two designs",
                       process->exit_code);
        pdeme_child_stop(&simulator->child);
        simulator->began_at = 0.0;
        return begin(simulator, err);
    }
    if (process->exit_code == 0) {
        pdeme_failure_set(&simulator->failure, PDEME_CRASH,
                          "exited with code 0; it must answer line after line until its input "
                          "ends, unless problem.mode is once");
    }
    return pdeme_simulator_report_exit(simulator, is_unread, err);
}

static bool has_had_its_time(loop *self)
{
    self->waiting_since = self->waiting_since > 0.0 ? self->waiting_since : pdeme_now();
    return pdeme_now() > self->waiting_since + seconds_of_grace;
}

/* Its exit is waited for, since that says more. */
static void mind_closed_output(loop *self)
{
    if (has_had_its_time(self)) {
        pdeme_failure_set(&self->base.base.failure, PDEME_CRASH, "closed its output");
    }
}

static pdeme_status ask(loop *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    pdeme_child *child = &simulator->child;
    if (self->stage == STARTING && (self->is_opaque || study(self))) {
        self->stage = ASKING;
    }
    bool is_ready = self->stage == ASKING;
    if (is_ready && simulator->began_at == 0.0) {
        simulator->began_at = pdeme_now();
    }
    if (is_ready && (!is_transparent(self) || self->is_relayed) &&
        !simulator->plan->settings.answer_prefix) {
        is_ready = pdeme_dialogue_send(&self->base, self->base.length - strlen("\n")) &&
                   pdeme_process_unread(&child->process) == 0;
    }
    simulator->expects_change = self->stage == ASKING && !is_ready;
    pdeme_child_read(child);
    PDEME_TRY(take_unasked(self, err));
    if (child->is_gone) {
        return report_exit(self, err);
    }
    if (child->output.closed) {
        mind_closed_output(self);
    } else if (is_ready) {
        pdeme_child_forget(child);
        pdeme_dialogue_send(&self->base, self->base.length);
        self->stage = AWAITING;
    }
    return PDEME_OK;
}

static void take_lines(loop *self)
{
    pdeme_simulator *simulator = &self->base.base;
    pdeme_child *child = &simulator->child;
    const bool has_prefix = simulator->plan->settings.answer_prefix != NULL;
    for (char *line; (line = pdeme_child_line(child));) {
        char *part = pdeme_answer_part(&simulator->answer, line);
        if (!part) {
            pdeme_child_remark(child, line);
        } else if (child->output.was_cut) {
            pdeme_failure_set(&simulator->failure, PDEME_GARBLED, "wrote a line of over 1 MiB");
        } else if (self->lines++ == 0) {
            pdeme_answer_add(&simulator->answer, part);
        } else {
            pdeme_child_log(child, "stdout", line);
            if (pdeme_answer_end(&simulator->answer, NULL)) {
                pdeme_failure_set(&simulator->answer.fault, PDEME_SURPLUS,
                                  "gave more answers than it was asked for: \"%s\" followed %s",
                                  pdeme_excerpt_of(line, SIZE_MAX).text,
                                  has_prefix ? "the first" : "a line that read as one");
            }
        }
    }
}

static bool is_listening(loop *self, bool looks_afresh)
{
    const pdeme_process *process = &self->base.base.child.process;
    pdeme_census *census = &self->census;
    if (self->base.sent < self->base.length || pdeme_process_unread(process) > 0 ||
        !(pdeme_census_is_listening(census) ||
          (looks_afresh &&
           pdeme_census_renew(census, process->child, process->their_end[PDEME_STDIN])))) {
        self->listening_since = 0.0;
        return false;
    }
    self->listening_since = self->listening_since > 0.0 ? self->listening_since : pdeme_now();
    return !self->is_relayed || pdeme_now() > self->listening_since + seconds_in_transit;
}

/* Whether it has said all that it will of this design. */
static bool has_finished(loop *self)
{
    if (is_transparent(self) || self->is_opaque) {
        /* The longer it takes, the less often are other readers looked for. */
        const double now = pdeme_now();
        const bool looks_afresh = now > self->looked_at + (now - self->waiting_since) / 8 &&
                                  now > self->waiting_since + seconds_between_looks;
        self->looked_at = looks_afresh ? now : self->looked_at;
        return self->is_opaque || is_listening(self, looks_afresh);
    }
    if (!study(self)) {
        return false;
    }
    self->is_opaque = !is_transparent(self);
    if (self->is_opaque) {
        pdeme_log_line(
            self->base.base.child.log,
            "the evaluator is not seen to wait for input, so each first line is believed");
    }
    return true;
}

/* Whether nothing but more input could wake it, at two looks in a row. */
static bool is_stuck(loop *self)
{
    const pdeme_simulator *simulator = &self->base.base;
    const double now = pdeme_now();
    if (!is_transparent(self) || self->is_relayed ||
        now < simulator->began_at + seconds_between_suspicions / 2 ||
        now < self->looked_at + seconds_between_suspicions) {
        return false;
    }
    self->looked_at = now;
    const bool seemed_stuck = self->seemed_stuck;
    self->seemed_stuck = is_listening(self, true) &&
                         pdeme_census_take(simulator->child.process.child).threads_at_large == 0;
    return seemed_stuck && self->seemed_stuck;
}

static void report_silence(loop *self)
{
    pdeme_simulator *simulator = &self->base.base;
    const char *rest = pdeme_lines_take_rest(&simulator->child.output);
    pdeme_answer_end(&simulator->answer, &simulator->failure);
    pdeme_failure_append(&simulator->failure, ", and waits for more input; ");
    if (rest) {
        pdeme_failure_append(&simulator->failure, "its last line, \"%s\", has no newline",
                             pdeme_excerpt_of(rest, SIZE_MAX).text);
    } else {
        pdeme_failure_append(&simulator->failure, "does it flush its output after each answer?");
    }
}

static pdeme_status await_answer(loop *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    pdeme_child *child = &simulator->child;
    pdeme_answer *answer = &simulator->answer;
    const bool has_prefix = simulator->plan->settings.answer_prefix != NULL;
    const bool is_sent = pdeme_dialogue_send(&self->base, self->base.length);
    /* Looked at before the pipes, so that all that it printed until then is read. */
    const bool is_finished = self->lines > 0 ? has_finished(self) : is_stuck(self);
    pdeme_child_read(child);
    take_lines(self);
    const bool is_sound = self->lines > 0 && pdeme_answer_end(answer, NULL);
    simulator->expects_change = !is_sent || self->lines > 0;
    if (child->is_gone) {
        /* Without a prefix, the last line of a program that gave up would pass for an answer. */
        const bool is_believed = has_prefix || self->is_opaque;
        if (child->process.exit_code != 0 || self->lines == 0 || (is_sound && !is_believed)) {
            return report_exit(self, err);
        }
    } else if (self->lines == 0) {
        if (is_finished) {
            report_silence(self);
        } else if (child->output.closed) {
            mind_closed_output(self);
        }
        return PDEME_OK;
    } else if (!is_finished && (!has_had_its_time(self) || (is_sound && !has_prefix))) {
        simulator->is_untimed = has_prefix || !is_sound || !is_transparent(self);
        return PDEME_OK;
    }
    if (pdeme_answer_end(answer, &simulator->failure) && !simulator->failure.cause) {
        self->answers++;
        self->last_answered = simulator->call.id;
        pdeme_dialogue_accept(&self->base);
    }
    return PDEME_OK;
}

static pdeme_status pursue(pdeme_simulator *simulator, pdeme_error *err)
{
    loop *self = (loop *)simulator;
    return self->stage == AWAITING ? await_answer(self, err) : ask(self, err);
}

static pdeme_status finish(pdeme_simulator *simulator, bool *ended, pdeme_error *err)
{
    loop *self = (loop *)simulator;
    pdeme_child_read(&simulator->child);
    PDEME_TRY(take_unasked(self, err));
    *ended = pdeme_dialogue_wind_up(&self->base);
    if (*ended && simulator->base.on_trial && !simulator->child.is_gone) {
        pdeme_failure_set(&simulator->failure, PDEME_TIMEOUT,
                          "was still running long after its input ended; it must exit then");
        return pdeme_simulator_give_up(simulator, PDEME_EVALUATOR_FAILED, err);
    }
    return PDEME_OK;
}

static void explain_timeout(pdeme_simulator *simulator)
{
    loop *self = (loop *)simulator;
    if (self->lines > 0) {
        pdeme_failure_append(&simulator->failure,
                             "; it printed an answer, but did not go back to reading, which it "
                             "must unless problem.answer_prefix marks the answers");
    } else if (!is_transparent(self) || is_listening(self, true)) {
        pdeme_failure_append(&simulator->failure,
                             "; does it end each answer with a newline, and flush its output?");
    }
}

static void release(pdeme_simulator *simulator)
{
    loop *self = (loop *)simulator;
    free(self->command);
    free(self->base.question);
}

const pdeme_calling pdeme_calling_loop = {
    sizeof(loop), begin, pursue, release, .finish = finish, .explain_timeout = explain_timeout};
