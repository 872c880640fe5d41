/* What mapelites and cmoea have found: the best feasible design for each cell or bin. */
#ifndef PDEME_RUN_ARCHIVE_H
#define PDEME_RUN_ARCHIVE_H

#include "command/plans.h"
#include "src/store/records.h"

/* Chooses among the members of all islands and the front, which after a stop may hold designs that
 * no island was told of. A tie goes to the earlier evaluation. Returns false if memory runs out. */
bool pdeme_archive_fill(pdeme_archive *archive, const pdeme_plan *plan,
                        const pdeme_population *islands, const pdeme_population *front);

/* The most rows that the plan's archive can have, or 0 if it has none. */
size_t pdeme_archive_room(const pdeme_plan *plan);

/* Gives each bin the performance of its design's present results, or NaN if that has failed. */
void pdeme_archive_rescore(pdeme_archive *archive, const pdeme_plan *plan);

/* Tells `listener` if the archive shows a study that does not suit its simulator. */
void pdeme_archive_advise(const pdeme_archive *archive, const pdeme_plan *plan,
                          pdeme_listener listener, void *context);

/* Sets those of the coverage, the QD score and the performance that apply. */
void pdeme_archive_measure(const pdeme_archive *archive, const pdeme_plan *plan,
                           const pdeme_reference *reference, pdeme_progress *progress);

void pdeme_archive_release(pdeme_archive *archive);

#endif
