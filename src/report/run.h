/* A run's folder, and the parts of the page that are read from it. */
#ifndef PDEME_REPORT_RUN_H
#define PDEME_REPORT_RUN_H

#include "src/report/designs.h"
#include "src/report/json.h"
#include "src/study/plan.h"

typedef enum report_result {
    REPORT_FRONT,
    REPORT_POPULATION,
    REPORT_ARCHIVE,
    REPORT_RESULT_COUNT,
} report_result;

/* What the run would have written, had it ended at its latest checkpoint. */
typedef struct report_interim {
    char *tables[REPORT_RESULT_COUNT]; /* NULL if there is no such checkpoint */
    uint64_t generation;
    uint64_t starts;
    pdeme_error damage; /* of a later checkpoint, or empty */
} report_interim;

typedef struct report_run {
    const char *folder;
    pdeme_plan *plan;
    bool has_ended;   /* with results, so that they are not those of an earlier start */
    bool was_checked; /* on unseen seeds */
    report_interim interim;
} report_run;

bool report_is_run(const char *folder);
pdeme_status report_read_run(const char *folder, json_t *data, pdeme_error *err);

pdeme_status report_read_interim(report_run *run, pdeme_error *err);

/* "bins.csv", "archive.csv" or NULL. */
const char *report_archive_name(const pdeme_plan *plan);

/* Opens the interim table, or else the file. */
void report_open_result(const report_run *run, report_result result, report_designs *designs);

/* "checkpoint", "final" or "earlier". */
const char *report_result_source(const report_run *run);

/* Each sets the key of its name, unless the run has no such thing. */
pdeme_status report_add_front(const report_run *run, json_t *data, pdeme_error *err);
pdeme_status report_add_archive(const report_run *run, json_t *data, pdeme_error *err);
pdeme_status report_add_history(const report_run *run, json_t *data, pdeme_error *err);
pdeme_status report_add_islands(const report_run *run, json_t *data, pdeme_error *err);
pdeme_status report_add_failures(const report_run *run, json_t *data, pdeme_error *err);
pdeme_status report_add_schedules(const report_run *run, report_designs *front,
                                  const bool *is_chosen, size_t compromise, json_t *data,
                                  pdeme_error *err);

#endif
