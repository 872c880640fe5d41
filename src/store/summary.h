/* summary.json (docs/formats.md). */
#ifndef PDEME_STORE_SUMMARY_H
#define PDEME_STORE_SUMMARY_H

#include "src/study/plan.h"

#include <polydeme/run.h>

#define PDEME_SUMMARY_FILE "summary.json"

typedef struct pdeme_summary {
    const pdeme_plan *plan;
    const pdeme_progress *progress;
    const char *error; /* NULL unless the run failed */
    bool is_stopped;
    int ranks;
    const pdeme_rank_time *times; /* of each */
    const pdeme_rank_time *total_time;
    const char *started;
    const char *mpi_version;                 /* NULL without MPI */
    const pdeme_population *least_violating; /* in the user's signs; often empty */
    const pdeme_population *front;           /* sorted; NULL if the run failed */
} pdeme_summary;

/* Returns false if memory runs out or the write fails. */
bool pdeme_write_summary(FILE *out, const pdeme_summary *summary);

/* What an earlier start said. */
typedef struct pdeme_former_summary {
    char *text; /* the caller free()s it */
    uint64_t evaluations;
    double seconds; /* of all starts */
    bool is_final;  /* with the same limits, another start has nothing to add */
} pdeme_former_summary;

/* All zeros if the folder has none that can be read. */
pdeme_former_summary pdeme_read_summary(const char *folder);

#endif
