#include "src/evaluators/model/annex.h"
#include "internal/clock.h"
#include "src/evaluators/model/binding.h"
#include "src/evaluators/model/sitting.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_EXIT_CODE = -1 };

/* While `is_asked`, the rest is the annex's to write, and otherwise the rank's. */
typedef struct pdeme_annex_hatch {
    atomic_bool is_asked;
    uint64_t repeats;
    int exit_code; /* of a model that called exit() */
    pdeme_annex_reply reply;
    double numbers[];
} hatch;

static void ring(const pdeme_annex *annex)
{
    send(annex->socket, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* Returns false once the other side has gone, or has no more to say. */
static bool answer_bell(const pdeme_annex *annex, int flags)
{
    char rings[64];
    const ssize_t count = recv(annex->socket, rings, sizeof rings, flags);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

static bool await_request(const pdeme_annex *annex)
{
    bool is_wanted = true;
    while (is_wanted && !annex->hatch->is_asked) {
        is_wanted = answer_bell(annex, 0);
    }
    return is_wanted;
}

static void send_reply(const pdeme_annex *annex)
{
    annex->hatch->is_asked = false;
    ring(annex);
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
    ((hatch *)shared)->exit_code = code & 0xff;
    vanish();
}

static void die_with(pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        vanish();
    }
}

static _Noreturn void work(pdeme_annex *annex)
{
    pdeme_annex_reply *reply = &annex->hatch->reply;
    pdeme_sitting sitting;
    on_exit(vanish_on_exit, annex->hatch);
    const pdeme_status status = pdeme_sitting_init(&sitting, annex->plan)
                                    ? pdeme_binding_open(annex->plan, &reply->refusal)
                                    : PDEME_NO_MEMORY(&reply->refusal);
    while (await_request(annex)) {
        reply->status = status;
        reply->was_open = status == PDEME_OK;
        if (reply->was_open) {
            const double began_at = pdeme_now();
            pdeme_sitting_begin(&sitting, &annex->design, 0, annex->hatch->repeats);
            pdeme_sitting_hold(&sitting);
            pdeme_sitting_hand_in(&sitting, &annex->design, 0);
            reply->failure = sitting.failure;
            reply->seconds = pdeme_now() - began_at;
        }
        send_reply(annex);
    }
    pdeme_binding_close(annex->plan->binding);
    vanish();
}

static void report_death(hatch *shared, int wait_status)
{
    pdeme_failure *failure = &shared->reply.failure;
    *failure = (pdeme_failure){0};
    shared->reply.has_died = true;
    if (WIFSIGNALED(wait_status) && shared->exit_code == NO_EXIT_CODE) {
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

static _Noreturn void keep_watch(pdeme_annex *annex)
{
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
            report_death(annex->hatch, wait_status);
            send_reply(annex);
        }
    }
    vanish();
}

static pdeme_status post_warden(pdeme_annex *annex, pdeme_error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot make a socket: %s", strerror(errno));
    }
    /* Or the child would write a second time what the streams hold now. */
    fflush(NULL);
    const pid_t rank = getpid();
    const pid_t warden = fork();
    if (warden == 0) {
        die_with(rank);
        annex->socket = ends[1];
        keep_watch(annex);
    }
    const int error = errno;
    close(ends[1]);
    if (warden < 0) {
        close(ends[0]);
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot fork the model's process: %s",
                          strerror(error));
    }
    annex->warden = warden;
    annex->socket = ends[0];
    return PDEME_OK;
}

/* Returns how it ended. */
static int remove_warden(pdeme_annex *annex)
{
    int wait_status = 0;
    if (annex->warden > 0) {
        kill(annex->warden, SIGKILL);
        while (waitpid(annex->warden, &wait_status, 0) < 0 && errno == EINTR) {
        }
        close(annex->socket);
        annex->warden = 0;
    }
    return wait_status;
}

pdeme_status pdeme_annex_start(pdeme_annex *annex, const pdeme_plan *plan, pdeme_error *err)
{
    *annex = (pdeme_annex){plan, .hatch_size = sizeof(hatch),
                           .design = pdeme_layout_population(&plan->layout)};
    pdeme_population *design = &annex->design;
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        annex->hatch_size += design->width[c] * sizeof(double);
    }
    void *shared =
        mmap(NULL, annex->hatch_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return PDEME_NO_MEMORY(err);
    }
    annex->hatch = shared;
    design->count = design->capacity = 1;
    double *numbers = annex->hatch->numbers;
    for (int c = 0; c < PDEME_COLUMN_COUNT; numbers += design->width[c++]) {
        design->column[c] = numbers;
    }
    return post_warden(annex, err);
}

void pdeme_annex_stop(pdeme_annex *annex)
{
    remove_warden(annex);
    if (annex->hatch) {
        munmap(annex->hatch, annex->hatch_size);
    }
    *annex = (pdeme_annex){0};
}

pdeme_status pdeme_annex_request(pdeme_annex *annex, const pdeme_population *designs, size_t design,
                                 uint64_t repeats, pdeme_error *err)
{
    if (annex->warden == 0) {
        PDEME_TRY(post_warden(annex, err));
    }
    hatch *shared = annex->hatch;
    pdeme_population_copy_member(&annex->design, 0, designs, design);
    shared->repeats = repeats;
    shared->exit_code = NO_EXIT_CODE;
    shared->reply.status = PDEME_OK;
    shared->reply.was_open = shared->reply.has_died = false;
    shared->is_asked = true;
    ring(annex);
    return PDEME_OK;
}

const pdeme_annex_reply *pdeme_annex_hear(pdeme_annex *annex)
{
    hatch *shared = annex->hatch;
    /* The socket closes once the warden and its worker are both gone. */
    if (!answer_bell(annex, MSG_DONTWAIT)) {
        report_death(shared, remove_warden(annex));
        shared->is_asked = false;
    }
    return shared->is_asked ? NULL : &shared->reply;
}

bool pdeme_annex_dismiss(pdeme_annex *annex)
{
    if (annex->warden == 0) {
        return true;
    }
    shutdown(annex->socket, SHUT_WR);
    return !answer_bell(annex, MSG_DONTWAIT);
}
