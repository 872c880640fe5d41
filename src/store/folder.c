#include "src/store/folder.h"
#include "internal/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The user's umask narrows it. */
static const mode_t folder_mode = 0777;

static pdeme_status refuse_folder(const char *folder, pdeme_error *err)
{
    const bool disk_failed = errno == ENOSPC || errno == EDQUOT || errno == EIO;
    return PDEME_FAIL(err, disk_failed ? PDEME_SYSTEM_FAILED : PDEME_BAD_INPUT,
                      "cannot make the folder %s: %s", folder, strerror(errno));
}

pdeme_status pdeme_folder_make_parents(char *path, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (char *slash = path; status == PDEME_OK && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, folder_mode) != 0 && errno != EEXIST) {
            status = refuse_folder(path, err);
        }
        *slash = '/';
    }
    return status;
}

static pdeme_status claim_through(const char *folder, char *logs, pdeme_error *err)
{
    PDEME_TRY(pdeme_folder_make_parents(logs, err));
    DIR *listing = opendir(folder);
    if (!listing) {
        return refuse_folder(folder, err);
    }
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(listing));) {
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    }
    closedir(listing);
    if (empty && mkdir(logs, folder_mode) == 0) {
        return PDEME_OK;
    }
    if (empty && errno != EEXIST) {
        return refuse_folder(logs, err);
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT,
                      "the folder %s already exists and is not empty; a run never overwrites "
                      "anything, so name a new one",
                      folder);
}

pdeme_status pdeme_folder_claim(const char *folder, pdeme_error *err)
{
    if (!folder || !*folder) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the run folder needs a name");
    }
    char *logs = NULL;
    if (asprintf(&logs, "%s/" PDEME_LOGS, folder) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_status status = claim_through(folder, logs, err);
    free(logs);
    return status;
}

void pdeme_folder_vacate(const char *folder, const char *name)
{
    const int place = open(folder, O_PATH | O_CLOEXEC);
    if (place >= 0) {
        unlinkat(place, name, 0);
        unlinkat(place, PDEME_LOGS, AT_REMOVEDIR);
        close(place);
    }
}
