#include "src/report/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

report_path report_path_of(const char *folder, const char *name)
{
    report_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

bool report_folder_has(const char *folder, const char *name)
{
    return access(report_path_of(folder, name).text, F_OK) == 0;
}

pdeme_status report_open(const char *path, FILE **stream, pdeme_error *err)
{
    *stream = fopen(path, "re");
    return *stream || errno == ENOENT || errno == ENOTDIR
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
}

const char *report_job_state(const char *folder, const char *lock_name)
{
    const int descriptor = open(report_path_of(folder, lock_name).text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == ENOENT ? "killed" : "unfinished";
    }
    /* It only asks, so a job that is starting is never kept out. */
    struct flock holder = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    const bool has_answer = fcntl(descriptor, F_OFD_GETLK, &holder) == 0;
    close(descriptor);
    return !has_answer ? "unfinished" : holder.l_type == F_UNLCK ? "killed" : "running";
}
