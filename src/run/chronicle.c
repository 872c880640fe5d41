#include "src/run/chronicle.h"
#include "comm/mpi_version.h"
#include "internal/clock.h"
#include "operators/sort.h"
#include "src/run/archive.h"
#include "src/run/front.h"
#include "src/run/timesheet.h"
#include "src/store/pardon.h"

#include <inttypes.h>
#include <math.h>

static const double tick_seconds = 0.1;

static void observe(void *context, const char *notice)
{
    const pdeme_chronicle *chronicle = context;
    if (chronicle->observer) {
        chronicle->observer(chronicle->observer_context, &chronicle->progress, notice);
    }
}

void pdeme_chronicle_notice(pdeme_chronicle *chronicle, const char *notice)
{
    observe(chronicle, notice);
}

pdeme_chronicle *pdeme_chronicle_create(const pdeme_plan *plan, pdeme_schedule *schedule,
                                        const pdeme_comm *comm, const pdeme_stopwatch *stopwatch)
{
    pdeme_chronicle *chronicle = malloc(sizeof *chronicle);
    pdeme_population *islands = calloc(schedule->islands, sizeof *islands);
    pdeme_rank_time *times = calloc((size_t)comm->size, sizeof *times);
    if (!chronicle || !islands || !times) {
        free(chronicle);
        free(times);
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
        .casebook = pdeme_casebook_of(
            pdeme_outage_of(plan->settings.stop_failure_share, pdeme_total_evaluations(schedule))),
        .islands = islands,
        .times = times,
        .adviser = {plan, (uint64_t)comm->size, observe, chronicle, stopwatch},
        .progress = {.islands = schedule->islands,
                     .budget = pdeme_total_evaluations(schedule),
                     .seconds_left = NAN,
                     .starts = 1,
                     .coverage = NAN,
                     .qd_score = NAN,
                     .performance = NAN},
        .archive.designs = pdeme_layout_population(&plan->layout),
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
    free(chronicle->times);
    pdeme_archive_release(&chronicle->archive);
    free(chronicle->former_summary.text);
    pdeme_records_release(&chronicle->records);
    pdeme_vault_release(&chronicle->vault);
    pdeme_casebook_release(&chronicle->casebook);
    pdeme_replay_release(&chronicle->sweeper.sightings);
    free(chronicle);
}

void pdeme_chronicle_begin(pdeme_chronicle *chronicle, double now)
{
    chronicle->started = pdeme_timestamp_now();
    chronicle->started_at = chronicle->observed_at = now;
    pdeme_advise_beforehand(&chronicle->adviser);
}

/* How the rows of one table are ordered and written. */
typedef struct table {
    double (*key_of)(const pdeme_schedule *schedule, const pdeme_population *rows, size_t row);
    void (*add)(pdeme_chronicle *chronicle, const pdeme_population *rows, size_t row);
} table;

static double evaluation_key(const pdeme_schedule *schedule, const pdeme_population *rows,
                             size_t row)
{
    (void)schedule;
    return rows->column[PDEME_ID][row];
}

static void add_evaluation(pdeme_chronicle *chronicle, const pdeme_population *rows, size_t row)
{
    const pdeme_schedule *schedule = chronicle->schedule;
    const uint64_t batch = ((uint64_t)rows->column[PDEME_ID][row] - 1) / schedule->population;
    const pdeme_evaluation evaluation = {rows, row, batch / schedule->islands + 1,
                                         batch % schedule->islands};
    pdeme_records_add_evaluation(&chronicle->records, &evaluation);
    if (pdeme_has_failed(rows, row)) {
        const pdeme_failure report = pdeme_casebook_close(&chronicle->casebook, rows, row);
        pdeme_records_add_failure(&chronicle->records, &evaluation, &report);
    }
}

/* Rows with one key come from one island, in an order that does not depend on the ranks. */
static double passage_key(const pdeme_schedule *schedule, const pdeme_population *rows, size_t row)
{
    const double *facts = pdeme_row(rows, PDEME_VARIABLES, row);
    return facts[PDEME_CAME_AFTER] * (double)schedule->islands + facts[PDEME_TO];
}

static void add_passage(pdeme_chronicle *chronicle, const pdeme_population *rows, size_t row)
{
    pdeme_records_add_passage(&chronicle->records, rows, row);
}

static pdeme_status record(pdeme_chronicle *chronicle, table into, pdeme_population *rows,
                           pdeme_error *err)
{
    if (rows->count == 0) {
        return PDEME_OK;
    }
    pdeme_sorter sorter;
    if (!pdeme_sorter_init(&sorter, rows->count)) {
        pdeme_sorter_release(&sorter);
        return PDEME_NO_MEMORY(err);
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        sorter.items[i] = (pdeme_keyed){into.key_of(chronicle->schedule, rows, i), i};
    }
    pdeme_sort(&sorter, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        into.add(chronicle, rows, sorter.items[i].index);
    }
    rows->count = 0;
    pdeme_sorter_release(&sorter);
    return PDEME_OK;
}

pdeme_status pdeme_chronicle_record(pdeme_chronicle *chronicle, pdeme_tally *tally,
                                    pdeme_error *err)
{
    pdeme_vault_add(&chronicle->vault, &tally->evaluated);
    PDEME_TRY(record(chronicle, (table){evaluation_key, add_evaluation}, &tally->evaluated, err));
    return record(chronicle, (table){passage_key, add_passage}, &tally->passages, err);
}

static bool has_snapshots(const pdeme_chronicle *chronicle, const pdeme_tally *tally)
{
    return tally->snapshot_count == chronicle->schedule->islands;
}

pdeme_status pdeme_chronicle_save(pdeme_chronicle *chronicle, const pdeme_tally *tally,
                                  pdeme_error *err)
{
    return has_snapshots(chronicle, tally)
               ? pdeme_vault_save(&chronicle->vault, &tally->snapshots, err)
               : PDEME_OK;
}

static pdeme_status tidy_up(pdeme_chronicle *chronicle, const pdeme_tally *tally, pdeme_error *err)
{
    const pdeme_settings *settings = &chronicle->judge.plan->settings;
    const uint64_t generation = chronicle->judge.latest.generation;
    pdeme_casebook_tidy(&chronicle->casebook,
                        generation * settings->islands * settings->population);
    const bool has_room =
        tally->members.count == 0 ||
        pdeme_sweeper_mark(&chronicle->sweeper, settings, chronicle->records.folder, generation,
                           &tally->members);
    return has_room ? PDEME_OK : PDEME_NO_MEMORY(err);
}

/* `fresh` evaluations are those of this start. */
static void update_progress(pdeme_chronicle *chronicle, uint64_t fresh, double now)
{
    const pdeme_judge *judge = &chronicle->judge;
    pdeme_progress *progress = &chronicle->progress;
    const uint64_t evaluations = progress->earlier_evaluations + fresh;
    progress->generation = judge->latest.generation;
    progress->evaluations =
        evaluations > judge->latest.evaluations ? evaluations : judge->latest.evaluations;
    /* Under async, islands may have gone past a last generation that a verdict set. */
    if (!chronicle->schedule->is_async) {
        progress->budget = pdeme_total_evaluations(chronicle->schedule);
    }
    progress->failed_evaluations = chronicle->casebook.counts.all;
    progress->timeouts = chronicle->casebook.counts.timeouts;
    progress->front_size = judge->latest.front_size;
    progress->front_outside = judge->latest.front_outside;
    progress->hypervolume = judge->latest.hypervolume;
    progress->hypervolume_exact = judge->latest.hypervolume_exact;
    progress->reference = judge->reference.count > 0 ? judge->reference.values : NULL;
    progress->seconds = now - chronicle->started_at;
    progress->evaluations_per_second =
        (double)(progress->evaluations - progress->earlier_evaluations) / progress->seconds;
    /* Under async, a journal holds evaluations that will not be asked for again. */
    if (progress->budget > 0 && progress->evaluations > progress->budget) {
        progress->evaluations = progress->budget;
    }

    /* fmin() passes over a NaN. */
    const double limit = pdeme_plan_seconds_allowed(judge->plan);
    progress->seconds_left = limit > 0.0 ? fmax(limit - progress->seconds, 0.0) : (double)NAN;
    if (progress->budget > 0 && progress->evaluations_per_second > 0.0) {
        const double left = (double)(progress->budget - progress->evaluations);
        progress->seconds_left =
            fmin(progress->seconds_left, left / progress->evaluations_per_second);
    }
}

pdeme_status pdeme_chronicle_mark(pdeme_chronicle *chronicle, uint64_t mark, pdeme_tally *tally,
                                  double now, pdeme_error *err)
{
    pdeme_judge *judge = &chronicle->judge;
    const pdeme_judge before = *judge;
    const uint64_t previous = before.latest.generation;
    const double seconds = now - chronicle->started_at;
    PDEME_TRY(pdeme_chronicle_record(chronicle, tally, err));
    if (!pdeme_judge_mark(judge, chronicle->schedule, mark, tally, seconds)) {
        return PDEME_NO_MEMORY(err);
    }
    const uint64_t generation = judge->latest.generation;
    const pdeme_progress *progress = &chronicle->progress;
    update_progress(chronicle, progress->evaluations - progress->earlier_evaluations, now);
    PDEME_TRY(tidy_up(chronicle, tally, err));
    if (has_snapshots(chronicle, tally) ||
        (generation == chronicle->schedule->last && pdeme_saves_at_end(chronicle->schedule))) {
        PDEME_TRY(pdeme_vault_bookmark(&chronicle->vault, &before, seconds, err));
        PDEME_TRY(pdeme_chronicle_save(chronicle, tally, err));
    }
    const bool has_row = previous == 0 || generation == chronicle->schedule->last ||
                         pdeme_period_ends(judge->plan->settings.history, previous, generation);
    if (has_row && !judge->repeats_mark) {
        pdeme_records_add_milestone(&chronicle->records, &judge->latest);
    }
    if (before.reference.count == 0 && judge->reference.count > 0) {
        return pdeme_records_put_study(&chronicle->records, &judge->reference, err);
    }
    return PDEME_OK;
}

pdeme_status pdeme_chronicle_tick(pdeme_chronicle *chronicle, pdeme_effort effort, double now,
                                  pdeme_error *err)
{
    if (now - chronicle->observed_at < tick_seconds) {
        return PDEME_OK;
    }
    chronicle->observed_at = now;
    update_progress(chronicle, effort.evaluations, now);
    pdeme_advise_meanwhile(&chronicle->adviser, &chronicle->progress, effort);
    observe(chronicle, NULL);
    PDEME_TRY(pdeme_journal_flush(&chronicle->vault.journal, err));
    return pdeme_records_flush(&chronicle->records, err);
}

/* The first of each cause is shown, and the run's folder has the rest. */
static void speak_of_failure(pdeme_chronicle *chronicle, const pdeme_failure *report)
{
    const unsigned cause = 1U << report->cause % PDEME_CAUSE_COUNT;
    if (!(chronicle->causes_shown & cause)) {
        chronicle->causes_shown |= cause;
        pdeme_error notice;
        pdeme_error_set(&notice, "evaluation %" PRIu64 " has failed%s: ", report->id,
                        chronicle->records.folder ? ", and failures.csv will list any more like it"
                                                  : "");
        pdeme_failure_describe(report, &notice);
        observe(chronicle, notice.message);
    }
}

static pdeme_status report_outage(const pdeme_chronicle *chronicle, const pdeme_failure *last,
                                  pdeme_error *err)
{
    const pdeme_outage *outage = &chronicle->casebook.outage;
    pdeme_error_set(
        err,
        "too many evaluations fail: %zu of %" PRIu64 " in a row, which is the limit "
        "stop.failure_share.%s\nThe last was evaluation %" PRIu64 ": ",
        outage->needed, outage->window,
        chronicle->records.folder ? " They will be evaluated afresh when the run is resumed." : "",
        last->id);
    pdeme_failure_describe(last, err);
    return PDEME_EVALUATOR_FAILED;
}

pdeme_status pdeme_chronicle_receive_failures(pdeme_chronicle *chronicle, pdeme_message *message,
                                              pdeme_error *err)
{
    pdeme_casebook *book = &chronicle->casebook;
    const bool had_outage = book->outage.first > 0;
    size_t size = 0;
    const char *reports = pdeme_read_blob(&message->reader, &size);
    pdeme_failure report = {0};
    for (size_t at = 0; at + sizeof report <= size; at += sizeof report) {
        report = pdeme_failure_from(reports + at);
        PDEME_TRY(pdeme_casebook_add(book, &report, true, err));
        if (book->outage.first == 0) {
            speak_of_failure(chronicle, &report);
        }
    }
    PDEME_TRY(pdeme_read_end(&message->reader, err));
    return book->outage.first > 0 && !had_outage ? report_outage(chronicle, &report, err)
                                                 : PDEME_OK;
}

/* An outage began with the ranks' last runs of failures. A rank that has long been idle knows
 * nothing of it, and no island is further behind than its lead allows. */
static uint64_t start_of_outage(const pdeme_chronicle *chronicle, uint64_t failing_from)
{
    const pdeme_schedule *schedule = chronicle->schedule;
    const uint64_t first = chronicle->casebook.outage.first;
    const uint64_t reach = (PDEME_MOST_LEAD + 2) * schedule->islands * schedule->population;
    return failing_from > first           ? first
           : failing_from + reach < first ? first - reach
                                          : failing_from;
}

static void speak_of_streak(pdeme_chronicle *chronicle, uint64_t failing_from)
{
    const size_t streak = pdeme_outage_streak(&chronicle->casebook.outage, failing_from);
    if (streak > 0) {
        pdeme_error notice;
        pdeme_error_set(&notice,
                        "the last %zu evaluations failed. If their designs were not the cause, "
                        "mend that and resume with --retry-from %" PRIu64,
                        streak, failing_from);
        observe(chronicle, notice.message);
    }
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

bool pdeme_chronicle_find_front(pdeme_chronicle *chronicle, pdeme_population *designs)
{
    bool has_room = true;
    for (size_t i = 0; i < chronicle->schedule->islands; i++) {
        has_room &= pdeme_population_extend(designs, &chronicle->islands[i]);
    }
    pdeme_tally tally = pdeme_tally_of(designs);
    has_room = has_room && pdeme_tally_add_island(&tally, designs, 0, 0) &&
               pdeme_front_reduce(&tally.front) && pdeme_judge_front(&chronicle->judge, &tally) &&
               pdeme_front_reduce(designs);
    pdeme_tally_release(&tally);
    return has_room;
}

static pdeme_status put_results(pdeme_chronicle *chronicle, const pdeme_population *front,
                                pdeme_error *err)
{
    const pdeme_plan *plan = chronicle->judge.plan;
    pdeme_archive *archive = &chronicle->archive;
    if (!pdeme_archive_fill(archive, plan, chronicle->islands, front)) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_archive_measure(archive, plan, &chronicle->judge.reference, &chronicle->progress);
    pdeme_archive_advise(archive, plan, observe, chronicle);
    const pdeme_status status =
        pdeme_records_put_results(&chronicle->records, front, chronicle->islands, archive, err);
    pdeme_layout_flip(&plan->layout, archive->designs.column[PDEME_OBJECTIVES],
                      archive->designs.count);
    return status;
}

void pdeme_chronicle_end(pdeme_chronicle *chronicle, pdeme_outcome *outcome,
                         const pdeme_population *front, const pdeme_population *least_violating)
{
    pdeme_records *records = &chronicle->records;
    pdeme_error err;
    const double writing_began = pdeme_now();
    const bool is_outage = chronicle->casebook.outage.first > 0;
    if (is_outage && records->folder) {
        const uint64_t first = start_of_outage(chronicle, outcome->failing_from);
        pdeme_outcome_enter(outcome, pdeme_pardon_put(records->folder, first, &err), &err);
    } else if (records->folder) {
        speak_of_streak(chronicle, outcome->failing_from);
    }
    pdeme_outcome_enter(outcome, pdeme_vault_sync(&chronicle->vault, &err), &err);
    pdeme_outcome_enter(outcome, pdeme_records_end_tables(records, &err), &err);
    if (front) {
        pdeme_outcome_enter(outcome, put_results(chronicle, front, &err), &err);
    }

    pdeme_progress *progress = &chronicle->progress;
    const double now = pdeme_now();
    progress->earlier_evaluations = outcome->earlier_evaluations;
    update_progress(chronicle, outcome->evaluations, now);
    progress->seconds_left = 0.0;
    const char *reason =
        outcome->reached_end ? chronicle->schedule->stop_reason : PDEME_STOPPED_BY_SIGNAL;
    const bool is_stopped = strcmp(reason, PDEME_STOPPED_BY_SIGNAL) == 0;
    const bool is_finished = outcome->status == PDEME_OK && !is_stopped;
    progress->stop_reason = outcome->status == PDEME_OK ? reason
                            : is_outage                 ? "failure_share"
                                                        : NULL;
    progress->simd = outcome->islands_on_avx2 == progress->islands ? "avx2"
                     : outcome->islands_on_avx2 == 0               ? "portable"
                                                                   : "mixed";
    if (is_finished) {
        pdeme_advise_afterwards(&chronicle->adviser, progress, chronicle->times);
    }
    chronicle->times[0].communicating += now - writing_began;
    const size_t ranks = (size_t)chronicle->comm->size;
    pdeme_timesheets_close(chronicle->times, chronicle->has_guests ? 1 : ranks, progress->seconds);
    const pdeme_rank_time total = pdeme_timesheets_sum(chronicle->times, ranks);
    char mpi_version[128];
    const pdeme_summary summary = {
        .plan = chronicle->judge.plan,
        .progress = progress,
        .error = outcome->status == PDEME_OK ? NULL : outcome->error.message,
        .is_stopped = is_stopped,
        .ranks = chronicle->comm->size,
        .times = chronicle->times,
        .total_time = &total,
        .started = chronicle->started.text,
        .mpi_version = pdeme_comm_mpi_version(chronicle->comm, mpi_version, sizeof mpi_version),
        .least_violating = least_violating,
        .front = front,
    };
    const bool ends_as_before =
        is_finished && progress->evaluations == chronicle->former_summary.evaluations;
    const char *former = ends_as_before ? chronicle->former_summary.text : NULL;
    pdeme_outcome_enter(outcome, pdeme_records_put_summary(records, &summary, former, &err), &err);
    if (is_stopped) {
        pdeme_outcome_enter(outcome, PDEME_STOPPED,
                            &(pdeme_error){"the run was stopped before its end"});
    }
}
