#include "src/sweep/simulators.h"
#include "src/evaluators/diagnosis.h"
#include "src/evaluators/kit.h"
#include "src/evaluators/sources.h"
#include "src/run/checkpoint.h"
#include "src/study/simulator.h"
#include "src/sweep/naming.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static uint64_t hash_of_files(const pdeme_settings *settings)
{
    const char *const texts[] = {settings->python, settings->command,   settings->library,
                                 settings->inputs, settings->templates, settings->directory};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        hash = sweep_hash(hash, texts[i] ? texts[i] : "");
    }
    return hash;
}

static pdeme_status find_library(const pdeme_settings *settings, pdeme_error *err)
{
    char *path = pdeme_path_from(settings->directory, settings->library);
    const pdeme_status status =
        !path ? PDEME_NO_MEMORY(err)
        : access(path, R_OK) == 0
            ? PDEME_OK
            : PDEME_FAIL(err, PDEME_BAD_INPUT, "problem.library: cannot read %s: %s", path,
                         strerror(errno));
    free(path);
    return status;
}

static pdeme_status find_command(const sweep_request *request, const pdeme_plan *plan,
                                 pdeme_error *err)
{
    pdeme_kit kit = {0};
    const pdeme_status status =
        plan->settings.calling == PDEME_ONCE ? pdeme_kit_load(&kit, plan, err) : PDEME_OK;
    pdeme_kit_release(&kit);
    /* A sweep that has begun may have nothing left to run, on a machine without the solver. */
    const bool has_begun = access(sweep_path_of(request, SWEEP_MANIFEST).text, F_OK) == 0;
    return status == PDEME_OK && !has_begun ? pdeme_foresee_command(plan, err) : status;
}

pdeme_status sweep_find_simulator(sweep_simulators *all, const sweep_request *request,
                                  sweep_cell *cell, const pdeme_plan *plan, pdeme_error *err)
{
    cell->simulator = sweep_index_enter(&all->known, hash_of_files(&plan->settings), all->count);
    if (cell->simulator < all->count) {
        return PDEME_OK;
    }
    if ((all->count & (all->count - 1)) == 0) {
        pdeme_bytes *surveys = reallocarray(all->surveys, 2 * all->count + 1, sizeof *surveys);
        if (!surveys) {
            return PDEME_NO_MEMORY(err);
        }
        all->surveys = surveys;
    }
    /* In a node's own copy, a set-up command may make the files. */
    const bool needs_files = !request->workplace;
    const pdeme_survey_terms terms = {plan->settings.directory, request->folder, needs_files};
    PDEME_TRY(pdeme_sources_survey(plan, terms, &all->surveys[all->count++], err));
    if (needs_files && plan->settings.command) {
        return find_command(request, plan, err);
    }
    return needs_files && plan->settings.library ? find_library(&plan->settings, err) : PDEME_OK;
}

static bool mark_if_other(sweep_findings *findings, sweep_cell *cell, pdeme_bytes earlier,
                          pdeme_bytes later)
{
    sweep_problem *problem = &findings->problems[cell->problem];
    pdeme_error changes;
    cell->has_other_simulator = pdeme_sources_differ(earlier, later, &changes);
    if (cell->has_other_simulator && !problem->changes) {
        problem->changes = strdup(changes.message);
    }
    return cell->has_other_simulator;
}

bool sweep_compare_sources(const sweep_simulators *all, sweep_findings *findings, sweep_cell *cell,
                           pdeme_bytes sources)
{
    return mark_if_other(findings, cell, sources, all->surveys[cell->simulator]);
}

bool sweep_compare_recorded_sources(const sweep_simulators *all, const sweep_request *request,
                                    sweep_findings *findings, sweep_cell *cell)
{
    const sweep_path folder = sweep_path_of(request, cell->folder);
    pdeme_checkpoint first = {0};
    bool is_damaged = false;
    pdeme_error ignored;
    const bool differs =
        pdeme_checkpoint_get(&(pdeme_shelf){folder.text, PDEME_SHELF_OF_RUN}, 0, &first,
                             &is_damaged, &ignored) == PDEME_OK &&
        mark_if_other(findings, cell, all->surveys[cell->simulator], first.sources);
    pdeme_checkpoint_release(&first);
    return differs;
}

void sweep_simulators_release(sweep_simulators *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->surveys[i].data);
    }
    free(all->surveys);
    sweep_index_release(&all->known);
}
