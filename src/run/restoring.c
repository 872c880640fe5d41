/* Taking all ranks to where earlier starts left the run. Nothing on a disk changes until all has
 * been read and accepted, and a death after any step leaves a folder that can be resumed. */
#include "src/run/outcome.h"
#include "src/run/past.h"
#include "src/run/recall.h"
#include "src/run/run.h"
#include "src/run/snapshot.h"
#include "src/store/pardon.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

typedef struct restoration {
    pdeme_run *run;
    pdeme_comm *comm;
    pdeme_vault *vault; /* on rank 0, like the past */
    pdeme_past past;
    pdeme_recall recall;
    pdeme_replay unsaved; /* what the recall found, and the run's journal lacks */
    pdeme_recall failure_recall;
    pdeme_replay unsaved_failures;
} restoration;

static void give_notice(void *context, const char *notice)
{
    pdeme_run *run = context;
    pdeme_log_line(&run->log, "%s", notice);
    pdeme_chronicle_notice(run->chronicle, notice);
}

static void speak_of_damage(pdeme_run *run, uint64_t records, const char *files)
{
    if (records > 0) {
        pdeme_error notice;
        pdeme_error_set(&notice,
                        "%s/" PDEME_JOURNALS "/%s has %" PRIu64
                        " damaged record%s; what is missing will be evaluated again",
                        run->folder, files, records, pdeme_plural(records));
        give_notice(run, notice.message);
    }
}

static void speak_of_loss(const restoration *on)
{
    const pdeme_past *past = &on->past;
    char *path = pdeme_journal_path(pdeme_vault_journal_place(on->vault), PDEME_WHOLE_RUN);
    const bool has_worked = past->standpoint.evaluations + past->summary.evaluations > 0;
    if (path && has_worked && past->plan->settings.journal && access(path, F_OK) != 0) {
        pdeme_error notice;
        pdeme_error_set(&notice, "%s is gone; what followed the checkpoint may be evaluated again",
                        path);
        give_notice(on->run, notice.message);
    }
    free(path);
}

/* Gives the judge its memory, and the schedule the stop that the judge had decided on. */
static pdeme_status read_past(restoration *on, pdeme_error *err)
{
    pdeme_run *run = on->run;
    PDEME_TRY(pdeme_past_read(&on->past, on->vault, run->retry_from, give_notice, run, err));
    pdeme_judge *judge = &run->chronicle->judge;
    if (on->past.standpoint.generation > 0) {
        *judge = on->past.checkpoint.judge;
        judge->plan = run->plan;
        run->chronicle->casebook.counts = on->past.checkpoint.failures;
    } else {
        judge->reference = on->past.plan->settings.reference;
    }
    pdeme_judge_stagnation(judge, &run->schedule);
    on->vault->next.identity = run->identity = on->past.identity;
    on->vault->next.starts = on->past.starts + 1;
    on->vault->earlier_seconds = fmax(on->past.checkpoint.seconds, on->past.summary.seconds);
    on->vault->requested_after = on->past.standpoint.generation;
    return PDEME_OK;
}

static pdeme_status share_beginning(restoration *on, pdeme_error *err)
{
    pdeme_run *run = on->run;
    const double milliseconds = on->vault ? 1e3 * on->vault->earlier_seconds : 0.0;
    uint64_t facts[] = {run->identity, on->past.standpoint.generation, run->schedule.last,
                        !on->past.summary.text, (uint64_t)fmin(fmax(milliseconds, 0.0), 1e18)};
    PDEME_TRY(pdeme_share_numbers(on->comm, facts, sizeof facts / sizeof facts[0], err));
    run->identity = facts[0];
    run->schedule.last = facts[2];
    run->follows_death = facts[3];
    run->plan->earlier_seconds = 1e-3 * (double)facts[4];
    pdeme_schedule_start_after(&run->schedule, facts[1]);
    pdeme_marks_start(&run->marks);
    pdeme_faults_reach_version(on->comm->faults, facts[1]);
    return pdeme_run_open_logs(run, err);
}

static uint64_t evaluations_settled(const pdeme_schedule *schedule)
{
    return schedule->start * schedule->islands * schedule->population;
}

/* Reads the run's journal into `all`, and adds what the ranks' have besides, up to `end`. */
static pdeme_status join(restoration *on, const pdeme_recall *recall, uint64_t after, uint64_t end,
                         pdeme_replay *all, pdeme_replay *unsaved, pdeme_error *err)
{
    const bool holds_failures = recall->place.holds_failures;
    uint64_t damaged = 0;
    PDEME_TRY(pdeme_journal_read(recall->place, PDEME_WHOLE_RUN, after, all, &damaged, err));
    speak_of_damage(on->run, damaged, holds_failures ? "run.failures" : "run.journal");
    speak_of_damage(on->run, recall->damaged,
                    holds_failures ? "rank-*.failures" : "rank-*.journal");
    pdeme_replay_order(all);
    *unsaved = (pdeme_replay){all->words};
    bool has_room = true;
    for (size_t i = 0; i < recall->found.count; i++) {
        const uint64_t *entry = pdeme_replay_at(&recall->found, i);
        has_room &= entry[PDEME_ENTRY_ID] >= end || pdeme_replay_find(all, entry) ||
                    pdeme_replay_add(unsaved, entry, 1);
    }
    if (!has_room || !pdeme_replay_add(all, unsaved->entries, unsaved->count)) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_replay_order(all);
    return PDEME_OK;
}

/* Failures are replayed like results, but for those of an outage. */
static pdeme_status take_failures(restoration *on, const pdeme_replay *reports, pdeme_error *err)
{
    const uint64_t settled = evaluations_settled(&on->run->schedule);
    pdeme_replay *all = &on->vault->journalled;
    const size_t results = all->count;
    for (size_t i = 0; i < reports->count; i++) {
        const uint64_t *entry = pdeme_replay_at(reports, i);
        const pdeme_failure report = pdeme_failure_from(entry);
        const pdeme_replay successes = {all->words, all->entries, results};
        if (report.id >= on->past.pardoned_from || pdeme_replay_find(&successes, entry)) {
            continue;
        }
        if (report.id <= PDEME_CHECK_IDS) {
            PDEME_TRY(pdeme_casebook_add(on->vault->casebook, &report, false, err));
        }
        if (report.id > settled && !pdeme_replay_add_failed(all, entry)) {
            return PDEME_NO_MEMORY(err);
        }
    }
    pdeme_replay_order(all);
    return pdeme_check_claim(&on->run->check, all, err);
}

static pdeme_status join_journals(restoration *on, pdeme_error *err)
{
    const uint64_t settled = evaluations_settled(&on->run->schedule);
    const uint64_t recent = settled > PDEME_OUTAGE_WINDOW ? settled - PDEME_OUTAGE_WINDOW : 0;
    speak_of_loss(on);
    PDEME_TRY(
        join(on, &on->recall, settled, UINT64_MAX, &on->vault->journalled, &on->unsaved, err));
    pdeme_replay reports = {PDEME_FAILURE_WORDS};
    pdeme_status status = join(on, &on->failure_recall, recent, on->past.pardoned_from, &reports,
                               &on->unsaved_failures, err);
    if (status == PDEME_OK) {
        status = take_failures(on, &reports, err);
    }
    pdeme_replay_release(&reports);
    return status;
}

/* Under async the same designs are not asked for again, so nothing is sure to be covered. */
static uint64_t last_generation_covered(const pdeme_schedule *schedule, const pdeme_replay *all)
{
    uint64_t covered = evaluations_settled(schedule);
    for (size_t i = 0; i < all->count && !schedule->is_async; i++) {
        covered += pdeme_replay_at(all, i)[PDEME_ENTRY_ID] == covered + 1;
    }
    const uint64_t generation = covered / (schedule->islands * schedule->population);
    return generation >= schedule->last || covered >= schedule->budget ? schedule->last
                                                                       : generation;
}

static pdeme_status gather_journals(restoration *on, pdeme_error *err)
{
    pdeme_schedule *schedule = &on->run->schedule;
    PDEME_TRY(pdeme_recall_gather(&on->recall, on->comm, pdeme_run_journal_place(on->run),
                                  evaluations_settled(schedule), err));
    PDEME_TRY(pdeme_recall_gather(&on->failure_recall, on->comm,
                                  pdeme_place_of_failures(pdeme_run_journal_place(on->run)),
                                  evaluations_settled(schedule), err));
    PDEME_TRY(pdeme_agree(on->comm, on->vault ? join_journals(on, err) : PDEME_OK, err));
    if (on->vault) {
        schedule->replayed = last_generation_covered(schedule, &on->vault->journalled);
    }
    return pdeme_share_numbers(on->comm, &schedule->replayed, 1, err);
}

static pdeme_status send_copy(pdeme_comm *comm, int rank, pdeme_channel channel, pdeme_bytes bytes,
                              pdeme_error *err)
{
    const pdeme_bytes copy = pdeme_bytes_copy(bytes.data, bytes.size);
    if (!copy.data) {
        return pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err));
    }
    const pdeme_parcel parcel = {rank, channel, copy.data, copy.size, .owned = copy.data};
    return pdeme_comm_send(comm, parcel, err);
}

/* Each island's host gets its snapshot, which is empty at the start, and then its entries. */
static pdeme_status deal_islands(restoration *on, pdeme_replay *entries, pdeme_channel channel,
                                 pdeme_error *err)
{
    const pdeme_schedule *schedule = &on->run->schedule;
    const pdeme_replay *all = &on->vault->journalled;
    for (size_t i = 0; i < all->count; i++) {
        const uint64_t *entry = pdeme_replay_at(all, i);
        pdeme_replay *own =
            &entries[(entry[PDEME_ENTRY_ID] - 1) / schedule->population % schedule->islands];
        own->words = all->words;
        if (!pdeme_replay_add(own, entry, 1)) {
            return PDEME_NO_MEMORY(err);
        }
    }
    for (size_t island = 0; island < schedule->islands; island++) {
        const int host = pdeme_host_of(&on->run->roster, island);
        const pdeme_bytes snapshot =
            schedule->start > 0 ? on->past.checkpoint.snapshots[island] : (pdeme_bytes){0};
        const pdeme_bytes paid = {entries[island].entries,
                                  entries[island].count * all->words * sizeof(uint64_t)};
        PDEME_TRY(send_copy(on->comm, host, channel, snapshot, err));
        PDEME_TRY(send_copy(on->comm, host, channel, paid, err));
    }
    return PDEME_OK;
}

static pdeme_status send_islands(restoration *on, pdeme_channel channel, pdeme_error *err)
{
    const size_t islands = on->run->schedule.islands;
    pdeme_replay *entries = calloc(islands, sizeof *entries);
    const pdeme_status status =
        entries ? deal_islands(on, entries, channel, err) : PDEME_NO_MEMORY(err);
    for (size_t i = 0; entries && i < islands; i++) {
        pdeme_replay_release(&entries[i]);
    }
    free(entries);
    return pdeme_comm_break_on(on->comm, status);
}

static pdeme_status restore_islands(restoration *on, pdeme_error *err)
{
    pdeme_host *host = &on->run->host;
    const pdeme_channel channel = pdeme_comm_open_channel(on->comm);
    if (on->vault) {
        PDEME_TRY(send_islands(on, channel, err));
    }
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < host->resident_count; i++) {
        pdeme_bytes snapshot = {0};
        pdeme_bytes entries = {0};
        pdeme_status received = pdeme_comm_await(on->comm, 0, channel, &snapshot, NULL, err);
        if (received == PDEME_OK) {
            received = pdeme_comm_await(on->comm, 0, channel, &entries, NULL, err);
        }
        if (received == PDEME_OK && status == PDEME_OK) {
            status = pdeme_host_restore(host, i, snapshot, entries, err);
        }
        free(snapshot.data);
        free(entries.data);
        PDEME_TRY(received);
    }
    return pdeme_agree(on->comm, status, err);
}

static void tell_of_past(restoration *on)
{
    pdeme_run *run = on->run;
    pdeme_past *past = &on->past;
    const uint64_t secured = past->standpoint.evaluations + on->vault->journalled.count;
    pdeme_log_line(&run->log,
                   "resuming after generation %" PRIu64 ", with %zu journalled evaluations",
                   run->schedule.start, on->vault->journalled.count);
    pdeme_beacon_secured(&run->beacon, secured + run->check.paid.count);
    pdeme_progress *progress = &run->chronicle->progress;
    progress->starts = on->vault->next.starts;
    progress->earlier_evaluations = progress->evaluations = secured;
    progress->earlier_seconds = on->vault->earlier_seconds;
    if (pdeme_past_is_final(past, run->plan)) {
        run->chronicle->former_summary = past->summary;
        past->summary.text = NULL;
    }
}

static pdeme_status take_over_folder(restoration *on, pdeme_error *err)
{
    pdeme_vault *vault = on->vault;
    pdeme_chronicle *chronicle = on->run->chronicle;
    if (on->past.pardoned_from < UINT64_MAX) {
        PDEME_TRY(pdeme_pardon_put(on->run->folder, on->past.pardoned_from, err));
    }
    /* Later checkpoints go before the rows that they need. */
    pdeme_shelf_trim(&vault->shelf, on->past.standpoint.generation,
                     vault->plan->settings.checkpoints_kept);
    if (on->past.pardoned_from < UINT64_MAX) {
        PDEME_TRY(pdeme_journal_strike(pdeme_place_of_failures(pdeme_vault_journal_place(vault)),
                                       on->past.pardoned_from, err));
    }
    PDEME_TRY(pdeme_records_open(&chronicle->records, err));
    PDEME_TRY(pdeme_records_put_study(&chronicle->records, &chronicle->judge.reference, err));
    PDEME_TRY(pdeme_vault_open(vault, &on->past.plan->settings.reference, err));
    for (size_t i = 0; i < on->unsaved.count; i++) {
        pdeme_journal_add(&vault->journal, pdeme_replay_at(&on->unsaved, i));
    }
    for (size_t i = 0; i < on->unsaved_failures.count; i++) {
        pdeme_journal_add(&chronicle->casebook.journal, pdeme_replay_at(&on->unsaved_failures, i));
    }
    PDEME_TRY(pdeme_vault_sync(vault, err));
    tell_of_past(on);
    return PDEME_OK;
}

static pdeme_status check_changes(restoration *on, pdeme_error *err)
{
    PDEME_TRY(pdeme_past_check_limits(&on->past, on->vault, err));
    const pdeme_past *past = &on->past;
    if (past->summary.is_final && on->run->retry_from > past->summary.evaluations) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "there is no evaluation %" PRIu64 " to retry from; the run has %" PRIu64,
                          on->run->retry_from, past->summary.evaluations);
    }
    pdeme_error changes;
    if (!pdeme_past_is_of_other_files(&on->past, on->vault, &changes)) {
        return PDEME_OK;
    }
    if (!on->run->accepts_changes) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "the simulator in %s is not the one that gave the results so far: %s.\n"
            "Restore it, begin a new run, or go on with --accept-changes, which mixes "
            "the old results with the new",
            on->run->plan->settings.directory, changes.message);
    }
    pdeme_error_append(&changes, "; the results so far stay as they are");
    give_notice(on->run, changes.message);
    return PDEME_OK;
}

static pdeme_status remove_old_journals(restoration *on, pdeme_error *err)
{
    pdeme_recall_remove_files(&on->recall);
    pdeme_recall_remove_files(&on->failure_recall);
    PDEME_TRY(pdeme_agree(on->comm, PDEME_OK, err));
    if (on->vault) {
        pdeme_pardon_remove(on->run->folder);
    }
    return PDEME_OK;
}

pdeme_status pdeme_run_restore(pdeme_run *run, pdeme_error *err)
{
    static const struct {
        pdeme_status (*take)(restoration *on, pdeme_error *err);
        bool is_for_rank_0;
    } steps[] = {
        {read_past, true}, {share_beginning},        {gather_journals},     {check_changes, true},
        {restore_islands}, {take_over_folder, true}, {remove_old_journals},
    };
    restoration on = {run, run->post.comm, run->chronicle ? &run->chronicle->vault : NULL};
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < sizeof steps / sizeof steps[0] && status == PDEME_OK; i++) {
        status = on.vault || !steps[i].is_for_rank_0 ? steps[i].take(&on, err) : PDEME_OK;
        status = steps[i].is_for_rank_0 ? pdeme_agree(on.comm, status, err) : status;
        pdeme_faults_pass(on.comm->faults, PDEME_AT_RECOVERY);
    }
    pdeme_past_release(&on.past);
    pdeme_recall_release(&on.recall);
    pdeme_replay_release(&on.unsaved);
    pdeme_recall_release(&on.failure_recall);
    pdeme_replay_release(&on.unsaved_failures);
    return status;
}
