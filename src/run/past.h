/* Rank 0's reading of what earlier starts left in a folder. It changes nothing there. */
#ifndef PDEME_RUN_PAST_H
#define PDEME_RUN_PAST_H

#include "command/plans.h"
#include "src/run/vault.h"

#include <polydeme/run.h>

typedef struct pdeme_past {
    pdeme_plan *plan; /* of the latest start */
    uint64_t identity;
    uint64_t starts;
    pdeme_bytes sources;
    uint64_t pardoned_from;      /* the first evaluation of an outage, or UINT64_MAX */
    pdeme_checkpoint checkpoint; /* the latest that can be used; all zeros stand for the start */
    pdeme_standpoint standpoint;
    pdeme_former_summary summary;
} pdeme_past;

/* Finds the checkpoint, verifies the vault's tables against it, and refuses a plan that would alter
 * the past. `listener` hears of each file that is passed over. Release the past even if this fails.
 */
pdeme_status pdeme_past_read(pdeme_past *past, pdeme_vault *vault, uint64_t retry_from,
                             pdeme_listener listener, void *context, pdeme_error *err);

/* Refuses a limit that was lowered to less than what is done, the vault's journal included. */
pdeme_status pdeme_past_check_limits(const pdeme_past *past, const pdeme_vault *vault,
                                     pdeme_error *err);

/* Whether a file of the simulator has changed since there were results. If so, `changes` says
 * which.
 */
bool pdeme_past_is_of_other_files(const pdeme_past *past, const pdeme_vault *vault,
                                  pdeme_error *changes);

/* Whether the run had finished, and `plan` gives it nothing more to do. */
bool pdeme_past_is_final(const pdeme_past *past, const pdeme_plan *plan);

void pdeme_past_release(pdeme_past *past);

#endif
