#include "src/sweep/grid.h"
#include "src/text/words.h"

#include <stdlib.h>

static pdeme_status read_axis(pdeme_study *study, const pdeme_entry *line, pdeme_list *axis,
                              pdeme_error *err)
{
    const pdeme_entry *plain = pdeme_study_find(study, line->name);
    if (!plain) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the study declares no such name");
    }
    if (plain == &study->keys[PDEME_KEY_REFERENCE]) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "the cells of a problem share one reference point; give it under [output]");
    }
    const bool is_overridden = plain->value && plain->line == 0 && line->line > 0;
    if (is_overridden) {
        return pdeme_list_add(axis, "%s", plain->value) ? PDEME_OK : PDEME_NO_MEMORY(err);
    }
    return sweep_read_alternatives(line, axis, err);
}

pdeme_status sweep_grid_read(sweep_grid *grid, pdeme_study *study, pdeme_error *err)
{
    *grid = (sweep_grid){study, calloc(study->swept_count + 1, sizeof *grid->axes), 1};
    if (!grid->axes) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_entry *algorithm = &study->keys[PDEME_KEY_ALGORITHM];
    if (algorithm->value && algorithm->line == 0 && strchr(algorithm->value, ',')) {
        return PDEME_REFUSE(
            study, algorithm, err,
            "to compare them, set sweep.algorithm.name; to mix them, join them by +");
    }
    for (size_t i = 0; i < study->swept_count; i++) {
        pdeme_entry *line = &study->swept[i];
        const pdeme_status status = read_axis(study, line, &grid->axes[i], err);
        if (status != PDEME_OK) {
            pdeme_study_blame(study, line, err);
            return status;
        }
        grid->size *= grid->axes[i].count;
        if (grid->size > SWEEP_MOST_CELLS) {
            return PDEME_REFUSE(
                study, line, err,
                "with this key the grid has %zu cells, and a sweep may have 100,000", grid->size);
        }
    }
    return PDEME_OK;
}

void sweep_grid_release(sweep_grid *grid)
{
    for (size_t i = 0; grid->axes && i < grid->study->swept_count; i++) {
        pdeme_list_release(&grid->axes[i]);
    }
    free(grid->axes);
}

pdeme_status sweep_grid_select(const sweep_grid *grid, size_t combination, pdeme_error *err)
{
    pdeme_study *study = grid->study;
    for (size_t i = study->swept_count; i-- > 0; combination /= grid->axes[i].count) {
        const pdeme_list *axis = &grid->axes[i];
        const pdeme_entry *line = &study->swept[i];
        PDEME_TRY(pdeme_study_set(study, line->name, axis->items[combination % axis->count], err));
        pdeme_study_find(study, line->name)->line = line->line;
    }
    return PDEME_OK;
}

static void name_combination(pdeme_study *study, pdeme_error *err)
{
    for (size_t i = 0; i < study->swept_count; i++) {
        const char *key = study->swept[i].name;
        pdeme_error_append(err, "%s%s = %s", i == 0 ? "\n  in the cell: " : ", ", key,
                           pdeme_excerpt_of(pdeme_study_find(study, key)->value, SIZE_MAX).text);
    }
}

pdeme_status sweep_grid_plan(const sweep_grid *grid, size_t combination, pdeme_plan **out,
                             pdeme_error *err)
{
    *out = NULL;
    PDEME_TRY(sweep_grid_select(grid, combination, err));
    const pdeme_entry *islands = &grid->study->keys[PDEME_KEY_ISLANDS];
    if (islands->value && pdeme_same_word(islands->value, "ranks")) {
        return PDEME_REFUSE(
            grid->study, islands, err,
            "the cells of a sweep share its ranks, so give the islands as a number");
    }
    const pdeme_status status = pdeme_plan_create(grid->study, 1, out, err);
    if (status != PDEME_OK) {
        name_combination(grid->study, err);
    }
    return status;
}
