#include "src/evaluators/process.h"
#include "internal/error.h"
#include "src/evaluators/shell.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child leads a session, since programs such as timeout(1) leave its process group. The
 * watchdog is told which. Only this process can write to its input, so the second read returns when
 * this process is gone, however it went. In a stat file, group and session follow name, state and
 * parent. */
static const char watchdog_script[] =
    "trap '' HUP INT TERM; read -r leader || exit; read -r _; kill -s KILL -- -$leader;"
    "for stat in /proc/[0-9]*/stat; do"
    "  read -r line <$stat && set -- ${line##*) } && [ \"$4\" = $leader ] && kill -s KILL -- -$3;"
    "done";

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
        const pdeme_launch watchdog = {watchdog_script, "/", {theirs[PDEME_LIFELINE], -1, -1}};
        error = pdeme_shell_start(&watchdog, &process->watchdog);
    }
    if (!error) {
        const pdeme_launch child = {command, directory, {theirs[0], theirs[1], theirs[2]}};
        error = pdeme_shell_start(&child, &process->child);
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
