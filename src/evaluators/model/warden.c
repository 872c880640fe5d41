/* The processes of an annex: the warden, and the worker that it forks. */
#include "internal/clock.h"
#include "src/evaluators/model/binding.h"
#include "src/evaluators/model/hatch.h"
#include "src/evaluators/model/sitting.h"
#include "src/text/number.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool await_request(const pdeme_annex *annex)
{
    bool is_wanted = true;
    while (is_wanted && !annex->hatch->is_asked) {
        is_wanted = pdeme_hatch_answer_bell(annex, 0);
    }
    return is_wanted;
}

static void send_reply(const pdeme_annex *annex)
{
    annex->hatch->is_asked = false;
    pdeme_hatch_ring(annex);
}

/* The exit handlers are the rank's, and those of MPI would tear down what the rank still uses. */
static _Noreturn void vanish(void)
{
    fflush(NULL);
    for (;;) {
        raise(SIGKILL);
    }
}

static void vanish_on_exit(int code, void *shared)
{
    ((pdeme_hatch *)shared)->exit_code = code & 0xff;
    vanish();
}

static void die_with(pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        vanish();
    }
}

/* It kills the worker. 0 seconds turn it off. */
static void set_alarm(timer_t alarm, double seconds)
{
    const struct itimerspec time = {
        .it_value = {(time_t)seconds, (long)(1e9 * (seconds - floor(seconds)))}};
    timer_settime(alarm, 0, &time, NULL);
}

static void hold_against_the_clock(const pdeme_annex *annex, pdeme_sitting *sitting, timer_t alarm)
{
    const pdeme_binding *binding = annex->plan->binding;
    const double timeout = annex->plan->settings.timeout;
    for (bool is_over = false; !is_over && pdeme_sitting_pose(sitting);) {
        annex->hatch->deadline = timeout > 0.0 ? pdeme_now() + timeout : 0.0;
        set_alarm(alarm, timeout);
        binding->model.evaluate(binding->context, &sitting->candidate);
        set_alarm(alarm, 0.0);
        is_over = pdeme_sitting_hear(sitting);
    }
}

static _Noreturn void work(pdeme_annex *annex)
{
    pdeme_annex_reply *reply = &annex->hatch->reply;
    pdeme_sitting sitting;
    on_exit(vanish_on_exit, annex->hatch);
    timer_t alarm = NULL;
    struct sigevent ending = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    const pdeme_status status = pdeme_sitting_init(&sitting, annex->plan) &&
                                        timer_create(CLOCK_MONOTONIC, &ending, &alarm) == 0
                                    ? pdeme_binding_open(annex->plan, &reply->refusal)
                                    : PDEME_NO_MEMORY(&reply->refusal);
    while (await_request(annex)) {
        reply->status = status;
        reply->was_open = status == PDEME_OK;
        if (reply->was_open) {
            const double began_at = pdeme_now();
            pdeme_sitting_begin(&sitting, &annex->design, 0, annex->hatch->repeats);
            hold_against_the_clock(annex, &sitting, alarm);
            pdeme_sitting_hand_in(&sitting, &annex->design, 0);
            reply->failure = sitting.failure;
            reply->seconds = pdeme_now() - began_at;
        }
        send_reply(annex);
    }
    pdeme_binding_close(annex->plan->binding);
    vanish();
}

void pdeme_hatch_report_death(const pdeme_annex *annex, int wait_status)
{
    pdeme_hatch *shared = annex->hatch;
    pdeme_failure *failure = &shared->reply.failure;
    *failure = (pdeme_failure){0};
    shared->reply.has_died = true;
    if (shared->deadline > 0.0 && pdeme_now() >= shared->deadline) {
        pdeme_failure_set(failure, PDEME_TIMEOUT,
                          "was not done within problem.timeout = %s seconds",
                          pdeme_format_short(annex->plan->settings.timeout).text);
    } else if (WIFSIGNALED(wait_status) && shared->exit_code == PDEME_NO_EXIT_CODE) {
        const char *name = sigdescr_np(WTERMSIG(wait_status));
        pdeme_failure_set(failure, PDEME_CRASH, "was killed by signal %d (%s)",
                          WTERMSIG(wait_status), name ? name : "real-time");
    } else {
        pdeme_failure_set(failure, PDEME_CRASH, "exited with code %d",
                          WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : shared->exit_code);
    }
}

/* It keeps no file, lock or connection of the rank, nor MPI's handlers for a crash. */
static void leave_rank_behind(const pdeme_annex *annex)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGCHLD};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        signal(signals[i], SIG_DFL);
    }
    for (int descriptor = STDERR_FILENO + 1; descriptor < annex->socket; descriptor++) {
        close(descriptor);
    }
    closefrom(annex->socket + 1);
    prctl(PR_SET_NAME, "pdeme-model");
    *annex->plan->binding = (pdeme_binding){0};
}

_Noreturn void pdeme_warden_serve(pdeme_annex *annex, pid_t rank)
{
    die_with(rank);
    const pid_t warden = getpid();
    leave_rank_behind(annex);
    while (await_request(annex)) {
        const pid_t worker = fork();
        if (worker == 0) {
            die_with(warden);
            work(annex);
        }
        int wait_status = 0;
        while (worker > 0 && waitpid(worker, &wait_status, 0) < 0 && errno == EINTR) {
        }
        pdeme_annex_reply *reply = &annex->hatch->reply;
        if (worker < 0) {
            reply->status = PDEME_FAIL(&reply->refusal, PDEME_SYSTEM_FAILED,
                                       "cannot fork the model's process: %s", strerror(errno));
            send_reply(annex);
        } else if (annex->hatch->is_asked) {
            pdeme_hatch_report_death(annex, wait_status);
            send_reply(annex);
        }
    }
    vanish();
}
