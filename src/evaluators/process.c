#include "src/evaluators/process.h"
#include "internal/error.h"
#include "src/evaluators/marked.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define MARK_PREFIX "POLYDEME_WATCHDOG_"

/* The child leads a session, since programs such as timeout(1) leave its process group. A daemon
 * leaves even that, but keeps a mark in its environment, which names the watchdog.
 *
 * Only this process can write to the watchdog's input, so the second read returns when this process
 * is gone, however it went. In a stat file, group and session follow name, state and parent. The
 * last sweep is for a daemon that was inside exec, and so showed no mark. */
static const char watchdog_script[] =
    "trap '' HUP INT TERM; read -r leader; read -r _; kill -s KILL -- -$leader;"
    "sweep() {"
    "  for file in $(grep -lzx " MARK_PREFIX "$$=1 /proc/[0-9]*/environ); do"
    "    file=${file#/proc/}; kill -s KILL ${file%/*};"
    "  done;"
    "};"
    "sweep; sweep;"
    "for stat in /proc/[0-9]*/stat; do"
    "  read -r line <$stat && set -- ${line##*) } && [ \"$4\" = \"$leader\" ] &&"
    "    kill -s KILL -- -$3;"
    "done;"
    "sleep 0.1; sweep";

/* A process that is killed may have forked just before. */
enum { MOST_SWEEPS = 4 };

typedef struct mark {
    char text[48];
} mark;

static mark mark_of(const pdeme_process *process)
{
    mark own;
    snprintf(own.text, sizeof own.text, MARK_PREFIX "%d=1", process->watchdog);
    return own;
}

bool pdeme_was_asked_to_end(int exit_code)
{
    const int signal_number = exit_code - PDEME_SIGNALLED;
    return signal_number == SIGTERM || signal_number == SIGINT || signal_number == SIGUSR1 ||
           signal_number == SIGHUP;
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

pdeme_status pdeme_process_start(pdeme_process *process, const pdeme_launch *how, pdeme_error *err)
{
    *process = (pdeme_process){.started = true};
    int *theirs = process->their_end;
    int error = open_pipes(process);
    if (!error) {
        error =
            pdeme_shell_start(&(pdeme_launch){watchdog_script, "/"},
                              (int[]){theirs[PDEME_LIFELINE], -1, -1}, NULL, &process->watchdog);
    }
    if (!error) {
        error = pdeme_shell_start(how, theirs, mark_of(process).text, &process->child);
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
                          how->directory, strerror(error));
    }
    return PDEME_OK;
}

size_t pdeme_process_write(pdeme_process *process, const char *bytes, size_t count)
{
    const ssize_t written = write(process->our_end[PDEME_STDIN], bytes, count);
    return written > 0 ? (size_t)written : 0;
}

void pdeme_process_close_input(pdeme_process *process)
{
    close_end(&process->our_end[PDEME_STDIN]);
}

size_t pdeme_process_unread(const pdeme_process *process)
{
    int count = 0;
    ioctl(process->their_end[PDEME_STDIN], FIONREAD, &count);
    return (size_t)count;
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

/* Returns whether any had left the session. */
static bool kill_descendants(const pdeme_process *process)
{
    DIR *processes = opendir("/proc");
    if (!processes) {
        return false;
    }
    const mark own = mark_of(process);
    const pid_t our_session = getsid(0);
    bool had_daemon = false;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        const pid_t session = pid > 0 ? getsid(pid) : 0;
        const pid_t group = session == process->child ? getpgid(pid) : 0;
        if (group > 1) {
            kill(-group, SIGKILL);
        } else if (session > 0 && session != our_session && pdeme_is_marked(pid, own.text)) {
            had_daemon |= kill(pid, SIGKILL) == 0;
        }
    }
    closedir(processes);
    return had_daemon;
}

void pdeme_process_stop(pdeme_process *process)
{
    if (!process->started) {
        return;
    }
    if (process->child > 0) {
        kill(-process->child, SIGKILL);
        for (int sweep = 0; sweep < MOST_SWEEPS && kill_descendants(process); sweep++) {
        }
    }
    if (process->watchdog > 0) {
        kill(process->watchdog, SIGKILL);
        pdeme_shell_reap(process->watchdog);
    }
    if (process->child > 0) {
        pdeme_shell_reap(process->child);
    }
    for (int i = 0; i < PDEME_PIPE_COUNT; i++) {
        close_end(&process->our_end[i]);
        close_end(&process->their_end[i]);
    }
    *process = (pdeme_process){0};
}
