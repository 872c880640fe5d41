#include "src/run/past.h"
#include "src/evaluators/sources.h"
#include "src/store/pardon.h"
#include "src/study/changes.h"
#include "src/study/values.h"

#include <inttypes.h>

typedef struct search {
    pdeme_past *past;
    pdeme_vault *vault;
    pdeme_listener listener;
    void *context;
} search;

/* The first intact checkpoint to be read says what the run is. */
static pdeme_status learn_of_run(search *on, pdeme_error *err)
{
    pdeme_past *past = on->past;
    const pdeme_checkpoint *checkpoint = &past->checkpoint;
    if (past->plan) {
        return PDEME_OK;
    }
    past->identity = checkpoint->identity;
    past->starts = checkpoint->starts;
    past->sources = pdeme_bytes_copy(checkpoint->sources.data, checkpoint->sources.size);
    if (!past->sources.data) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(pdeme_plan_parse(checkpoint->study.data, checkpoint->study.size, &past->plan, err));
    return pdeme_plan_check_changes(past->plan, on->vault->plan, err);
}

static pdeme_status check_fit(search *on, uint64_t number, pdeme_error *err)
{
    pdeme_past *past = on->past;
    const pdeme_checkpoint *checkpoint = &past->checkpoint;
    const pdeme_settings *settings = &on->vault->plan->settings;
    const pdeme_error path = pdeme_shelf_path(&on->vault->shelf, number);
    past->standpoint = pdeme_standpoint_of(checkpoint, settings->population);
    if (checkpoint->identity != past->identity || past->standpoint.generation != number ||
        checkpoint->snapshot_count != (number > 0 ? settings->islands : 0)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s belongs to another run", path.message);
    }
    const pdeme_status status = pdeme_records_verify(on->vault->records, checkpoint->tables, err);
    if (status == PDEME_BAD_INPUT) {
        pdeme_error_append(err, "; so %s cannot be used", path.message);
    }
    return status;
}

/* Sets `*is_usable`, and fails only if no other checkpoint may be tried. */
static pdeme_status try_checkpoint(search *on, uint64_t number, bool *is_usable, pdeme_error *err)
{
    pdeme_past *past = on->past;
    bool is_passed_over = false;
    pdeme_checkpoint_release(&past->checkpoint);
    pdeme_status status =
        pdeme_checkpoint_get(&on->vault->shelf, number, &past->checkpoint, &is_passed_over, err);
    if (status == PDEME_OK) {
        PDEME_TRY(learn_of_run(on, err));
        if (pdeme_standpoint_of(&past->checkpoint, past->plan->settings.population).highest_id >=
            past->pardoned_from) {
            *is_usable = false;
            return PDEME_OK;
        }
        status = check_fit(on, number, err);
        is_passed_over = status == PDEME_BAD_INPUT;
    }
    *is_usable = status == PDEME_OK;
    if (is_passed_over) {
        pdeme_error_append(err,
                           number > 0 ? "; trying the checkpoint before it" : "; writing it anew");
        on->listener(on->context, err->message);
    }
    return is_passed_over ? PDEME_OK : status;
}

/* `numbers` fall. */
static pdeme_status find_latest(search *on, const uint64_t *numbers, size_t count, pdeme_error *err)
{
    bool is_usable = false;
    if (count > 0 && numbers[count - 1] == 0) {
        PDEME_TRY(try_checkpoint(on, numbers[--count], &is_usable, err));
    }
    for (size_t i = 0; i < count; i++) {
        PDEME_TRY(try_checkpoint(on, numbers[i], &is_usable, err));
        if (is_usable) {
            return PDEME_OK;
        }
    }
    if (!on->past->plan) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "no checkpoint in %s/" PDEME_CHECKPOINTS
                          " can be used; its study.ini repeats the run in a new folder",
                          on->vault->shelf.folder);
    }
    pdeme_checkpoint_release(&on->past->checkpoint);
    on->past->standpoint = (pdeme_standpoint){0};
    return pdeme_records_verify(on->vault->records, on->past->checkpoint.tables, err);
}

static pdeme_reference reference_in_study_file(const char *folder)
{
    pdeme_settings settings = {0};
    pdeme_study *study = NULL;
    char *path = NULL;
    if (asprintf(&path, "%s/" PDEME_STUDY_FILE, folder) < 0) {
        return settings.reference;
    }
    if (pdeme_study_read(path, &study, NULL) == PDEME_OK &&
        study->keys[PDEME_KEY_REFERENCE].value) {
        pdeme_value_parse(&settings, PDEME_KEY_REFERENCE, study->keys[PDEME_KEY_REFERENCE].value,
                          NULL);
    }
    pdeme_study_destroy(study);
    free(path);
    return settings.reference;
}

/* A point that the run chose comes back through study.ini, and is no change. */
static pdeme_status check_reference(const pdeme_past *past, const pdeme_vault *vault,
                                    pdeme_error *err)
{
    const pdeme_settings *now = &vault->plan->settings;
    pdeme_settings before = past->plan->settings;
    if (before.reference.count > 0 || now->reference.count == 0) {
        return PDEME_OK;
    }
    const pdeme_reference *saved = &past->checkpoint.judge.reference;
    before.reference = saved->count > 0 ? *saved : reference_in_study_file(vault->shelf.folder);
    if (before.reference.count == 0 && pdeme_plan_shares_reference(vault->plan)) {
        return PDEME_OK;
    }
    before.is_word[PDEME_KEY_REFERENCE] = before.reference.count == 0;
    const bool is_same =
        before.reference.count == now->reference.count &&
        pdeme_same_point(before.reference.values, now->reference.values, now->reference.count);
    return is_same ? PDEME_OK : pdeme_refuse_change(&before, now, PDEME_KEY_REFERENCE, NULL, err);
}

pdeme_status pdeme_past_read(pdeme_past *past, pdeme_vault *vault, uint64_t retry_from,
                             pdeme_listener listener, void *context, pdeme_error *err)
{
    *past = (pdeme_past){.pardoned_from = pdeme_pardon_get(vault->shelf.folder),
                         .summary = pdeme_read_summary(vault->shelf.folder)};
    if (retry_from > 0 && retry_from < past->pardoned_from) {
        past->pardoned_from = retry_from;
    }
    uint64_t *numbers = NULL;
    size_t count = 0;
    PDEME_TRY(pdeme_shelf_list(&vault->shelf, &numbers, &count, err));
    const pdeme_status status =
        find_latest(&(search){past, vault, listener, context}, numbers, count, err);
    free(numbers);
    return status == PDEME_OK ? check_reference(past, vault, err) : status;
}

static uint64_t most(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* 0 stands for no limit. */
static bool is_lower(uint64_t limit, uint64_t than)
{
    return limit > 0 && (than == 0 || limit < than);
}

static uint64_t total_of(const pdeme_plan *plan)
{
    const pdeme_schedule schedule = pdeme_schedule_of(plan);
    return pdeme_total_evaluations(&schedule);
}

pdeme_status pdeme_past_check_limits(const pdeme_past *past, const pdeme_vault *vault,
                                     pdeme_error *err)
{
    const pdeme_settings *before = &past->plan->settings;
    const pdeme_settings *now = &vault->plan->settings;
    if (is_lower(now->stop_stagnation, before->stop_stagnation)) {
        return pdeme_refuse_change(before, now, PDEME_KEY_STOP_STAGNATION,
                                   "that could have ended the run earlier", err);
    }
    const pdeme_replay *journalled = &vault->journalled;
    uint64_t reached = most(past->summary.evaluations, past->standpoint.highest_id);
    if (journalled->count > 0) {
        reached = most(reached, pdeme_replay_at(journalled, journalled->count - 1)[PDEME_ENTRY_ID]);
    }
    const uint64_t total = total_of(vault->plan);
    if (!is_lower(total, total_of(past->plan)) || total >= reached) {
        return PDEME_OK;
    }
    char reason[128];
    snprintf(reason, sizeof reason,
             "the run has reached evaluation %" PRIu64 ", in generation %" PRIu64, reached,
             (reached - 1) / (now->islands * now->population) + 1);
    const pdeme_key_id limit =
        total == now->stop_evaluations ? PDEME_KEY_STOP_EVALUATIONS : PDEME_KEY_STOP_GENERATIONS;
    return pdeme_refuse_change(before, now, limit, reason, err);
}

bool pdeme_past_is_of_other_files(const pdeme_past *past, const pdeme_vault *vault,
                                  pdeme_error *changes)
{
    const uint64_t done = past->standpoint.evaluations + vault->journalled.count;
    return done > 0 && pdeme_sources_differ(past->sources, vault->next.sources, changes);
}

bool pdeme_past_is_final(const pdeme_past *past, const pdeme_plan *plan)
{
    return past->summary.is_final && past->pardoned_from == UINT64_MAX &&
           total_of(plan) == total_of(past->plan) &&
           plan->settings.check == past->plan->settings.check &&
           plan->settings.stop_stagnation == past->plan->settings.stop_stagnation;
}

void pdeme_past_release(pdeme_past *past)
{
    pdeme_plan_destroy(past->plan);
    pdeme_checkpoint_release(&past->checkpoint);
    free(past->sources.data);
    free(past->summary.text);
    *past = (pdeme_past){0};
}
