/* What rank 0 keeps in a run folder, checkpoints and journals aside. Zeroed, it keeps nothing. */
#ifndef PDEME_STORE_RECORDS_H
#define PDEME_STORE_RECORDS_H

#include "internal/faults.h"
#include "src/store/ledger.h"
#include "src/store/summary.h"
#include "src/store/tables.h"

#define PDEME_STUDY_FILE "study.ini"

enum { PDEME_HISTORY, PDEME_EVALUATIONS, PDEME_MIGRATIONS, PDEME_FAILURES, PDEME_TABLE_COUNT };

typedef struct pdeme_records {
    const pdeme_plan *plan;
    const char *folder;
    pdeme_faults *faults;
    pdeme_ledger tables[PDEME_TABLE_COUNT];
} pdeme_records;

/* Borrows its arguments, and touches no file. */
pdeme_records pdeme_records_of(const pdeme_plan *plan, const char *folder, pdeme_faults *faults);
void pdeme_records_release(pdeme_records *records);

/* See pdeme_ledger_verify() and pdeme_ledger_secure(). There is an extent for each table. */
pdeme_status pdeme_records_verify(pdeme_records *records, const pdeme_extent *extents,
                                  pdeme_error *err);
pdeme_status pdeme_records_secure(pdeme_records *records, pdeme_extent *extents, pdeme_error *err);

/* Removes the summary of an earlier start, and lets the tables grow from what was verified. */
pdeme_status pdeme_records_open(pdeme_records *records, pdeme_error *err);

/* Removes study.ini, and the tables if they have no rows. */
void pdeme_records_erase(pdeme_records *records);

/* Writes study.ini, with `reference` in place of the plan's. */
pdeme_status pdeme_records_put_study(pdeme_records *records, const pdeme_reference *reference,
                                     pdeme_error *err);

void pdeme_records_add_milestone(pdeme_records *records, const pdeme_milestone *milestone);
void pdeme_records_add_evaluation(pdeme_records *records, const pdeme_evaluation *evaluation);
void pdeme_records_add_failure(pdeme_records *records, const pdeme_evaluation *evaluation,
                               const pdeme_failure *failure);
void pdeme_records_add_passage(pdeme_records *records, const pdeme_population *passages,
                               size_t passage);

/* Reports a row that could not be added. */
pdeme_status pdeme_records_flush(pdeme_records *records, pdeme_error *err);

/* Writes front.csv and population.csv, the archive's table if there is one and, for scheduling,
 * schedules.csv and gantt.svg. */
pdeme_status pdeme_records_put_results(pdeme_records *records, const pdeme_population *front,
                                       const pdeme_population *islands,
                                       const pdeme_archive *archive, pdeme_error *err);

/* Gives the tables their names. */
pdeme_status pdeme_records_end_tables(pdeme_records *records, pdeme_error *err);

/* `former`, unless it is NULL, is the text to write instead. */
pdeme_status pdeme_records_put_summary(pdeme_records *records, const pdeme_summary *summary,
                                       const char *former, pdeme_error *err);

#endif
