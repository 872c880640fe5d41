/* The files of a sweep's folder (docs/formats.md). Each appears whole. */
#ifndef PDEME_SWEEP_TABLES_H
#define PDEME_SWEEP_TABLES_H

#include "src/sweep/sweep.h"

enum { SWEEP_FORMAT_VERSION = 1 };

/* results.csv, comparison.csv and pairs.csv. */
pdeme_status sweep_put_tables(const char *folder, const sweep_findings *findings, pdeme_error *err);

/* sweep.json. `state` is that of the whole. */
pdeme_status sweep_put_manifest(const sweep_request *request, const sweep_findings *findings,
                                sweep_state state, pdeme_error *err);

#endif
