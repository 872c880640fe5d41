/* polydeme report */
#include "../report/report.h"
#include "options.h"

#include <stdlib.h>
#include <string.h>

static pdeme_status report(const char *given, pdeme_error *err)
{
    size_t length = strlen(given);
    while (length > 1 && given[length - 1] == '/') {
        length--;
    }
    char *folder = strndup(given, length);
    if (!folder) {
        snprintf(err->message, sizeof err->message, "out of memory");
        return PDEME_SYSTEM_FAILED;
    }
    const pdeme_status status = report_write(folder, err);
    if (status == PDEME_OK) {
        printf("%s/" REPORT_FILE "\n", folder);
    }
    free(folder);
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    const bool leads = pdeme_comm_rank(comm) == 0;
    return share_status(comm, leads ? report(given->operands[0], err) : PDEME_OK, err);
}

const command report_command = {
    "report",
    "DIR",
    {"the folder of a run or a sweep"},
    "Writes DIR/" REPORT_FILE ", a page of plots that works offline, for a run or a sweep that is "
    "finished, stopped or under way.",
    0,
    perform,
};
