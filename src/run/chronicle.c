#include "src/run/chronicle.h"
#include "comm/mpi_version.h"
#include "internal/clock.h"
#include "operators/sort.h"

#include <math.h>

static const double tick_seconds = 0.1;
static const double patience_seconds = 10.0;

pdeme_chronicle *pdeme_chronicle_create(const pdeme_plan *plan, pdeme_schedule *schedule,
                                        const pdeme_comm *comm)
{
    pdeme_chronicle *chronicle = malloc(sizeof *chronicle);
    pdeme_population *islands = calloc(schedule->islands, sizeof *islands);
    if (!chronicle || !islands) {
        free(chronicle);
        free(islands);
        return NULL;
    }
    for (size_t i = 0; i < schedule->islands; i++) {
        islands[i] = pdeme_layout_population(&plan->layout);
    }
    *chronicle = (pdeme_chronicle){
        .comm = comm,
        .schedule = schedule,
        .judge = pdeme_judge_of(plan),
        .islands = islands,
        .progress = {.islands = schedule->islands,
                     .budget = pdeme_total_evaluations(schedule),
                     .seconds_left = NAN},
    };
    return chronicle;
}

void pdeme_chronicle_destroy(pdeme_chronicle *chronicle)
{
    if (!chronicle) {
        return;
    }
    for (size_t i = 0; i < chronicle->schedule->islands; i++) {
        pdeme_population_release(&chronicle->islands[i]);
    }
    free(chronicle->islands);
    pdeme_records_release(&chronicle->records);
    free(chronicle);
}

static void observe(const pdeme_chronicle *chronicle, const char *notice)
{
    if (chronicle->observer) {
        chronicle->observer(chronicle->observer_context, &chronicle->progress, notice);
    }
}

void pdeme_chronicle_begin(pdeme_chronicle *chronicle, double now)
{
    chronicle->started = pdeme_timestamp_now();
    chronicle->started_at = chronicle->observed_at = now;
    const int ranks = chronicle->comm->size;
    if (chronicle->schedule->hosts < ranks) {
        pdeme_error notice;
        pdeme_error_set(&notice,
                        "%d of the %d ranks will have no island and stay idle; to use them, raise "
                        "islands.count, or set it to ranks",
                        ranks - chronicle->schedule->hosts, ranks);
        observe(chronicle, notice.message);
    }
}

pdeme_status pdeme_chronicle_record(pdeme_chronicle *chronicle, const pdeme_population *evaluated,
                                    pdeme_error *err)
{
    if (evaluated->count == 0) {
        return PDEME_OK;
    }
    pdeme_sorter by_id;
    if (!pdeme_sorter_init(&by_id, evaluated->count)) {
        pdeme_sorter_release(&by_id);
        return PDEME_NO_MEMORY(err);
    }
    for (uint32_t i = 0; i < evaluated->count; i++) {
        by_id.items[i] = (pdeme_keyed){evaluated->column[PDEME_ID][i], i};
    }
    pdeme_sort(&by_id, evaluated->count);
    const pdeme_schedule *schedule = chronicle->schedule;
    for (size_t i = 0; i < evaluated->count; i++) {
        const uint64_t id = (uint64_t)by_id.items[i].key;
        const uint64_t batch = (id - 1) / schedule->population;
        if (id > chronicle->last_recorded) {
            pdeme_records_add_evaluation(&chronicle->records, evaluated, by_id.items[i].index,
                                         batch / schedule->islands + 1, batch % schedule->islands);
            chronicle->last_recorded = id;
        }
    }
    pdeme_sorter_release(&by_id);
    return PDEME_OK;
}

pdeme_status pdeme_chronicle_mark(pdeme_chronicle *chronicle, uint64_t mark,
                                  const pdeme_tally *tally, double now, pdeme_error *err)
{
    pdeme_judge *judge = &chronicle->judge;
    const bool had_reference = judge->reference.count > 0;
    PDEME_TRY(pdeme_chronicle_record(chronicle, &tally->evaluated, err));
    if (!pdeme_judge_mark(judge, chronicle->schedule, mark, tally, now - chronicle->started_at)) {
        return PDEME_NO_MEMORY(err);
    }
    const uint64_t generation = judge->latest.generation;
    if (mark == 0 || generation % judge->plan->settings.history == 0 ||
        generation == chronicle->schedule->last) {
        pdeme_records_add_milestone(&chronicle->records, &judge->latest);
    }
    if (!had_reference && judge->reference.count > 0) {
        return pdeme_records_put_study(&chronicle->records, &judge->reference, err);
    }
    return PDEME_OK;
}

static void update_progress(pdeme_chronicle *chronicle, uint64_t evaluations, double now)
{
    const pdeme_judge *judge = &chronicle->judge;
    pdeme_progress *progress = &chronicle->progress;
    progress->generation = judge->latest.generation;
    progress->evaluations =
        evaluations > judge->latest.evaluations ? evaluations : judge->latest.evaluations;
    progress->budget = pdeme_total_evaluations(chronicle->schedule);
    progress->front_size = judge->latest.front_size;
    progress->front_outside = judge->latest.front_outside;
    progress->hypervolume = judge->latest.hypervolume;
    progress->hypervolume_exact = judge->latest.hypervolume_exact;
    progress->reference = judge->reference.count > 0 ? judge->reference.values : NULL;
    progress->seconds = now - chronicle->started_at;
    progress->evaluations_per_second = (double)progress->evaluations / progress->seconds;

    /* fmin() passes over a NaN. */
    const double limit = judge->plan->settings.stop_seconds;
    progress->seconds_left = limit > 0.0 ? fmax(limit - progress->seconds, 0.0) : (double)NAN;
    if (progress->budget > 0 && progress->evaluations > 0) {
        const double left = (double)(progress->budget - progress->evaluations);
        progress->seconds_left =
            fmin(progress->seconds_left, left / progress->evaluations_per_second);
    }
}

pdeme_status pdeme_chronicle_tick(pdeme_chronicle *chronicle, uint64_t evaluations, double now,
                                  pdeme_error *err)
{
    if (now - chronicle->observed_at < tick_seconds) {
        return PDEME_OK;
    }
    chronicle->observed_at = now;
    update_progress(chronicle, evaluations, now);
    if (chronicle->progress.evaluations == 0 && chronicle->progress.seconds > patience_seconds &&
        !chronicle->hinted_at_flushing) {
        chronicle->hinted_at_flushing = true;
        observe(chronicle, "the evaluator has not answered yet; unless it is just slow, check that "
                           "it answers each line at once, with a newline, and flushes its output");
    }
    observe(chronicle, NULL);
    return pdeme_records_flush(&chronicle->records, err);
}

pdeme_status pdeme_chronicle_receive_members(pdeme_chronicle *chronicle, pdeme_message *message,
                                             pdeme_error *err)
{
    const uint64_t island = pdeme_read_count(&message->reader);
    if (island < chronicle->schedule->islands) {
        pdeme_read_population(&message->reader, &chronicle->islands[island]);
    }
    return pdeme_read_end(&message->reader, err);
}

static void enter_failure(pdeme_outcome *outcome, pdeme_status status, const pdeme_error *err)
{
    if (status != PDEME_OK && outcome->status == PDEME_OK) {
        outcome->status = status;
        pdeme_error_set(&outcome->error, "%s", err->message);
    }
}

void pdeme_chronicle_end(pdeme_chronicle *chronicle, pdeme_outcome *outcome,
                         const pdeme_population *front, const pdeme_population *least_violating)
{
    pdeme_records *records = &chronicle->records;
    pdeme_error err;
    enter_failure(outcome, pdeme_records_end_tables(records, &err), &err);
    if (front) {
        enter_failure(outcome, pdeme_records_put_results(records, front, chronicle->islands, &err),
                      &err);
    }

    pdeme_progress *progress = &chronicle->progress;
    update_progress(chronicle, outcome->evaluations, pdeme_now());
    progress->seconds_left = 0.0;
    progress->stop_reason = outcome->status == PDEME_OK ? chronicle->schedule->stop_reason : NULL;
    progress->simd = outcome->hosts_on_avx2 == (uint64_t)chronicle->schedule->hosts ? "avx2"
                     : outcome->hosts_on_avx2 == 0                                  ? "portable"
                                                                                    : "mixed";
    char mpi_version[128];
    const pdeme_summary summary = {
        .plan = chronicle->judge.plan,
        .progress = progress,
        .error = outcome->status == PDEME_OK ? NULL : outcome->error.message,
        .failed_evaluations = outcome->failed_evaluations,
        .ranks = chronicle->comm->size,
        .seconds_spent = outcome->seconds_spent,
        .started = chronicle->started.text,
        .mpi_version = pdeme_comm_mpi_version(chronicle->comm, mpi_version, sizeof mpi_version),
        .least_violating = least_violating,
    };
    enter_failure(outcome, pdeme_records_put_summary(records, &summary, &err), &err);
}
