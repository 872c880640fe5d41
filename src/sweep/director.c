#include "src/sweep/director.h"
#include "internal/clock.h"
#include "src/sweep/comparison.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"
#include "src/sweep/tables.h"
#include "src/text/words.h"

#include <math.h>

/* Of each kind. Many cells tend to have the same trouble, and their folders record it. */
enum { MOST_NOTICES = 5 };

static const double tick_seconds = 0.1;
static const double seconds_between_tables = 2.0;
/* The share of rank 0's time that the tables of a large grid may take. */
static const double share_for_tables = 0.02;

static pdeme_status put_files(sweep_director *director, sweep_state state, pdeme_error *err)
{
    const sweep_request *request = director->census->request;
    sweep_findings *findings = director->census->findings;
    const double began_at = pdeme_now();
    findings->seconds = began_at - director->began_at;
    director->has_news_for_tables = false;
    if (!sweep_compare(findings)) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(sweep_put_manifest(request, findings, state, err));
    PDEME_TRY(sweep_put_tables(request->folder, findings, err));
    director->tables_due_at =
        began_at + fmax(seconds_between_tables, (pdeme_now() - began_at) / share_for_tables);
    return PDEME_OK;
}

static void speak_of(const sweep_director *director, const sweep_cell *cell, const char *what,
                     const char *text)
{
    const sweep_request *request = director->census->request;
    pdeme_error notice;
    pdeme_error_set(&notice, "%s%s: %s", cell->folder, what, text);
    request->observer(request->context, NULL, notice.message);
}

static void count_as_ended(sweep_director *director, const sweep_cell *cell)
{
    director->progress.ended++;
    director->evaluations_ahead -= (double)cell->traits.budget;
    director->open_ended -= cell->traits.budget == 0;
    director->has_news_for_tables = true;
}

static void record_failure(void *context, sweep_cell *cell, const char *cause)
{
    sweep_director *director = context;
    const sweep_result spent = cell->result;
    cell->result = sweep_no_result();
    cell->result.state = CELL_FAILED;
    cell->result.evaluations = spent.evaluations;
    cell->result.failed_evaluations = spent.failed_evaluations;
    cell->result.seconds = spent.seconds;
    cell->error = strdup(cause);
    count_as_ended(director, cell);
    if (director->progress.failed++ < MOST_NOTICES) {
        speak_of(director, cell, " has failed, and the others go on", cause);
    }
}

static pdeme_status welcome_hands(sweep_director *director, uint64_t token, pdeme_error *err)
{
    const sweep_census *census = director->census;
    for (int rank = 0; rank < director->dealer.ranks; rank++) {
        pdeme_writer writer = sweep_begin_message(ORDER_WELCOME);
        pdeme_write_count(&writer, token);
        sweep_write_text(&writer, census->request->folder);
        sweep_write_text(&writer, census->directory ? census->directory : "/");
        pdeme_write_count(&writer, census->is_wary);
        pdeme_write_count(&writer, census->request->accepts_changes);
        PDEME_TRY(pdeme_post_send(&director->posts->orders, rank, &writer, err));
    }
    return PDEME_OK;
}

pdeme_status sweep_director_begin(sweep_director *director, sweep_census *census,
                                  sweep_posts *posts, uint64_t token, pdeme_error *err)
{
    sweep_findings *findings = census->findings;
    *director =
        (sweep_director){census, posts, .began_at = pdeme_now(),
                         .progress = {findings->cell_count, findings->cells_finished_before}};
    if (!sweep_dealer_init(&director->dealer, census, &posts->orders)) {
        return PDEME_NO_MEMORY(err);
    }
    director->dealer.on_refusal = record_failure;
    director->dealer.context = director;
    for (sweep_cell *cell = findings->cells; cell < findings->cells + findings->cell_count;
         cell++) {
        if (cell->result.state == CELL_FINISHED) {
            director->secured += cell->result.evaluations;
        } else {
            cell->result.state = CELL_WAITING;
            director->evaluations_ahead += (double)cell->traits.budget;
            director->open_ended += cell->traits.budget == 0;
        }
    }
    PDEME_TRY(put_files(director, CELL_RUNNING, err));
    pdeme_beacon_secured(census->beacon, director->secured);
    return welcome_hands(director, token, err);
}

void sweep_director_release(sweep_director *director)
{
    sweep_dealer_release(&director->dealer);
}

static pdeme_status stop_all(sweep_director *director, pdeme_error *err)
{
    sweep_dealer *dealer = &director->dealer;
    for (int rank = 0; rank < dealer->ranks && !director->is_stopping; rank++) {
        if (dealer->seats[rank].job.ticket) {
            PDEME_TRY(sweep_dealer_stop(dealer, rank, err));
        }
    }
    director->is_stopping = true;
    return PDEME_OK;
}

static void secure(sweep_director *director, uint64_t now, uint64_t before)
{
    if (now > before) {
        director->secured += now - before;
        pdeme_beacon_secured(director->census->beacon, director->secured);
    }
}

static void take_progress(sweep_director *director, sweep_job *job, pdeme_reader *reader)
{
    sweep_findings *findings = director->census->findings;
    sweep_cell *cell = &findings->cells[job->cell];
    sweep_problem *problem = &findings->problems[cell->problem];
    const sweep_standing before = job->standing;
    sweep_read_struct(reader, &job->standing, sizeof job->standing);
    pdeme_reference reference = {pdeme_read_count(reader) ? problem->objective_count : 0};
    pdeme_read_doubles(reader, reference.values, reference.count);
    director->has_news_for_tables |=
        before.seconds == 0 || (reference.count > 0 && !problem->has_reference);
    sweep_share_reference(problem, &reference);
    cell->result.evaluations = job->standing.evaluations;
    secure(director, job->standing.earlier_evaluations, before.earlier_evaluations);
    const uint64_t patience = 2 * cell->traits.batch;
    const bool is_overdue = before.evaluations <= patience && job->standing.evaluations > patience;
    if (is_overdue && !problem->has_reference && director->dealer.queue.waiting > 0 &&
        director->notices++ < MOST_NOTICES) {
        speak_of(director, cell, "",
                 "nothing is feasible yet, and the problem's other cells wait for this one to "
                 "choose the reference point; with output.reference set, they need not");
    }
}

static void watch_simulator(sweep_director *director, sweep_cell *cell)
{
    const sweep_census *census = director->census;
    const sweep_problem *problem = &census->findings->problems[cell->problem];
    const bool is_known = problem->changes != NULL;
    if (cell->traits.has_simulator &&
        sweep_compare_recorded_sources(&census->simulators, census->request, census->findings,
                                       cell) &&
        !is_known && problem->changes) {
        speak_of(director, cell, " ran after the simulator was edited", problem->changes);
    }
}

static pdeme_status take_end(sweep_director *director, int host, pdeme_reader *reader,
                             pdeme_error *err)
{
    sweep_findings *findings = director->census->findings;
    const sweep_job job = director->dealer.seats[host].job;
    sweep_cell *cell = &findings->cells[job.cell];
    const uint64_t status = pdeme_read_count(reader);
    const char *message = sweep_read_text(reader);
    double seconds_evaluating = 0;
    sweep_read_struct(reader, &cell->result, sizeof cell->result);
    pdeme_read_doubles(reader, &seconds_evaluating, 1);
    findings->seconds_evaluating += seconds_evaluating;
    director->evaluations_ended += job.standing.evaluations - job.standing.earlier_evaluations;
    sweep_dealer_settle(&director->dealer, host, status == PDEME_STOPPED);
    director->secured -= job.standing.earlier_evaluations;
    if (status == PDEME_STOPPED) {
        return job.is_moving ? PDEME_OK : stop_all(director, err);
    }
    if (status == PDEME_OK && cell->result.state == CELL_FINISHED) {
        count_as_ended(director, cell);
        secure(director, cell->result.evaluations, 0);
        watch_simulator(director, cell);
    } else {
        record_failure(director, cell,
                       status == PDEME_OK ? "its results cannot be read back" : message);
    }
    return PDEME_OK;
}

static pdeme_status take_news(sweep_director *director, pdeme_message *message, pdeme_error *err)
{
    sweep_seat *seat = &director->dealer.seats[message->sender];
    pdeme_reader *reader = &message->reader;
    if (message->kind == NEWS_READY) {
        seat->can_host = pdeme_read_count(reader) || message->sender == 0;
        director->ready++;
    } else if (message->kind == NEWS_PROGRESS) {
        take_progress(director, &seat->job, reader);
    } else if (message->kind == NEWS_NOTICE) {
        const char *text = sweep_read_text(reader);
        if (director->notices++ < MOST_NOTICES) {
            speak_of(director, &director->census->findings->cells[seat->job.cell], "", text);
        }
    } else {
        PDEME_TRY(message->kind == NEWS_ENDED ? take_end(director, message->sender, reader, err)
                                              : stop_all(director, err));
    }
    return pdeme_read_end(reader, err);
}

/* By the pace of evaluations or, where limits set no number, by that of cells. */
static double seconds_left(const sweep_director *director)
{
    const sweep_progress *progress = &director->progress;
    double done = (double)director->evaluations_ended;
    double ahead = director->evaluations_ahead;
    for (int rank = 0; rank < director->dealer.ranks; rank++) {
        const sweep_standing *standing = &director->dealer.seats[rank].job.standing;
        done += (double)(standing->evaluations - standing->earlier_evaluations);
        ahead -= (double)standing->evaluations;
    }
    if (director->open_ended > 0) {
        done = (double)(progress->ended - director->census->findings->cells_finished_before);
        ahead = (double)(progress->cells - progress->ended);
    }
    return done > 0 ? progress->seconds * fmax(ahead, 0) / done : (double)NAN;
}

static pdeme_status tick(sweep_director *director, pdeme_error *err)
{
    const sweep_request *request = director->census->request;
    const double now = pdeme_now();
    if (now - director->observed_at < tick_seconds) {
        return PDEME_OK;
    }
    director->observed_at = now;
    director->progress.running = director->dealer.running;
    director->progress.seconds = now - director->began_at;
    director->progress.seconds_left = seconds_left(director);
    request->observer(request->context, &director->progress, NULL);
    if (director->has_news_for_tables && now > director->tables_due_at &&
        director->status == PDEME_OK) {
        director->status = put_files(director, CELL_RUNNING, &director->cause);
    }
    return director->status == PDEME_OK ? PDEME_OK : stop_all(director, err);
}

static pdeme_status conclude(sweep_director *director, pdeme_error *err)
{
    const sweep_progress *progress = &director->progress;
    const bool is_whole = progress->ended == progress->cells;
    PDEME_TRY(put_files(director,
                        !is_whole              ? CELL_STOPPED
                        : progress->failed > 0 ? CELL_FAILED
                                               : CELL_FINISHED,
                        err));
    if (!is_whole) {
        return PDEME_FAIL(err, PDEME_STOPPED, "the sweep was stopped before its end");
    }
    return progress->failed == 0
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_EVALUATOR_FAILED,
                            "%zu of %zu cell%s failed; the column error of %s/results.csv says why",
                            progress->failed, progress->cells, pdeme_plural(progress->cells),
                            director->census->request->folder);
}

pdeme_status sweep_dismiss_hands(pdeme_post *orders, pdeme_status status, pdeme_error *err)
{
    for (int rank = 0; rank < orders->comm->size; rank++) {
        pdeme_writer writer = sweep_begin_message(ORDER_DISMISS);
        pdeme_write_count(&writer, status);
        PDEME_TRY(pdeme_post_send(orders, rank, &writer, err));
    }
    return PDEME_OK;
}

static pdeme_status direct(sweep_director *director, bool *moved, pdeme_error *err)
{
    sweep_dealer *dealer = &director->dealer;
    bool has_heard = false;
    for (pdeme_message message; pdeme_post_take(&director->posts->news, &message);
         has_heard = true) {
        const pdeme_status status = take_news(director, &message, err);
        free(message.bytes.data);
        PDEME_TRY(status);
    }
    *moved |= has_heard;
    if (has_heard && director->ready == dealer->ranks && !director->is_stopping) {
        PDEME_TRY(sweep_deal(dealer, err));
    }
    if (dealer->running > 0 || (dealer->queue.waiting > 0 && !director->is_stopping)) {
        return tick(director, err);
    }
    director->has_ended = true;
    if (director->status == PDEME_OK) {
        director->status = conclude(director, &director->cause);
    }
    return sweep_dismiss_hands(&director->posts->orders, director->status, err);
}

pdeme_status sweep_director_step(sweep_director *director, bool *moved, pdeme_error *err)
{
    return director->has_ended
               ? PDEME_OK
               : pdeme_comm_break_on(director->posts->news.comm, direct(director, moved, err));
}
