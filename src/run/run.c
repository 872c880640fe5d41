/* The public face of a run. Below it `err` is never NULL, since messages travel between ranks. */
#include "src/run/run.h"
#include "command/plans.h"
#include "src/evaluators/model/binding.h"

#include <polydeme/embedding.h>

/* Rank 0 too works from the text, so that study.ini holds all that a run depends on. */
static pdeme_status share_plan(const pdeme_study *study, pdeme_comm *comm, pdeme_plan **out,
                               pdeme_error *err)
{
    pdeme_plan *original = NULL;
    pdeme_bytes text = {0};
    pdeme_status status =
        comm->rank == 0 ? pdeme_plan_create(study, comm->size, &original, err) : PDEME_OK;
    status = pdeme_agree(comm, status, err);
    if (status == PDEME_OK) {
        status = pdeme_share_text(comm, original ? original->text : "", &text, err);
    }
    if (status == PDEME_OK) {
        status = pdeme_agree(comm, pdeme_plan_parse(text.data, text.size - 1, out, err), err);
    }
    free(text.data);
    pdeme_plan_destroy(original);
    return status;
}

pdeme_status pdeme_run_equip(pdeme_run *run, pdeme_comm *comm, pdeme_error *err)
{
    const pdeme_plan *plan = run->plan;
    const pdeme_population shape = pdeme_layout_population(&plan->layout);
    run->schedule = pdeme_schedule_of(plan);
    run->post = (pdeme_post){.comm = comm, .channel = pdeme_comm_open_channel(comm)};
    run->closing_channel = pdeme_comm_open_channel(comm);
    run->bench =
        pdeme_workbench_of(pdeme_evaluator_create(plan, &run->log), &run->stopwatch, comm->faults);
    run->desk = (pdeme_desk){plan, &run->bench};
    run->check = pdeme_check_of(plan);
    run->sharing = (pdeme_sharing){&run->post, &run->roster, &run->bench, shape};
    run->marks = pdeme_marks_of(&run->post, &run->roster, &run->schedule, &shape);
    run->pulse = (pdeme_pulse){&run->post, &run->roster};
    run->beacon = pdeme_beacon_open();
    run->front = run->least_violating = run->checked_front = shape;
    run->chronicle = comm->rank == 0
                         ? pdeme_chronicle_create(plan, &run->schedule, comm, &run->stopwatch)
                         : NULL;
    const bool ready = run->bench.evaluator && (run->chronicle || comm->rank > 0) &&
                       pdeme_host_init(&run->host, plan, &run->marks, &run->sharing);
    return ready ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status furnish(pdeme_run *run, const pdeme_study *study, pdeme_comm *comm,
                            const pdeme_model *model, void *context, pdeme_error *err)
{
    if (!comm) {
        PDEME_TRY(pdeme_comm_create_solo(&run->own_comm, err));
        comm = run->own_comm;
    }
    PDEME_TRY(share_plan(study, comm, &run->plan, err));
    run->plan->binding = &run->binding;
    run->roster = pdeme_roster_of(run->plan->settings.islands, comm->rank, comm->size);
    const pdeme_status status = run->plan->settings.embedded
                                    ? pdeme_binding_adopt(run->plan, model, context, err)
                                    : PDEME_OK;
    return pdeme_agree(comm, status == PDEME_OK ? pdeme_run_equip(run, comm, err) : status, err);
}

static pdeme_status create(const pdeme_study *study, pdeme_comm *comm, const pdeme_model *model,
                           void *context, pdeme_run **out, pdeme_error *err)
{
    *out = NULL;
    pdeme_run *run = calloc(1, sizeof *run);
    if (!run) {
        return comm ? pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err)) : PDEME_NO_MEMORY(err);
    }
    pdeme_error cause;
    const pdeme_status status = furnish(run, study, comm, model, context, &cause);
    if (status == PDEME_OK) {
        *out = run;
    } else {
        pdeme_run_destroy(run);
    }
    return pdeme_hand_over(status, &cause, err);
}

pdeme_status pdeme_run_create(const pdeme_study *study, pdeme_comm *comm, pdeme_run **out,
                              pdeme_error *err)
{
    return create(study, comm, NULL, NULL, out, err);
}

pdeme_status pdeme_run_embed(const pdeme_study *study, pdeme_comm *comm, const pdeme_model *model,
                             void *context, pdeme_run **out, pdeme_error *err)
{
    pdeme_study embedded = study ? *study : (pdeme_study){0};
    embedded.is_embedded = true;
    embedded.keys[PDEME_KEY_LIBRARY] = embedded.keys[PDEME_KEY_ISOLATE] = (pdeme_entry){0};
    return create(study ? &embedded : NULL, comm, model, context, out, err);
}

static pdeme_status take_folder(pdeme_run *run, const char *path, bool may_resume, pdeme_error *err)
{
    if (run->phase != PDEME_NOT_STARTED || run->folder) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a run takes one folder, before it starts");
    }
    pdeme_error cause;
    return pdeme_hand_over(pdeme_run_open_folder(run, path, may_resume, &cause), &cause, err);
}

pdeme_status pdeme_run_set_folder(pdeme_run *run, const char *path, pdeme_error *err)
{
    return take_folder(run, path, false, err);
}

pdeme_status pdeme_run_resume_folder(pdeme_run *run, const char *path, pdeme_error *err)
{
    return take_folder(run, path, true, err);
}

void pdeme_run_accept_changes(pdeme_run *run)
{
    run->accepts_changes = true;
}

void pdeme_run_retry_from(pdeme_run *run, uint64_t evaluation)
{
    run->retry_from = evaluation;
}

void pdeme_run_set_stop_flag(pdeme_run *run, const volatile sig_atomic_t *flag)
{
    run->stop_flag = flag;
    run->bench.stop_flag = run->plan->problem ? NULL : flag;
}

void pdeme_run_request_stop(pdeme_run *run)
{
    run->is_told_to_stop = true;
}

pdeme_status pdeme_run_set_directory(pdeme_run *run, const char *path, pdeme_error *err)
{
    if (run->phase != PDEME_NOT_STARTED || !path) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a run takes its directory before it starts");
    }
    /* The simulator is told of it from within other folders. */
    char *copy = realpath(path, NULL);
    copy = copy ? copy : strdup(path);
    if (!copy) {
        return PDEME_NO_MEMORY(err);
    }
    free(run->plan->workplace);
    run->plan->workplace = copy;
    return PDEME_OK;
}

void pdeme_run_set_observer(pdeme_run *run, pdeme_observer observer, void *context)
{
    if (run->chronicle) {
        run->chronicle->observer = observer;
        run->chronicle->observer_context = context;
    }
}

pdeme_status pdeme_run_execute(pdeme_run *run, pdeme_error *err)
{
    if (pdeme_run_is_asked(run)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the model has no function evaluate; give it one, or drive the run by "
                          "pdeme_run_ask() and pdeme_run_tell()");
    }
    if (run->phase != PDEME_NOT_STARTED) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "this run %s",
                          run->phase == PDEME_SPOILT ? "could not be resumed"
                                                     : "has been executed before");
    }
    pdeme_error cause;
    PDEME_TRY(pdeme_hand_over(pdeme_schedule_runs(&run, 1, NULL, NULL, &cause), &cause, err));
    return pdeme_hand_over((pdeme_status)run->shared.status, &run->shared.error, err);
}

const pdeme_plan *pdeme_run_plan(const pdeme_run *run)
{
    return run->plan;
}

const pdeme_progress *pdeme_run_progress(const pdeme_run *run)
{
    return run->chronicle ? &run->chronicle->progress : NULL;
}

const pdeme_rank_time *pdeme_run_rank_time(const pdeme_run *run, int rank)
{
    const bool is_known =
        run->chronicle && run->phase == PDEME_ENDED && rank >= 0 && rank < run->roster.ranks;
    return is_known ? &run->chronicle->times[rank] : NULL;
}

const pdeme_population *pdeme_run_front(const pdeme_run *run)
{
    return &run->front;
}

const pdeme_population *pdeme_run_least_violating(const pdeme_run *run)
{
    return &run->least_violating;
}

const pdeme_population *pdeme_run_checked_front(const pdeme_run *run)
{
    return &run->checked_front;
}

/* A program has left its loop of ask and tell, and the other ranks must not wait for it. Its flag
 * and its observer's context may be gone. */
static void stop_midway(pdeme_run *run)
{
    pdeme_run_set_observer(run, NULL, NULL);
    pdeme_run_set_stop_flag(run, NULL);
    pdeme_run_request_stop(run);
    pdeme_error ignored;
    pdeme_schedule_runs(&run, 1, NULL, NULL, &ignored);
}

void pdeme_run_destroy(pdeme_run *run)
{
    if (!run) {
        return;
    }
    if (run->phase != PDEME_NOT_STARTED && !pdeme_run_has_ended(run)) {
        stop_midway(run);
    }
    pdeme_desk_release(&run->desk);
    pdeme_workbench_release(&run->bench);
    pdeme_binding_close(&run->binding);
    pdeme_check_release(&run->check);
    pdeme_host_release(&run->host);
    pdeme_marks_release(&run->marks);
    pdeme_chronicle_destroy(run->chronicle);
    pdeme_log_close(&run->log);
    pdeme_population_release(&run->front);
    pdeme_population_release(&run->least_violating);
    pdeme_population_release(&run->checked_front);
    pdeme_plan_destroy(run->plan);
    pdeme_comm_destroy(run->own_comm);
    free(run->folder);
    free(run->cube.held.data);
    free(run);
}
