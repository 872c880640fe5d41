#include "src/evaluators/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const withheld_prefixes[] = {
    /* A child that is itself an MPI program would try to join our job. */
    "PMI_", "PMIX_", "HYDI_", "MPI_LOCAL", "MPIR_CVAR_CH3_INTERFACE", "OMPI_COMM_WORLD_",
    "SLURM_STEP_NUM_TASKS=",
    /* A child's mpiexec would send its ranks to our job's first host, */
    "HYDRA_HOST_FILE=", "HYDRA_CONFIG_FILE=", "HYDRA_RMK=", "HYDRA_LAUNCHER", "HYDRA_BOOTSTRAP",
    /* or pin them to the same cores as those of every other rank's child. */
    "HYDRA_BINDING=", "HYDRA_MAPPING=", "HYDRA_MEMBIND=", "HYDRA_USER_PROVIDED_BINDING=",
    /* A child that uses Polydeme would take our supervisor, folders and faults for its own. */
    "POLYDEME_LAUNCH_", "POLYDEME_BEACON=", "POLYDEME_ORIGIN=", "POLYDEME_EVALUATION=",
    "POLYDEME_SEED=", "POLYDEME_FAULTS="};

static bool is_withheld(const char *variable)
{
    for (size_t i = 0; i < sizeof withheld_prefixes / sizeof withheld_prefixes[0]; i++) {
        if (strncmp(variable, withheld_prefixes[i], strlen(withheld_prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static size_t length_of(char *const *list)
{
    size_t count = 0;
    while (list && list[count]) {
        count++;
    }
    return count;
}

static bool is_replaced(const char *variable, char *const *own)
{
    for (; own && *own; own++) {
        if (strncmp(variable, *own, strcspn(*own, "=") + 1) == 0) {
            return true;
        }
    }
    return false;
}

static char **child_environment(char *const *own, const char *mark)
{
    enum { MOST_ADDED = 4 };
    char **kept = calloc(length_of(environ) + length_of(own) + MOST_ADDED + 1, sizeof *kept);
    size_t used = 0;
    for (size_t i = 0; kept && environ[i]; i++) {
        if (!is_withheld(environ[i]) && !is_replaced(environ[i], own)) {
            kept[used++] = environ[i];
        }
    }
    for (size_t i = 0; kept && own && own[i]; i++) {
        kept[used++] = own[i];
    }
    if (kept && mark) {
        kept[used++] = (char *)mark;
    }
    /* Hydra then asks no scheduler for hosts, and stays on this one. The scheduler's variables are
     * left, since a simulator may need them. */
    if (kept) {
        kept[used++] = "HYDRA_RMK=user";
    }
    /* On a pipe, these two would hold their answers back unless the program flushed them. */
    if (kept && !getenv("PYTHONUNBUFFERED")) {
        kept[used++] = "PYTHONUNBUFFERED=1";
    }
    if (kept && !getenv("GFORTRAN_UNBUFFERED_PRECONNECTED")) {
        kept[used] = "GFORTRAN_UNBUFFERED_PRECONNECTED=y";
    }
    return kept;
}

static int describe_launch(const pdeme_launch *how, const int streams[3],
                           posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes)
{
    int error = posix_spawn_file_actions_addchdir_np(actions, how->directory);
    for (int fd = 0; fd < 3 && !error; fd++) {
        error = streams[fd] >= 0
                    ? posix_spawn_file_actions_adddup2(actions, streams[fd], fd)
                    : posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    }
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    /* A child that held the launcher's pipes would keep mpiexec from ending. */
    return error ? error : posix_spawn_file_actions_addclosefrom_np(actions, 3);
}

static char **shell_arguments(const pdeme_launch *how)
{
    char *const first[] = {"sh", "-c", (char *)how->script, "sh"};
    const size_t count = length_of(how->arguments);
    char **all = calloc(sizeof first / sizeof first[0] + count + 1, sizeof *all);
    for (size_t i = 0; all && i < sizeof first / sizeof first[0] + count; i++) {
        const size_t own = sizeof first / sizeof first[0];
        all[i] = i < own ? first[i] : how->arguments[i - own];
    }
    return all;
}

int pdeme_shell_start(const pdeme_launch *how, const int streams[3], const char *mark, pid_t *pid)
{
    char **environment = child_environment(how->variables, mark);
    char **arguments = shell_arguments(how);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    int error =
        environment && arguments ? describe_launch(how, streams, &actions, &attributes) : ENOMEM;
    if (!error) {
        error = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environment);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(arguments);
    free(environment);
    return error;
}

int pdeme_shell_reap(pid_t pid)
{
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}
