#include "src/evaluators/child.h"

#include <signal.h>
#include <stdint.h>

/* For one attempt. docs/limits.md states them. */
enum { MOST_BYTES = 256 << 20, MOST_LINES = 5000000, LONGEST_LINE = 16 << 20, LOG_ROOM = 4 << 20 };

pdeme_status pdeme_child_start(pdeme_child *child, const pdeme_launch *how, pdeme_error *err)
{
    pdeme_lines_reset(&child->output);
    pdeme_lines_reset(&child->errors);
    pdeme_child_forget(child);
    child->is_gone = false;
    return pdeme_process_start(&child->process, how, err);
}

void pdeme_child_begin_attempt(pdeme_child *child)
{
    child->output.bytes = child->output.count = child->output.unbroken = child->output.longest = 0;
    child->errors.bytes = child->errors.count = child->errors.unbroken = child->errors.longest = 0;
    child->logged = 0;
}

void pdeme_child_check_flood(const pdeme_child *child, pdeme_failure *failure)
{
    static const char advice[] = "; if that is no fault, have it print less, or into a file";
    const pdeme_lines *output = &child->output;
    const pdeme_lines *errors = &child->errors;
    if (output->longest > LONGEST_LINE || errors->longest > LONGEST_LINE) {
        pdeme_failure_set(failure, PDEME_GARBLED, "printed a line of over %d MiB%s",
                          LONGEST_LINE >> 20, advice);
    } else if (output->bytes + errors->bytes > MOST_BYTES) {
        pdeme_failure_set(failure, PDEME_GARBLED, "printed over %d MiB for one design%s",
                          MOST_BYTES >> 20, advice);
    } else if (output->count + errors->count > MOST_LINES) {
        pdeme_failure_set(failure, PDEME_GARBLED, "printed over %d million lines for one design%s",
                          MOST_LINES / 1000000, advice);
    }
}

void pdeme_child_log(pdeme_child *child, const char *stream, const char *line)
{
    if (child->logged > LOG_ROOM) {
        return;
    }
    pdeme_log_line(child->log, "%s: %s", stream, line);
    child->logged += sizeof(pdeme_timestamp) + strlen(stream) + strlen(line);
    if (child->logged > LOG_ROOM) {
        pdeme_log_line(child->log, "after %d MiB, the rest of this design's output is left out",
                       LOG_ROOM >> 20);
    }
}

/* A progress bar redraws its line after a carriage return, and ends on what matters. */
static pdeme_excerpt visible_part(char *line)
{
    const size_t indent = strspn(line, " ");
    const char *text = pdeme_trim(line);
    const char *redrawn = strrchr(text, '\r');
    return pdeme_excerpt_of(redrawn                          ? redrawn + 1
                            : *text && text == line + indent ? line
                                                             : text,
                            SIZE_MAX);
}

static void note_error(pdeme_child *child, char *line)
{
    pdeme_child_log(child, "stderr", line);
    const pdeme_excerpt shown = visible_part(line);
    if (!*shown.text) {
        return;
    }
    char *words = child->last_words;
    const char *kept = words;
    while (strlen(kept) + strlen(shown.text) + sizeof "\n" > sizeof child->last_words) {
        kept = strchr(kept, '\n') + 1;
    }
    const size_t used = strlen(kept);
    memmove(words, kept, used + 1);
    snprintf(words + used, sizeof child->last_words - used, "%s\n", shown.text);
}

static bool read_errors(pdeme_child *child)
{
    const bool more = pdeme_lines_fill(&child->errors, child->process.our_end[PDEME_STDERR],
                                       child->copies[PDEME_STDERR]);
    for (char *line; (line = pdeme_lines_next(&child->errors));) {
        note_error(child, line);
    }
    return more;
}

static void take_unfinished_error(pdeme_child *child)
{
    char *rest = pdeme_lines_take_rest(&child->errors);
    if (rest) {
        note_error(child, rest);
    }
}

bool pdeme_child_read(pdeme_child *child)
{
    /* Looked at before the pipes. One read then takes all that it wrote, if there is room. */
    const bool has_ended = pdeme_process_ended(&child->process);
    const bool more_errors = read_errors(child);
    const bool more_output = pdeme_lines_fill(&child->output, child->process.our_end[PDEME_STDOUT],
                                              child->copies[PDEME_STDOUT]);
    child->is_gone = has_ended && child->output.end < PDEME_LINE_LIMIT;
    return more_errors || more_output;
}

char *pdeme_child_line(pdeme_child *child)
{
    char *line = pdeme_lines_next(&child->output);
    return line || !child->is_gone ? line : pdeme_lines_take_rest(&child->output);
}

void pdeme_child_remark(pdeme_child *child, char *line)
{
    const char *text = pdeme_trim(line);
    if (*text) {
        pdeme_child_log(child, "stdout", text);
        child->last_remark = pdeme_excerpt_of(text, SIZE_MAX);
    }
}

void pdeme_child_forget(pdeme_child *child)
{
    take_unfinished_error(child);
    *child->last_words = *child->last_remark.text = '\0';
}

void pdeme_child_report_exit(const pdeme_child *child, pdeme_failure *failure)
{
    const int code = child->process.exit_code;
    const int signal_number = code - PDEME_SIGNALLED;
    /* A shell in between turns a signal into such a code, so the two cannot be told apart. */
    if (signal_number > 0 && signal_number <= SIGSYS) {
        pdeme_failure_set(failure, PDEME_CRASH,
                          "was killed by signal %d (%s), or exited with code %d", signal_number,
                          sigdescr_np(signal_number), code);
    } else {
        pdeme_failure_set(failure, PDEME_CRASH, "exited with code %d", code);
    }
}

size_t pdeme_child_watch(const pdeme_child *child, struct pollfd *watched)
{
    const int *ends = child->process.our_end;
    size_t count = 0;
    if (child->process.started && !child->output.closed) {
        watched[count++] = (struct pollfd){.fd = ends[PDEME_STDOUT], .events = POLLIN};
    }
    if (child->process.started && !child->errors.closed) {
        watched[count++] = (struct pollfd){.fd = ends[PDEME_STDERR], .events = POLLIN};
    }
    return count;
}

void pdeme_child_stop(pdeme_child *child)
{
    if (child->process.started) {
        read_errors(child);
        take_unfinished_error(child);
    }
    pdeme_process_stop(&child->process);
    for (int i = PDEME_STDOUT; i <= PDEME_STDERR; i++) {
        if (child->copies[i]) {
            fclose(child->copies[i]);
            child->copies[i] = NULL;
        }
    }
}
