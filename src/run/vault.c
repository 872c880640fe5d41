#include "src/run/vault.h"
#include "src/run/snapshot.h"
#include "src/store/folder.h"
#include "src/store/workfolders.h"

#include <math.h>
#include <unistd.h>

/* A run that has died once may do so again, so its checkpoints then come at gaps that double. */
static const double first_gap_after_restart = 1.0;

pdeme_vault pdeme_vault_of(pdeme_records *records, pdeme_casebook *casebook, pdeme_beacon *beacon)
{
    const pdeme_population shape = pdeme_layout_population(&records->plan->layout);
    return (pdeme_vault){
        .plan = records->plan,
        .records = records,
        .casebook = casebook,
        .beacon = beacon,
        .shelf = {records->folder, PDEME_SHELF_OF_RUN, records->faults},
        .journalled = pdeme_replay_of(&shape),
    };
}

void pdeme_vault_release(pdeme_vault *vault)
{
    pdeme_journal_close(&vault->journal);
    pdeme_replay_release(&vault->journalled);
    pdeme_lock_release(&vault->lock);
    free(vault->next.study.data);
    free(vault->next.sources.data);
    if (vault->casebook) {
        pdeme_journal_close(&vault->casebook->journal);
    }
    *vault = (pdeme_vault){0};
}

pdeme_status pdeme_vault_lock(pdeme_vault *vault, pdeme_error *err)
{
    pdeme_error first_checkpoint = pdeme_shelf_path(&vault->shelf, 0);
    PDEME_TRY(pdeme_folder_make_parents(first_checkpoint.message, err));
    return pdeme_lock_take(&vault->lock, vault->shelf.folder, PDEME_LOCK_FILE, err);
}

pdeme_journal_place pdeme_vault_journal_place(const pdeme_vault *vault)
{
    return (pdeme_journal_place){vault->shelf.folder, vault->next.identity,
                                 vault->journalled.words};
}

pdeme_status pdeme_vault_open(pdeme_vault *vault, const pdeme_reference *given, pdeme_error *err)
{
    char *study = pdeme_plan_describe(vault->plan, given);
    if (!study) {
        return PDEME_NO_MEMORY(err);
    }
    vault->next.study = (pdeme_bytes){study, strlen(study)};
    PDEME_TRY(pdeme_checkpoint_put(&vault->shelf, 0, &vault->next, err));
    if (!vault->plan->settings.journal) {
        return PDEME_OK;
    }
    const pdeme_journal_place place = pdeme_vault_journal_place(vault);
    PDEME_TRY(pdeme_journal_open(&vault->journal, place, PDEME_WHOLE_RUN, err));
    return vault->plan->problem
               ? PDEME_OK
               : pdeme_journal_open(&vault->casebook->journal, pdeme_place_of_failures(place),
                                    PDEME_WHOLE_RUN, err);
}

pdeme_status pdeme_vault_sync(pdeme_vault *vault, pdeme_error *err)
{
    PDEME_TRY(pdeme_journal_sync(&vault->journal, err));
    return vault->casebook ? pdeme_journal_sync(&vault->casebook->journal, err) : PDEME_OK;
}

void pdeme_vault_erase(pdeme_vault *vault)
{
    const pdeme_shelf shelf = vault->shelf;
    if (!shelf.folder) {
        return;
    }
    pdeme_journal_erase(&vault->journal);
    pdeme_journal_erase(&vault->casebook->journal);
    pdeme_records_erase(vault->records);
    unlink(pdeme_shelf_path(&shelf, 0).message);
    pdeme_vault_release(vault);
    pdeme_folder_remove(shelf.folder, PDEME_LOCK_FILE);
    pdeme_folder_remove(shelf.folder, PDEME_CHECKPOINTS);
    pdeme_folder_remove(shelf.folder, PDEME_LOGS);
    pdeme_folder_remove(shelf.folder, PDEME_WORKFOLDERS);
}

void pdeme_vault_add(pdeme_vault *vault, pdeme_population *evaluated)
{
    pdeme_journal *journal = &vault->journal;
    if (!journal->stream) {
        return;
    }
    double *objectives = evaluated->column[PDEME_OBJECTIVES];
    pdeme_layout_flip(&vault->plan->layout, objectives, evaluated->count);
    for (size_t i = 0; i < evaluated->count; i++) {
        pdeme_entry_fill(journal->entry, evaluated, i);
        if (!pdeme_has_failed(evaluated, i) &&
            !pdeme_replay_find(&vault->journalled, journal->entry)) {
            pdeme_journal_add(journal, journal->entry);
        }
    }
    pdeme_layout_flip(&vault->plan->layout, objectives, evaluated->count);
}

bool pdeme_vault_wants_checkpoint(pdeme_vault *vault, const pdeme_schedule *schedule,
                                  uint64_t generation, double seconds)
{
    if (!vault->shelf.folder) {
        return false;
    }
    const pdeme_settings *settings = &vault->plan->settings;
    const double usual_gap = settings->checkpoint_seconds;
    const double gap = vault->next.starts > 1
                           ? fmin(usual_gap, fmax(vault->requested_at, first_gap_after_restart))
                           : usual_gap;
    /* Under sync the islands know these generations themselves. */
    const uint64_t period = schedule->is_async ? settings->checkpoint_generations : 0;
    const bool is_due =
        (gap > 0.0 && seconds - vault->requested_at >= gap) ||
        (period > 0 && pdeme_period_ends(period, vault->requested_after, generation));
    if (is_due) {
        vault->requested_at = seconds;
        vault->requested_after = generation;
    }
    return is_due;
}

pdeme_status pdeme_vault_bookmark(pdeme_vault *vault, const pdeme_judge *judge, double seconds,
                                  pdeme_error *err)
{
    vault->next.judge = *judge;
    vault->next.seconds = vault->earlier_seconds + seconds;
    vault->next.failures = vault->casebook ? vault->casebook->counts : vault->next.failures;
    PDEME_TRY(pdeme_vault_sync(vault, err));
    return pdeme_records_secure(vault->records, vault->next.tables, err);
}

static pdeme_status shelve(pdeme_vault *vault, const pdeme_checkpoint *checkpoint, pdeme_error *err)
{
    const pdeme_settings *settings = &vault->plan->settings;
    const pdeme_standpoint standpoint = pdeme_standpoint_of(checkpoint, settings->population);
    if (standpoint.generation == 0) {
        return PDEME_OK;
    }
    PDEME_TRY(pdeme_checkpoint_put(&vault->shelf, standpoint.generation, checkpoint, err));
    pdeme_shelf_trim(&vault->shelf, standpoint.generation, settings->checkpoints_kept);
    pdeme_beacon_secured(vault->beacon, standpoint.evaluations);
    pdeme_faults_reach_version(vault->shelf.faults, standpoint.generation);
    return PDEME_OK;
}

pdeme_status pdeme_vault_save(pdeme_vault *vault, const pdeme_letters *snapshots, pdeme_error *err)
{
    pdeme_checkpoint checkpoint = vault->next;
    checkpoint.snapshot_count = vault->plan->settings.islands;
    checkpoint.snapshots = calloc(checkpoint.snapshot_count, sizeof *checkpoint.snapshots);
    if (!checkpoint.snapshots) {
        return PDEME_NO_MEMORY(err);
    }
    for (const pdeme_letter *snapshot = snapshots->first; snapshot; snapshot = snapshot->next) {
        checkpoint.snapshots[pdeme_snapshot_head_of(snapshot->bytes).island] = snapshot->bytes;
    }
    const pdeme_status status = shelve(vault, &checkpoint, err);
    free(checkpoint.snapshots);
    return status;
}
