#include "src/store/log.h"
#include "src/store/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

pdeme_status pdeme_log_open(pdeme_log *log, const char *folder, int rank, pdeme_error *err)
{
    char *path = NULL;
    if (asprintf(&path, "%s/" PDEME_LOGS "/rank-%d.log", folder, rank) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    log->path = path;
    PDEME_TRY(pdeme_folder_make_parents(path, err));
    log->stream = fopen(path, "ae");
    if (!log->stream) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot write %s: %s", path, strerror(errno));
    }
    return PDEME_OK;
}

void pdeme_log_close(pdeme_log *log)
{
    if (log->stream) {
        fclose(log->stream);
    }
    free(log->path);
    *log = (pdeme_log){0};
}

void pdeme_log_erase(pdeme_log *log)
{
    char *path = log->path;
    log->path = NULL;
    /* Closed first: NFS keeps a stand-in for a file that is removed while it is open. */
    pdeme_log_close(log);
    if (path) {
        remove(path);
    }
    free(path);
}

void pdeme_log_line(pdeme_log *log, const char *format, ...)
{
    if (!log->stream) {
        return;
    }
    fprintf(log->stream, "%s ", pdeme_timestamp_now().text);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(log->stream, format, arguments);
    va_end(arguments);
    fputc('\n', log->stream);
    fflush(log->stream);
}

pdeme_timestamp pdeme_timestamp_now(void)
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    pdeme_timestamp stamp;
    const size_t length = strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(stamp.text + length, sizeof stamp.text - length, ".%03ldZ", now.tv_nsec / 1000000);
    return stamp;
}
