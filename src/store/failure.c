#include "src/store/failure.h"

pdeme_failure pdeme_failure_from(const void *bytes)
{
    pdeme_failure failure;
    memcpy(&failure, bytes, sizeof failure);
    failure.detail[sizeof failure.detail - 1] = '\0';
    failure.last_words[sizeof failure.last_words - 1] = '\0';
    return failure;
}

const char *pdeme_cause_name(uint64_t cause)
{
    static const char *const names[PDEME_CAUSE_COUNT] = {"unknown",   "crash",     "timeout",
                                                         "nan",       "garbled",   "surplus",
                                                         "no_answer", "exception", "reported"};
    return names[cause < PDEME_CAUSE_COUNT ? cause : PDEME_NO_FAILURE];
}

void pdeme_failure_set(pdeme_failure *failure, pdeme_cause cause, const char *format, ...)
{
    if (failure->cause == PDEME_NO_FAILURE) {
        failure->cause = cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(failure->detail, sizeof failure->detail, format, arguments);
        va_end(arguments);
    }
}

void pdeme_failure_append(pdeme_failure *failure, const char *format, ...)
{
    const size_t used = strlen(failure->detail);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->detail + used, sizeof failure->detail - used, format, arguments);
    va_end(arguments);
}

void pdeme_failure_describe(const pdeme_failure *failure, pdeme_error *message)
{
    /* Left for what the message goes on to say. */
    enum { SPARE = 400 };
    static const char margin[] = "\n    ";
    if (!message) {
        return;
    }
    pdeme_error_append(message, "the evaluator %s", failure->detail);
    size_t needed = strlen(message->message) + SPARE;
    const char *line = failure->last_words;
    for (const char *at = line; *at; at++) {
        needed += *at == '\n' ? strlen(margin) : 1;
    }
    for (bool is_first = true; *line;) {
        const size_t length = strcspn(line, "\n");
        if (needed <= sizeof message->message) {
            pdeme_error_append(message, "%s%s%.*s", is_first ? "\n  stderr:" : "", margin,
                               (int)length, line);
            is_first = false;
        }
        needed -= length + strlen(margin);
        line += length + (line[length] != '\0');
    }
}
