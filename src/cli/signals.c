#include "signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const int stopping[] = {SIGINT, SIGTERM, SIGUSR1};

enum { STOPPING_COUNT = sizeof stopping / sizeof stopping[0] };

static volatile sig_atomic_t caught;

static void note(int number)
{
    caught = number;
}

static void change_mask(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < STOPPING_COUNT; i++) {
        sigaddset(&set, stopping[i]);
    }
    sigprocmask(how, &set, NULL);
}

void signals_hold(void)
{
    change_mask(SIG_BLOCK);
}

const volatile sig_atomic_t *signals_catch(void)
{
    const struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < STOPPING_COUNT; i++) {
        sigaction(stopping[i], &action, NULL);
    }
    signals_release();
    return &caught;
}

void signals_release(void)
{
    change_mask(SIG_UNBLOCK);
}

static bool is_exit_forbidden;

/* A library that exits with 0 would pass for a run that is done. */
static void refuse_exit(int code, void *unused)
{
    (void)unused;
    if (is_exit_forbidden) {
        fprintf(stderr,
                "polydeme: problem.library called exit(%d) in the middle of the run. To fail only "
                "that design, resume, or set problem.isolate = yes\n",
                code);
        fflush(NULL);
        _exit(EXIT_FAILURE);
    }
}

void forbid_exit(bool is_forbidden)
{
    if (is_forbidden) {
        on_exit(refuse_exit, NULL);
    }
    is_exit_forbidden = is_forbidden;
}
