#include "src/launch/verdict.h"
#include "src/launch/child.h"

#include <signal.h>
#include <sys/wait.h>

enum { HYDRA_FAILURE = 255 };

static void blame_stall(launch_stall stall, launch_outcome *out)
{
    static const char *const causes[] = {
        [STALL_UNSTARTED] = "the rank did not start within",
        [STALL_SILENT] = "stalled: nothing was heard from the rank for",
        [STALL_FROZEN] = "stalled: the rank was stopped by a signal for",
        [STALL_STUCK] = "stalled: the rank's loop did not turn for",
        [STALL_DEADLOCK] = "stalled: all ranks waited for each other for",
    };
    pdeme_error_set(&out->cause, "%s %g s (--stall)", causes[stall.kind], stall.seconds);
    out->rank = stall.kind == STALL_DEADLOCK ? LAUNCH_NOBODY : stall.rank;
    if (stall.kind == STALL_UNSTARTED || stall.kind == STALL_SILENT) {
        out->ending = JOB_LOST_NODE;
    }
}

static void blame_exit(const char *subject, size_t rank, int wait_status, launch_outcome *out)
{
    char how[64];
    launch_describe_exit(wait_status, how, sizeof how);
    pdeme_error_set(&out->cause, "%s %s", subject, how);
    out->rank = rank;
    out->was_killed = WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL;
}

static size_t first_unheard(const launch_news *news)
{
    size_t rank = 0;
    while (news->vitals[rank].is_heard) {
        rank++;
    }
    return rank;
}

void launch_reach_verdict(const launch_news *news, const launch_evidence *evidence,
                          launch_outcome *out)
{
    if (news->has_report || (news->exited == news->ranks && news->first_death == LAUNCH_NOBODY)) {
        out->ending = JOB_REPORTED;
        out->status = news->has_report ? out->status : PDEME_OK;
        /* A program that ends on our signal with no word may have had more to do. */
        if (!news->has_report && evidence->was_told_to_stop) {
            out->status = PDEME_STOPPED;
        }
        return;
    }
    out->ending = JOB_DIED;
    if (news->lacks_copy != LAUNCH_NOBODY) {
        out->ending = JOB_LACKS_COPY;
        out->rank = news->lacks_copy;
        pdeme_error_set(&out->cause, "the node has no staged copy");
    } else if (evidence->stall.kind != STALL_NONE) {
        blame_stall(evidence->stall, out);
    } else if (news->first_death != LAUNCH_NOBODY && news->first_death == news->first_abort) {
        out->rank = news->first_abort;
        pdeme_error_set(&out->cause, "the rank called MPI_Abort with code %d", news->abort_code);
    } else if (news->first_death != LAUNCH_NOBODY) {
        blame_exit("the rank", news->first_death, news->death_status, out);
    } else if (evidence->was_ended && news->heard < news->ranks) {
        out->ending = JOB_LOST_NODE;
        out->rank = first_unheard(news);
        pdeme_error_set(&out->cause, "mpiexec could not start the rank");
    } else if (news->first_exit != LAUNCH_NOBODY) {
        blame_exit("the rank", news->first_exit, 0, out);
        pdeme_error_append(&out->cause, " before the others were done");
    } else {
        blame_exit("mpiexec", LAUNCH_NOBODY, evidence->wait_status, out);
        if (WIFEXITED(evidence->wait_status) && news->heard > 0) {
            pdeme_error_append(&out->cause,
                               ", as it does when a process between it and a rank is killed");
            out->was_killed = true;
        } else if (WIFEXITED(evidence->wait_status) &&
                   WEXITSTATUS(evidence->wait_status) != HYDRA_FAILURE) {
            pdeme_error_append(&out->cause, " before any rank began. It must be MPICH's mpiexec, "
                                            "which POLYDEME_MPIEXEC can name");
        }
    }
}
