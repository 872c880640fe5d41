/* Reading an evaluation's objectives, constraints and behaviours from the lines that may hold them:
 * as numbers in order, as "name = number", or as a row under a header. */
#ifndef PDEME_EVALUATORS_ANSWER_H
#define PDEME_EVALUATORS_ANSWER_H

#include "src/store/failure.h"
#include "src/study/names.h"

typedef struct pdeme_answer {
    const pdeme_plan *plan;
    pdeme_names names;
    size_t expected;
    double *values;
    bool *is_given;  /* by name */
    size_t *columns; /* of each value under a header, and as many again to try a line in */
    bool takes_last;
    bool is_in_file; /* then its numbers may take several lines */

    size_t named;
    size_t header_width;
    size_t pending_width;   /* of a line that is the header if the next fits it */
    bool is_commented;      /* that line */
    bool is_order_in_doubt; /* a comment has named the values in another order */
    bool is_table_over;     /* a line of words has followed its rows */
    size_t faulty;          /* the value that `fault` is about */
    char separator;
    size_t rows;
    size_t numbers;
    pdeme_failure fault;
    pdeme_failure oddity; /* a fault, unless the values turn out to have names */
} pdeme_answer;

/* Returns false if memory runs out. The answer must be released either way. */
bool pdeme_answer_init(pdeme_answer *answer, const pdeme_plan *plan);
void pdeme_answer_release(pdeme_answer *answer);

/* What follows problem.answer_prefix or, without one, a line that is not blank, nor a loop's
 * comment. NULL for any other line. The line is trimmed in place. */
char *pdeme_answer_part(const pdeme_answer *answer, char *line);

void pdeme_answer_begin(pdeme_answer *answer);

/* Takes a part, and may change it. */
void pdeme_answer_add(pdeme_answer *answer, char *part);

/* Returns whether `values` is complete. If not, it sets `failure`, which may be NULL. */
bool pdeme_answer_end(pdeme_answer *answer, pdeme_failure *failure);

#endif
