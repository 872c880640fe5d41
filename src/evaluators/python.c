/* The user's Python function, in a long-lived process that runs adapter.py. */
#include "internal/clock.h"
#include "src/evaluators/dialogue.h"
#include "src/study/simulator.h"
#include "src/text/list.h"
#include "src/text/number.h"

#include <signal.h>
#include <stdlib.h>

#define ADAPTER_VARIABLE "POLYDEME_ADAPTER"

static const char adapter[] = {
#include "src/evaluators/adapter.inc"
    '\0'};

/* The adapter comes through the environment, so that ps shows a short line. */
static const char script[] =
    "exec python3 -c 'import os; exec(os.environ.pop(\"" ADAPTER_VARIABLE "\"))' \"$@\"";

/* Loading is not an evaluation, but under problem.timeout it must not take for ever. */
static const double seconds_to_load = 120.0;

typedef struct python {
    pdeme_dialogue base;
    char *names; /* the first line of its input */
    size_t names_length;
    size_t names_sent;
    bool is_ready;
    bool was_ever_ready;
} python;

static bool are_truth_values(const pdeme_list *names)
{
    bool are_all = names->count > 0;
    for (size_t i = 0; i < names->count; i++) {
        are_all &=
            pdeme_same_word(names->items[i], "true") || pdeme_same_word(names->items[i], "false");
    }
    return are_all;
}

/* A choice comes as a number if all its names are numbers. */
static const char *type_of(const pdeme_quantity *variable)
{
    if (are_truth_values(&variable->choices)) {
        return "bool";
    }
    bool is_whole = !pdeme_is_continuous(&variable->gene);
    for (size_t i = 0; i < variable->choices.count; i++) {
        const char *name = variable->choices.items[i];
        double number = 0.0;
        if (!pdeme_parse_real(name, &number) || strpbrk(name, "xX")) {
            return "str";
        }
        is_whole &= !strpbrk(name, ".eE");
    }
    return is_whole ? "int" : "float";
}

/* The study's names need no escapes in JSON. */
static void write_names(FILE *out, const pdeme_layout *layout, int first, int last)
{
    const char *separator = "";
    for (int field = first; field <= last; field++) {
        for (size_t i = 0; i < layout->width[field]; separator = ",") {
            const pdeme_quantity *quantity = &layout->quantities[field][i];
            const size_t size = quantity->array_size;
            fprintf(out, "%s[\"%.*s\",%zu,\"%s\"]", separator,
                    (int)strlen(quantity->name) - (size > 0), quantity->name, size,
                    type_of(quantity));
            i += size > 0 ? size : 1;
        }
    }
}

static bool list_names(python *self, const pdeme_layout *layout)
{
    FILE *out = open_memstream(&self->names, &self->names_length);
    if (!out) {
        return false;
    }
    fputs("[[", out);
    write_names(out, layout, PDEME_VARIABLES, PDEME_VARIABLES);
    fputs("],[", out);
    write_names(out, layout, PDEME_OBJECTIVES, PDEME_BEHAVIOURS);
    fprintf(out, "],%s]\n", layout->has_seeds ? "true" : "false");
    return fclose(out) == 0;
}

static pdeme_status start(python *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    const pdeme_plan *plan = simulator->plan;
    const pdeme_python_entry entry = pdeme_python_entry_of(&plan->settings);
    pdeme_list arguments = {0};
    pdeme_list variables = {0};
    const bool has_room = (self->names || list_names(self, &plan->layout)) &&
                          pdeme_list_add(&arguments, "%.*s", entry.file_length, entry.file) &&
                          pdeme_list_add(&arguments, "%s", entry.function) &&
                          pdeme_list_add(&variables, ADAPTER_VARIABLE "=%s", adapter);
    self->names_sent = 0;
    self->is_ready = false;
    pdeme_log_line(simulator->child.log, "starting the evaluator: %s", plan->settings.python);
    const pdeme_launch how = {script, pdeme_plan_workplace(plan), arguments.items, variables.items};
    const pdeme_status status =
        has_room ? pdeme_simulator_start(simulator, how, err) : PDEME_NO_MEMORY(err);
    pdeme_list_release(&arguments);
    pdeme_list_release(&variables);
    return status;
}

static void ask(python *self)
{
    pdeme_child_forget(&self->base.base.child);
    self->base.base.began_at = pdeme_now();
}

static pdeme_status begin(pdeme_simulator *simulator, pdeme_error *err)
{
    python *self = (python *)simulator;
    pdeme_child *child = &simulator->child;
    PDEME_TRY(pdeme_dialogue_prepare(&self->base, err));
    if (child->process.started) {
        pdeme_child_read(child);
        if (!child->is_gone) {
            ask(self);
            return PDEME_OK;
        }
        pdeme_child_stop(child);
    }
    simulator->began_at = pdeme_now() + seconds_to_load;
    return start(self, err);
}

static pdeme_status take_reply(python *self, char *line, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    pdeme_failure *failure = &simulator->failure;
    const char *sentence = NULL;
    if (strcmp(line, "ready") == 0) {
        /* Standard error was read first, and more may have come since. */
        pdeme_child_read(&simulator->child);
        self->is_ready = self->was_ever_ready = true;
        ask(self);
    } else if (!self->is_ready) {
        /* What Python printed before the adapter ran is no reply. */
        if (!(sentence = pdeme_after_word(line, "unusable"))) {
            pdeme_child_remark(&simulator->child, line);
            return PDEME_OK;
        }
        pdeme_failure_set(failure, PDEME_EXCEPTION, "%s",
                          pdeme_excerpt_of(sentence, SIZE_MAX).text);
        return self->was_ever_ready ? PDEME_OK
                                    : pdeme_simulator_give_up(simulator, PDEME_BAD_INPUT, err);
    } else if ((sentence = pdeme_after_word(line, "exception"))) {
        pdeme_failure_set(failure, PDEME_EXCEPTION, "%s",
                          pdeme_excerpt_of(sentence, SIZE_MAX).text);
    } else if ((sentence = pdeme_after_word(line, "garbled"))) {
        pdeme_failure_set(failure, PDEME_GARBLED, "%s", pdeme_excerpt_of(sentence, SIZE_MAX).text);
    } else {
        pdeme_answer_add(&simulator->answer, line);
        if (pdeme_answer_end(&simulator->answer, failure)) {
            pdeme_dialogue_accept(&self->base);
        }
    }
    return PDEME_OK;
}

static pdeme_status report_exit(python *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base.base;
    const int code = simulator->child.process.exit_code;
    PDEME_TRY(pdeme_simulator_report_exit(simulator, !self->is_ready, err));
    if (self->was_ever_ready || pdeme_was_asked_to_end(code) || code == PDEME_SIGNALLED + SIGKILL) {
        return PDEME_OK;
    }
    pdeme_failure_append(&simulator->failure, ", while its file was loaded");
    return pdeme_simulator_give_up(simulator, PDEME_BAD_INPUT, err);
}

static pdeme_status pursue(pdeme_simulator *simulator, pdeme_error *err)
{
    python *self = (python *)simulator;
    pdeme_child *child = &simulator->child;
    if (self->names_sent < self->names_length) {
        self->names_sent += pdeme_process_write(&child->process, self->names + self->names_sent,
                                                self->names_length - self->names_sent);
    }
    pdeme_child_read(child);
    char *line = pdeme_child_line(child);
    if (line) {
        PDEME_TRY(take_reply(self, line, err));
    } else if (child->is_gone) {
        return report_exit(self, err);
    }
    simulator->expects_change =
        self->is_ready && !pdeme_dialogue_send(&self->base, self->base.length);
    return PDEME_OK;
}

static pdeme_status finish(pdeme_simulator *simulator, bool *ended, pdeme_error *err)
{
    (void)err;
    pdeme_child_read(&simulator->child);
    *ended = pdeme_dialogue_wind_up((pdeme_dialogue *)simulator);
    return PDEME_OK;
}

static void release(pdeme_simulator *simulator)
{
    python *self = (python *)simulator;
    free(self->names);
    free(self->base.question);
}

const pdeme_calling pdeme_calling_python = {sizeof(python), begin, pursue, release,
                                            .finish = finish};
