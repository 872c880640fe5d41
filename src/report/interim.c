/* The results of a run that has not written any, from its latest checkpoint. */
#include "src/report/run.h"
#include "src/run/archive.h"
#include "src/run/checkpoint.h"
#include "src/run/front.h"

#include <stdlib.h>
#include <unistd.h>

/* A running job removes old checkpoints, perhaps between the listing and the reading. */
enum { LISTINGS = 5 };

typedef struct members {
    pdeme_population *islands;
    pdeme_population front;
    pdeme_archive archive;
} members;

static pdeme_status read_members(const pdeme_plan *plan, const pdeme_checkpoint *checkpoint,
                                 members *all, pdeme_error *err)
{
    if (checkpoint->snapshot_count != plan->settings.islands) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "it has %zu islands", checkpoint->snapshot_count);
    }
    for (size_t island = 0; island < checkpoint->snapshot_count; island++) {
        pdeme_reader reader = pdeme_reader_of(checkpoint->snapshots[island]);
        pdeme_read_count(&reader); /* the island */
        pdeme_read_count(&reader); /* its evaluations */
        all->islands[island] = pdeme_layout_population(&plan->layout);
        pdeme_read_population(&reader, &all->islands[island]);
        if (reader.damage) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s", reader.damage);
        }
        if (reader.no_memory || !pdeme_front_append(&all->front, &all->islands[island])) {
            return PDEME_NO_MEMORY(err);
        }
    }
    if (!pdeme_front_reduce(&all->front)) {
        return PDEME_NO_MEMORY(err);
    }
    if (all->front.count > 0 && !pdeme_is_feasible(&all->front, 0)) {
        all->front.count = 0;
    }
    return pdeme_archive_fill(&all->archive, plan, all->islands, &all->front)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

static pdeme_status write_tables(report_run *run, const members *all, pdeme_error *err)
{
    const pdeme_plan *plan = run->plan;
    for (int result = 0; result < REPORT_RESULT_COUNT; result++) {
        size_t size = 0;
        FILE *out = open_memstream(&run->interim.tables[result], &size);
        if (!out) {
            return PDEME_NO_MEMORY(err);
        }
        if (result == REPORT_FRONT) {
            pdeme_write_front(out, &plan->layout, &all->front,
                              plan->settings.calling == PDEME_ONCE);
        } else if (result == REPORT_POPULATION) {
            pdeme_write_islands(out, &plan->layout, all->islands, plan->settings.islands);
        } else {
            pdeme_write_archive(out, &plan->layout, &all->archive);
        }
        const bool has_failed = ferror(out);
        if (fclose(out) != 0 || has_failed) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return PDEME_OK;
}

static pdeme_status tabulate(report_run *run, const pdeme_checkpoint *checkpoint, pdeme_error *err)
{
    const pdeme_plan *plan = run->plan;
    const pdeme_population nobody = pdeme_layout_population(&plan->layout);
    members all = {
        calloc(plan->settings.islands, sizeof *all.islands), nobody, {.designs = nobody}};
    if (!all.islands) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_status status = read_members(plan, checkpoint, &all, err);
    if (status == PDEME_OK) {
        status = write_tables(run, &all, err);
    }
    for (size_t island = 0; island < plan->settings.islands; island++) {
        pdeme_population_release(&all.islands[island]);
    }
    free(all.islands);
    pdeme_population_release(&all.front);
    pdeme_archive_release(&all.archive);
    return status;
}

/* One that is damaged or has gone is no failure, since `resume` too would try the one before. */
static pdeme_status try_checkpoint(report_run *run, const pdeme_shelf *shelf, uint64_t number,
                                   pdeme_error *err)
{
    report_interim *interim = &run->interim;
    const pdeme_error path = pdeme_shelf_path(shelf, number);
    pdeme_checkpoint checkpoint;
    bool is_damaged = false;
    pdeme_status status = pdeme_checkpoint_get(shelf, number, &checkpoint, &is_damaged, err);
    if (status == PDEME_OK && number == 0) {
        interim->starts = checkpoint.starts;
    } else if (status == PDEME_OK) {
        interim->generation = number;
        status = tabulate(run, &checkpoint, err);
        if (status == PDEME_BAD_INPUT) {
            pdeme_error_set(err, "%s does not fit study.ini: %s", path.message, err->message);
        }
    } else if (access(path.message, F_OK) != 0) {
        status = PDEME_OK;
    } else if (is_damaged) {
        interim->damage = *err;
        status = PDEME_OK;
    }
    pdeme_checkpoint_release(&checkpoint);
    return status;
}

pdeme_status report_read_interim(report_run *run, pdeme_error *err)
{
    const pdeme_shelf shelf = {run->folder, PDEME_SHELF_OF_RUN};
    pdeme_status status = try_checkpoint(run, &shelf, 0, err);
    for (int i = 0; i < LISTINGS && status == PDEME_OK && run->interim.generation == 0; i++) {
        uint64_t *numbers = NULL;
        size_t count = 0;
        status = pdeme_shelf_list(&shelf, &numbers, &count, err);
        for (size_t at = 0; status == PDEME_OK && at < count && run->interim.generation == 0;
             at++) {
            status = try_checkpoint(run, &shelf, numbers[at], err);
        }
        free(numbers);
    }
    return status;
}
