/* What any process of the command does about whoever started it. */
#include "comm/launcher.h"
#include "src/beacon/beacon.h"
#include "src/launch/copy.h"
#include "src/launch/keeper.h"
#include "src/launch/launch.h"
#include "src/launch/protocol.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

void launch_serve_if_helper(char **argv)
{
    if (!argv[0] || !argv[1] || !argv[2] || !getenv(LAUNCH_ROLE)) {
        return;
    }
    if (strcmp(argv[1], LAUNCH_KEEPER) == 0) {
        exit(launch_keep(argv + 2));
    }
    if (strcmp(argv[1], LAUNCH_CHORE) == 0) {
        exit(launch_do_chore(argv + 2));
    }
}

bool launch_tell_supervisor(pdeme_status status, const char *message)
{
    /* As one step of a user's script, the command cannot speak for the job. */
    const char *role = getenv(LAUNCH_ROLE);
    if (!role || *role != ROLE_STUDY) {
        return false;
    }
    pdeme_beacon beacon = pdeme_beacon_open();
    pdeme_beacon_end(&beacon, status, message);
    return beacon.is_lit;
}

bool launch_is_supervised(void)
{
    return getenv(LAUNCH_ROLE) != NULL;
}

bool launch_is_under_mpiexec(void)
{
    return getenv("HYDI_CONTROL_FD") || getenv("OMPI_COMM_WORLD_SIZE") ||
           pdeme_launcher_find().size > 1;
}

bool launch_is_first_process(void)
{
    return pdeme_launcher_find().rank == 0;
}

bool launch_is_task_of_srun(void)
{
    const char *name = pdeme_launcher_find().name;
    return name && strcmp(name, "srun") == 0;
}

void launch_die_with_mpiexec(void)
{
    if (launch_is_under_mpiexec()) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
}
