/* The runs in a sweep's folder whose names are outside its grid. */
#ifndef PDEME_SWEEP_STRANGERS_H
#define PDEME_SWEEP_STRANGERS_H

#include "src/sweep/census.h"

/* Takes the run in `folder` as the cell's. */
typedef pdeme_status (*sweep_taker)(void *context, sweep_cell *cell, const char *folder,
                                    pdeme_plan *plan, pdeme_error *err);

/* The first three fields are given, and the rest start zeroed. */
typedef struct sweep_strangers {
    sweep_census *census;
    sweep_taker take;
    void *context;

    size_t count;         /* that no cell has adopted */
    char **former_names;  /* of each cell whose run lies elsewhere */
    sweep_index names;    /* of the cells, and of what they have adopted */
    sweep_index homeless; /* the cells without a folder, by fingerprint */
    sweep_index kin;      /* those that are left, by what a resumed run may not change */
    sweep_index origins;  /* the problems without a reference point */
} sweep_strangers;

/* Gives a cell without a folder the run that is its own by another name, as when a key was added.
 * The other runs give their problem its reference point. Nothing on the disk changes. */
pdeme_status sweep_meet_strangers(sweep_strangers *on, pdeme_error *err);

/* Gives the adopted runs their cells' names. */
pdeme_status sweep_rename_strangers(const sweep_strangers *on, pdeme_error *err);

/* Returns false if memory had run out. */
bool sweep_strangers_release(sweep_strangers *on);

#endif
