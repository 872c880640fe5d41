#include "src/store/tables.h"
#include "src/study/design_text.h"

#include <inttypes.h>

static void write_names(FILE *out, const pdeme_layout *layout)
{
    pdeme_write_variable_names(out, layout);
    pdeme_write_result_names(out, layout);
}

static void write_design(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                         size_t member)
{
    pdeme_write_variables(out, layout, members, member);
    pdeme_write_result(out, layout, members, member);
}

/* One cell on one line, which no spreadsheet takes for a formula. */
static void write_text(FILE *out, const char *text)
{
    text += strspn(text, " ");
    fputs(*text && strchr("=+-@", *text) ? ",\"'" : ",\"", out);
    for (; *text; text++) {
        if (*text == '\n') {
            fputs(text[1] ? " | " : "", out);
            text += strspn(text + 1, " ");
        } else {
            fputs(*text == '"' ? "\"" : "", out);
            fputc(*text, out);
        }
    }
    fputc('"', out);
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
    pdeme_write_number(out, ",", row->hypervolume);
    fprintf(out, ",%d,%" PRIu64 ",%" PRIu64, row->hypervolume_exact, row->front_size,
            row->feasible_members);
    if (isinf(row->least_violation)) {
        fputc(',', out);
    } else {
        pdeme_write_number(out, ",", row->least_violation);
    }
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        if (row->front_size > 0) {
            pdeme_write_number(out, ",", layout->signs[i] * row->best[i]);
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

static void write_origin(FILE *out, const pdeme_evaluation *evaluation)
{
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",",
            (uint64_t)evaluation->members->column[PDEME_ID][evaluation->member],
            evaluation->generation, evaluation->island);
}

void pdeme_write_evaluations_row(FILE *out, const pdeme_layout *layout,
                                 const pdeme_evaluation *evaluation)
{
    write_origin(out, evaluation);
    write_design(out, layout, evaluation->members, evaluation->member);
    fprintf(out, ",%d\n", pdeme_is_feasible(evaluation->members, evaluation->member));
}

void pdeme_write_failures_header(FILE *out, const pdeme_layout *layout)
{
    fputs("evaluation,generation,island,", out);
    pdeme_write_variable_names(out, layout);
    fprintf(out, "%s,cause,detail,stderr\n", layout->has_seeds ? ",seed" : "");
}

void pdeme_write_failures_row(FILE *out, const pdeme_layout *layout,
                              const pdeme_evaluation *evaluation, const pdeme_failure *failure)
{
    write_origin(out, evaluation);
    pdeme_write_variables(out, layout, evaluation->members, evaluation->member);
    if (layout->has_seeds) {
        fprintf(out, ",%" PRIu64, pdeme_seed_of(evaluation->members, evaluation->member));
    }
    fprintf(out, ",%s", pdeme_cause_name(failure->cause));
    write_text(out, failure->detail);
    write_text(out, failure->last_words);
    fputc('\n', out);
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
    pdeme_write_field(out, layout, passages, passage, PDEME_OBJECTIVES);
    fputc('\n', out);
}

void pdeme_write_front(FILE *out, const pdeme_layout *layout, const pdeme_population *front,
                       bool with_ids)
{
    write_names(out, layout);
    fputs(with_ids ? ",evaluation\n" : "\n", out);
    for (size_t i = 0; i < front->count; i++) {
        write_design(out, layout, front, i);
        if (with_ids) {
            fprintf(out, ",%" PRIu64, (uint64_t)front->column[PDEME_ID][i]);
        }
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

static void write_bin(FILE *out, const pdeme_layout *layout, const pdeme_niche *bin)
{
    const char *separator = ",";
    for (size_t i = 0; i < layout->width[PDEME_OBJECTIVES]; i++) {
        if (pdeme_subset_has(&bin->subset, i)) {
            fprintf(out, "%s%s", separator, layout->quantities[PDEME_OBJECTIVES][i].name);
            separator = " ";
        }
    }
    if (isnan(bin->performance)) {
        fputc(',', out);
    } else {
        pdeme_write_number(out, ",", bin->performance);
    }
}

void pdeme_write_niche_names(FILE *out, const pdeme_archive *archive)
{
    static const char *const names[] = {"", [PDEME_OF_CELLS] = "cell_index,",
                                        [PDEME_OF_BINS] =
                                            "bin_index,bin_subtasks,bin_performance,"};
    fputs(names[archive->kind], out);
}

void pdeme_write_niche(FILE *out, const pdeme_layout *layout, const pdeme_archive *archive,
                       size_t row)
{
    if (archive->kind == PDEME_NO_ARCHIVE) {
        return;
    }
    fprintf(out, "%zu", archive->niches[row].index);
    if (archive->kind == PDEME_OF_BINS) {
        write_bin(out, layout, &archive->niches[row]);
    }
    fputc(',', out);
}

void pdeme_write_archive(FILE *out, const pdeme_layout *layout, const pdeme_archive *archive)
{
    pdeme_write_niche_names(out, archive);
    write_names(out, layout);
    fputc('\n', out);
    for (size_t i = 0; i < archive->designs.count; i++) {
        pdeme_write_niche(out, layout, archive, i);
        write_design(out, layout, &archive->designs, i);
        fputc('\n', out);
    }
}
