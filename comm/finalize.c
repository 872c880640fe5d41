#include "comm/finalize.h"
#include "comm/idle.h"
#include "internal/clock.h"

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

/* Where the launcher is out of reach, as under mpiexec -pmi-port, this makes the hang unlikely. */
static void let_others_stop_polling(void)
{
    const double end = pdeme_now() + 0.2;
    for (pdeme_idle idle = {0}; pdeme_now() < end;) {
        pdeme_idle_pause(&idle);
    }
}

void pdeme_finalize(void)
{
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > 1 && pdeme_finalize_can_hang()) {
        const char *launcher = getenv("PMI_FD");
        if (launcher) {
            meet_at_launcher((int)strtol(launcher, NULL, 10));
        } else {
            let_others_stop_polling();
        }
    }
    MPI_Finalize();
}
