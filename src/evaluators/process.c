#include "src/evaluators/process.h"
#include "internal/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The watchdog leads the child's process group. Only this process can write to its input, so the
 * read returns when this process is gone, however it went. */
static const char watchdog_script[] = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/* With these, a child that is itself an MPI program would try to join our job. */
static const char *const launcher_prefixes[] = {"PMI_", "PMIX_", "HYDI_", "MPI_LOCAL"};

static bool is_from_launcher(const char *variable)
{
    for (size_t i = 0; i < sizeof launcher_prefixes / sizeof launcher_prefixes[0]; i++) {
        if (strncmp(variable, launcher_prefixes[i], strlen(launcher_prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static char **child_environment(void)
{
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **kept = calloc(count + 2, sizeof *kept);
    size_t used = 0;
    for (size_t i = 0; kept && i < count; i++) {
        if (!is_from_launcher(environ[i])) {
            kept[used++] = environ[i];
        }
    }
    /* On a pipe, Python would hold its answers back unless the script flushed them. */
    if (kept && !getenv("PYTHONUNBUFFERED")) {
        kept[used] = "PYTHONUNBUFFERED=1";
    }
    return kept;
}

typedef struct launch {
    const char *script;
    const char *directory;
    int streams[3]; /* -1 for /dev/null */
    pid_t group;    /* 0 for a new one */
} launch;

static int describe_launch(const launch *how, posix_spawn_file_actions_t *actions,
                           posix_spawnattr_t *attributes)
{
    int error = posix_spawn_file_actions_addchdir_np(actions, how->directory);
    for (int fd = 0; fd < 3 && !error; fd++) {
        error = how->streams[fd] >= 0
                    ? posix_spawn_file_actions_adddup2(actions, how->streams[fd], fd)
                    : posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    }
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setpgroup(attributes, how->group);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                             POSIX_SPAWN_SETSIGDEF);
    /* A child that held the launcher's pipes would keep mpiexec from ending. */
    return error ? error : posix_spawn_file_actions_addclosefrom_np(actions, 3);
}

/* Returns 0 or an errno value. */
static int spawn_shell(const launch *how, pid_t *pid)
{
    char **environment = child_environment();
    if (!environment) {
        return ENOMEM;
    }
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    int error = describe_launch(how, &actions, &attributes);
    if (!error) {
        char *arguments[] = {"sh", "-c", (char *)how->script, NULL};
        error = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environment);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    return error;
}

static void close_end(int *end)
{
    if (*end >= 0) {
        close(*end);
        *end = -1;
    }
}

static int open_pipes(pdeme_process *process)
{
    for (int i = 0; i < PDEME_PIPE_COUNT; i++) {
        process->our_end[i] = process->their_end[i] = -1;
    }
    for (int i = 0; i < PDEME_PIPE_COUNT; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            return errno;
        }
        const bool we_write = i == PDEME_STDIN || i == PDEME_LIFELINE;
        process->our_end[i] = ends[we_write];
        process->their_end[i] = ends[!we_write];
        if (fcntl(process->our_end[i], F_SETFL, O_NONBLOCK) != 0) {
            return errno;
        }
    }
    return 0;
}

pdeme_status pdeme_process_start(pdeme_process *process, const char *command, const char *directory,
                                 pdeme_error *err)
{
    *process = (pdeme_process){.started = true};
    int *theirs = process->their_end;
    int error = open_pipes(process);
    if (!error) {
        const launch watchdog = {watchdog_script, "/", {theirs[PDEME_LIFELINE], -1, -1}, 0};
        error = spawn_shell(&watchdog, &process->watchdog);
    }
    if (!error) {
        const launch child = {
            command, directory, {theirs[0], theirs[1], theirs[2]}, process->watchdog};
        error = spawn_shell(&child, &process->child);
    }
    /* The reading end of its input stays open here too, so that no write can raise SIGPIPE. */
    for (int i = PDEME_STDOUT; i < PDEME_PIPE_COUNT; i++) {
        close_end(&theirs[i]);
    }
    if (error) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot start the evaluator in %s: %s",
                          directory, strerror(error));
    }
    return PDEME_OK;
}

void pdeme_process_close_input(pdeme_process *process)
{
    close_end(&process->our_end[PDEME_STDIN]);
}

bool pdeme_process_ended(pdeme_process *process)
{
    if (!process->ended) {
        /* An error means that the host program reaps children itself. */
        process->ended = waitpid(process->child, &process->wait_status, WNOHANG) != 0;
    }
    return process->ended;
}

static void kill_and_reap(pid_t pid)
{
    kill(pid, SIGKILL);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
    }
}

void pdeme_process_stop(pdeme_process *process)
{
    if (!process->started) {
        return;
    }
    if (process->watchdog > 0) {
        kill(-process->watchdog, SIGKILL);
        kill_and_reap(process->watchdog);
    }
    if (process->child > 0 && !process->ended) {
        kill_and_reap(process->child);
    }
    for (int i = 0; i < PDEME_PIPE_COUNT; i++) {
        close_end(&process->our_end[i]);
        close_end(&process->their_end[i]);
    }
    *process = (pdeme_process){0};
}
