/* The islands of one rank, which put their batches on its workbench. No call waits. */
#ifndef PDEME_RUN_HOST_H
#define PDEME_RUN_HOST_H

#include "src/run/departures.h"
#include "src/run/gathering.h"
#include "src/run/harbour.h"
#include "src/run/marks.h"
#include "src/run/sharing.h"

typedef struct pdeme_resident {
    pdeme_job job; /* first, so that a finished job leads back here */
    bool has_job;  /* or waits for the offspring of the others */
    pdeme_island island;
    pdeme_harbour harbour;
    pdeme_departures departures;
    uint64_t reports; /* that it has made to the marks */
} pdeme_resident;

typedef struct pdeme_host {
    pdeme_habitat habitat;   /* without an algorithm */
    pdeme_habitat *quarters; /* one for each name in algorithm.name, zeroed if no island has it */
    pdeme_marks *marks;
    pdeme_sharing *sharing;
    bool keeps_evaluations;
    bool keeps_migrations;
    bool names_members;           /* in its reports */
    pdeme_replay paid;            /* for its islands, by earlier starts */
    uint64_t earlier_evaluations; /* that snapshots brought, or that were found there */

    pdeme_resident *residents;
    size_t resident_count; /* may be 0 */
    size_t turn;
    const pdeme_job *latest_job; /* NULL before the first */
    pdeme_gathering gathering;
    size_t residents_waiting; /* for it */
} pdeme_host;

/* Borrows its arguments, and must stay at one address. Returns false if memory runs out. It must be
 * released either way. */
bool pdeme_host_init(pdeme_host *host, const pdeme_plan *plan, pdeme_marks *marks,
                     pdeme_sharing *sharing);
void pdeme_host_release(pdeme_host *host);

/* Gives a new resident its snapshot, unless that is empty, and its entries of the journal. */
pdeme_status pdeme_host_restore(pdeme_host *host, size_t resident, pdeme_bytes snapshot,
                                pdeme_bytes entries, pdeme_error *err);

/* Takes up what a checkpoint found under way. */
pdeme_status pdeme_host_begin(pdeme_host *host, pdeme_error *err);

/* Takes migrants, a receipt or offspring. */
pdeme_status pdeme_host_receive(pdeme_host *host, pdeme_message *message, pdeme_error *err);

/* Begins the generation of one island, if one can go on and the batch before is all under way. */
pdeme_status pdeme_host_breed(pdeme_host *host, bool *moved, pdeme_error *err);

/* Completes the generation whose job, one of this host's own, is finished. An algorithm that
 * gathers does so once the offspring of all islands are in. */
pdeme_status pdeme_host_select(pdeme_host *host, pdeme_job *job, pdeme_error *err);

/* Makes the reports that a verdict has brought due. */
pdeme_status pdeme_host_report(pdeme_host *host, pdeme_error *err);

/* Sends every island's members to rank 0. After the last verdict their snapshots go too, as those
 * of the round that would come next. */
pdeme_status pdeme_host_hand_in(pdeme_host *host, pdeme_error *err);

/* Appends the front of its islands, and frees their members. Returns false if memory runs out. */
bool pdeme_host_retire(pdeme_host *host, pdeme_population *fronts);

#endif
