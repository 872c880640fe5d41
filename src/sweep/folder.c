#include "src/sweep/folder.h"
#include "internal/error.h"
#include "src/store/file.h"
#include "src/store/folder.h"
#include "src/sweep/tables.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/random.h>

#define TOKEN_FILE ".job"

/* With the name of a cell and of its deepest file, it still fits in a message. */
enum { LONGEST_PATH = 1500 };

/* What a job that died before its first manifest may have left. */
static bool is_remnant(const char *name)
{
    return *name == '.' || strcmp(name, PDEME_LOGS) == 0 ||
           strcmp(name, SWEEP_MANIFEST PDEME_PART) == 0;
}

/* A manifest that cannot be read is written anew, since the cells' folders hold all that counts. */
static pdeme_status check_format(const char *folder, pdeme_error *err)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SWEEP_MANIFEST, folder);
    json_t *manifest = json_load_file(path, 0, NULL);
    const json_int_t format = json_integer_value(json_object_get(manifest, "format"));
    json_decref(manifest);
    return format > SWEEP_FORMAT_VERSION
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is of a later release of Polydeme", path)
               : PDEME_OK;
}

pdeme_status sweep_folder_check(const char *folder, pdeme_error *err)
{
    if (!*folder || strlen(folder) > LONGEST_PATH) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the sweep's folder needs a name, of at most %d bytes", LONGEST_PATH);
    }
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno == ENOENT ? PDEME_OK
                               : PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot use the folder %s: %s",
                                            folder, strerror(errno));
    }
    bool is_empty = true;
    bool has_manifest = false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        is_empty &= is_remnant(entry->d_name);
        has_manifest |= strcmp(entry->d_name, SWEEP_MANIFEST) == 0;
    }
    closedir(listing);
    return has_manifest ? check_format(folder, err)
           : is_empty   ? PDEME_OK
                        : PDEME_FAIL(err, PDEME_BAD_INPUT,
                                     "the folder %s is not empty, and has no " SWEEP_MANIFEST
                                     "; a sweep overwrites nothing else, so name a new one",
                                     folder);
}

pdeme_status sweep_folder_take(const char *folder, pdeme_lock *lock, uint64_t *token,
                               pdeme_error *err)
{
    /* launch keeps its own log there. */
    char logs[PATH_MAX];
    snprintf(logs, sizeof logs, "%s/" PDEME_LOGS "/", folder);
    PDEME_TRY(pdeme_folder_make_parents(logs, err));
    PDEME_TRY(pdeme_lock_take(lock, folder, SWEEP_LOCK, err));
    if (getentropy(token, sizeof *token) != 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot draw a name for the job: %s",
                          strerror(errno));
    }
    pdeme_file file = {0};
    PDEME_TRY(pdeme_file_begin(&file, folder, TOKEN_FILE, err));
    fwrite(token, sizeof *token, 1, file.stream);
    return pdeme_file_commit(&file, err);
}

bool sweep_folder_has_token(const char *folder, uint64_t token)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" TOKEN_FILE, folder);
    FILE *file = fopen(path, "re");
    uint64_t found = 0;
    const bool is_there = file && fread(&found, sizeof found, 1, file) == 1 && found == token;
    if (file) {
        fclose(file);
    }
    return is_there;
}

void sweep_folder_leave(const char *folder, pdeme_lock *lock)
{
    pdeme_folder_remove(folder, TOKEN_FILE);
    pdeme_lock_release(lock);
}
