#include "src/run/workbench.h"

#include <math.h>
#include <stdlib.h>

/* The weight of the latest portion in the usual time. */
static const double recency = 0.125;

void pdeme_job_destroy(pdeme_job *job)
{
    pdeme_population_release(&job->designs);
    free(job);
}

pdeme_population pdeme_job_lend(pdeme_job *job, size_t count)
{
    job->kept -= count;
    job->still_lent += count;
    const pdeme_population lent = pdeme_population_view(&job->designs, job->kept, count);
    /* No result is NaN, so this tells a salvage which have not come back. */
    for (size_t i = 0; i < count; i++) {
        *pdeme_row(&lent, PDEME_OBJECTIVES, i) = NAN;
    }
    return lent;
}

pdeme_workbench pdeme_workbench_of(pdeme_evaluator *evaluator, pdeme_stopwatch *stopwatch,
                                   pdeme_faults *faults)
{
    return (pdeme_workbench){evaluator, stopwatch, faults, .reports = {PDEME_FAILURE_WORDS},
                             .failing_from = UINT64_MAX};
}

pdeme_status pdeme_workbench_open_journals(pdeme_workbench *bench, pdeme_journal_place place,
                                           int rank, pdeme_error *err)
{
    PDEME_TRY(pdeme_journal_open(&bench->journal, place, rank, err));
    return bench->evaluator->failure ? pdeme_journal_open(&bench->failure_journal,
                                                          pdeme_place_of_failures(place), rank, err)
                                     : PDEME_OK;
}

void pdeme_workbench_close_journals(pdeme_workbench *bench)
{
    pdeme_journal_close(&bench->journal);
    pdeme_journal_close(&bench->failure_journal);
}

void pdeme_workbench_erase_journals(pdeme_workbench *bench)
{
    pdeme_journal_erase(&bench->journal);
    pdeme_journal_erase(&bench->failure_journal);
}

void pdeme_workbench_release(pdeme_workbench *bench)
{
    pdeme_evaluator_destroy(bench->evaluator);
    pdeme_workbench_close_journals(bench);
    pdeme_replay_release(&bench->reports);
    while (bench->jobs) {
        pdeme_job *job = bench->jobs;
        bench->jobs = job->next;
        if (job->is_borrowed) {
            pdeme_job_destroy(job);
        }
    }
}

void pdeme_workbench_add(pdeme_workbench *bench, pdeme_job *job)
{
    pdeme_job **link = &bench->jobs;
    while (*link && (*link)->generation <= job->generation) {
        link = &(*link)->next;
    }
    job->ticket = ++bench->tickets;
    job->begun = job->evaluated;
    job->still_lent = 0;
    job->kept = job->designs.count;
    job->next = *link;
    *link = job;
}

pdeme_job *pdeme_workbench_next(const pdeme_workbench *bench)
{
    pdeme_job *job = bench->jobs;
    while (job && pdeme_stock_of(job) == 0) {
        job = job->next;
    }
    return job;
}

pdeme_job *pdeme_workbench_take_finished(pdeme_workbench *bench)
{
    for (pdeme_job **link = &bench->jobs; *link; link = &(*link)->next) {
        pdeme_job *job = *link;
        if (job->evaluated == job->kept && job->still_lent == 0) {
            *link = job->next;
            return job;
        }
    }
    return NULL;
}

pdeme_status pdeme_workbench_begin(pdeme_workbench *bench, pdeme_job *job, size_t count,
                                   bool *moved, pdeme_error *err)
{
    bench->at_work = job;
    bench->portion = pdeme_population_view(&job->designs, job->begun, count);
    bench->portion_done = 0;
    bench->began_at = bench->stopwatch->now;
    job->begun += count;
    if (bench->evaluator->blocks) {
        *moved = true;
        return PDEME_OK;
    }
    bench->stopwatch->evaluator_at_work = true;
    return pdeme_workbench_advance(bench, moved, err);
}

static bool is_halted(const pdeme_workbench *bench)
{
    return bench->stop_flag && *bench->stop_flag;
}

static pdeme_status note_failure(pdeme_workbench *bench, const pdeme_population *designs,
                                 size_t design, const pdeme_failure *failure, pdeme_error *err)
{
    pdeme_replay *reports = &bench->reports;
    if (!pdeme_replay_add(reports, failure, 1)) {
        return PDEME_NO_MEMORY(err);
    }
    uint64_t *entry = pdeme_replay_at(reports, reports->count - 1);
    pdeme_entry_fill_key(entry, designs, design);
    if (entry[PDEME_ENTRY_ID] < bench->failing_from) {
        bench->failing_from = entry[PDEME_ENTRY_ID];
    }
    pdeme_journal_add(&bench->failure_journal, entry);
    return pdeme_journal_flush(&bench->failure_journal, err);
}

/* Only the last of the designs may have failed, and then `failure` says why. */
static pdeme_status note_results(pdeme_workbench *bench, const pdeme_population *designs,
                                 const pdeme_failure *failure, pdeme_error *err)
{
    pdeme_journal *journal = &bench->journal;
    size_t count = designs->count;
    bench->evaluations += count;
    for (size_t i = 0; bench->faults && i < count; i++) {
        pdeme_faults_pass(bench->faults, PDEME_AT_EVALUATION);
    }
    if (failure && pdeme_is_marked_as_failed(designs, count - 1)) {
        PDEME_TRY(note_failure(bench, designs, --count, failure, err));
    } else {
        bench->failing_from = UINT64_MAX;
    }
    if (!journal->stream || count == 0) {
        return PDEME_OK;
    }
    for (size_t i = 0; i < count; i++) {
        pdeme_entry_fill(journal->entry, designs, i);
        pdeme_journal_add(journal, journal->entry);
    }
    return pdeme_journal_flush(journal, err);
}

static void note_time(pdeme_workbench *bench, double began_at)
{
    const double seconds = bench->stopwatch->now - began_at;
    bench->usual_seconds +=
        (bench->usual_seconds > 0.0 ? recency : 1.0) * (seconds - bench->usual_seconds);
}

pdeme_status pdeme_workbench_advance(pdeme_workbench *bench, bool *moved, pdeme_error *err)
{
    if (!bench->at_work || is_halted(bench)) {
        return PDEME_OK;
    }
    pdeme_evaluator *evaluator = bench->evaluator;
    const size_t before = bench->portion_done;
    PDEME_TRY(evaluator->kind->advance(evaluator, &bench->portion, &bench->portion_done, err));
    /* A model may itself raise the flag, at the result that it was looking for. */
    if (is_halted(bench) &&
        (!evaluator->blocks || pdeme_is_marked_as_failed(&bench->portion, before))) {
        bench->portion_done = before;
    }
    pdeme_charge(bench->stopwatch, PDEME_EVALUATING);
    if (bench->portion_done == before) {
        return PDEME_OK;
    }
    const pdeme_population finished =
        pdeme_population_view(&bench->portion, before, bench->portion_done - before);
    bench->at_work->evaluated += finished.count;
    *moved = true;
    if (bench->portion_done == bench->portion.count) {
        note_time(bench, bench->began_at);
        bench->at_work = NULL;
        bench->stopwatch->evaluator_at_work = false;
    }
    return note_results(bench, &finished, evaluator->failure, err);
}

pdeme_errand pdeme_workbench_send_out(pdeme_workbench *bench)
{
    const pdeme_errand errand = {bench->at_work, bench->portion, bench->began_at};
    errand.design.column[PDEME_OBJECTIVES][0] = NAN;
    errand.job->evaluated++;
    errand.job->still_lent++;
    bench->at_work = NULL;
    bench->errands++;
    bench->stopwatch->evaluator_at_work = true;
    return errand;
}

pdeme_status pdeme_workbench_take_in(pdeme_workbench *bench, const pdeme_errand *errand,
                                     const pdeme_failure *failure, pdeme_error *err)
{
    pdeme_charge(bench->stopwatch, PDEME_EVALUATING);
    bench->stopwatch->evaluator_at_work = --bench->errands > 0;
    if (is_halted(bench) && pdeme_is_marked_as_failed(&errand->design, 0)) {
        errand->design.column[PDEME_OBJECTIVES][0] = NAN;
        return PDEME_OK;
    }
    note_time(bench, errand->began_at);
    errand->job->still_lent--;
    return note_results(bench, &errand->design, failure, err);
}

void pdeme_workbench_salvage(const pdeme_workbench *bench, pdeme_population *evaluated)
{
    for (const pdeme_job *job = bench->jobs; job; job = job->next) {
        const pdeme_population *designs = &job->designs;
        if (!pdeme_population_reserve(evaluated, evaluated->count + designs->count)) {
            return;
        }
        for (size_t i = 0; i < designs->count; i++) {
            if ((i < job->evaluated || i >= job->kept) &&
                !isnan(*pdeme_row(designs, PDEME_OBJECTIVES, i))) {
                pdeme_population_copy_member(evaluated, evaluated->count++, designs, i);
            }
        }
    }
}
