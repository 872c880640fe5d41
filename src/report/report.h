/* The page of plots for a run or a sweep (docs/report.md). It is a part of the command. */
#ifndef PDEME_REPORT_REPORT_H
#define PDEME_REPORT_REPORT_H

#include <polydeme/base.h>

#define REPORT_FILE "report.html"

/* Writes FOLDER/report.html, and changes nothing else there. A job may be using the folder. */
pdeme_status report_write(const char *folder, pdeme_error *err);

#endif
