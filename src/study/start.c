#include "src/study/start.h"
#include "src/study/added.h"
#include "src/study/design_text.h"
#include "src/study/variables.h"
#include "src/text/lines.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

#define BAR "|"

static pdeme_status find_columns(const pdeme_csv *csv, const pdeme_list *names, size_t *columns,
                                 pdeme_error *err)
{
    if (csv->header_line == 0 && csv->names.count != names->count) {
        return PDEME_REFUSE_LINE(&csv->sheet, pdeme_csv_line(csv, 0), err,
                                 "with no header to name them, the columns must be the %zu "
                                 "variable%s in order, but the file has %zu",
                                 names->count, pdeme_plural(names->count), csv->names.count);
    }
    for (size_t i = 0; i < names->count; i++) {
        columns[i] = i;
        if (csv->header_line > 0) {
            PDEME_TRY(pdeme_csv_find(csv, names->items[i], &columns[i], err));
        }
    }
    return PDEME_OK;
}

/* Reads one variable's value into its place in the design. */
static pdeme_status read_value(const pdeme_layout *layout, size_t index, const char *text,
                               double *design, pdeme_error *err)
{
    const pdeme_quantity *variable = &layout->quantities[PDEME_VARIABLES][index];
    return variable->room > 0
               ? pdeme_read_byte_row(variable->name, text, variable->room, design, err)
               : pdeme_variable_read(variable, text, &design[index], err);
}

static pdeme_status read_row(const pdeme_layout *layout, const pdeme_csv *csv, size_t row,
                             const size_t *columns, double *design, pdeme_error *err)
{
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        const pdeme_quantity *variable = &layout->quantities[PDEME_VARIABLES][i];
        const char *cell = pdeme_csv_cell(csv, row, columns[i]);
        if (!*cell) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is empty", variable->name);
        }
        if (read_value(layout, i, cell, design, err) != PDEME_OK) {
            pdeme_csv_advise(variable->choices.count + variable->room > 0 ? "" : cell, err);
            return PDEME_BAD_INPUT;
        }
    }
    return pdeme_design_check(layout, design, err);
}

static pdeme_status read_rows(const pdeme_layout *layout, pdeme_csv *csv, const size_t *columns,
                              pdeme_population *designs, pdeme_error *err)
{
    PDEME_TRY(pdeme_csv_settle_decimals(csv, columns, layout->width[PDEME_VARIABLES], err));
    if (!pdeme_population_reserve(designs, csv->sheet.count)) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t row = 0; row < csv->sheet.count; row++, designs->count++) {
        const pdeme_status status =
            read_row(layout, csv, row, columns, pdeme_row(designs, PDEME_VARIABLES, row), err);
        if (status != PDEME_OK) {
            pdeme_sheet_blame(&csv->sheet, pdeme_csv_line(csv, row), err);
            return status;
        }
        designs->column[PDEME_ID][row] = (double)(row + 1);
    }
    return PDEME_OK;
}

/* Asked before any room is made, since a short text may stand for a wide design. `places` is the
 * size of the first generation, or 0 if the designs are not for one. */
static pdeme_status check_count(const pdeme_layout *layout, size_t count, uint64_t places,
                                const char *subject, pdeme_error *err)
{
    if (places > 0 && count > places) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s %zu designs, but the first generation has only %" PRIu64
                          "; keep fewer, or raise algorithm.population or islands.count",
                          subject, count, places);
    }
    const size_t numbers = pdeme_layout_numbers(layout);
    return (double)count * (double)numbers > PDEME_NUMBER_LIMIT
               ? PDEME_FAIL(err, PDEME_BAD_INPUT,
                            "%s %zu designs of %zu numbers each, which is past the limit of 500 "
                            "million",
                            subject, count, numbers)
               : PDEME_OK;
}

static uint64_t places_of(const pdeme_plan *plan)
{
    return plan->settings.islands * plan->settings.population;
}

static pdeme_status read_designs(const pdeme_layout *layout, const char *path, uint64_t places,
                                 pdeme_csv *csv, pdeme_population *designs, pdeme_error *err)
{
    *csv = (pdeme_csv){0};
    *designs = pdeme_layout_population(layout);
    pdeme_list names = {0};
    size_t *columns = calloc(layout->width[PDEME_VARIABLES], sizeof *columns);
    bool has_room = columns != NULL;
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        has_room &= pdeme_list_add(&names, "%s", layout->quantities[PDEME_VARIABLES][i].name);
    }
    pdeme_status status = has_room ? pdeme_csv_read(csv, path, &names, err) : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK) {
        status = find_columns(csv, &names, columns, err);
    }
    if (status == PDEME_OK && check_count(layout, csv->sheet.count, places, "holds", err)) {
        status =
            PDEME_FAIL(err, PDEME_BAD_INPUT, "%s %s", csv->sheet.name, err ? err->message : "");
    }
    if (status == PDEME_OK) {
        status = read_rows(layout, csv, columns, designs, err);
    }
    pdeme_list_release(&names);
    free(columns);
    return status;
}

pdeme_status pdeme_designs_read(const pdeme_layout *layout, const char *path, pdeme_csv *csv,
                                pdeme_population *designs, pdeme_error *err)
{
    return read_designs(layout, path, 0, csv, designs, err);
}

pdeme_status pdeme_seeds_read(const pdeme_csv *csv, pdeme_population *designs, pdeme_error *err)
{
    const bool has_seeds = designs->width[PDEME_SEED] > 0;
    const bool has_column = has_seeds && pdeme_csv_has(csv, "seed");
    size_t column = 0;
    if (has_column) {
        PDEME_TRY(pdeme_csv_find(csv, "seed", &column, err));
    }
    for (size_t row = 0; has_seeds && row < designs->count; row++) {
        const char *cell = has_column ? pdeme_csv_cell(csv, row, column) : NULL;
        uint64_t seed = PDEME_PLAIN_SEED;
        if (cell && (!pdeme_parse_count(cell, &seed) || seed > INT32_MAX)) {
            return PDEME_REFUSE_LINE(&csv->sheet, pdeme_csv_line(csv, row), err,
                                     "seed is \"%s\", but must be a whole number from 0 to %d",
                                     pdeme_excerpt_of(cell, SIZE_MAX).text, INT32_MAX);
        }
        designs->column[PDEME_SEED][row] = (double)seed;
    }
    return PDEME_OK;
}

static pdeme_status read_file(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    const char *name = plan->settings.start;
    /* A study may be read more than once, so it cannot take standard input. */
    char *path = pdeme_study_locate(study, strcmp(name, "-") == 0 ? "./-" : name);
    if (!path) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_csv csv;
    const pdeme_status status =
        read_designs(&plan->layout, path, places_of(plan), &csv, &plan->start, err);
    if (status != PDEME_OK) {
        pdeme_error_append(err, "%s", pdeme_path_advice(name));
    }
    pdeme_csv_release(&csv);
    free(path);
    return status;
}

static pdeme_status read_design(const pdeme_layout *layout, char *text, double *design,
                                pdeme_error *err)
{
    const size_t width = layout->width[PDEME_VARIABLES];
    size_t count = 0;
    for (const char *word; (word = strtok_r(NULL, PDEME_BLANKS, &text)); count++) {
        if (count < width) {
            PDEME_TRY(read_value(layout, count, word, design, err));
        }
    }
    return count == width
               ? pdeme_design_check(layout, design, err)
               : PDEME_FAIL(err, PDEME_BAD_INPUT, "a design has %zu value%s for the %zu variable%s",
                            count, pdeme_plural(count), width, pdeme_plural(width));
}

static pdeme_status read_list(pdeme_plan *plan, char *list, pdeme_error *err)
{
    pdeme_population *start = &plan->start;
    size_t count = 0;
    for (const char *at = list; *at; at++) {
        count += at[0] == *BAR && at[1] && at[1] != *BAR;
    }
    PDEME_TRY(check_count(&plan->layout, count, places_of(plan), "it holds", err));
    for (char *text; (text = strtok_r(NULL, BAR, &list));) {
        PDEME_TRY(pdeme_population_add(start, NULL, NULL, NULL, err));
        PDEME_TRY(read_design(&plan->layout, text,
                              pdeme_row(start, PDEME_VARIABLES, start->count - 1), err));
    }
    return PDEME_OK;
}

static pdeme_status write_list(pdeme_plan *plan, pdeme_error *err)
{
    size_t size = 0;
    free(plan->settings.start);
    plan->settings.start = NULL;
    FILE *out = open_memstream(&plan->settings.start, &size);
    /* A list past the limit is refused with the whole study, so its end need not be written. */
    for (size_t row = 0; out && row < plan->start.count && ftell(out) <= PDEME_TEXT_LIMIT; row++) {
        const double *design = pdeme_row(&plan->start, PDEME_VARIABLES, row);
        fputs(row > 0 ? " " BAR : BAR, out);
        if (pdeme_genome_room(&plan->layout) > 0) {
            fputc(' ', out);
            pdeme_write_byte_row(out, design, plan->start.width[PDEME_VARIABLES]);
            continue;
        }
        for (size_t i = 0; i < plan->start.width[PDEME_VARIABLES]; i++) {
            const char *choice =
                pdeme_choice_name(&plan->layout.quantities[PDEME_VARIABLES][i], design[i]);
            fprintf(out, " %s", choice ? choice : pdeme_format_short(design[i]).text);
        }
    }
    return out && fclose(out) == 0 ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_plan_resolve_start(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_entry *entry = &study->keys[PDEME_KEY_START];
    plan->start = pdeme_layout_population(&plan->layout);
    if (!settings->start && !study->added) {
        return PDEME_OK;
    }
    const pdeme_status status = !settings->start           ? PDEME_OK
                                : *settings->start == *BAR ? read_list(plan, settings->start, err)
                                                           : read_file(plan, study, err);
    if (status != PDEME_OK) {
        pdeme_study_blame(study, entry, err);
        return status;
    }
    if (study->added && check_count(&plan->layout, plan->start.count + study->added->number,
                                    places_of(plan), "the study has", err) != PDEME_OK) {
        pdeme_study_blame(study, entry, err);
        return PDEME_BAD_INPUT;
    }
    PDEME_TRY(pdeme_take_added_designs(plan, study, err));
    if (plan->start.count == 0) {
        return PDEME_REFUSE(study, entry, err, "it holds no design");
    }
    plan->settings.is_word[PDEME_KEY_START] = false;
    return write_list(plan, err);
}
