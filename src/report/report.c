#include "src/report/report.h"
#include "src/report/page.h"
#include "src/report/run.h"
#include "src/report/sweep.h"
#include "src/report/texts.h"
#include "src/store/log.h"

#include <errno.h>
#include <stdlib.h>

static pdeme_status gather(const char *folder, json_t *data, pdeme_error *err)
{
    char whole_path[PATH_MAX];
    if (!realpath(folder, whole_path)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot read %s: %s", folder, strerror(errno));
    }
    PDEME_TRY(report_set(data, "name", pdeme_json_text(basename(whole_path)), err));
    PDEME_TRY(report_set(data, "made", json_string(pdeme_timestamp_now().text), err));
    PDEME_TRY(report_add_launch_log(folder, data, err));
    if (report_is_sweep(folder)) {
        return report_read_sweep(folder, data, err);
    }
    if (report_is_run(folder)) {
        return report_read_run(folder, data, err);
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT,
                      "%s is neither a run's folder, which has study.ini and history.csv, nor a "
                      "sweep's, which has sweep.json",
                      folder);
}

pdeme_status report_write(const char *folder, pdeme_error *err)
{
    json_t *data = json_object();
    pdeme_status status = gather(folder, data, err);
    if (status == PDEME_OK) {
        status = report_put_page(folder, data, err);
    }
    json_decref(data);
    return status;
}
