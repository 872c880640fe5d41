#include "src/sweep/hand.h"
#include "comm/idle.h"
#include "command/plans.h"
#include "src/run/run.h"
#include "src/sweep/folder.h"
#include "src/sweep/result.h"

#include <unistd.h>

static const double seconds_between_reports = 0.5;

typedef struct hand {
    const sweep_request *request;
    sweep_posts *posts;
    sweep_director *director;
    pdeme_comm *whole;
    int *ranks; /* room for a list of them */
    bool is_wary;
    bool accepts_changes;
    bool has_told_of_signal;
    pdeme_message next; /* an order that must wait for the cell's end; without bytes if none does */

    uint64_t ticket;
    pdeme_group *group;
    pdeme_run *run;
    double reported_at;
    bool has_reported_reference;
    pdeme_status trouble; /* that arose where no status could be returned */
    pdeme_error cause;
} hand;

static pdeme_status tell(hand *self, pdeme_writer *writer, pdeme_error *err)
{
    return pdeme_post_send(&self->posts->news, 0, writer, err);
}

/* A cell's host writes its folder and reads its simulator's files, so it must see both. */
static pdeme_status take_welcome(hand *self, pdeme_reader *reader, pdeme_error *err)
{
    const uint64_t token = pdeme_read_count(reader);
    const bool sees_folder = sweep_folder_has_token(sweep_read_text(reader), token);
    const bool sees_simulator = access(sweep_read_text(reader), F_OK) == 0;
    self->is_wary = pdeme_read_count(reader);
    self->accepts_changes = pdeme_read_count(reader);
    pdeme_writer writer = sweep_begin_message(NEWS_READY);
    pdeme_write_count(&writer, sees_folder && sees_simulator);
    return tell(self, &writer, err);
}

static pdeme_status admit(hand *self, pdeme_reader *reader, pdeme_error *err)
{
    const size_t count = sweep_read_ranks(reader, self->ranks, (size_t)self->whole->size);
    PDEME_TRY(pdeme_read_end(reader, err));
    PDEME_TRY(pdeme_run_admit(self->run, self->ranks, count, err));
    const pdeme_invitation invitation = pdeme_run_invitation(self->run);
    for (size_t i = 0; i < count; i++) {
        pdeme_writer writer = sweep_begin_message(ORDER_JOIN);
        pdeme_write_count(&writer, self->ticket);
        sweep_write_ranks(&writer, self->group->members, (size_t)self->group->comm.size);
        sweep_write_text(&writer, invitation.study);
        sweep_write_text(&writer, invitation.folder);
        pdeme_write_count(&writer, invitation.identity);
        pdeme_write_count(&writer, invitation.is_resumed);
        pdeme_write_count(&writer, invitation.follows_death);
        PDEME_TRY(pdeme_post_send(&self->posts->orders, self->ranks[i], &writer, err));
    }
    return PDEME_OK;
}

/* An order for a cell that has ended is void. The director hears of that end, and frees its ranks.
 */
static pdeme_status obey_at_once(hand *self, pdeme_message *order, pdeme_error *err)
{
    if (order->kind == ORDER_WELCOME) {
        return take_welcome(self, &order->reader, err);
    }
    if (pdeme_read_count(&order->reader) != self->ticket || !self->run) {
        return PDEME_OK;
    }
    if (order->kind == ORDER_STOP) {
        pdeme_run_request_stop(self->run);
        return PDEME_OK;
    }
    return pdeme_run_takes_guests(self->run) ? admit(self, &order->reader, err) : PDEME_OK;
}

static pdeme_status report(hand *self, pdeme_error *err)
{
    const pdeme_progress *progress = pdeme_run_progress(self->run);
    sweep_standing standing;
    memset(&standing, 0, sizeof standing);
    standing.evaluations = progress->evaluations;
    standing.earlier_evaluations = progress->earlier_evaluations;
    standing.seconds = progress->seconds;
    standing.seconds_left = progress->seconds_left;
    standing.takes_guests = pdeme_run_takes_guests(self->run);
    self->reported_at = pdeme_now();
    self->has_reported_reference = progress->reference != NULL;
    pdeme_writer writer = sweep_begin_message(NEWS_PROGRESS);
    pdeme_write_blob(&writer, &standing, sizeof standing);
    pdeme_write_count(&writer, self->has_reported_reference);
    pdeme_write_doubles(&writer, progress->reference,
                        progress->reference ? self->run->plan->layout.width[PDEME_OBJECTIVES] : 0);
    return tell(self, &writer, err);
}

static bool report_is_due(const hand *self)
{
    const pdeme_progress *progress = self->run ? pdeme_run_progress(self->run) : NULL;
    return progress && (self->run->stopwatch.now - self->reported_at > seconds_between_reports ||
                        (progress->reference && !self->has_reported_reference));
}

/* All that a rank does for the sweep, between the steps of a cell or without one. */
static pdeme_status attend(hand *self, bool *moved, pdeme_error *err)
{
    if (*self->request->stop_flag && !self->has_told_of_signal) {
        self->has_told_of_signal = true;
        pdeme_writer writer = sweep_begin_message(NEWS_SIGNAL);
        PDEME_TRY(tell(self, &writer, err));
    }
    if (report_is_due(self)) {
        PDEME_TRY(report(self, err));
    }
    if (self->director) {
        PDEME_TRY(sweep_director_step(self->director, moved, err));
    }
    for (pdeme_message order;
         !self->next.bytes.data && pdeme_post_take(&self->posts->orders, &order);) {
        *moved = true;
        if (order.kind == ORDER_RUN || order.kind == ORDER_JOIN || order.kind == ORDER_DISMISS) {
            self->next = order;
        } else {
            const pdeme_status status = obey_at_once(self, &order, err);
            free(order.bytes.data);
            PDEME_TRY(status);
        }
    }
    return PDEME_OK;
}

static bool attend_between_steps(void *context, bool moved)
{
    hand *self = context;
    if (self->trouble == PDEME_OK) {
        self->trouble = attend(self, &moved, &self->cause);
    }
    return self->trouble != PDEME_OK;
}

/* The advice that a run begins with was given when the cells were checked. */
static void pass_notice_on(void *context, const pdeme_progress *progress, const char *notice)
{
    hand *self = context;
    if (notice && self->trouble == PDEME_OK &&
        self->run->bench.tickets + progress->generation > 0) {
        pdeme_log_line(&self->run->log, "%s", notice);
        pdeme_writer writer = sweep_begin_message(NEWS_NOTICE);
        sweep_write_text(&writer, notice);
        self->trouble = tell(self, &writer, &self->cause);
    }
}

static pdeme_status prepare_run(hand *self, pdeme_error *err)
{
    const char *workplace = self->request->workplace;
    self->run->plan->is_cell = self->run->beacon.is_for_part = true;
    self->run->accepts_changes = self->accepts_changes;
    pdeme_run_set_stop_flag(self->run, self->request->stop_flag);
    return workplace ? pdeme_run_set_directory(self->run, workplace, err) : PDEME_OK;
}

static pdeme_status open_run(hand *self, const char *text, const char *folder, bool takes_guests,
                             pdeme_error *err)
{
    pdeme_comm *comm = &self->group->comm;
    pdeme_study *study = NULL;
    pdeme_status status = comm->rank == 0 ? pdeme_study_parse_file("the cell's study", text,
                                                                   strlen(text), &study, err)
                                          : PDEME_OK;
    if (study) {
        study->is_resolved = true;
    }
    status = pdeme_agree(comm, status, err);
    if (status == PDEME_OK) {
        status = pdeme_run_create(study, comm, &self->run, err);
    }
    pdeme_study_destroy(study);
    PDEME_TRY(status);
    PDEME_TRY(pdeme_agree(comm, prepare_run(self, err), err));
    PDEME_TRY(pdeme_run_resume_folder(self->run, folder, err));
    self->run->follows_death |= self->is_wary;
    pdeme_run_set_observer(self->run, pass_notice_on, self);
    if (takes_guests) {
        PDEME_TRY(pdeme_run_open_door(self->run, err));
    }
    return comm->rank == 0 ? report(self, err) : PDEME_OK;
}

static pdeme_status join_run(hand *self, pdeme_reader *reader, pdeme_error *err)
{
    pdeme_invitation invitation = {sweep_read_text(reader)};
    invitation.folder = sweep_read_text(reader);
    invitation.identity = pdeme_read_count(reader);
    invitation.is_resumed = pdeme_read_count(reader);
    invitation.follows_death = pdeme_read_count(reader);
    PDEME_TRY(pdeme_run_join(&invitation, self->group, &self->run, err));
    return pdeme_comm_break_on(&self->group->comm, prepare_run(self, err));
}

/* Returns how the run has ended. */
static pdeme_status execute(hand *self, pdeme_error *err)
{
    if (!attend_between_steps(self, false)) {
        PDEME_TRY(pdeme_schedule_runs(&self->run, 1, attend_between_steps, self, err));
    }
    return self->trouble != PDEME_OK
               ? pdeme_comm_break_on(&self->group->comm,
                                     pdeme_hand_over(self->trouble, &self->cause, err))
               : pdeme_hand_over((pdeme_status)self->run->shared.status, &self->run->shared.error,
                                 err);
}

static void leave_cell(hand *self)
{
    pdeme_run_destroy(self->run);
    pdeme_group_destroy(self->group);
    self->run = NULL;
    self->group = NULL;
}

/* The folder is let go first, since the cell may be moved to another rank. */
static pdeme_status hand_in(hand *self, const char *folder, pdeme_status status, pdeme_error *err)
{
    const bool has_run = self->run && self->run->phase == PDEME_ENDED;
    const sweep_result result =
        has_run ? sweep_result_read(folder, self->run->plan) : sweep_no_result();
    double seconds_evaluating = 0;
    for (int rank = 0; has_run && rank < self->group->comm.size; rank++) {
        seconds_evaluating += pdeme_run_rank_time(self->run, rank)->evaluating;
    }
    const pdeme_error cause = *err;
    if (has_run) {
        PDEME_TRY(report(self, err));
    }
    leave_cell(self);
    pdeme_writer writer = sweep_begin_message(NEWS_ENDED);
    pdeme_write_count(&writer, status);
    sweep_write_text(&writer, status == PDEME_OK ? "" : cause.message);
    pdeme_write_blob(&writer, &result, sizeof result);
    pdeme_write_doubles(&writer, &seconds_evaluating, 1);
    return tell(self, &writer, err);
}

static pdeme_status work_for_cell(hand *self, pdeme_message *order, pdeme_error *err)
{
    pdeme_reader *reader = &order->reader;
    self->ticket = pdeme_read_count(reader);
    const size_t count = sweep_read_ranks(reader, self->ranks, (size_t)self->whole->size);
    self->group =
        count > 0 ? pdeme_group_create(self->whole, self->ticket, self->ranks, count) : NULL;
    if (!self->group) {
        return PDEME_NO_MEMORY(err);
    }
    const char *folder = NULL;
    pdeme_status status = PDEME_OK;
    if (order->kind == ORDER_RUN) {
        const char *study = sweep_read_text(reader);
        folder = sweep_read_text(reader);
        status = open_run(self, study, folder, pdeme_read_count(reader), err);
    } else {
        status = join_run(self, reader, err);
    }
    if (status == PDEME_OK) {
        status = execute(self, err);
    }
    if (status == PDEME_COMM_BROKEN) {
        return status;
    }
    return self->group->comm.rank == 0 ? hand_in(self, folder, status, err) : PDEME_OK;
}

static pdeme_status await_order(hand *self, pdeme_error *err)
{
    pdeme_beacon beacon = pdeme_beacon_open();
    for (pdeme_idle idle = {0}; !self->next.bytes.data;) {
        bool moved = false;
        PDEME_TRY(pdeme_comm_poll(self->whole, err));
        PDEME_TRY(attend(self, &moved, err));
        pdeme_beacon_pulse(&beacon, pdeme_now(), moved);
        if (moved) {
            idle = (pdeme_idle){0};
        } else {
            pdeme_idle_pause(&idle);
        }
    }
    return PDEME_OK;
}

static pdeme_status serve(hand *self, pdeme_status *ending, pdeme_error *err)
{
    for (bool is_dismissed = false; !is_dismissed;) {
        PDEME_TRY(await_order(self, err));
        pdeme_message order = self->next;
        self->next = (pdeme_message){0};
        is_dismissed = order.kind == ORDER_DISMISS;
        *ending = is_dismissed ? (pdeme_status)pdeme_read_count(&order.reader) : PDEME_OK;
        const pdeme_status status = is_dismissed ? PDEME_OK : work_for_cell(self, &order, err);
        leave_cell(self);
        free(order.bytes.data);
        PDEME_TRY(status);
    }
    return PDEME_OK;
}

pdeme_status sweep_serve(const sweep_request *request, sweep_posts *posts, sweep_director *director,
                         pdeme_error *err)
{
    pdeme_comm *whole = posts->orders.comm;
    hand self = {request, posts, director, whole, calloc((size_t)whole->size, sizeof *self.ranks)};
    pdeme_status ending = PDEME_OK;
    const pdeme_status status = self.ranks ? serve(&self, &ending, err) : PDEME_NO_MEMORY(err);
    free(self.ranks);
    free(self.next.bytes.data);
    return status == PDEME_OK ? ending : pdeme_comm_break_on(whole, status);
}
