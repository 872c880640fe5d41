/* What earlier starts of a sweep have left in its folder. */
#ifndef PDEME_SWEEP_EARLIER_H
#define PDEME_SWEEP_EARLIER_H

#include "src/sweep/census.h"

/* Gives each cell the result of its folder, and each problem the reference point of its runs. A
 * folder that holds another run than its cell's is refused, and nothing has then changed. A run
 * that lies under a name outside the grid, as when a key was added, gets its cell's name, unless
 * this is a dry run. */
pdeme_status sweep_review_folder(sweep_census *census, pdeme_error *err);

#endif
