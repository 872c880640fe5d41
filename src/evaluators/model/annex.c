#include "src/evaluators/model/annex.h"
#include "src/evaluators/model/hatch.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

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
        annex->socket = ends[1];
        pdeme_warden_serve(annex, rank);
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
    *annex = (pdeme_annex){plan, .hatch_size = sizeof(pdeme_hatch),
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
    pdeme_hatch *shared = annex->hatch;
    pdeme_population_copy_member(&annex->design, 0, designs, design);
    shared->repeats = repeats;
    shared->exit_code = PDEME_NO_EXIT_CODE;
    shared->deadline = 0.0;
    shared->reply.status = PDEME_OK;
    shared->reply.was_open = shared->reply.has_died = false;
    shared->is_asked = true;
    pdeme_hatch_ring(annex);
    return PDEME_OK;
}

const pdeme_annex_reply *pdeme_annex_hear(pdeme_annex *annex)
{
    pdeme_hatch *shared = annex->hatch;
    /* The socket closes once the warden and its worker are both gone. */
    if (!pdeme_hatch_answer_bell(annex, MSG_DONTWAIT)) {
        pdeme_hatch_report_death(annex, remove_warden(annex));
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
    return !pdeme_hatch_answer_bell(annex, MSG_DONTWAIT);
}
