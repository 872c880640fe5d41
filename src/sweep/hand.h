/* Every rank's part in a sweep: it works for one cell after another, as the director says. */
#ifndef PDEME_SWEEP_HAND_H
#define PDEME_SWEEP_HAND_H

#include "src/sweep/director.h"

/* Returns the status that it was dismissed with, or PDEME_COMM_BROKEN. It gives `director`, unless
 * that is NULL, its turns. */
pdeme_status sweep_serve(const sweep_request *request, sweep_posts *posts, sweep_director *director,
                         pdeme_error *err);

#endif
