/* All cells of a sweep: checked, named, and sorted into problems and settings. */
#ifndef PDEME_SWEEP_CENSUS_H
#define PDEME_SWEEP_CENSUS_H

#include "src/beacon/beacon.h"
#include "src/sweep/grid.h"
#include "src/sweep/simulators.h"

typedef struct sweep_census {
    const sweep_request *request;
    sweep_findings *findings;
    pdeme_beacon *beacon;
    sweep_grid *grids; /* of each study */
    sweep_simulators simulators;
    char *directory; /* of the first simulator; NULL without one */
    /* Whether a library of isolate = auto is isolated in every cell. One that a rank has opened
     * may not bear the fork for a later cell. */
    bool is_wary;
} sweep_census;

/* Fills in the findings, with every cell waiting. The first three fields are given. The census must
 * be released even if this fails. */
pdeme_status sweep_census_take(sweep_census *census, pdeme_error *err);
void sweep_census_release(sweep_census *census);

/* Between the steps of a long check. It fails with PDEME_STOPPED after a signal. */
pdeme_status sweep_census_breathe(const sweep_census *census, pdeme_error *err);

/* Resolves a cell once more, and refuses it if a file that it reads has changed meanwhile. Destroy
 * `*out` even then. */
pdeme_status sweep_census_plan(const sweep_census *census, const sweep_cell *cell, pdeme_plan **out,
                               pdeme_error *err);

/* Of all but the reference point. Returns false if memory runs out. */
bool sweep_fingerprint(const pdeme_plan *plan, uint64_t *out);

/* 0 if the limits set no number of evaluations. */
uint64_t sweep_budget_of(const pdeme_plan *plan);

#endif
