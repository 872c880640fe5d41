/* What rank 0 keeps in a run folder. Zeroed, it keeps nothing. */
#ifndef PDEME_STORE_RECORDS_H
#define PDEME_STORE_RECORDS_H

#include "src/store/file.h"
#include "src/store/summary.h"
#include "src/store/tables.h"

typedef struct pdeme_records {
    const pdeme_plan *plan;
    char *folder;
    /* These grow under their .part names until the run ends. */
    pdeme_file history;
    pdeme_file evaluations;
    pdeme_file migrations;
} pdeme_records;

/* Claims the folder. The records must be released even if this fails. */
pdeme_status pdeme_records_open(pdeme_records *records, const pdeme_plan *plan, const char *folder,
                                pdeme_error *err);
void pdeme_records_release(pdeme_records *records);

/* Leaves the folder empty again, if there are no rows and the logs are gone. */
void pdeme_records_erase(pdeme_records *records);

/* Writes study.ini, with `reference` unless that is NULL. */
pdeme_status pdeme_records_put_study(pdeme_records *records, const pdeme_reference *reference,
                                     pdeme_error *err);

void pdeme_records_add_milestone(pdeme_records *records, const pdeme_milestone *milestone);
void pdeme_records_add_evaluation(pdeme_records *records, const pdeme_population *members,
                                  size_t member, uint64_t generation, uint64_t island);
void pdeme_records_add_passage(pdeme_records *records, const pdeme_population *passages,
                               size_t passage);

/* Reports a row that could not be added. */
pdeme_status pdeme_records_flush(pdeme_records *records, pdeme_error *err);

/* Writes front.csv and population.csv. */
pdeme_status pdeme_records_put_results(pdeme_records *records, const pdeme_population *front,
                                       const pdeme_population *islands, pdeme_error *err);

/* Gives the tables that grew their names. */
pdeme_status pdeme_records_end_tables(pdeme_records *records, pdeme_error *err);

pdeme_status pdeme_records_put_summary(pdeme_records *records, const pdeme_summary *summary,
                                       pdeme_error *err);

#endif
