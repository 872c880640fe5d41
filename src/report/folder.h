/* Looking into a folder that a job may be using, without disturbing that job. */
#ifndef PDEME_REPORT_FOLDER_H
#define PDEME_REPORT_FOLDER_H

#include "internal/error.h"

#include <limits.h>
#include <stdbool.h>

typedef struct report_path {
    char text[PATH_MAX];
} report_path;

report_path report_path_of(const char *folder, const char *name);

bool report_folder_has(const char *folder, const char *name);

/* `*stream` is NULL if there is no such file. */
pdeme_status report_open(const char *path, FILE **stream, pdeme_error *err);

/* Of a job that has not recorded its end, by its lock: "running", "killed" or, where the file
 * system has no locks, "unfinished". */
const char *report_job_state(const char *folder, const char *lock_name);

#endif
