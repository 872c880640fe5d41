#include "folder.h"
#include "../sweep/sweep.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RUNS "runs"

static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

void name_sweep_folder(const char *study, char *folder, size_t size)
{
    snprintf(folder, size, RUNS "/%.*s-sweep", stem_length(basename(study)), basename(study));
}

const char *staged_directory(void)
{
    return getenv("POLYDEME_LAUNCH_WORKPLACE");
}

void make_default_folder(const char *study, char *folder, size_t size)
{
    const char *name = basename(study);
    const int length = stem_length(name);
    mkdir(RUNS, 0777);
    for (unsigned number = 1;; number++) {
        snprintf(folder, size, RUNS "/%.*s-%03u", length, name, number);
        if (mkdir(folder, 0777) == 0 || errno != EEXIST) {
            return;
        }
    }
}

pdeme_status load_folder_study(const options *given, pdeme_study **out, pdeme_error *err)
{
    char path[PATH_MAX + sizeof "/study.ini"];
    struct stat about;
    snprintf(path, sizeof path, "%s/" SWEEP_MANIFEST, given->study);
    if (stat(path, &about) == 0) {
        return REFUSE(err,
                      "%s holds a sweep; to carry that on, repeat the command that began it, with "
                      "its study files",
                      given->study);
    }
    snprintf(path, sizeof path, "%s/study.ini", given->study);
    if (stat(path, &about) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        const bool is_there = stat(given->study, &about) == 0;
        snprintf(err->message, sizeof err->message, "there is no run in %s: %s", given->study,
                 !is_there                ? "the folder does not exist"
                 : S_ISDIR(about.st_mode) ? "it has no study.ini. If a run died there as it began, "
                                            "repeat its command with --resume"
                                          : "it is a file; name the folder of the run's results");
        return PDEME_BAD_INPUT;
    }
    options resolved = *given;
    resolved.study = path;
    return load_study(&resolved, out, err);
}
