#include "src/run/sharing.h"

#include <math.h>
#include <string.h>

/* The share of an evaluation's time for which a rank with stock waits for an earlier loan. */
static const double patience = 1.0 / 16;

/* What an evaluation that blocks is taken to last, until one has been timed. */
static const double seconds_until_timed = 1.0;

static bool works_alone(const pdeme_sharing *sharing)
{
    const pdeme_roster *roster = sharing->roster;
    return sharing->bench->evaluator->stays_home || (roster->ranks == 1 && !roster->has_guests);
}

/* How many parts `designs` can be cut into, such that each is worth a message. Until one has been
 * timed they count as dear, and so they do while one takes unusually long. */
static size_t worthwhile_parts(const pdeme_sharing *sharing, size_t designs)
{
    const pdeme_workbench *bench = sharing->bench;
    const double so_far = bench->at_work ? bench->stopwatch->now - bench->began_at : 0.0;
    const double share =
        bench->evaluations > 0 ? fmax(bench->usual_seconds, so_far) / PDEME_MESSAGE_SECONDS : 1.0;
    return (size_t)((double)designs * fmin(share, 1.0));
}

/* The odd one stays with a rank that could begin it now, while the borrower may be blocked. */
static size_t half_of_stock(const pdeme_sharing *sharing, const pdeme_job *job)
{
    const pdeme_workbench *bench = sharing->bench;
    return (pdeme_stock_of(job) + (bench->at_work || !bench->evaluator->blocks)) / 2;
}

/* The earliest job that is worth borrowing from, or NULL. */
static pdeme_job *job_on_offer(const pdeme_sharing *sharing)
{
    pdeme_job *job = sharing->bench->jobs;
    while (job && worthwhile_parts(sharing, half_of_stock(sharing, job)) == 0) {
        job = job->next;
    }
    return job;
}

static pdeme_status lend(pdeme_sharing *sharing, pdeme_job *job, size_t count, int rank,
                         pdeme_message_kind kind, pdeme_error *err)
{
    const pdeme_population designs = pdeme_job_lend(job, count);
    pdeme_writer writer = pdeme_post_begin(kind);
    pdeme_write_count(&writer, job->generation);
    pdeme_write_count(&writer, job->ticket);
    pdeme_write_count(&writer, job->kept);
    pdeme_write_population(&writer, &designs);
    return pdeme_post_send(sharing->post, rank, &writer, err);
}

pdeme_status pdeme_sharing_deal(pdeme_sharing *sharing, pdeme_job *job, pdeme_error *err)
{
    if (works_alone(sharing)) {
        return PDEME_OK;
    }
    const pdeme_roster *roster = sharing->roster;
    const size_t designs = pdeme_stock_of(job);
    const size_t crew = (size_t)(roster->crew_end - roster->rank);
    const size_t parts = worthwhile_parts(sharing, designs);
    const size_t takers = parts < crew ? parts : crew;
    for (size_t i = roster->child_count; i > roster->child_hosts; i--) {
        const int child = roster->children[i - 1];
        const size_t ranks_before = (size_t)(child - roster->rank);
        if (ranks_before < takers) {
            const size_t share = pdeme_stock_of(job) - designs * ranks_before / takers;
            PDEME_TRY(lend(sharing, job, share, child, PDEME_DEAL, err));
        }
    }
    return PDEME_OK;
}

static pdeme_status answer_request(pdeme_sharing *sharing, int rank, pdeme_error *err)
{
    pdeme_job *job = job_on_offer(sharing);
    return job ? lend(sharing, job, half_of_stock(sharing, job), rank, PDEME_LOAN, err)
               : pdeme_post_tell(sharing->post, rank, PDEME_LOAN, 0, err);
}

static pdeme_status borrow(pdeme_sharing *sharing, uint64_t generation, pdeme_message *message,
                           pdeme_error *err)
{
    pdeme_job *job = malloc(sizeof *job);
    if (!job) {
        return PDEME_NO_MEMORY(err);
    }
    *job = (pdeme_job){.designs = sharing->shape,
                       .generation = generation,
                       .is_borrowed = true,
                       .lender = message->sender};
    job->origin.ticket = pdeme_read_count(&message->reader);
    job->origin.offset = pdeme_read_count(&message->reader);
    pdeme_read_population(&message->reader, &job->designs);
    pdeme_workbench_add(sharing->bench, job);
    PDEME_TRY(pdeme_read_end(&message->reader, err));
    return message->kind == PDEME_DEAL ? pdeme_sharing_deal(sharing, job, err) : PDEME_OK;
}

pdeme_status pdeme_sharing_give_back(pdeme_sharing *sharing, pdeme_job *job, pdeme_error *err)
{
    const pdeme_population *designs = &job->designs;
    const int lender = job->lender;
    pdeme_writer writer = pdeme_post_begin(PDEME_RESULTS);
    pdeme_write_count(&writer, job->origin.ticket);
    pdeme_write_count(&writer, job->origin.offset);
    pdeme_write_count(&writer, designs->count);
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; c++) {
        pdeme_write_doubles(&writer, designs->column[c], designs->count * designs->width[c]);
    }
    pdeme_job_destroy(job);
    return pdeme_post_send(sharing->post, lender, &writer, err);
}

static pdeme_status take_results(pdeme_sharing *sharing, uint64_t ticket, pdeme_reader *reader,
                                 pdeme_error *err)
{
    const uint64_t offset = pdeme_read_count(reader);
    const uint64_t count = pdeme_read_count(reader);
    pdeme_job *job = sharing->bench->jobs;
    while (job && job->ticket != ticket) {
        job = job->next;
    }
    if (!job || count > job->still_lent || offset > job->designs.count - count) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "results came for designs that were not lent");
    }
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; c++) {
        pdeme_read_doubles(reader, pdeme_row(&job->designs, c, offset),
                           count * job->designs.width[c]);
    }
    job->still_lent -= count;
    return pdeme_read_end(reader, err);
}

static void note_offer(pdeme_sharing *sharing, int rank, uint64_t generation)
{
    const pdeme_roster *roster = sharing->roster;
    sharing->offers[pdeme_place_of(rank, roster->neighbours, roster->neighbour_count)] = generation;
}

void pdeme_sharing_follow_roster(pdeme_sharing *sharing, const pdeme_roster *former)
{
    const pdeme_sharing before = *sharing;
    memset(sharing->offers, 0, sizeof sharing->offers);
    for (size_t i = 0; i < former->neighbour_count; i++) {
        note_offer(sharing, former->neighbours[i], before.offers[i]);
    }
    /* It equals no offer, so the new neighbours will hear of the next. */
    sharing->own_offer = UINT64_MAX;
}

pdeme_status pdeme_sharing_receive(pdeme_sharing *sharing, pdeme_message *message, pdeme_error *err)
{
    const uint64_t number = pdeme_read_count(&message->reader);
    switch (message->kind) {
    case PDEME_OFFER:
        note_offer(sharing, message->sender, number);
        return PDEME_OK;
    case PDEME_REQUEST:
        return answer_request(sharing, message->sender, err);
    case PDEME_RESULTS:
        return take_results(sharing, number, &message->reader, err);
    case PDEME_LOAN:
        sharing->awaits_loan = false;
        return number > 0 ? borrow(sharing, number, message, err) : PDEME_OK;
    default:
        return borrow(sharing, number, message, err);
    }
}

/* Asks the neighbour with the earliest stock, if that comes before `generation`. So an island that
 * falls behind gets the ranks of those ahead. */
static pdeme_status request_earlier(pdeme_sharing *sharing, uint64_t generation, pdeme_error *err)
{
    int lender = PDEME_NO_RANK;
    for (size_t i = 0; i < sharing->roster->neighbour_count; i++) {
        if (sharing->offers[i] > 0 && sharing->offers[i] < generation) {
            generation = sharing->offers[i];
            lender = sharing->roster->neighbours[i];
        }
    }
    sharing->awaits_loan = lender != PDEME_NO_RANK;
    sharing->requested_at = sharing->bench->stopwatch->now;
    return sharing->awaits_loan ? pdeme_post_tell(sharing->post, lender, PDEME_REQUEST, 0, err)
                                : PDEME_OK;
}

static pdeme_status find_work(pdeme_sharing *sharing, bool *moved, pdeme_error *err)
{
    pdeme_workbench *bench = sharing->bench;
    pdeme_job *job = pdeme_workbench_next(bench);
    if (!sharing->awaits_loan) {
        PDEME_TRY(request_earlier(sharing, job ? job->generation : UINT64_MAX, err));
    }
    const bool blocks = bench->evaluator->blocks;
    const double waited = bench->stopwatch->now - sharing->requested_at;
    if (!job || (!blocks && sharing->awaits_loan && waited < patience * bench->usual_seconds)) {
        return PDEME_OK;
    }
    PDEME_TRY(pdeme_workbench_begin(bench, job, 1, moved, err));
    return blocks && !sharing->awaits_loan && !pdeme_workbench_next(bench)
               ? request_earlier(sharing, UINT64_MAX, err)
               : PDEME_OK;
}

static pdeme_status renew_offer(pdeme_sharing *sharing, pdeme_error *err)
{
    const pdeme_job *job = job_on_offer(sharing);
    const uint64_t offer = job ? job->generation : 0;
    for (size_t i = 0; offer != sharing->own_offer && i < sharing->roster->neighbour_count; i++) {
        PDEME_TRY(pdeme_post_tell(sharing->post, sharing->roster->neighbours[i], PDEME_OFFER, offer,
                                  err));
    }
    sharing->own_offer = offer;
    return PDEME_OK;
}

pdeme_status pdeme_sharing_step(pdeme_sharing *sharing, bool *moved, pdeme_error *err)
{
    pdeme_workbench *bench = sharing->bench;
    if (works_alone(sharing)) {
        pdeme_job *job = bench->at_work ? NULL : pdeme_workbench_next(bench);
        const size_t count = !job ? 0 : bench->evaluator->blocks ? 1 : pdeme_stock_of(job);
        return job ? pdeme_workbench_begin(bench, job, count, moved, err) : PDEME_OK;
    }
    if (!bench->at_work) {
        PDEME_TRY(find_work(sharing, moved, err));
    }
    return renew_offer(sharing, err);
}

bool pdeme_sharing_lets_block(pdeme_sharing *sharing, bool is_astir)
{
    const pdeme_workbench *bench = sharing->bench;
    if (!bench->at_work || works_alone(sharing)) {
        return bench->at_work;
    }
    const double usual = bench->evaluations > 0 ? bench->usual_seconds : seconds_until_timed;
    const double moment = fmax(patience * usual, fmin(usual / 2, 2 * PDEME_MESSAGE_SECONDS));
    const bool has_parcels = sharing->post->sent != sharing->sent_before_blocking &&
                             pdeme_comm_is_sending(sharing->post->comm);
    if ((is_astir || has_parcels) && bench->stopwatch->now - bench->began_at < moment) {
        return false;
    }
    sharing->sent_before_blocking = sharing->post->sent;
    return true;
}
