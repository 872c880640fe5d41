/* A rank's time-stamped log. Zeroed, it drops its lines. */
#ifndef PDEME_STORE_LOG_H
#define PDEME_STORE_LOG_H

#include "internal/error.h"

typedef struct pdeme_log {
    FILE *stream;
    char *path;
} pdeme_log;

/* Makes the run folder's logs/ too, since this rank's node may not share rank 0's disk. The log
 * must be closed even if this fails. */
pdeme_status pdeme_log_open(pdeme_log *log, const char *folder, int rank, pdeme_error *err);
void pdeme_log_close(pdeme_log *log);

/* Closes it, and removes its file. */
void pdeme_log_erase(pdeme_log *log);

/* A line that cannot be written is lost: no run is ended for the sake of its log. */
PDEME_PRINTF(2) void pdeme_log_line(pdeme_log *log, const char *format, ...);

typedef struct pdeme_timestamp {
    char text[40];
} pdeme_timestamp;

/* The present moment in UTC, as ISO 8601. */
pdeme_timestamp pdeme_timestamp_now(void);

#endif
