#include "src/store/records.h"
#include "src/scheduling/output.h"
#include "src/store/folder.h"

#define SCHEDULES_FILE "schedules.csv"
#define GANTT_FILE "gantt.svg"

static const char *const archive_files[] = {
    [PDEME_OF_CELLS] = "archive.csv", [PDEME_OF_BINS] = "bins.csv"};

pdeme_records pdeme_records_of(const pdeme_plan *plan, const char *folder, pdeme_faults *faults)
{
    return (pdeme_records){
        plan,
        folder,
        faults,
        {{"history.csv"}, {"evaluations.csv"}, {"migrations.csv"}, {"failures.csv"}}};
}

void pdeme_records_release(pdeme_records *records)
{
    for (int table = 0; table < PDEME_TABLE_COUNT; table++) {
        pdeme_ledger_release(&records->tables[table]);
    }
    *records = (pdeme_records){0};
}

pdeme_status pdeme_records_verify(pdeme_records *records, const pdeme_extent *extents,
                                  pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    pdeme_error causes = {""};
    /* All are looked at, so that each that was edited is kept. */
    for (int table = 0; table < PDEME_TABLE_COUNT; table++) {
        const pdeme_status verified =
            pdeme_ledger_verify(&records->tables[table], records->folder, extents[table], err);
        if (verified == PDEME_BAD_INPUT) {
            pdeme_error_append(&causes, "%s%s", status == PDEME_OK ? "" : "; ", err->message);
            status = verified;
        } else {
            PDEME_TRY(verified);
        }
    }
    return status == PDEME_OK ? status : PDEME_FAIL(err, status, "%s", causes.message);
}

pdeme_status pdeme_records_secure(pdeme_records *records, pdeme_extent *extents, pdeme_error *err)
{
    for (int table = 0; table < PDEME_TABLE_COUNT; table++) {
        PDEME_TRY(pdeme_ledger_secure(&records->tables[table], &extents[table], err));
    }
    return PDEME_OK;
}

static pdeme_status open_table(pdeme_records *records, int table,
                               void (*write_header)(FILE *, const pdeme_layout *), pdeme_error *err)
{
    pdeme_ledger *ledger = &records->tables[table];
    PDEME_TRY(pdeme_ledger_open(ledger, records->folder, err));
    pdeme_faults_pass(records->faults, PDEME_AT_RECOVERY);
    if (!ledger->file.is_precious) {
        write_header(ledger->file.stream, &records->plan->layout);
    }
    return PDEME_OK;
}

pdeme_status pdeme_records_open(pdeme_records *records, pdeme_error *err)
{
    const pdeme_settings *settings = &records->plan->settings;
    pdeme_folder_remove(records->folder, PDEME_SUMMARY_FILE);
    PDEME_TRY(open_table(records, PDEME_HISTORY, pdeme_write_history_header, err));
    if (settings->keep_evaluations) {
        PDEME_TRY(open_table(records, PDEME_EVALUATIONS, pdeme_write_evaluations_header, err));
    }
    if (settings->keep_migrations) {
        PDEME_TRY(open_table(records, PDEME_MIGRATIONS, pdeme_write_migrations_header, err));
    }
    if (pdeme_has_simulator(settings)) {
        PDEME_TRY(open_table(records, PDEME_FAILURES, pdeme_write_failures_header, err));
    }
    return PDEME_OK;
}

void pdeme_records_erase(pdeme_records *records)
{
    if (records->folder) {
        pdeme_folder_remove(records->folder, PDEME_STUDY_FILE);
    }
    pdeme_records_release(records);
}

pdeme_status pdeme_records_put_study(pdeme_records *records, const pdeme_reference *reference,
                                     pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, PDEME_STUDY_FILE, err));
    pdeme_plan_write(records->plan, reference, file.stream);
    return pdeme_file_commit(&file, err);
}

/* NULL if the table is not kept. */
static FILE *stream_for_row(pdeme_records *records, int table)
{
    pdeme_file *file = &records->tables[table].file;
    file->is_precious = file->stream != NULL;
    return file->stream;
}

void pdeme_records_add_milestone(pdeme_records *records, const pdeme_milestone *milestone)
{
    FILE *out = stream_for_row(records, PDEME_HISTORY);
    if (out) {
        pdeme_write_history_row(out, &records->plan->layout, milestone);
    }
}

void pdeme_records_add_evaluation(pdeme_records *records, const pdeme_evaluation *evaluation)
{
    FILE *out = stream_for_row(records, PDEME_EVALUATIONS);
    if (out) {
        pdeme_write_evaluations_row(out, &records->plan->layout, evaluation);
    }
}

void pdeme_records_add_failure(pdeme_records *records, const pdeme_evaluation *evaluation,
                               const pdeme_failure *failure)
{
    FILE *out = stream_for_row(records, PDEME_FAILURES);
    if (out) {
        pdeme_write_failures_row(out, &records->plan->layout, evaluation, failure);
    }
}

void pdeme_records_add_passage(pdeme_records *records, const pdeme_population *passages,
                               size_t passage)
{
    FILE *out = stream_for_row(records, PDEME_MIGRATIONS);
    if (out) {
        pdeme_write_migrations_row(out, &records->plan->layout, passages, passage);
    }
}

pdeme_status pdeme_records_flush(pdeme_records *records, pdeme_error *err)
{
    for (int table = 0; table < PDEME_TABLE_COUNT; table++) {
        PDEME_TRY(pdeme_file_flush(&records->tables[table].file, err));
    }
    return PDEME_OK;
}

static pdeme_status commit_output(pdeme_records *records, pdeme_file *file, pdeme_error *err)
{
    if (file->stream) {
        pdeme_faults_pass(records->faults, PDEME_AT_OUTPUT);
    }
    return pdeme_file_commit(file, err);
}

/* A front is sorted by its first objective, so it starts with the shortest schedule. */
static pdeme_status put_schedules_with(pdeme_decoder *decoder, pdeme_records *records,
                                       const pdeme_population *front, pdeme_error *err)
{
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, SCHEDULES_FILE, err));
    pdeme_write_schedules(file.stream, decoder, front);
    PDEME_TRY(commit_output(records, &file, err));
    if (front->count == 0) {
        return PDEME_OK;
    }
    PDEME_TRY(pdeme_file_begin(&file, records->folder, GANTT_FILE, err));
    pdeme_write_gantt(file.stream, decoder, pdeme_row(front, PDEME_VARIABLES, 0));
    return commit_output(records, &file, err);
}

static pdeme_status put_schedules(pdeme_records *records, const pdeme_population *front,
                                  pdeme_error *err)
{
    pdeme_decoder decoder;
    const pdeme_status status = pdeme_decoder_init(&decoder, pdeme_plan_menu(records->plan))
                                    ? put_schedules_with(&decoder, records, front, err)
                                    : PDEME_NO_MEMORY(err);
    pdeme_decoder_release(&decoder);
    return status;
}

pdeme_status pdeme_records_put_results(pdeme_records *records, const pdeme_population *front,
                                       const pdeme_population *islands,
                                       const pdeme_archive *archive, pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    const pdeme_plan *plan = records->plan;
    const char *archive_file = archive_files[archive->kind];
    /* Those of an earlier start must never lie beside a later front. */
    if (archive_file) {
        pdeme_folder_remove(records->folder, archive_file);
    }
    if (plan->scheduling) {
        pdeme_folder_remove(records->folder, SCHEDULES_FILE);
        pdeme_folder_remove(records->folder, GANTT_FILE);
    }
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, "front.csv", err));
    pdeme_write_front(file.stream, &plan->layout, front, plan->settings.calling == PDEME_ONCE);
    PDEME_TRY(commit_output(records, &file, err));
    PDEME_TRY(pdeme_file_begin(&file, records->folder, "population.csv", err));
    pdeme_write_islands(file.stream, &plan->layout, islands, plan->settings.islands);
    PDEME_TRY(commit_output(records, &file, err));
    if (archive_file) {
        PDEME_TRY(pdeme_file_begin(&file, records->folder, archive_file, err));
        pdeme_write_archive(file.stream, &plan->layout, archive);
        PDEME_TRY(commit_output(records, &file, err));
    }
    return plan->scheduling ? put_schedules(records, front, err) : PDEME_OK;
}

pdeme_status pdeme_records_end_tables(pdeme_records *records, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (int table = 0; table < PDEME_TABLE_COUNT; table++) {
        const pdeme_status committed = commit_output(records, &records->tables[table].file, err);
        status = committed == PDEME_OK ? status : committed;
    }
    return status;
}

pdeme_status pdeme_records_put_summary(pdeme_records *records, const pdeme_summary *summary,
                                       const char *former, pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, PDEME_SUMMARY_FILE, err));
    if (former) {
        fputs(former, file.stream);
    } else if (!pdeme_write_summary(file.stream, summary) && !ferror(file.stream)) {
        pdeme_file_drop(&file);
        return PDEME_NO_MEMORY(err);
    }
    return commit_output(records, &file, err);
}
