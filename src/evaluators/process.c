#include "src/evaluators/process.h"
#include "internal/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

/* The child leads a session, since programs such as timeout(1) leave its process group. The
 * watchdog is told which. Only this process can write to its input, so the second read returns when
 * this process is gone, however it went. In a stat file, group and session follow name, state and
 * parent. */
static const char watchdog_script[] =
    "trap '' HUP INT TERM; read -r leader || exit; read -r _; kill -s KILL -- -$leader;"
    "for stat in /proc/[0-9]*/stat; do"
    "  read -r line <$stat && set -- ${line##*) } && [ \"$4\" = $leader ] && kill -s KILL -- -$3;"
    "done";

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
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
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
        const launch watchdog = {watchdog_script, "/", {theirs[PDEME_LIFELINE], -1, -1}};
        error = spawn_shell(&watchdog, &process->watchdog);
    }
    if (!error) {
        const launch child = {command, directory, {theirs[0], theirs[1], theirs[2]}};
        error = spawn_shell(&child, &process->child);
    }
    if (!error && dprintf(process->our_end[PDEME_LIFELINE], "%d\n", process->child) < 0) {
        error = errno;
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
        /* It is not reaped yet, so that no stranger's session can come to have its number. An error
         * means that the host program reaps children itself. */
        siginfo_t how = {0};
        const int error = waitid(P_PID, (id_t)process->child, &how, WEXITED | WNOHANG | WNOWAIT);
        process->ended = error || how.si_pid != 0;
        process->exit_code =
            how.si_status + (error || how.si_code == CLD_EXITED ? 0 : PDEME_SIGNALLED);
    }
    return process->ended;
}

static int reap(pid_t pid)
{
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void kill_session(pid_t leader)
{
    kill(-leader, SIGKILL);
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        const pid_t group = pid > 0 && getsid(pid) == leader ? getpgid(pid) : 0;
        if (group > 1) {
            kill(-group, SIGKILL);
        }
    }
    closedir(processes);
}

void pdeme_process_stop(pdeme_process *process)
{
    if (!process->started) {
        return;
    }
    if (process->child > 0) {
        kill_session(process->child);
    }
    if (process->watchdog > 0) {
        kill(process->watchdog, SIGKILL);
        reap(process->watchdog);
    }
    if (process->child > 0) {
        reap(process->child);
    }
    for (int i = 0; i < PDEME_PIPE_COUNT; i++) {
        close_end(&process->our_end[i]);
        close_end(&process->their_end[i]);
    }
    *process = (pdeme_process){0};
}

static bool has_bad_syntax(const char *command)
{
    char *script = NULL;
    if (asprintf(&script, "set -n\n%s", command) < 0) {
        return false;
    }
    pid_t shell = 0;
    const bool bad = spawn_shell(&(launch){script, "/", {-1, -1, -1}}, &shell) == 0 && reap(shell);
    free(script);
    return bad;
}

/* Of other programs, an argument that names no file may as well be an output. */
static const char *script_among(char *const *words)
{
    static const char *const interpreters[] = {"python", "pypy",   "sh",     "bash",
                                               "perl",   "ruby",   "node",   "lua",
                                               "julia",  "octave", "Rscript"};
    const char *program = basename(words[0]);
    bool interprets = false;
    for (size_t i = 0; i < sizeof interpreters / sizeof interpreters[0]; i++) {
        const size_t length = strlen(interpreters[i]);
        interprets |= strncmp(program, interpreters[i], length) == 0 &&
                      program[length + strspn(program + length, "0123456789.")] == '\0';
    }
    /* After -c, -e or -m comes code or a module, and after another flag perhaps its value. */
    size_t at = 1;
    while (words[at] && words[at][0] == '-' &&
           (words[at][1] == '-' || !strpbrk(words[at], "cem"))) {
        at++;
    }
    const char *word = words[at];
    const bool is_path =
        word && *word != '-' && !strpbrk(word, "*?[") && (at == 1 || strchr(word, '.'));
    return interprets && is_path ? word : NULL;
}

bool pdeme_command_is_wrong(const char *command, const char *directory, pdeme_error *err)
{
    if (has_bad_syntax(command)) {
        pdeme_error_set(err, "/bin/sh cannot parse the command");
        return true;
    }
    wordexp_t words;
    if (wordexp(command, &words, WRDE_NOCMD) != 0) {
        return false;
    }
    const char *script = words.we_wordc > 0 ? script_among(words.we_wordv) : NULL;
    const int folder = open(directory, O_PATH | O_CLOEXEC);
    const bool missing = script && faccessat(folder, script, F_OK, 0) != 0 && errno == ENOENT;
    if (missing) {
        pdeme_error_set(err, "there is no file %s%s%s", *script == '/' ? "" : directory,
                        *script == '/' ? "" : "/", script);
    }
    close(folder);
    wordfree(&words);
    return missing;
}
