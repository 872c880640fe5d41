#include "comm/finalize.h"
#include "comm/idle.h"

#include <errno.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

bool pdeme_finalize_can_hang(void)
{
    char build[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    MPI_Get_library_version(build, &length);
    /* A build with a process manager interface of its own choice may not speak PMI-1. */
    return strstr(build, "MPICH Version:\t4.0") && strstr(build, "ch4:ucx") &&
           !strstr(build, "--with-pmi");
}

/* The launcher's barrier, in the PMI-1 wire protocol. A barrier made of MPI messages would not do:
 * a rank that polls for its end answers those that have already left it. */
static void meet_at_launcher(int launcher)
{
    static const char request[] = "cmd=barrier_in\n";
    if (send(launcher, request, strlen(request), MSG_NOSIGNAL) < 0) {
        return;
    }
    pdeme_idle idle = {0};
    for (char letter = 0; letter != '\n';) {
        const ssize_t count = recv(launcher, &letter, 1, MSG_DONTWAIT);
        if (count < 0 && errno == EAGAIN) {
            pdeme_idle_watch(&idle, &(struct pollfd){.fd = launcher, .events = POLLIN}, 1);
        } else if (count <= 0) {
            return;
        }
    }
}

void pdeme_finalize(void)
{
    const char *launcher = getenv("PMI_FD");
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > 1 && launcher && pdeme_finalize_can_hang()) {
        meet_at_launcher((int)strtol(launcher, NULL, 10));
    }
    MPI_Finalize();
}
