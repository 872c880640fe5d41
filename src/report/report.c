#include "src/report/report.h"
#include "internal/error.h"
#include "src/report/page.h"

#include <limits.h>

pdeme_status report_write(const char *folder, pdeme_error *err)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/summary.json", folder);
    json_error_t problem;
    json_t *summary = json_load_file(path, 0, &problem);
    if (!summary) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s: %s", path, problem.text);
    }
    const pdeme_status status = report_put_page(folder, summary, err);
    json_decref(summary);
    return status;
}
