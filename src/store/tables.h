/* The CSV files of a run folder (docs/formats.md). Members and milestones come in the library's
 * signs, and are written in the user's. */
#ifndef PDEME_STORE_TABLES_H
#define PDEME_STORE_TABLES_H

#include "src/algorithms/cmoea/subtasks.h"
#include "src/store/failure.h"
#include "src/study/layout.h"

/* The state of all islands after one generation: a row of history.csv. */
typedef struct pdeme_milestone {
    uint64_t generation;
    uint64_t evaluations;
    double hypervolume;
    bool hypervolume_exact;
    uint64_t front_size;
    uint64_t front_outside;
    uint64_t feasible_members;
    double least_violation;
    double best[PDEME_OBJECTIVE_LIMIT]; /* of the front, if there is one */
} pdeme_milestone;

void pdeme_write_history_header(FILE *out, const pdeme_layout *layout);
void pdeme_write_history_row(FILE *out, const pdeme_layout *layout, const pdeme_milestone *row);

typedef struct pdeme_evaluation {
    const pdeme_population *members;
    size_t member;
    uint64_t generation;
    uint64_t island;
} pdeme_evaluation;

void pdeme_write_evaluations_header(FILE *out, const pdeme_layout *layout);
void pdeme_write_evaluations_row(FILE *out, const pdeme_layout *layout,
                                 const pdeme_evaluation *evaluation);

void pdeme_write_failures_header(FILE *out, const pdeme_layout *layout);
void pdeme_write_failures_row(FILE *out, const pdeme_layout *layout,
                              const pdeme_evaluation *evaluation, const pdeme_failure *failure);

/* A passage is a row of migrations.csv. It is held like its migrant, but with these facts in place
 * of the variables, and with no constraints. */
enum {
    PDEME_LEFT_AFTER,
    PDEME_CAME_AFTER,
    PDEME_FROM,
    PDEME_TO,
    PDEME_KNOWN,
    PDEME_SURVIVED,
    PDEME_PASSAGE_FACTS,
};

void pdeme_write_migrations_header(FILE *out, const pdeme_layout *layout);
void pdeme_write_migrations_row(FILE *out, const pdeme_layout *layout,
                                const pdeme_population *passages, size_t passage);

void pdeme_write_front(FILE *out, const pdeme_layout *layout, const pdeme_population *front,
                       bool with_ids);
void pdeme_write_islands(FILE *out, const pdeme_layout *layout, const pdeme_population *islands,
                         size_t count);

/* Where a design stands in an archive. */
typedef struct pdeme_niche {
    size_t index;        /* of its cell or bin */
    pdeme_subset subset; /* of a bin */
    double performance;  /* likewise */
} pdeme_niche;

/* The rows of archive.csv or bins.csv. */
typedef struct pdeme_archive {
    enum { PDEME_NO_ARCHIVE, PDEME_OF_CELLS, PDEME_OF_BINS } kind;
    pdeme_population designs;
    pdeme_niche *niches; /* of each */
} pdeme_archive;

/* The cells that come before a row's design, each with a comma after it. Without an archive there
 * are none. */
void pdeme_write_niche_names(FILE *out, const pdeme_archive *archive);
void pdeme_write_niche(FILE *out, const pdeme_layout *layout, const pdeme_archive *archive,
                       size_t row);

void pdeme_write_archive(FILE *out, const pdeme_layout *layout, const pdeme_archive *archive);

#endif
