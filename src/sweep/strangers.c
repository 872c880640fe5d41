#include "src/sweep/strangers.h"
#include "src/study/changes.h"
#include "src/sweep/naming.h"
#include "src/sweep/problems.h"
#include "src/sweep/result.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct stranger {
    const char *name;
    sweep_path folder;
    pdeme_plan *plan;
} stranger;

typedef pdeme_status (*stranger_review)(sweep_strangers *on, const stranger *run, pdeme_error *err);

static pdeme_status adopt(sweep_strangers *on, size_t cell, const stranger *run, pdeme_error *err)
{
    on->former_names[cell] = strdup(run->folder.text);
    on->count--;
    if (!on->former_names[cell] ||
        sweep_index_enter(&on->names, sweep_hash(0, run->name), cell) != cell) {
        return PDEME_NO_MEMORY(err);
    }
    return on->take(on->context, &on->census->findings->cells[cell], run->folder.text, run->plan,
                    err);
}

static pdeme_status adopt_if_same(sweep_strangers *on, const stranger *run, pdeme_error *err)
{
    uint64_t fingerprint = 0;
    if (!sweep_fingerprint(run->plan, &fingerprint)) {
        return PDEME_NO_MEMORY(err);
    }
    on->count++;
    const size_t cell = sweep_index_find(&on->homeless, fingerprint);
    return cell == SWEEP_NOT_FOUND || on->former_names[cell] ? PDEME_OK : adopt(on, cell, run, err);
}

static pdeme_status hash_fixed_part(const pdeme_plan *plan, uint64_t *hash, pdeme_error *err)
{
    char *text = pdeme_plan_fixed_part(plan);
    if (!text) {
        return PDEME_NO_MEMORY(err);
    }
    *hash = sweep_hash(0, text);
    free(text);
    return PDEME_OK;
}

static pdeme_status list_kin(sweep_strangers *on, pdeme_error *err)
{
    for (size_t i = 0; i < on->census->findings->cell_count; i++) {
        const sweep_cell *cell = &on->census->findings->cells[i];
        if (on->former_names[i] || sweep_index_find(&on->homeless, cell->traits.fingerprint) != i) {
            continue;
        }
        PDEME_TRY(sweep_census_breathe(on->census, err));
        pdeme_plan *plan = NULL;
        uint64_t hash = 0;
        pdeme_status status = sweep_census_plan(on->census, cell, &plan, err);
        status = status == PDEME_OK ? hash_fixed_part(plan, &hash, err) : status;
        pdeme_plan_destroy(plan);
        PDEME_TRY(status);
        sweep_index_enter(&on->kin, hash, i);
    }
    return PDEME_OK;
}

/* As when a key was added and a limit raised. By its name, a run of a value that has left the grid
 * stays as it is. */
static pdeme_status adopt_if_kin(sweep_strangers *on, const stranger *run, pdeme_error *err)
{
    uint64_t hash = 0;
    PDEME_TRY(hash_fixed_part(run->plan, &hash, err));
    const size_t index = sweep_index_find(&on->kin, hash);
    if (index == SWEEP_NOT_FOUND || on->former_names[index]) {
        return PDEME_OK;
    }
    const sweep_cell *cell = &on->census->findings->cells[index];
    const bool can_go_on =
        cell->traits.budget == 0 || cell->traits.budget >= sweep_budget_of(run->plan);
    return can_go_on && sweep_name_is_part_of(run->name, basename(cell->folder))
               ? adopt(on, index, run, err)
               : PDEME_OK;
}

/* It may come back into the grid, so its problem keeps its reference point. */
static pdeme_status take_reference(sweep_strangers *on, const stranger *run, pdeme_error *err)
{
    (void)err;
    const size_t problem = sweep_index_find(&on->origins, sweep_origin_of(run->plan));
    if (problem != SWEEP_NOT_FOUND) {
        sweep_share_reference(&on->census->findings->problems[problem],
                              &run->plan->settings.reference);
    }
    return PDEME_OK;
}

static pdeme_status review_stranger(sweep_strangers *on, const char *name, stranger_review visit,
                                    pdeme_error *err)
{
    PDEME_TRY(sweep_census_breathe(on->census, err));
    char inside[sizeof SWEEP_CELLS + NAME_MAX + 1];
    snprintf(inside, sizeof inside, SWEEP_CELLS "/%s", name);
    stranger run = {name, sweep_path_of(on->census->request, inside)};
    run.plan = sweep_plan_in(run.folder.text);
    const pdeme_status status = run.plan ? visit(on, &run, err) : PDEME_OK;
    pdeme_plan_destroy(run.plan);
    return status;
}

static pdeme_status review_strangers(sweep_strangers *on, stranger_review visit, pdeme_error *err)
{
    struct dirent **entries = NULL;
    const int count =
        scandir(sweep_path_of(on->census->request, SWEEP_CELLS).text, &entries, NULL, alphasort);
    pdeme_status status = PDEME_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == PDEME_OK && *name != '.' &&
            sweep_index_find(&on->names, sweep_hash(0, name)) == SWEEP_NOT_FOUND) {
            status = review_stranger(on, name, visit, err);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

static pdeme_status list_cells(sweep_strangers *on, pdeme_error *err)
{
    const sweep_findings *findings = on->census->findings;
    for (size_t i = 0; i < findings->cell_count; i++) {
        const sweep_cell *cell = &findings->cells[i];
        PDEME_TRY(sweep_census_breathe(on->census, err));
        sweep_index_enter(&on->names, sweep_hash(0, basename(cell->folder)), i);
        if (access(sweep_path_of(on->census->request, cell->folder).text, F_OK) != 0) {
            sweep_index_enter(&on->homeless, cell->traits.fingerprint, i);
        }
    }
    on->former_names = (char **)calloc(findings->cell_count + 1, sizeof *on->former_names);
    return on->former_names ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status sweep_meet_strangers(sweep_strangers *on, pdeme_error *err)
{
    PDEME_TRY(list_cells(on, err));
    PDEME_TRY(review_strangers(on, adopt_if_same, err));
    if (on->count > 0 && on->homeless.numbers) {
        PDEME_TRY(list_kin(on, err));
        PDEME_TRY(review_strangers(on, adopt_if_kin, err));
    }
    for (size_t i = 0; i < on->census->findings->problem_count; i++) {
        if (!on->census->findings->problems[i].has_reference) {
            sweep_index_enter(&on->origins, on->census->findings->problems[i].origin, i);
        }
    }
    return on->origins.numbers ? review_strangers(on, take_reference, err) : PDEME_OK;
}

pdeme_status sweep_rename_strangers(const sweep_strangers *on, pdeme_error *err)
{
    for (size_t i = 0; i < on->census->findings->cell_count; i++) {
        const char *former = on->former_names[i];
        if (former &&
            rename(former, sweep_path_of(on->census->request, on->census->findings->cells[i].folder)
                               .text) != 0) {
            return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot rename %s: %s", former,
                              strerror(errno));
        }
    }
    return PDEME_OK;
}

bool sweep_strangers_release(sweep_strangers *on)
{
    for (size_t i = 0; on->former_names && i < on->census->findings->cell_count; i++) {
        free(on->former_names[i]);
    }
    free((void *)on->former_names);
    bool was_whole = sweep_index_release(&on->names);
    was_whole &= sweep_index_release(&on->homeless);
    was_whole &= sweep_index_release(&on->kin);
    return sweep_index_release(&on->origins) && was_whole;
}
