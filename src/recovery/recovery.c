/* The handle's life. */
#include "src/recovery/recovery.h"
#include "src/run/outcome.h"
#include "src/store/folder.h"

#include <errno.h>

void pdeme_recovery_enter(pdeme_recovery *recovery)
{
    recovery->comm->faults = NULL;
}

pdeme_status pdeme_recovery_leave(pdeme_recovery *recovery, pdeme_status status,
                                  const pdeme_error *cause, pdeme_error *err)
{
    recovery->comm->faults = recovery->faults;
    return status == PDEME_OK ? status : PDEME_FAIL(err, status, "%s", cause->message);
}

static pdeme_status make_folders(const char *folder, pdeme_error *err)
{
    char *lock_path = NULL;
    if (asprintf(&lock_path, "%s/" PDEME_LOCK_FILE, folder) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_status status = pdeme_folder_make_parents(lock_path, err);
    free(lock_path);
    return status;
}

static pdeme_status take_folder(pdeme_recovery *recovery, const char *folder, pdeme_error *err)
{
    PDEME_TRY(make_folders(folder, err));
    /* The program may change its directory later. */
    recovery->folder = realpath(folder, NULL);
    if (!recovery->folder) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot find %s: %s", folder, strerror(errno));
    }
    recovery->shelf = (pdeme_shelf){recovery->folder, PDEME_SHELF_OF_PROGRAM, recovery->faults};
    return pdeme_lock_take(&recovery->lock, recovery->folder, PDEME_LOCK_FILE, err);
}

static pdeme_status occupy(pdeme_recovery *recovery, const char *folder, pdeme_error *err)
{
    if (!folder || !*folder) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the folder for checkpoints needs a name");
    }
    char *lasting = pdeme_folder_lasting(folder);
    if (!lasting) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_status status = take_folder(recovery, lasting, err);
    free(lasting);
    return status;
}

pdeme_status pdeme_recovery_create(pdeme_comm *comm, const char *folder, pdeme_recovery **out,
                                   pdeme_error *err)
{
    *out = NULL;
    pdeme_error cause = {""};
    pdeme_beacon beacon = comm->rank == 0 ? pdeme_beacon_open() : (pdeme_beacon){0};
    const pdeme_channel channel = pdeme_comm_open_channel(comm);
    pdeme_recovery *recovery = malloc(sizeof *recovery);
    pdeme_status status = PDEME_OK;
    if (recovery) {
        *recovery = (pdeme_recovery){comm, comm->faults, channel, .beacon = beacon};
        status = comm->rank == 0 ? occupy(recovery, folder, &cause) : PDEME_OK;
    } else {
        status = PDEME_NO_MEMORY(&cause);
    }
    status = pdeme_agree(comm, status, &cause);
    if (status == PDEME_OK) {
        *out = recovery;
        return PDEME_OK;
    }
    pdeme_recovery_destroy(recovery);
    /* The caller has no handle with which to say that a restart is of no use. */
    if (status != PDEME_COMM_BROKEN) {
        pdeme_beacon_end(&beacon, status, cause.message);
    }
    return PDEME_FAIL(err, status, "%s", cause.message);
}

pdeme_status pdeme_recovery_finish(pdeme_recovery *recovery, pdeme_status outcome,
                                   const char *message, pdeme_error *err)
{
    pdeme_faults_pass(recovery->faults, PDEME_AT_OUTPUT);
    pdeme_recovery_enter(recovery);
    pdeme_error cause = {""};
    if (outcome != PDEME_OK) {
        pdeme_error_set(&cause, "%s", message ? message : "the program did not reach its end");
    }
    const pdeme_status status = pdeme_agree(recovery->comm, outcome, &cause);
    if (status != PDEME_COMM_BROKEN) {
        pdeme_beacon_end(&recovery->beacon, status, status == PDEME_OK ? NULL : cause.message);
    }
    return pdeme_recovery_leave(recovery, status, &cause, err);
}

void pdeme_recovery_destroy(pdeme_recovery *recovery)
{
    if (recovery) {
        pdeme_lock_release(&recovery->lock);
        free(recovery->folder);
        free(recovery);
    }
}
