/* The HTML file: a fixed page with its scripts, and then the data that they draw. */
#ifndef PDEME_REPORT_PAGE_H
#define PDEME_REPORT_PAGE_H

#include <polydeme/base.h>

#include <jansson.h>

pdeme_status report_put_page(const char *folder, const json_t *data, pdeme_error *err);

#endif
