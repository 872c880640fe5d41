/* A sweep's folder: sweep.json, which has the statistics, and the tables of its cells. */
#ifndef PDEME_REPORT_SWEEP_H
#define PDEME_REPORT_SWEEP_H

#include "src/report/folder.h"
#include "src/report/json.h"

/* The entries of sweep.json for the finished cells of one setting, worst first. */
typedef struct report_seeds {
    const char *folder; /* of the sweep */
    const json_t *objectives;
    json_t *const *cells;
    size_t count;
} report_seeds;

bool report_is_sweep(const char *folder);
pdeme_status report_read_sweep(const char *folder, json_t *data, pdeme_error *err);

report_path report_cell_folder(const report_seeds *seeds, size_t cell);
const char *report_objective_name(const report_seeds *seeds, size_t objective);
bool report_is_maximized(const report_seeds *seeds, size_t objective);

/* Sets `band`: the quartiles of the seeds' progress, as rows of [evaluations, lower, median,
 * upper]. */
pdeme_status report_add_band(const report_seeds *seeds, json_t *setting, pdeme_error *err);

/* Sets `front`, to that of the median seed. */
pdeme_status report_add_median_front(const report_seeds *seeds, json_t *setting, pdeme_error *err);

#endif
