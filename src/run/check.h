/* noise.check, on rank 0: the final front, or else the archive, on unseen seeds. Its designs go to
 * the workbench like an island's, some seeds at a time, so they are shared and journalled as those
 * are. No call waits. */
#ifndef PDEME_RUN_CHECK_H
#define PDEME_RUN_CHECK_H

#include "src/run/chronicle.h"
#include "src/run/sharing.h"

/* The ids of its evaluations lie above this, and those of a budget below. */
#define PDEME_CHECK_IDS UINT64_C(1000000000000000)

typedef struct pdeme_check {
    const pdeme_plan *plan;
    pdeme_replay paid;  /* by earlier starts */
    pdeme_archive rows; /* its designs hold the means, and are scored once it is done */
    uint64_t *answers;  /* how many each mean is of */
    uint64_t seeds_begun;
    uint64_t calls; /* that are counted in the means, or have failed */
    uint64_t failures;
    bool spoke_of_failure;
    pdeme_population trials; /* of the seeds in hand, seed by seed */
    pdeme_job job;           /* those of them that were not paid for */
    bool has_job;
} pdeme_check;

pdeme_check pdeme_check_of(const pdeme_plan *plan);
void pdeme_check_release(pdeme_check *check);

/* Moves the entries with its ids from the end of an ordered replay to `paid`. */
pdeme_status pdeme_check_claim(pdeme_check *check, pdeme_replay *entries, pdeme_error *err);

/* Copies its rows from the islands' members and the scored front, which may be one infeasible
 * design. */
pdeme_status pdeme_check_begin(pdeme_check *check, const pdeme_population *islands,
                               const pdeme_population *front, pdeme_error *err);

/* Puts the next seeds on the bench, if those before are done. */
pdeme_status pdeme_check_deal(pdeme_check *check, pdeme_sharing *sharing, bool *moved,
                              pdeme_error *err);

/* Takes back its finished job, whose results go to the run's journal. */
void pdeme_check_take(pdeme_check *check, pdeme_vault *vault);

/* Journals the reports of its failed calls. They make no outage, and no rows. */
pdeme_status pdeme_check_receive_failures(pdeme_check *check, pdeme_chronicle *chronicle,
                                          pdeme_message *message, pdeme_error *err);

void pdeme_check_tell(const pdeme_check *check, pdeme_progress *progress);

bool pdeme_check_is_done(const pdeme_check *check);

/* Writes check.csv if the check is done, and otherwise removes that of an earlier start. */
pdeme_status pdeme_check_put(const pdeme_check *check, const char *folder, pdeme_error *err);

#endif
