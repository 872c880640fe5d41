#include "src/run/check.h"
#include "src/run/archive.h"
#include "src/run/seeds.h"
#include "src/store/file.h"
#include "src/store/folder.h"
#include "src/study/design_text.h"

#include <inttypes.h>

#define CHECK_FILE "check.csv"

/* Ranks idle at the end of each job, so a job holds many turns of them all. */
enum { TURNS_IN_A_JOB = 64 };

static const uint64_t ids_for_a_seed = 1000000000;

pdeme_check pdeme_check_of(const pdeme_plan *plan)
{
    const pdeme_population shape = pdeme_layout_population(&plan->layout);
    return (pdeme_check){plan,
                         pdeme_replay_of(&shape),
                         {.designs = shape},
                         .trials = shape,
                         .job = {.designs = shape}};
}

void pdeme_check_release(pdeme_check *check)
{
    pdeme_replay_release(&check->paid);
    pdeme_archive_release(&check->rows);
    pdeme_population_release(&check->trials);
    pdeme_population_release(&check->job.designs);
    free(check->answers);
}

pdeme_status pdeme_check_claim(pdeme_check *check, pdeme_replay *entries, pdeme_error *err)
{
    const size_t all = entries->count;
    while (entries->count > 0 &&
           pdeme_replay_at(entries, entries->count - 1)[PDEME_ENTRY_ID] > PDEME_CHECK_IDS) {
        entries->count--;
    }
    return entries->count == all ||
                   pdeme_replay_add(&check->paid, pdeme_replay_at(entries, entries->count),
                                    all - entries->count)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_check_begin(pdeme_check *check, const pdeme_population *islands,
                               const pdeme_population *front, pdeme_error *err)
{
    pdeme_population *means = &check->rows.designs;
    const bool has_front = front->count > 0 && pdeme_is_feasible(front, 0);
    if (!pdeme_archive_fill(&check->rows, check->plan, islands, front) ||
        (check->rows.kind == PDEME_NO_ARCHIVE && has_front &&
         !pdeme_population_extend(means, front))) {
        return PDEME_NO_MEMORY(err);
    }
    const uint64_t first_seed = pdeme_first_unseen_seed(&check->plan->settings);
    for (size_t i = 0; i < means->count; i++) {
        pdeme_mark_as_failed(means, i);
        pdeme_set_seed(means, i, first_seed);
    }
    check->seeds_begun = means->count > 0 ? 0 : check->plan->settings.check;
    check->answers = calloc(means->count + 1, sizeof *check->answers);
    return check->answers ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static void add_trials_of_next_seed(pdeme_check *check)
{
    pdeme_population *trials = &check->trials;
    pdeme_population *unpaid = &check->job.designs;
    const uint64_t seed = check->seeds_begun++;
    for (size_t i = 0; i < check->rows.designs.count; i++) {
        const size_t trial = trials->count++;
        pdeme_population_copy_member(trials, trial, &check->rows.designs, i);
        pdeme_set_seed(trials, trial, pdeme_seed_of(trials, trial) + seed);
        trials->column[PDEME_ID][trial] = (double)(PDEME_CHECK_IDS + seed * ids_for_a_seed + i + 1);
        if (!pdeme_replay_answer(&check->paid, trials, trial)) {
            pdeme_population_copy_member(unpaid, unpaid->count++, trials, trial);
        }
    }
}

pdeme_status pdeme_check_deal(pdeme_check *check, pdeme_sharing *sharing, bool *moved,
                              pdeme_error *err)
{
    const uint64_t seeds_left = check->plan->settings.check - check->seeds_begun;
    if (check->has_job || seeds_left == 0) {
        return PDEME_OK;
    }
    const uint64_t enough =
        TURNS_IN_A_JOB * (uint64_t)sharing->roster->ranks / check->rows.designs.count;
    const uint64_t seeds = enough < seeds_left ? enough + 1 : seeds_left;
    check->trials.count = check->job.designs.count = 0;
    if (!pdeme_population_reserve(&check->trials, seeds * check->rows.designs.count) ||
        !pdeme_population_reserve(&check->job.designs, seeds * check->rows.designs.count)) {
        return PDEME_NO_MEMORY(err);
    }
    for (uint64_t i = 0; i < seeds; i++) {
        add_trials_of_next_seed(check);
    }
    check->job = (pdeme_job){.designs = check->job.designs, .generation = check->seeds_begun};
    check->has_job = *moved = true;
    pdeme_workbench_add(sharing->bench, &check->job);
    return pdeme_sharing_deal(sharing, &check->job, err);
}

static void count_trial(pdeme_check *check, size_t trial)
{
    const pdeme_population *trials = &check->trials;
    const size_t design = trial % check->rows.designs.count;
    check->calls++;
    if (pdeme_is_marked_as_failed(trials, trial)) {
        check->failures++;
        return;
    }
    if (++check->answers[design] == 1) {
        pdeme_population_copy_results(&check->rows.designs, design, trials, trial);
    }
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        double *means = pdeme_row(&check->rows.designs, field, design);
        for (size_t i = 0; i < trials->width[field]; i++) {
            means[i] = pdeme_mean_with(means[i], pdeme_row(trials, field, trial)[i],
                                       check->answers[design]);
        }
    }
}

void pdeme_check_take(pdeme_check *check, pdeme_vault *vault)
{
    pdeme_population *trials = &check->trials;
    pdeme_population *fresh = &check->job.designs;
    for (size_t trial = 0, next = 0; trial < trials->count; trial++) {
        if (next < fresh->count &&
            fresh->column[PDEME_ID][next] == trials->column[PDEME_ID][trial]) {
            pdeme_population_copy_results(trials, trial, fresh, next++);
        }
        count_trial(check, trial);
    }
    pdeme_score_designs(check->plan, fresh);
    pdeme_vault_add(vault, fresh);
    check->has_job = false;
    if (pdeme_check_is_done(check)) {
        pdeme_score_designs(check->plan, &check->rows.designs);
        pdeme_archive_rescore(&check->rows, check->plan);
    }
}

static void speak_of_failure(pdeme_chronicle *chronicle, const pdeme_failure *report)
{
    pdeme_error notice;
    pdeme_error_set(&notice, "the check of design %" PRIu64 " has failed on a seed: ",
                    report->id % ids_for_a_seed);
    pdeme_failure_describe(report, &notice);
    pdeme_chronicle_notice(chronicle, notice.message);
}

pdeme_status pdeme_check_receive_failures(pdeme_check *check, pdeme_chronicle *chronicle,
                                          pdeme_message *message, pdeme_error *err)
{
    size_t size = 0;
    const char *reports = pdeme_read_blob(&message->reader, &size);
    for (size_t at = 0; at + sizeof(pdeme_failure) <= size; at += sizeof(pdeme_failure)) {
        uint64_t entry[PDEME_FAILURE_WORDS];
        memcpy(entry, reports + at, sizeof entry);
        pdeme_journal_add(&chronicle->casebook.journal, entry);
        if (!check->spoke_of_failure) {
            const pdeme_failure report = pdeme_failure_from(entry);
            speak_of_failure(chronicle, &report);
            check->spoke_of_failure = true;
        }
    }
    return pdeme_read_end(&message->reader, err);
}

void pdeme_check_tell(const pdeme_check *check, pdeme_progress *progress)
{
    progress->checks_due = check->rows.designs.count * check->plan->settings.check;
    progress->checks_done = check->calls + (check->has_job ? check->job.evaluated : 0);
    progress->failed_checks = check->failures;
}

bool pdeme_check_is_done(const pdeme_check *check)
{
    return check->answers && !check->has_job && check->seeds_begun == check->plan->settings.check;
}

pdeme_status pdeme_check_put(const pdeme_check *check, const char *folder, pdeme_error *err)
{
    if (!pdeme_check_is_done(check)) {
        pdeme_folder_remove(folder, CHECK_FILE);
        return PDEME_OK;
    }
    const pdeme_layout *layout = &check->plan->layout;
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, folder, CHECK_FILE, err));
    pdeme_write_niche_names(file.stream, &check->rows);
    pdeme_write_variable_names(file.stream, layout);
    pdeme_write_result_names(file.stream, layout);
    fputs(",feasible,check_failures\n", file.stream);
    for (size_t i = 0; i < check->rows.designs.count; i++) {
        pdeme_write_niche(file.stream, layout, &check->rows, i);
        pdeme_write_variables(file.stream, layout, &check->rows.designs, i);
        pdeme_write_result(file.stream, layout, &check->rows.designs, i);
        fprintf(file.stream, ",%d,%" PRIu64 "\n", pdeme_is_feasible(&check->rows.designs, i),
                check->plan->settings.check - check->answers[i]);
    }
    return pdeme_file_commit(&file, err);
}
