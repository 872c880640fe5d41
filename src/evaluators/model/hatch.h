/* What a rank and the processes of its annex share. */
#ifndef PDEME_EVALUATORS_MODEL_HATCH_H
#define PDEME_EVALUATORS_MODEL_HATCH_H

#include "src/evaluators/model/annex.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/socket.h>

enum { PDEME_NO_EXIT_CODE = -1 };

/* While `is_asked`, the rest is the annex's to write, and otherwise the rank's. */
typedef struct pdeme_annex_hatch {
    atomic_bool is_asked;
    uint64_t repeats;
    int exit_code;   /* of a model that called exit() */
    double deadline; /* of the latest call, or 0 */
    pdeme_annex_reply reply;
    double numbers[];
} pdeme_hatch;

static inline void pdeme_hatch_ring(const pdeme_annex *annex)
{
    send(annex->socket, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* Returns false once the other side has gone, or has no more to say. */
static inline bool pdeme_hatch_answer_bell(const pdeme_annex *annex, int flags)
{
    char rings[64];
    const ssize_t count = recv(annex->socket, rings, sizeof rings, flags);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

/* Makes the reply of a worker, or a warden, that has ended so. */
void pdeme_hatch_report_death(const pdeme_annex *annex, int wait_status);

/* The life of the process that `rank` has forked. */
_Noreturn void pdeme_warden_serve(pdeme_annex *annex, pid_t rank);

#endif
