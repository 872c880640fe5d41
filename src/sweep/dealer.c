#include "src/sweep/dealer.h"
#include "src/sweep/naming.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"

/* A move costs a checkpoint and a restart, and must promise more than it costs. */
static const double seconds_before_moving = 0.5;
static const double seconds_worth_moving = 1.0;
static const double least_growth = 1.5;

static size_t least(uint64_t a, uint64_t b)
{
    return (size_t)(a < b ? a : b);
}

static uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

bool sweep_dealer_init(sweep_dealer *dealer, sweep_census *census, pdeme_post *orders)
{
    const size_t ranks = (size_t)orders->comm->size;
    *dealer = (sweep_dealer){census,
                             orders,
                             .seats = calloc(ranks, sizeof *dealer->seats),
                             .team = calloc(ranks, sizeof *dealer->team),
                             .ranks = (int)ranks,
                             .free_ranks = ranks};
    for (size_t rank = 0; dealer->seats && rank < ranks; rank++) {
        dealer->seats[rank].host = PDEME_NO_RANK;
    }
    return sweep_queue_init(&dealer->queue, census->findings) && dealer->seats && dealer->team;
}

void sweep_dealer_release(sweep_dealer *dealer)
{
    sweep_queue_release(&dealer->queue);
    free(dealer->seats);
    free(dealer->team);
}

static sweep_cell *cell_of(const sweep_dealer *dealer, const sweep_job *job)
{
    return &dealer->census->findings->cells[job->cell];
}

/* Rank 0 comes last, since it answers the others sooner while it has nothing else to do. */
static int free_rank(const sweep_dealer *dealer, bool must_host)
{
    for (int turn = 1; turn <= dealer->ranks && dealer->free_ranks > 0; turn++) {
        const sweep_seat *seat = &dealer->seats[turn % dealer->ranks];
        if (seat->host == PDEME_NO_RANK && (seat->can_host || !must_host)) {
            return turn % dealer->ranks;
        }
    }
    return PDEME_NO_RANK;
}

static void seat_with(sweep_dealer *dealer, int rank, int host)
{
    dealer->seats[rank].host = host;
    dealer->seats[host].job.ranks++;
    dealer->free_ranks--;
}

/* The ranks that a built-in problem's cell should have, among all that have yet to end. */
static size_t fair_share(const sweep_dealer *dealer, const sweep_cell *cell)
{
    const size_t share = (size_t)dealer->ranks / (dealer->running + dealer->queue.waiting);
    return cell->traits.has_simulator || cell->traits.is_timed || share == 0
               ? 1
               : least(share, cell->traits.islands);
}

static pdeme_status order_run(sweep_dealer *dealer, int host, const char *study, pdeme_error *err)
{
    sweep_job *job = &dealer->seats[host].job;
    sweep_cell *cell = cell_of(dealer, job);
    const size_t size = least(fair_share(dealer, cell), dealer->free_ranks);
    for (size_t i = 0; i < size; i++) {
        dealer->team[i] = i == 0 ? host : free_rank(dealer, false);
        seat_with(dealer, dealer->team[i], host);
    }
    job->standing.takes_guests =
        cell->traits.has_simulator && !cell->traits.is_timed && dealer->ranks > 1;
    cell->result = sweep_no_result();
    cell->result.state = CELL_RUNNING;
    const sweep_path folder = sweep_path_of(dealer->census->request, cell->folder);
    for (size_t i = 0; i < size; i++) {
        pdeme_writer writer = sweep_begin_message(ORDER_RUN);
        pdeme_write_count(&writer, job->ticket);
        sweep_write_ranks(&writer, dealer->team, size);
        sweep_write_text(&writer, i == 0 ? study : "");
        sweep_write_text(&writer, folder.text);
        pdeme_write_count(&writer, job->standing.takes_guests);
        PDEME_TRY(pdeme_post_send(dealer->orders, dealer->team[i], &writer, err));
    }
    return PDEME_OK;
}

static pdeme_status start_cell(sweep_dealer *dealer, int host, size_t index, size_t lane,
                               pdeme_error *err)
{
    sweep_findings *findings = dealer->census->findings;
    sweep_cell *cell = &findings->cells[index];
    const pdeme_reference reference = sweep_reference_of(&findings->problems[cell->problem]);
    pdeme_plan *plan = NULL;
    const bool is_planned = sweep_census_plan(dealer->census, cell, &plan, err) == PDEME_OK;
    char *study = is_planned ? pdeme_plan_describe(plan, &reference) : NULL;
    pdeme_plan_destroy(plan);
    if (!study) {
        sweep_queue_settle(&dealer->queue, index, lane, false);
        dealer->on_refusal(dealer->context, cell, is_planned ? "out of memory" : err->message);
        return PDEME_OK;
    }
    dealer->running++;
    dealer->seats[host].job = (sweep_job){++dealer->tickets, index, lane};
    const pdeme_status status = order_run(dealer, host, study, err);
    free(study);
    return status;
}

/* Guests stay to the end. So a pilot, for which other cells wait, gets only as many as it can keep
 * busy in every generation, unless its first has failed to find a feasible design. */
static uint64_t most_ranks_for(const sweep_dealer *dealer, const sweep_job *job)
{
    const sweep_cell *cell = cell_of(dealer, job);
    const uint64_t batch = cell->traits.batch;
    const bool is_pilot = !dealer->census->findings->problems[cell->problem].has_reference &&
                          dealer->queue.waiting > 0 && job->standing.evaluations <= batch;
    const uint64_t turns = divide_up(batch, (uint64_t)dealer->ranks);
    return is_pilot ? divide_up(batch, turns > 2 ? turns : 2) : batch;
}

/* The evaluations that each of its ranks has ahead, or 0 if another rank would be of no use. */
static double need_of(const sweep_dealer *dealer, const sweep_job *job)
{
    if (!job->ticket || !job->standing.takes_guests || job->ranks >= most_ranks_for(dealer, job)) {
        return 0;
    }
    const uint64_t budget = cell_of(dealer, job)->traits.budget;
    const double ahead =
        (double)(budget > 0 ? budget : UINT64_MAX) - (double)job->standing.evaluations;
    return ahead > (double)job->ranks ? ahead / (double)job->ranks : 0;
}

static int neediest_host(const sweep_dealer *dealer)
{
    int neediest = PDEME_NO_RANK;
    double greatest = 0;
    for (int rank = 0; rank < dealer->ranks; rank++) {
        const double need = need_of(dealer, &dealer->seats[rank].job);
        if (need > greatest) {
            greatest = need;
            neediest = rank;
        }
    }
    return neediest;
}

static pdeme_status announce_newcomers(sweep_dealer *dealer, int host, pdeme_error *err)
{
    size_t count = 0;
    for (int rank = 0; rank < dealer->ranks; rank++) {
        sweep_seat *seat = &dealer->seats[rank];
        if (seat->host == host && seat->is_newcomer) {
            seat->is_newcomer = false;
            dealer->team[count++] = rank;
        }
    }
    dealer->seats[host].job.newcomers = 0;
    pdeme_writer writer = sweep_begin_message(ORDER_ADMIT);
    pdeme_write_count(&writer, dealer->seats[host].job.ticket);
    sweep_write_ranks(&writer, dealer->team, count);
    return pdeme_post_send(dealer->orders, host, &writer, err);
}

static pdeme_status send_guests(sweep_dealer *dealer, pdeme_error *err)
{
    for (int host; dealer->free_ranks > 0 && (host = neediest_host(dealer)) != PDEME_NO_RANK;) {
        const int guest = free_rank(dealer, false);
        seat_with(dealer, guest, host);
        dealer->seats[guest].is_newcomer = true;
        dealer->seats[host].job.newcomers++;
    }
    for (int host = 0; host < dealer->ranks; host++) {
        if (dealer->seats[host].job.newcomers > 0) {
            PDEME_TRY(announce_newcomers(dealer, host, err));
        }
    }
    return PDEME_OK;
}

/* One at a time, so that the ranks that it counts on are still free when it starts again. */
static pdeme_status move_a_cell(sweep_dealer *dealer, pdeme_error *err)
{
    int mover = PDEME_NO_RANK;
    double longest = seconds_worth_moving;
    for (int rank = 0; rank < dealer->ranks; rank++) {
        const sweep_job *job = &dealer->seats[rank].job;
        if (job->is_moving) {
            return PDEME_OK;
        }
        if (job->ticket && cell_of(dealer, job)->traits.can_move &&
            job->standing.seconds > seconds_before_moving && job->standing.seconds_left > longest &&
            (double)least(fair_share(dealer, cell_of(dealer, job)),
                          job->ranks + dealer->free_ranks) >= least_growth * (double)job->ranks) {
            longest = job->standing.seconds_left;
            mover = rank;
        }
    }
    if (mover == PDEME_NO_RANK) {
        return PDEME_OK;
    }
    dealer->seats[mover].job.is_moving = true;
    return sweep_dealer_stop(dealer, mover, err);
}

pdeme_status sweep_deal(sweep_dealer *dealer, pdeme_error *err)
{
    size_t cell = 0;
    size_t lane = 0;
    for (int host; (host = free_rank(dealer, true)) != PDEME_NO_RANK &&
                   sweep_queue_take(&dealer->queue, &cell, &lane);) {
        PDEME_TRY(start_cell(dealer, host, cell, lane, err));
    }
    if (dealer->free_ranks > 0) {
        PDEME_TRY(send_guests(dealer, err));
    }
    return dealer->free_ranks > 0 ? move_a_cell(dealer, err) : PDEME_OK;
}

void sweep_dealer_settle(sweep_dealer *dealer, int host, bool returns)
{
    sweep_job *job = &dealer->seats[host].job;
    sweep_queue_settle(&dealer->queue, job->cell, job->lane, returns);
    for (int rank = 0; rank < dealer->ranks; rank++) {
        if (dealer->seats[rank].host == host) {
            dealer->seats[rank].host = PDEME_NO_RANK;
        }
    }
    dealer->free_ranks += job->ranks;
    dealer->running--;
    *job = (sweep_job){0};
}

pdeme_status sweep_dealer_stop(sweep_dealer *dealer, int host, pdeme_error *err)
{
    pdeme_writer writer = sweep_begin_message(ORDER_STOP);
    pdeme_write_count(&writer, dealer->seats[host].job.ticket);
    return pdeme_post_send(dealer->orders, host, &writer, err);
}
