/* One study file's combinations of swept values. The last key varies fastest. */
#ifndef PDEME_SWEEP_GRID_H
#define PDEME_SWEEP_GRID_H

#include "src/study/plan.h"
#include "src/sweep/alternatives.h"

typedef struct sweep_grid {
    pdeme_study *study; /* borrowed */
    pdeme_list *axes;   /* the values of each swept key */
    size_t size;
} sweep_grid;

/* The grid must be released even if this fails. */
pdeme_status sweep_grid_read(sweep_grid *grid, pdeme_study *study, pdeme_error *err);
void sweep_grid_release(sweep_grid *grid);

/* Gives the study the values of one combination. */
pdeme_status sweep_grid_select(const sweep_grid *grid, size_t combination, pdeme_error *err);

/* The same, and resolves it. The message of a failure names the combination. */
pdeme_status sweep_grid_plan(const sweep_grid *grid, size_t combination, pdeme_plan **out,
                             pdeme_error *err);

#endif
