#include "src/study/layout.h"
#include "internal/byte_row.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

bool pdeme_layout_allocate(pdeme_layout *layout, int field, size_t width)
{
    layout->quantities[field] = calloc(width + 1, sizeof(pdeme_quantity));
    layout->width[field] = layout->quantities[field] ? width : 0;
    return layout->quantities[field] != NULL;
}

bool pdeme_layout_seal(pdeme_layout *layout)
{
    const size_t width = layout->width[PDEME_VARIABLES];
    layout->lower = calloc(width + 1, sizeof(double));
    layout->upper = calloc(width + 1, sizeof(double));
    layout->genes = calloc(width + 1, sizeof *layout->genes);
    layout->signs = calloc(layout->width[PDEME_OBJECTIVES] + 1, sizeof(double));
    layout->grid = calloc(layout->width[PDEME_BEHAVIOURS] + 1, sizeof *layout->grid);
    layout->limits = calloc(layout->width[PDEME_CONSTRAINTS] + 1, sizeof *layout->limits);
    if (!layout->lower || !layout->upper || !layout->genes || !layout->signs || !layout->grid ||
        !layout->limits) {
        return false;
    }
    for (size_t i = 0; i < layout->width[PDEME_CONSTRAINTS]; i++) {
        const pdeme_quantity *constraint = &layout->quantities[PDEME_CONSTRAINTS][i];
        layout->limits[i] = (pdeme_limit){constraint->limit, constraint->sign};
    }
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        layout->signs[i] = layout->quantities[PDEME_OBJECTIVES][i].sign;
    }
    for (size_t i = 0; i < layout->width[PDEME_BEHAVIOURS]; i++) {
        layout->grid[i] = layout->quantities[PDEME_BEHAVIOURS][i].axis;
    }
    bool is_plain = true;
    for (size_t i = 0; i < width; i++) {
        const pdeme_gene gene = layout->genes[i] = layout->quantities[PDEME_VARIABLES][i].gene;
        layout->lower[i] = gene.lower;
        layout->upper[i] = gene.upper;
        is_plain &= gene.kind == PDEME_REAL_GENE && gene.deviation == 0.0;
    }
    if (is_plain) {
        free(layout->genes);
        layout->genes = NULL;
    }
    return true;
}

bool pdeme_layout_is_discrete(const pdeme_layout *layout)
{
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        if (pdeme_is_continuous(&layout->quantities[PDEME_VARIABLES][i].gene)) {
            return false;
        }
    }
    return true;
}

void pdeme_layout_release(pdeme_layout *layout)
{
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0, next_owner = 0; i < layout->width[field]; i++) {
            pdeme_quantity *quantity = &layout->quantities[field][i];
            free(quantity->name);
            if (i >= next_owner) {
                next_owner = i + quantity->array_size;
                pdeme_list_release(&quantity->choices);
            }
        }
        free(layout->quantities[field]);
    }
    free(layout->lower);
    free(layout->upper);
    free(layout->genes);
    free(layout->signs);
    free(layout->grid);
    free(layout->limits);
    *layout = (pdeme_layout){0};
}

pdeme_status pdeme_layout_of_problem(pdeme_layout *layout, const pdeme_problem *problem,
                                     size_t variables, size_t objectives, pdeme_error *err)
{
    const size_t widths[PDEME_FIELD_COUNT] = {variables, objectives, problem->constraints};
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        if (!pdeme_layout_allocate(layout, field, widths[field])) {
            return PDEME_NO_MEMORY(err);
        }
        for (size_t i = 0; i < widths[field]; i++) {
            char *name = NULL;
            if (asprintf(&name, "%c%zu", "xfg"[field], i + 1) < 0) {
                return PDEME_NO_MEMORY(err);
            }
            layout->quantities[field][i] = (pdeme_quantity){.name = name, .sign = 1.0};
        }
    }
    for (size_t i = 0; i < variables; i++) {
        layout->quantities[PDEME_VARIABLES][i].gene = pdeme_gene_of_problem(problem, variables, i);
    }
    return pdeme_layout_seal(layout) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_population pdeme_layout_population(const pdeme_layout *layout)
{
    const size_t genome_width = pdeme_byte_row_width(pdeme_genome_room(layout));
    pdeme_population shape =
        pdeme_population_shaped(genome_width > 0 ? genome_width : layout->width[PDEME_VARIABLES],
                                layout->width[PDEME_OBJECTIVES], layout->width[PDEME_CONSTRAINTS]);
    shape.width[PDEME_BEHAVIOURS] = layout->width[PDEME_BEHAVIOURS];
    shape.width[PDEME_NOTE] = pdeme_byte_row_width(layout->note_room);
    shape.width[PDEME_SEED] = layout->has_seeds;
    return shape;
}

size_t pdeme_layout_numbers(const pdeme_layout *layout)
{
    const pdeme_population shape = pdeme_layout_population(layout);
    size_t numbers = 0;
    for (int c = 0; c <= PDEME_NOTE; c++) {
        numbers += shape.width[c];
    }
    return numbers;
}

void pdeme_layout_flip(const pdeme_layout *layout, double *objectives, size_t rows)
{
    const size_t width = layout->width[PDEME_OBJECTIVES];
    for (size_t i = 0; i < width; i++) {
        for (size_t row = 0; layout->quantities[PDEME_OBJECTIVES][i].sign < 0 && row < rows;
             row++) {
            objectives[row * width + i] = -objectives[row * width + i];
        }
    }
}

void pdeme_layout_measure_violation(const pdeme_layout *layout, pdeme_population *members)
{
    const pdeme_quantity *limits = layout->quantities[PDEME_CONSTRAINTS];
    for (size_t member = 0; member < members->count; member++) {
        const double *values = pdeme_row(members, PDEME_CONSTRAINTS, member);
        double total = 0.0;
        for (size_t i = 0; i < layout->width[PDEME_CONSTRAINTS]; i++) {
            const double excess = limits[i].sign * (values[i] - limits[i].limit);
            if (excess > 0.0 || isnan(excess)) { /* fmin() makes a NaN the worst */
                const double unit = limits[i].limit != 0.0 ? fabs(limits[i].limit) : 1.0;
                total = fmin(total + excess / unit, DBL_MAX);
            }
        }
        members->column[PDEME_VIOLATION][member] = total;
    }
}
