/* The end of a run, good or bad. All ranks leave it together, with one status and with no message
 * left unreceived. */
#include "comm/gather.h"
#include "src/run/front.h"
#include "src/run/run.h"

static void share_own_outcome(pdeme_run *run)
{
    const pdeme_host *host = &run->host;
    pdeme_outcome *own = &run->own;
    own->messages_under_way = run->post.sent_less_taken;
    own->evaluations = run->bench.evaluations;
    own->islands_on_avx2 =
        host->habitat.setup.crossover.kernels == &pdeme_kernels_portable ? 0 : host->resident_count;
    run->cube = pdeme_outcome_share(run->post.comm, run->closing_channel, own);
    run->phase = PDEME_SETTLING;
}

static bool wind_up(pdeme_run *run)
{
    pdeme_evaluator *evaluator = run->bench.evaluator;
    if (!run->gave_up) {
        bool ended = false;
        pdeme_error cause;
        const pdeme_status status = evaluator->kind->finish(evaluator, &ended, &cause);
        if (status != PDEME_OK) {
            pdeme_run_note_failure(run, status, &cause);
        } else if (!ended) {
            return false;
        }
    }
    pdeme_evaluator_destroy(evaluator);
    run->bench.evaluator = NULL;
    return true;
}

/* Such a run leaves no files, so that the mended command can have the same folder. */
static bool never_began(const pdeme_outcome *shared)
{
    return shared->status == PDEME_BAD_INPUT && shared->evaluations == 0;
}

/* Leaves the run's `front` and `least_violating` as the API shows them. */
static void publish(pdeme_run *run)
{
    const bool has_front = run->shared.status == PDEME_OK;
    pdeme_population *front = &run->front;
    const pdeme_layout *layout = &run->plan->layout;
    if (!has_front) {
        front->count = 0;
    } else if (!pdeme_is_feasible(front, 0)) {
        run->least_violating = *front;
        *front = pdeme_population_like(front);
        pdeme_layout_flip(layout, run->least_violating.column[PDEME_OBJECTIVES], 1);
    }
    if (never_began(&run->shared)) {
        pdeme_log_erase(&run->log);
    } else if (run->chronicle) {
        pdeme_chronicle_end(run->chronicle, &run->shared, has_front ? front : NULL,
                            &run->least_violating);
    }
    pdeme_layout_flip(layout, front->column[PDEME_OBJECTIVES], front->count);
    run->cube = pdeme_outcome_share(run->post.comm, run->closing_channel, &run->shared);
    run->phase = PDEME_CONFIRMING;
}

static void salvage(const pdeme_run *run, pdeme_population *evaluated)
{
    evaluated->count = 0;
    if (run->host.keeps_evaluations) {
        pdeme_workbench_salvage(&run->bench, evaluated);
        pdeme_score_designs(&run->plan->layout, evaluated);
    }
}

static void after_settling(pdeme_run *run)
{
    run->shared = pdeme_outcome_take(&run->cube);
    if (run->shared.messages_under_way != 0) {
        share_own_outcome(run);
        return;
    }
    if (run->shared.status != PDEME_OK) {
        salvage(run, &run->front);
    }
    run->cube = pdeme_gather_members_start(run->post.comm, run->closing_channel, &run->front);
    run->phase = PDEME_GATHERING;
}

/* Rank 0's `front` holds what was salvaged from the workbenches. Rows are lost if memory runs out.
 */
static void record_leftovers(pdeme_run *run)
{
    pdeme_tally *all = &run->marks.open[0];
    for (size_t i = 1; i < PDEME_OPEN_ROUNDS; i++) {
        pdeme_population_extend(&all->evaluated, &run->marks.open[i].evaluated);
        pdeme_population_extend(&all->passages, &run->marks.open[i].passages);
    }
    pdeme_population_extend(&all->evaluated, &run->front);
    pdeme_chronicle_record(run->chronicle, all, NULL);
}

static void after_gathering(pdeme_run *run)
{
    pdeme_outcome *shared = &run->shared;
    run->front.count = 0;
    if (shared->status == PDEME_OK) {
        shared->status = pdeme_gather_members_end(&run->cube, &run->front, &shared->error);
    } else if (pdeme_gather_members_end(&run->cube, &run->front, NULL) == PDEME_OK &&
               run->chronicle) {
        record_leftovers(run);
    }
    if (shared->status == PDEME_OK && !pdeme_front_reduce(&run->front)) {
        shared->status = PDEME_NO_MEMORY(&shared->error);
    }
    publish(run);
}

static void after_confirming(pdeme_run *run)
{
    const pdeme_outcome confirmed = pdeme_outcome_take(&run->cube);
    if (run->chronicle && never_began(&run->shared)) {
        pdeme_records_erase(&run->chronicle->records);
    }
    run->shared.status = confirmed.status;
    run->shared.error = confirmed.error;
    run->phase = PDEME_ENDED;
}

pdeme_status pdeme_run_close(pdeme_run *run, bool *moved, pdeme_error *err)
{
    if (run->phase == PDEME_WINDING_UP) {
        if (!wind_up(run)) {
            return PDEME_OK;
        }
        share_own_outcome(run);
    }
    bool done = false;
    const int round = run->cube.round;
    PDEME_TRY(pdeme_hypercube_step(&run->cube, &done, err));
    *moved |= done || run->cube.round != round;
    if (!done) {
        return PDEME_OK;
    }
    if (run->phase == PDEME_SETTLING) {
        after_settling(run);
    } else if (run->phase == PDEME_GATHERING) {
        after_gathering(run);
    } else {
        after_confirming(run);
    }
    return PDEME_OK;
}
