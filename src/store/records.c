#include "src/store/records.h"
#include "src/store/folder.h"

#include <stdlib.h>

#define STUDY "study.ini"

pdeme_status pdeme_records_open(pdeme_records *records, const pdeme_plan *plan, const char *folder,
                                pdeme_error *err)
{
    PDEME_TRY(pdeme_folder_claim(folder, err));
    *records = (pdeme_records){.plan = plan, .folder = strdup(folder)};
    if (!records->folder) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(pdeme_records_put_study(records, NULL, err));
    PDEME_TRY(pdeme_file_begin(&records->history, folder, "history.csv", err));
    pdeme_write_history_header(records->history.stream, &plan->layout);
    if (plan->settings.keep_evaluations) {
        PDEME_TRY(pdeme_file_begin(&records->evaluations, folder, "evaluations.csv", err));
        pdeme_write_evaluations_header(records->evaluations.stream, &plan->layout);
    }
    if (plan->settings.keep_migrations) {
        PDEME_TRY(pdeme_file_begin(&records->migrations, folder, "migrations.csv", err));
        pdeme_write_migrations_header(records->migrations.stream, &plan->layout);
    }
    return PDEME_OK;
}

static void drop_tables(pdeme_records *records)
{
    pdeme_file_drop(&records->history);
    pdeme_file_drop(&records->evaluations);
    pdeme_file_drop(&records->migrations);
}

void pdeme_records_release(pdeme_records *records)
{
    drop_tables(records);
    free(records->folder);
    *records = (pdeme_records){0};
}

void pdeme_records_erase(pdeme_records *records)
{
    drop_tables(records);
    if (records->folder) {
        pdeme_folder_vacate(records->folder, STUDY);
    }
}

pdeme_status pdeme_records_put_study(pdeme_records *records, const pdeme_reference *reference,
                                     pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, STUDY, err));
    pdeme_plan_write(records->plan, reference, file.stream);
    return pdeme_file_commit(&file, err);
}

void pdeme_records_add_milestone(pdeme_records *records, const pdeme_milestone *milestone)
{
    if (records->history.stream) {
        records->history.is_precious = true;
        pdeme_write_history_row(records->history.stream, &records->plan->layout, milestone);
    }
}

void pdeme_records_add_evaluation(pdeme_records *records, const pdeme_population *members,
                                  size_t member, uint64_t generation, uint64_t island)
{
    if (records->evaluations.stream) {
        records->evaluations.is_precious = true;
        pdeme_write_evaluations_row(records->evaluations.stream, &records->plan->layout, members,
                                    member, generation, island);
    }
}

void pdeme_records_add_passage(pdeme_records *records, const pdeme_population *passages,
                               size_t passage)
{
    if (records->migrations.stream) {
        records->migrations.is_precious = true;
        pdeme_write_migrations_row(records->migrations.stream, &records->plan->layout, passages,
                                   passage);
    }
}

pdeme_status pdeme_records_flush(pdeme_records *records, pdeme_error *err)
{
    PDEME_TRY(pdeme_file_flush(&records->history, err));
    PDEME_TRY(pdeme_file_flush(&records->evaluations, err));
    return pdeme_file_flush(&records->migrations, err);
}

pdeme_status pdeme_records_put_results(pdeme_records *records, const pdeme_population *front,
                                       const pdeme_population *islands, pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    const pdeme_plan *plan = records->plan;
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, "front.csv", err));
    pdeme_write_front(file.stream, &plan->layout, front);
    PDEME_TRY(pdeme_file_commit(&file, err));
    PDEME_TRY(pdeme_file_begin(&file, records->folder, "population.csv", err));
    pdeme_write_islands(file.stream, &plan->layout, islands, plan->settings.islands);
    return pdeme_file_commit(&file, err);
}

pdeme_status pdeme_records_end_tables(pdeme_records *records, pdeme_error *err)
{
    pdeme_file *tables[] = {&records->history, &records->evaluations, &records->migrations};
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++) {
        const pdeme_status committed = pdeme_file_commit(tables[i], err);
        status = committed == PDEME_OK ? status : committed;
    }
    return status;
}

pdeme_status pdeme_records_put_summary(pdeme_records *records, const pdeme_summary *summary,
                                       pdeme_error *err)
{
    if (!records->folder) {
        return PDEME_OK;
    }
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, records->folder, "summary.json", err));
    if (!pdeme_write_summary(file.stream, summary) && !ferror(file.stream)) {
        pdeme_file_drop(&file);
        return PDEME_NO_MEMORY(err);
    }
    return pdeme_file_commit(&file, err);
}
