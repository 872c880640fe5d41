#include "src/study/added.h"
#include "internal/byte_row.h"
#include "src/study/variables.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <stdlib.h>

static pdeme_status add(pdeme_study *study, const void *contents, size_t size, bool is_genome,
                        pdeme_error *err)
{
    if (!study || (!contents && size > 0)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a known design needs a study and its values");
    }
    pdeme_added_design *design = malloc(sizeof *design + size);
    if (!design) {
        return PDEME_NO_MEMORY(err);
    }
    *design = (pdeme_added_design){study->added, study->added ? study->added->number + 1 : 1,
                                   is_genome, size};
    if (size > 0) {
        memcpy(design->contents, contents, size);
    }
    study->added = design;
    return PDEME_OK;
}

pdeme_status pdeme_study_add_design(pdeme_study *study, const double *variables, size_t count,
                                    pdeme_error *err)
{
    return count > PDEME_VARIABLE_LIMIT
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "a design has at most %d variables",
                            PDEME_VARIABLE_LIMIT)
               : add(study, variables, count * sizeof *variables, false, err);
}

pdeme_status pdeme_study_add_genome(pdeme_study *study, const void *bytes, size_t size,
                                    pdeme_error *err)
{
    return size > PDEME_GENOME_LIMIT
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "a genome has at most %d bytes",
                            PDEME_GENOME_LIMIT)
               : add(study, bytes, size, true, err);
}

/* By way of its text, so that it is judged as a row of a file would be. */
static pdeme_status take_value(const pdeme_quantity *variable, double given, double *value,
                               pdeme_error *err)
{
    const char *choice = given == floor(given) ? pdeme_choice_name(variable, given) : NULL;
    if (!isfinite(given) || (!choice && variable->choices.count > 0)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is no %s", variable->name,
                          variable->choices.count > 0 ? "place in its list" : "finite number");
    }
    return pdeme_variable_read(variable, choice ? choice : pdeme_format_short(given).text, value,
                               err);
}

static pdeme_status take_design(const pdeme_layout *layout, const pdeme_added_design *given,
                                double *design, pdeme_error *err)
{
    const size_t room = pdeme_genome_room(layout);
    if (given->is_genome != (room > 0)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "this study takes pdeme_study_add_%s()",
                          room > 0 ? "genome" : "design");
    }
    if (given->is_genome && given->size > room) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "it has %zu bytes, but the study allows %zu",
                          given->size, room);
    }
    if (given->is_genome) {
        pdeme_byte_row_put(design, pdeme_byte_row_width(room), given->contents, given->size);
        return PDEME_OK;
    }
    const size_t width = layout->width[PDEME_VARIABLES];
    if (given->size != width * sizeof(double)) {
        const size_t count = given->size / sizeof(double);
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "it has %zu value%s for the %zu variable%s", count,
                          pdeme_plural(count), width, pdeme_plural(width));
    }
    for (size_t i = 0; i < width; i++) {
        PDEME_TRY(take_value(&layout->quantities[PDEME_VARIABLES][i], given->contents[i],
                             &design[i], err));
    }
    return pdeme_design_check(layout, design, err);
}

pdeme_status pdeme_take_added_designs(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    const size_t before = plan->start.count;
    for (const pdeme_added_design *given = study->added; given; given = given->earlier) {
        PDEME_TRY(pdeme_population_add(&plan->start, NULL, NULL, NULL, err));
    }
    for (const pdeme_added_design *given = study->added; given; given = given->earlier) {
        double *design = pdeme_row(&plan->start, PDEME_VARIABLES, before + given->number - 1);
        const pdeme_status status = take_design(&plan->layout, given, design, err);
        if (status != PDEME_OK) {
            return PDEME_FAIL(err, status, "added design %zu: %s", given->number,
                              err ? err->message : "");
        }
    }
    return PDEME_OK;
}
