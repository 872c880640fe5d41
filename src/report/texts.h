/* The files that the page shows as text, cut to a size that a browser lays out at once. */
#ifndef PDEME_REPORT_TEXTS_H
#define PDEME_REPORT_TEXTS_H

#include "src/report/json.h"

/* These set `study` and `launchLog`, if the file is there. */
pdeme_status report_add_study(const char *folder, json_t *data, pdeme_error *err);
pdeme_status report_add_launch_log(const char *folder, json_t *data, pdeme_error *err);

#endif
