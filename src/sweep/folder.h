/* Taking a sweep's folder for one job. */
#ifndef PDEME_SWEEP_FOLDER_H
#define PDEME_SWEEP_FOLDER_H

#include "src/store/lock.h"

#include <stdint.h>

/* Refuses a folder that holds anything but a sweep in a format of this release. It need not exist.
 */
pdeme_status sweep_folder_check(const char *folder, pdeme_error *err);

/* Makes it if need be, locks it, and leaves a new token in it. */
pdeme_status sweep_folder_take(const char *folder, pdeme_lock *lock, uint64_t *token,
                               pdeme_error *err);

/* Whether this rank sees the folder that was taken, and not another of that name on its own disk.
 */
bool sweep_folder_has_token(const char *folder, uint64_t token);

void sweep_folder_leave(const char *folder, pdeme_lock *lock);

#endif
