/* The one place where a running rank waits. */
#include "comm/idle.h"
#include "src/run/run.h"

static void wait_for_work(pdeme_run *const *runs, size_t count, pdeme_idle *idle,
                          struct pollfd *watched)
{
    size_t watched_count = 0;
    for (size_t i = 0; i < count; i++) {
        const pdeme_evaluator *evaluator = runs[i]->bench.evaluator;
        if (evaluator) {
            watched_count += evaluator->kind->watch(evaluator, watched + watched_count);
        }
    }
    pdeme_idle_watch(idle, watched, watched_count);
    for (size_t i = 0; i < count; i++) {
        pdeme_charge(&runs[i]->stopwatch, PDEME_WAITING);
    }
}

static pdeme_status step_until_ended(pdeme_run *const *runs, size_t count, pdeme_pause pauses,
                                     void *context, struct pollfd *watched, pdeme_error *err)
{
    pdeme_idle idle = {0};
    for (size_t going = count; going > 0;) {
        PDEME_TRY(pdeme_comm_poll(runs[0]->post.comm, err));
        bool moved = false;
        going = 0;
        for (size_t i = 0; i < count; i++) {
            if (runs[i]->phase != PDEME_ENDED) {
                PDEME_TRY(pdeme_run_step(runs[i], &moved, err));
            }
            going += runs[i]->phase != PDEME_ENDED;
        }
        if (pauses && pauses(context, moved)) {
            break;
        }
        if (moved) {
            idle = (pdeme_idle){0};
        } else {
            wait_for_work(runs, count, &idle, watched);
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_schedule_runs(pdeme_run *const *runs, size_t count, pdeme_pause pauses,
                                 void *context, pdeme_error *err)
{
    struct pollfd *watched = calloc(count * PDEME_MOST_WATCHED, sizeof *watched);
    const pdeme_status status = watched
                                    ? step_until_ended(runs, count, pauses, context, watched, err)
                                    : PDEME_NO_MEMORY(err);
    free(watched);
    return pdeme_comm_break_on(runs[0]->post.comm, status);
}
