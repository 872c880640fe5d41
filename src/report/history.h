/* The rows of history.csv, however many there are. */
#ifndef PDEME_REPORT_HISTORY_H
#define PDEME_REPORT_HISTORY_H

#include "src/report/table.h"

/* NaN stands for an empty cell. */
typedef struct report_milestone {
    double evaluations;
    double hypervolume;
    double best; /* of the first objective */
    double violation;
    bool is_exact;
} report_milestone;

typedef struct report_history {
    report_table table;
    size_t evaluations; /* places among the table's columns */
    size_t hypervolume;
    size_t best;
    size_t violation;
    size_t exact;
} report_history;

/* Close its table afterwards. */
void report_history_open(report_history *history, const char *folder, const char *first_objective);

bool report_history_next(report_history *history, report_milestone *row);

/* Keeps up to `room` rows, an odd number: the last, and evenly spaced ones from the first on.
 * Returns how many. */
size_t report_history_sample(report_history *history, report_milestone *rows, size_t room);

#endif
