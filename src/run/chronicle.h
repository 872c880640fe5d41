/* Rank 0's part in a run: it judges each mark, keeps the run folder and informs the observer. */
#ifndef PDEME_RUN_CHRONICLE_H
#define PDEME_RUN_CHRONICLE_H

#include "src/run/advice.h"
#include "src/run/judge.h"
#include "src/run/outcome.h"
#include "src/run/post.h"
#include "src/run/sweeper.h"
#include "src/run/vault.h"
#include "src/store/log.h"

typedef struct pdeme_chronicle {
    const pdeme_comm *comm;
    pdeme_schedule *schedule;
    pdeme_judge judge;
    pdeme_records records;
    pdeme_vault vault;
    pdeme_casebook casebook;
    unsigned causes_shown; /* a bit for each */
    pdeme_sweeper sweeper;
    pdeme_former_summary former_summary; /* if the run had finished before this start */
    pdeme_population *islands;           /* the last members of each */
    pdeme_archive archive;               /* in the user's signs once the run has ended */
    pdeme_rank_time *times;
    bool has_guests; /* whose time counts from when they came */

    pdeme_progress progress;
    pdeme_observer observer;
    void *observer_context;
    pdeme_timestamp started;
    double started_at;
    double observed_at;
    pdeme_adviser adviser;
} pdeme_chronicle;

/* Borrows its arguments. Returns NULL if memory runs out. */
pdeme_chronicle *pdeme_chronicle_create(const pdeme_plan *plan, pdeme_schedule *schedule,
                                        const pdeme_comm *comm, const pdeme_stopwatch *stopwatch);

/* Accepts NULL. */
void pdeme_chronicle_destroy(pdeme_chronicle *chronicle);

void pdeme_chronicle_notice(pdeme_chronicle *chronicle, const char *notice);

void pdeme_chronicle_begin(pdeme_chronicle *chronicle, double now);

pdeme_status pdeme_chronicle_mark(pdeme_chronicle *chronicle, uint64_t mark, pdeme_tally *tally,
                                  double now, pdeme_error *err);

/* Moves the tally's rows to the journal and the tables, in order. */
pdeme_status pdeme_chronicle_record(pdeme_chronicle *chronicle, pdeme_tally *tally,
                                    pdeme_error *err);

/* Call it often: it keeps its own pace. */
pdeme_status pdeme_chronicle_tick(pdeme_chronicle *chronicle, pdeme_effort effort, double now,
                                  pdeme_error *err);

/* Takes the reports of failed evaluations. If they make an outage, it fails with that message. */
pdeme_status pdeme_chronicle_receive_failures(pdeme_chronicle *chronicle, pdeme_message *message,
                                              pdeme_error *err);

pdeme_status pdeme_chronicle_receive_members(pdeme_chronicle *chronicle, pdeme_message *message,
                                             pdeme_error *err);

/* Writes a checkpoint from the last bookmark, if the tally has a snapshot of each island. */
pdeme_status pdeme_chronicle_save(pdeme_chronicle *chronicle, const pdeme_tally *tally,
                                  pdeme_error *err);

/* For a run that was cut short: replaces `designs` by the front of them and of all members, and
 * measures it. Returns false if memory runs out. */
bool pdeme_chronicle_find_front(pdeme_chronicle *chronicle, pdeme_population *designs);

/* Completes the run folder, with summary.json last. A write that fails is entered in `outcome`,
 * unless the run had failed before, and so is a stop. */
void pdeme_chronicle_end(pdeme_chronicle *chronicle, pdeme_outcome *outcome,
                         const pdeme_population *front, const pdeme_population *least_violating);

#endif
