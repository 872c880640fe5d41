#include "src/store/tables.h"
#include "src/text/number.h"

#include <inttypes.h>

static void write_number(FILE *out, const char *separator, double value)
{
    char text[PDEME_NUMBER_SIZE];
    pdeme_format_exact(text, value);
    fputs_unlocked(separator, out);
    fputs_unlocked(text, out);
}

static double sign_of(const pdeme_layout *layout, int field, size_t index)
{
    return field == PDEME_OBJECTIVES ? layout->quantities[field][index].sign : 1.0;
}

/* The study's names need no quotes. */
static void write_names(FILE *out, const pdeme_layout *layout)
{
    const char *separator = "";
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++, separator = ",") {
            fprintf(out, "%s%s", separator, layout->quantities[field][i].name);
        }
    }
}

static void write_design(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                         size_t member)
{
    const char *separator = "";
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        const double *values = pdeme_row(members, field, member);
        for (size_t i = 0; i < layout->width[field]; i++, separator = ",") {
            write_number(out, separator, sign_of(layout, field, i) * values[i]);
        }
    }
}

/* The prefix keeps the user's names apart from the table's own. */
static void end_header_with_objectives(FILE *out, const pdeme_layout *layout, const char *prefix)
{
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        fprintf(out, ",%s_%s", prefix, layout->quantities[PDEME_OBJECTIVES][i].name);
    }
    fputc('\n', out);
}

void pdeme_write_history_header(FILE *out, const pdeme_layout *layout)
{
    fputs("generation,evaluations,hypervolume,hypervolume_exact,front_size,feasible_members,"
          "least_violation",
          out);
    end_header_with_objectives(out, layout, "best");
}

void pdeme_write_history_row(FILE *out, const pdeme_layout *layout, const pdeme_milestone *row)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64, row->generation, row->evaluations);
    write_number(out, ",", row->hypervolume);
    fprintf(out, ",%d,%" PRIu64 ",%" PRIu64, row->hypervolume_exact, row->front_size,
            row->feasible_members);
    write_number(out, ",", row->least_violation);
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        if (row->front_size > 0) {
            write_number(out, ",", sign_of(layout, PDEME_OBJECTIVES, i) * row->best[i]);
        } else {
            fputc(',', out);
        }
    }
    fputc('\n', out);
}

void pdeme_write_evaluations_header(FILE *out, const pdeme_layout *layout)
{
    fputs("evaluation,generation,island,", out);
    write_names(out, layout);
    fputs(",feasible\n", out);
}

void pdeme_write_evaluations_row(FILE *out, const pdeme_layout *layout,
                                 const pdeme_population *members, size_t member,
                                 uint64_t generation, uint64_t island)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",",
            (uint64_t)members->column[PDEME_ID][member], generation, island);
    write_design(out, layout, members, member);
    fprintf(out, ",%d\n", pdeme_is_feasible(members, member));
}

void pdeme_write_migrations_header(FILE *out, const pdeme_layout *layout)
{
    fputs("generation,arrival,from,to,known,survived,evaluation,feasible", out);
    end_header_with_objectives(out, layout, "migrant");
}

void pdeme_write_migrations_row(FILE *out, const pdeme_layout *layout,
                                const pdeme_population *passages, size_t passage)
{
    for (size_t fact = 0; fact < PDEME_PASSAGE_FACTS; fact++) {
        fprintf(out, "%" PRIu64 ",", (uint64_t)pdeme_row(passages, PDEME_VARIABLES, passage)[fact]);
    }
    fprintf(out, "%" PRIu64 ",%d", (uint64_t)passages->column[PDEME_ID][passage],
            pdeme_is_feasible(passages, passage));
    const double *objectives = pdeme_row(passages, PDEME_OBJECTIVES, passage);
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        write_number(out, ",", sign_of(layout, PDEME_OBJECTIVES, i) * objectives[i]);
    }
    fputc('\n', out);
}

void pdeme_write_front(FILE *out, const pdeme_layout *layout, const pdeme_population *front)
{
    write_names(out, layout);
    fputc('\n', out);
    for (size_t i = 0; i < front->count; i++) {
        write_design(out, layout, front, i);
        fputc('\n', out);
    }
}

void pdeme_write_islands(FILE *out, const pdeme_layout *layout, const pdeme_population *islands,
                         size_t count)
{
    write_names(out, layout);
    fputs(",island,feasible\n", out);
    for (size_t island = 0; island < count; island++) {
        for (size_t i = 0; i < islands[island].count; i++) {
            write_design(out, layout, &islands[island], i);
            fprintf(out, ",%zu,%d\n", island, pdeme_is_feasible(&islands[island], i));
        }
    }
}
