#include "src/report/sweep.h"
#include "operators/points.h"
#include "src/sweep/sweep.h"

#include <math.h>
#include <stdlib.h>

/* What the page holds. The settings are those with the best medians. */
enum {
    MOST_PROBLEMS = 30,
    MOST_SETTINGS = 200,
    MOST_BOXES = 40,
    MOST_CURVES = 8,
    MOST_DOTS = 50,
    MOST_FAILED_CELLS = 50,
};

bool report_is_sweep(const char *folder)
{
    return report_folder_has(folder, SWEEP_MANIFEST);
}

report_path report_cell_folder(const report_seeds *seeds, size_t cell)
{
    return report_path_of(seeds->folder,
                          json_string_value(json_object_get(seeds->cells[cell], "folder")));
}

const char *report_objective_name(const report_seeds *seeds, size_t objective)
{
    return json_string_value(json_object_get(json_array_get(seeds->objectives, objective), "name"));
}

bool report_is_maximized(const report_seeds *seeds, size_t objective)
{
    return json_is_true(json_object_get(json_array_get(seeds->objectives, objective), "maximize"));
}

static bool all_have_text(const json_t *list, const char *key)
{
    bool all_have = json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        all_have &= json_is_string(json_object_get(json_array_get(list, i), key));
    }
    return all_have;
}

/* Returns the part that is wrong, or NULL. */
static const char *damage_in(const json_t *sweep)
{
    const json_t *cells = json_object_get(sweep, "cells");
    const json_t *problems = json_object_get(sweep, "problems");
    if (!all_have_text(cells, "folder") || !all_have_text(cells, "status")) {
        return "cells";
    }
    if (!all_have_text(problems, "name") || !all_have_text(problems, "measure")) {
        return "problems";
    }
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *objectives = json_object_get(json_array_get(problems, i), "objectives");
        const json_t *settings = json_object_get(json_array_get(problems, i), "settings");
        if (!all_have_text(objectives, "name") || json_array_size(objectives) == 0 ||
            json_array_size(objectives) > PDEME_OBJECTIVE_LIMIT) {
            return "objectives";
        }
        if (!all_have_text(settings, "name") || !all_have_text(settings, "label")) {
            return "settings";
        }
    }
    return NULL;
}

/* A setting or a cell, to be sorted by `group`, rising `merit` and `place`. */
typedef struct entry {
    double group;
    double merit;
    size_t place;
} entry;

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    return a->group != b->group   ? (a->group < b->group ? -1 : 1)
           : a->merit != b->merit ? (a->merit < b->merit ? -1 : 1)
                                  : (a->place > b->place) - (a->place < b->place);
}

static double merit_of(const json_t *problem, const json_t *object, const char *key)
{
    const double value = report_number_in(object, key);
    const bool is_maximized = json_is_true(json_object_get(problem, "maximize"));
    return isnan(value) ? -(double)INFINITY : is_maximized ? value : -value;
}

/* One problem's finished cells, by setting, and then worst first. */
typedef struct comparison {
    const char *folder;
    const json_t *problem;
    entry *entries;
    json_t **cells;
    size_t count;
} comparison;

static void sort_cells(comparison *self, const json_t *cells, size_t problem)
{
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        const double setting = report_number_in(cell, "setting");
        if (report_number_in(cell, "problem") == (double)problem && !isnan(setting) &&
            report_text_is(cell, "status", "finished")) {
            self->entries[self->count++] =
                (entry){setting, merit_of(self->problem, cell, "measure"), i};
        }
    }
    qsort(self->entries, self->count, sizeof *self->entries, compare_entries);
    for (size_t i = 0; i < self->count; i++) {
        self->cells[i] = json_array_get(cells, self->entries[i].place);
    }
}

static report_seeds seeds_of(const comparison *self, size_t setting)
{
    report_seeds seeds = {self->folder, json_object_get(self->problem, "objectives"), self->cells};
    for (size_t i = 0; i < self->count && self->entries[i].group <= (double)setting; i++) {
        seeds.cells += self->entries[i].group < (double)setting;
        seeds.count += self->entries[i].group == (double)setting;
    }
    return seeds;
}

/* Of many seeds, evenly spaced ones from the worst to the best. */
static json_t *dots_of(const report_seeds *seeds)
{
    size_t first = 0;
    while (first < seeds->count && isnan(report_number_in(seeds->cells[first], "measure"))) {
        first++;
    }
    const size_t count = seeds->count - first;
    json_t *dots = json_array();
    for (size_t i = 0; i < count && i < MOST_DOTS; i++) {
        const size_t at = count > MOST_DOTS ? i * (count - 1) / (MOST_DOTS - 1) : i;
        const json_t *cell = seeds->cells[first + at];
        report_append(&dots, json_pack("{sO? sO}", "seed", json_object_get(cell, "seed"), "value",
                                       json_object_get(cell, "measure")));
    }
    return json_pack("{so sb so}", "dots", dots, "isThinned", count > MOST_DOTS, "infeasible",
                     report_count(first));
}

/* `standing` is 0 for the best median. */
static pdeme_status add_plots(const comparison *self, json_t *setting, size_t place,
                              size_t standing, pdeme_error *err)
{
    PDEME_TRY(report_set(setting, "place", report_count(place), err));
    if (standing >= MOST_BOXES) {
        return PDEME_OK;
    }
    const report_seeds seeds = seeds_of(self, place);
    PDEME_TRY(report_set(setting, "box", dots_of(&seeds), err));
    if (standing >= MOST_CURVES || seeds.count == 0) {
        return PDEME_OK;
    }
    PDEME_TRY(report_add_band(&seeds, setting, err));
    return json_array_size(seeds.objectives) > 1 ? report_add_median_front(&seeds, setting, err)
                                                 : PDEME_OK;
}

/* Leaves in the problem only the settings that the page holds, best first. */
static pdeme_status keep_best_settings(const comparison *self, json_t *problem, entry *standings,
                                       pdeme_error *err)
{
    const json_t *settings = json_object_get(problem, "settings");
    const size_t count = json_array_size(settings);
    for (size_t i = 0; i < count; i++) {
        standings[i] = (entry){0, -merit_of(problem, json_array_get(settings, i), "median"), i};
    }
    qsort(standings, count, sizeof *standings, compare_entries);
    for (size_t i = 0; i < count && i < MOST_SETTINGS; i++) {
        const size_t place = standings[i].place;
        PDEME_TRY(add_plots(self, json_array_get(settings, place), place, i, err));
    }
    PDEME_TRY(report_set(problem, "settingCount", report_count(count), err));
    json_t *kept = json_array();
    for (size_t i = 0; i < count && i < MOST_SETTINGS; i++) {
        report_append(&kept, json_incref(json_array_get(settings, standings[i].place)));
    }
    return report_set(problem, "settings", kept, err);
}

static pdeme_status prepare_problem(const char *folder, const json_t *sweep, size_t index,
                                    pdeme_error *err)
{
    json_t *problem = json_array_get(json_object_get(sweep, "problems"), index);
    const json_t *cells = json_object_get(sweep, "cells");
    comparison self = {folder, problem, calloc(json_array_size(cells) + 1, sizeof(entry)),
                       calloc(json_array_size(cells) + 1, sizeof(json_t *))};
    entry *standings =
        calloc(json_array_size(json_object_get(problem, "settings")) + 1, sizeof(entry));
    pdeme_status status = self.entries && self.cells && standings ? PDEME_OK : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK) {
        sort_cells(&self, cells, index);
        status = keep_best_settings(&self, problem, standings, err);
    }
    free(self.entries);
    free(self.cells);
    free(standings);
    return status;
}

/* How many cells have each status, and the first that failed. */
static json_t *census_of(const json_t *cells)
{
    static const char *const states[] = {"finished", "failed", "stopped", "running", "waiting"};
    json_t *counts = json_array();
    for (size_t state = 0; state < sizeof states / sizeof states[0]; state++) {
        size_t count = 0;
        for (size_t i = 0; i < json_array_size(cells); i++) {
            count += report_text_is(json_array_get(cells, i), "status", states[state]);
        }
        report_append(&counts, json_pack("[so]", states[state], report_count(count)));
    }
    json_t *failed = json_array();
    for (size_t i = 0; i < json_array_size(cells); i++) {
        json_t *cell = json_array_get(cells, i);
        if (report_text_is(cell, "status", "failed") &&
            json_array_size(failed) < MOST_FAILED_CELLS) {
            report_append(&failed, json_incref(cell));
        }
    }
    return json_pack("{so so so}", "count", report_count(json_array_size(cells)), "byStatus",
                     counts, "failed", failed);
}

static pdeme_status condense(const char *folder, json_t *sweep, pdeme_error *err)
{
    const char *damage = damage_in(sweep);
    if (damage) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s/" SWEEP_MANIFEST " is damaged: its %s are not whole", folder, damage);
    }
    json_t *problems = json_object_get(sweep, "problems");
    PDEME_TRY(report_set(sweep, "problemCount", report_count(json_array_size(problems)), err));
    while (json_array_size(problems) > MOST_PROBLEMS) {
        json_array_remove(problems, json_array_size(problems) - 1);
    }
    for (size_t i = 0; i < json_array_size(problems); i++) {
        PDEME_TRY(prepare_problem(folder, sweep, i, err));
    }
    return report_set(sweep, "cells", census_of(json_object_get(sweep, "cells")), err);
}

pdeme_status report_read_sweep(const char *folder, json_t *data, pdeme_error *err)
{
    /* Asked first, so that a job that ends meanwhile is not taken for killed. */
    const char *state = report_job_state(folder, SWEEP_LOCK);
    json_t *sweep = NULL;
    const pdeme_status loaded = report_load_json(folder, SWEEP_MANIFEST, &sweep, err);
    PDEME_TRY(report_set(data, "sweep", sweep ? sweep : json_null(), err));
    PDEME_TRY(loaded);
    if (sweep && !report_text_is(sweep, "status", "running")) {
        state = json_string_value(json_object_get(sweep, "status"));
    }
    PDEME_TRY(report_set(data, "status", json_string(state), err));
    PDEME_TRY(report_set(data, "kind", json_string("sweep"), err));
    return condense(folder, sweep, err);
}
