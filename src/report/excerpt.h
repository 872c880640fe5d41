/* The part of a table of designs that goes into the page, with each cell as the file spells it. */
#ifndef PDEME_REPORT_EXCERPT_H
#define PDEME_REPORT_EXCERPT_H

#include "src/report/designs.h"
#include "src/report/json.h"

/* How many rows, up to `most`, the page has room for. */
size_t report_rows_that_fit(const report_designs *designs, size_t most);

/* Sets `count`, `columns`, `rows`, their `numbers` from 1, and `omitted`: how many columns did not
 * fit. */
pdeme_status report_add_excerpt(json_t *into, report_designs *designs, const bool *is_chosen,
                                pdeme_error *err);

/* Sets `checked`: for each chosen row, its results in check.csv. */
pdeme_status report_add_checks(json_t *into, const char *folder, const report_designs *designs,
                               const bool *is_chosen, pdeme_error *err);

#endif
