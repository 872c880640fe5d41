/* The files of a sweep's simulators as this start found them, and which cells ran with others. */
#ifndef PDEME_SWEEP_SIMULATORS_H
#define PDEME_SWEEP_SIMULATORS_H

#include "src/study/plan.h"
#include "src/sweep/index.h"
#include "src/sweep/sweep.h"

/* Start it zeroed. */
typedef struct sweep_simulators {
    sweep_index known;
    pdeme_bytes *surveys;
    size_t count;
} sweep_simulators;

/* Sets the cell's simulator. A new one is surveyed, and refused if its command, its library or
 * an input is missing. */
pdeme_status sweep_find_simulator(sweep_simulators *all, const sweep_request *request,
                                  sweep_cell *cell, const pdeme_plan *plan, pdeme_error *err);

/* `sources` are those that the cell's folder records. Returns whether they differ, and if so marks
 * the cell and its problem. */
bool sweep_compare_sources(const sweep_simulators *all, sweep_findings *findings, sweep_cell *cell,
                           pdeme_bytes sources);

/* The same, for a cell that has just finished. */
bool sweep_compare_recorded_sources(const sweep_simulators *all, const sweep_request *request,
                                    sweep_findings *findings, sweep_cell *cell);

void sweep_simulators_release(sweep_simulators *all);

#endif
