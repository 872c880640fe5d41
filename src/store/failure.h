/* Why an evaluation failed. It is stored as an entry of a journal (docs/formats.md). */
#ifndef PDEME_STORE_FAILURE_H
#define PDEME_STORE_FAILURE_H

#include "internal/error.h"

#include <stdbool.h>
#include <stdint.h>

/* Journals hold these numbers. */
typedef enum pdeme_cause {
    PDEME_NO_FAILURE,
    PDEME_CRASH,
    PDEME_TIMEOUT,
    PDEME_NOT_FINITE,
    PDEME_GARBLED,
    PDEME_SURPLUS,
    PDEME_NO_ANSWER,
    PDEME_EXCEPTION,
    PDEME_REPORTED,
    PDEME_CAUSE_COUNT,
} pdeme_cause;

enum { PDEME_DETAIL_SIZE = 720, PDEME_LAST_WORDS_SIZE = 1296 };

typedef struct pdeme_failure {
    uint64_t id; /* these two begin every entry */
    uint64_t design;
    uint64_t cause;
    char detail[PDEME_DETAIL_SIZE];         /* completes "the evaluator ..." */
    char last_words[PDEME_LAST_WORDS_SIZE]; /* whole lines from the end of its standard error */
} pdeme_failure;

enum { PDEME_FAILURE_WORDS = sizeof(pdeme_failure) / sizeof(uint64_t) };

/* From an entry or a message, which need not be aligned. */
pdeme_failure pdeme_failure_from(const void *bytes);

/* As in failures.csv. */
const char *pdeme_cause_name(uint64_t cause);

/* Sets the cause and the detail, unless there is a cause already: the first fault counts. */
PDEME_PRINTF(3)
void pdeme_failure_set(pdeme_failure *failure, pdeme_cause cause, const char *format, ...);

PDEME_PRINTF(2) void pdeme_failure_append(pdeme_failure *failure, const char *format, ...);

/* Appends the detail and the last words to a message. */
void pdeme_failure_describe(const pdeme_failure *failure, pdeme_error *message);

#endif
