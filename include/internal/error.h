/* Making and passing on errors. */
#ifndef PDEME_INTERNAL_ERROR_H
#define PDEME_INTERNAL_ERROR_H

#include <polydeme/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PDEME_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

PDEME_PRINTF(2) static inline void pdeme_error_set(pdeme_error *err, const char *format, ...)
{
    if (err) {
        /* Built aside, so that the old message can be one of the arguments. */
        pdeme_error built;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(built.message, sizeof built.message, format, arguments);
        va_end(arguments);
        *err = built;
    }
}

PDEME_PRINTF(2) static inline void pdeme_error_append(pdeme_error *err, const char *format, ...)
{
    if (err) {
        const size_t used = strlen(err->message);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(err->message + used, sizeof err->message - used, format, arguments);
        va_end(arguments);
    }
}

/* Sets the message, and has `status` as its value. */
#define PDEME_FAIL(err, status, ...) (pdeme_error_set((err), __VA_ARGS__), (pdeme_status)(status))

#define PDEME_NO_MEMORY(err) PDEME_FAIL((err), PDEME_SYSTEM_FAILED, "out of memory")

/* Returns from the calling function if `call` fails. */
#define PDEME_TRY(call)                                                                            \
    do {                                                                                           \
        const pdeme_status pdeme_tried = (call);                                                   \
        if (pdeme_tried != PDEME_OK) {                                                             \
            return pdeme_tried;                                                                    \
        }                                                                                          \
    } while (0)

#endif
