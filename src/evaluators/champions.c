/* Reading designs back from a run folder with their results, and confirming those. */
#include "src/evaluators/solo.h"
#include "src/study/design_text.h"
#include "src/study/start.h"
#include "src/text/number.h"

#include <polydeme/embedding.h>

#include <stdlib.h>

static pdeme_status read_plan_beside(const char *path, pdeme_plan **plan, pdeme_error *err)
{
    char *study_path = NULL;
    if (asprintf(&study_path, "%.*sstudy.ini", (int)(basename(path) - path), path) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_study *study = NULL;
    pdeme_status status = pdeme_study_read(study_path, &study, err);
    if (status == PDEME_OK) {
        study->is_resolved = true;
        study->is_embedded = study->keys[PDEME_KEY_EMBEDDED].value != NULL;
        status = pdeme_plan_create(study, 1, plan, err);
    } else {
        pdeme_error_append(err,
                           "; champions come from a table in a run folder, like RUN/front.csv");
    }
    pdeme_study_destroy(study);
    free(study_path);
    return status;
}

/* A design that failed has empty cells, and gets NaN. */
static pdeme_status read_quantity(const char *name, pdeme_csv *csv, pdeme_population *champions,
                                  int field, size_t index, pdeme_error *err)
{
    size_t column = 0;
    PDEME_TRY(pdeme_csv_find(csv, name, &column, err));
    PDEME_TRY(pdeme_csv_settle_decimals(csv, &column, 1, err));
    for (size_t row = 0; row < champions->count; row++) {
        double *value = pdeme_row(champions, field, row) + index;
        *value = NAN;
        if (*pdeme_csv_cell(csv, row, column)) {
            PDEME_TRY(pdeme_csv_number(csv, row, column, value, err));
        }
    }
    return PDEME_OK;
}

static pdeme_status read_notes(size_t room, const pdeme_csv *csv, pdeme_population *champions,
                               pdeme_error *err)
{
    size_t column = 0;
    PDEME_TRY(pdeme_csv_find(csv, "note", &column, err));
    for (size_t row = 0; row < champions->count; row++) {
        const pdeme_status status =
            pdeme_read_byte_row("note", pdeme_csv_cell(csv, row, column), room,
                                pdeme_row(champions, PDEME_NOTE, row), err);
        if (status != PDEME_OK) {
            pdeme_sheet_blame(&csv->sheet, pdeme_csv_line(csv, row), err);
            return status;
        }
    }
    return PDEME_OK;
}

static pdeme_status read_table(const pdeme_layout *layout, const char *path, pdeme_csv *csv,
                               pdeme_population *champions, pdeme_error *err)
{
    PDEME_TRY(pdeme_designs_read(layout, path, csv, champions, err));
    if (pdeme_csv_has(csv, "check_failures")) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s holds the means of noise.check, which no evaluation repeats; take "
                          "champions from front.csv, archive.csv or bins.csv",
                          path);
    }
    size_t column = 0;
    if (layout->has_seeds) {
        PDEME_TRY(pdeme_csv_find(csv, "seed", &column, err));
    }
    PDEME_TRY(pdeme_seeds_read(csv, champions, err));
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++) {
            PDEME_TRY(
                read_quantity(layout->quantities[field][i].name, csv, champions, field, i, err));
        }
    }
    pdeme_layout_measure_violation(layout, champions);
    for (size_t row = 0; row < champions->count; row++) {
        if (isnan(*pdeme_row(champions, PDEME_OBJECTIVES, row))) {
            champions->column[PDEME_VIOLATION][row] = INFINITY;
        }
    }
    return layout->note_room > 0 ? read_notes(layout->note_room, csv, champions, err) : PDEME_OK;
}

pdeme_status pdeme_champions_read(const char *path, pdeme_plan **plan, pdeme_population **champions,
                                  pdeme_error *err)
{
    *plan = NULL;
    *champions = NULL;
    pdeme_csv csv = {0};
    pdeme_status status = path ? read_plan_beside(path, plan, err)
                               : PDEME_FAIL(err, PDEME_BAD_INPUT, "champions need a path");
    if (status == PDEME_OK) {
        status = pdeme_population_create(0, 0, 0, champions, err);
    }
    if (status == PDEME_OK) {
        status = read_table(&(*plan)->layout, path, &csv, *champions, err);
    }
    pdeme_csv_release(&csv);
    if (status != PDEME_OK) {
        pdeme_plan_destroy(*plan);
        pdeme_population_destroy(*champions);
        *plan = NULL;
        *champions = NULL;
    }
    return status;
}

static pdeme_status compare(const pdeme_layout *layout, const pdeme_population *recorded,
                            const pdeme_population *again, pdeme_error *err)
{
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++) {
            const double before = recorded->column[field][i];
            const double now = again->column[field][i];
            if (before != now) {
                return PDEME_FAIL(err, PDEME_EVALUATOR_FAILED,
                                  "%s was %s in the run, and is %s now",
                                  layout->quantities[field][i].name,
                                  pdeme_format_short(before).text, pdeme_format_short(now).text);
            }
        }
    }
    return PDEME_OK;
}

static pdeme_status replay(pdeme_solo *solo, const pdeme_population *champion,
                           pdeme_population *again, pdeme_error *err)
{
    if (!pdeme_population_extend(again, champion)) {
        return PDEME_NO_MEMORY(err);
    }
    size_t done = 0;
    PDEME_TRY(pdeme_solo_evaluate(solo, again, &done, err));
    if (pdeme_is_marked_as_failed(again, 0)) {
        pdeme_error_set(err, "the design fails now: ");
        pdeme_failure_describe(solo->evaluator->failure, err);
        return PDEME_EVALUATOR_FAILED;
    }
    PDEME_TRY(compare(&solo->plan.layout, champion, again, err));
    return pdeme_solo_finish(solo, err);
}

pdeme_status pdeme_champions_confirm(const pdeme_plan *plan, const pdeme_population *champions,
                                     size_t member, const pdeme_model *model, void *context,
                                     pdeme_error *err)
{
    pdeme_population again = pdeme_layout_population(&plan->layout);
    if (memcmp(again.width, champions->width, sizeof again.width) != 0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the champions are not designs of this plan");
    }
    if (member >= champions->count) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "there is no member %zu among %zu champions",
                          member, champions->count);
    }
    if (pdeme_has_failed(champions, member)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "that design failed, and has no result to confirm");
    }
    const pdeme_population champion = pdeme_population_view(champions, member, 1);
    pdeme_solo solo;
    pdeme_status status = pdeme_solo_begin(&solo, plan, model, context, err);
    if (status == PDEME_OK) {
        status = replay(&solo, &champion, &again, err);
    }
    pdeme_solo_release(&solo);
    pdeme_population_release(&again);
    return status;
}
