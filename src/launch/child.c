#include "src/launch/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, LIFELINE, EXEC_ERROR, PIPE_COUNT };
enum { READ_END, WRITE_END };

/* PR_SET_PDEATHSIG reaches one process. This has the kernel kill the whole group, as soon as the
 * pipe's other end closes, so it also reaches a program behind a shell script. */
static void hang_group_on(int lifeline)
{
    fcntl(lifeline, F_SETOWN, -getpid());
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    fcntl(lifeline, F_SETFD, 0);
}

static _Noreturn void become(launch_child_kind kind, char *const *argv, int pipes[][2],
                             pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (kind == CHILD_MPIEXEC) {
        setsid();
    } else {
        setpgid(0, 0);
        hang_group_on(pipes[LIFELINE][READ_END]);
    }
    if (getppid() != parent) {
        _exit(1);
    }
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(pipes[OUTPUT][WRITE_END], STDOUT_FILENO);
    dup2(pipes[ERRORS][WRITE_END], STDERR_FILENO);
    for (int number = 1; number < SIGRTMIN; number++) {
        signal(number, number == SIGHUP && kind == CHILD_MPIEXEC ? SIG_IGN : SIG_DFL);
    }
    sigset_t blocked;
    sigemptyset(&blocked);
    /* Told of a failed ssh, Hydra 5 would exit at once, and leave no clue to the host. */
    if (kind == CHILD_MPIEXEC) {
        sigaddset(&blocked, SIGCHLD);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    execvp(argv[0], argv);
    const int error = errno;
    _exit(write(pipes[EXEC_ERROR][WRITE_END], &error, sizeof error) > 0 ? 127 : 126);
}

static int keep(int *end)
{
    const int kept = *end;
    *end = -1;
    fcntl(kept, F_SETFL, O_NONBLOCK);
    return kept;
}

static int fork_over(launch_child *child, launch_child_kind kind, char *const *argv, int pipes[][2])
{
    const pid_t parent = getpid();
    child->pid = fork();
    if (child->pid < 0) {
        return errno;
    }
    if (child->pid == 0) {
        become(kind, argv, pipes, parent);
    }
    close(pipes[EXEC_ERROR][WRITE_END]);
    pipes[EXEC_ERROR][WRITE_END] = -1;
    int error = 0;
    if (read(pipes[EXEC_ERROR][READ_END], &error, sizeof error) > 0) {
        waitpid(child->pid, NULL, 0);
        return error;
    }
    child->output.descriptor = keep(&pipes[OUTPUT][READ_END]);
    child->errors.descriptor = keep(&pipes[ERRORS][READ_END]);
    child->lifeline = keep(&pipes[LIFELINE][WRITE_END]);
    return 0;
}

int launch_child_start(launch_child *child, launch_child_kind kind, char *const *argv)
{
    int pipes[PIPE_COUNT][2];
    int made = 0;
    while (made < PIPE_COUNT && pipe2(pipes[made], O_CLOEXEC) == 0) {
        made++;
    }
    const int error = made < PIPE_COUNT ? errno : fork_over(child, kind, argv, pipes);
    for (int i = 0; i < made; i++) {
        for (int end = READ_END; end <= WRITE_END; end++) {
            if (pipes[i][end] >= 0) {
                close(pipes[i][end]);
            }
        }
    }
    return error;
}

bool launch_child_has_ended(const launch_child *child)
{
    siginfo_t about = {0};
    return waitid(P_PID, (id_t)child->pid, &about, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           about.si_pid != 0;
}

int launch_child_finish(launch_child *child)
{
    int status = 0;
    kill(-child->pid, SIGKILL);
    waitpid(child->pid, &status, 0);
    close(child->lifeline);
    launch_lines_close(&child->output);
    launch_lines_close(&child->errors);
    return status;
}

void launch_describe_exit(int wait_status, char *text, size_t size)
{
    if (WIFSIGNALED(wait_status)) {
        snprintf(text, size, "was killed by signal %d (%s)", WTERMSIG(wait_status),
                 strsignal(WTERMSIG(wait_status)));
    } else {
        snprintf(text, size, "exited with code %d", WEXITSTATUS(wait_status));
    }
}

int launch_signals_open(void)
{
    static const int wanted[] = {SIGCHLD, SIGINT, SIGTERM, SIGUSR1};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof wanted / sizeof wanted[0]; i++) {
        sigaddset(&set, wanted[i]);
    }
    /* Under nohup a hang-up is meant to change nothing. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        sigaddset(&set, SIGHUP);
    }
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    sigprocmask(SIG_BLOCK, &set, NULL);
    return signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
}

int launch_signals_next(int signals)
{
    struct signalfd_siginfo about;
    return read(signals, &about, sizeof about) > 0 ? (int)about.ssi_signo : 0;
}
