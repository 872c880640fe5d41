#include "src/store/folder.h"
#include "internal/error.h"
#include "src/store/shelf.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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

static bool is_remnant(const char *name)
{
    return strcmp(name, PDEME_LOGS) == 0 || strcmp(name, PDEME_CHECKPOINTS) == 0;
}

static pdeme_status claim_through(const char *folder, char *logs, bool takes_remains,
                                  pdeme_error *err)
{
    PDEME_TRY(pdeme_folder_make_parents(logs, err));
    DIR *listing = opendir(folder);
    if (!listing) {
        return refuse_folder(folder, err);
    }
    bool empty = true;
    bool has_run = false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        empty &= strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
                 (takes_remains && is_remnant(name));
        has_run |= strcmp(name, PDEME_CHECKPOINTS) == 0;
    }
    closedir(listing);
    if (empty && (mkdir(logs, folder_mode) == 0 || (takes_remains && errno == EEXIST))) {
        return PDEME_OK;
    }
    if (empty && errno != EEXIST) {
        return refuse_folder(logs, err);
    }
    if (takes_remains) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the folder %s is not empty, and has no checkpoint to resume from",
                          folder);
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT,
                      "the folder %s already exists and is not empty; a run never overwrites "
                      "anything, so name a new one%s",
                      folder, has_run ? ", or resume the run that is there" : "");
}

pdeme_status pdeme_folder_claim(const char *folder, bool takes_remains, pdeme_error *err)
{
    if (!folder || !*folder) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the run folder needs a name");
    }
    char *logs = NULL;
    if (asprintf(&logs, "%s/" PDEME_LOGS, folder) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_status status = claim_through(folder, logs, takes_remains, err);
    free(logs);
    return status;
}

char *pdeme_folder_lasting(const char *folder)
{
    const char *origin = getenv("POLYDEME_ORIGIN");
    if (!*folder || *folder == '/' || !origin || !getenv("POLYDEME_STAGE")) {
        return strdup(folder);
    }
    char *lasting = NULL;
    return asprintf(&lasting, "%s/%s", origin, folder) < 0 ? NULL : lasting;
}

void pdeme_folder_remove(const char *folder, const char *name)
{
    char *path = NULL;
    if (asprintf(&path, "%s/%s", folder, name) >= 0) {
        remove(path);
        free(path);
    }
}

static void erase_entry(int parent, const char *name)
{
    struct stat about;
    if (fstatat(parent, name, &about, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(about.st_mode)) {
        unlinkat(parent, name, 0);
        return;
    }
    fchmodat(parent, name, S_IRWXU, 0);
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0) {
        struct dirent **entries = NULL;
        const int count = scandirat(folder, ".", &entries, NULL, NULL);
        for (int i = 0; i < count; i++) {
            const char *entry = entries[i]->d_name;
            if (strcmp(entry, ".") != 0 && strcmp(entry, "..") != 0) {
                erase_entry(folder, entry);
            }
            free(entries[i]);
        }
        free(entries);
        close(folder);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

void pdeme_folder_erase(const char *folder)
{
    erase_entry(AT_FDCWD, folder);
}
