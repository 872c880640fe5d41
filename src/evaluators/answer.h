/* The lines that a command gets and gives. */
#ifndef PDEME_EVALUATORS_ANSWER_H
#define PDEME_EVALUATORS_ANSWER_H

#include "src/study/layout.h"

/* Writes one design's variables and a newline, in PDEME_NUMBER_SIZE bytes for each at most.
 * Returns the length. */
size_t pdeme_write_question(const double *variables, size_t count, char *line);

/* Reads the objectives and then the constraints. On failure the message completes a sentence that
 * starts with "the evaluator". */
pdeme_status pdeme_read_answer(const pdeme_layout *layout, const char *line, double *values,
                               pdeme_error *err);

#endif
