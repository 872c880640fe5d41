#include "src/sweep/tables.h"
#include "src/csv/csv.h"
#include "src/store/file.h"
#include "src/text/number.h"

#include <inttypes.h>
#include <math.h>

static void put_text(FILE *out, const char *text)
{
    fputc(',', out);
    pdeme_csv_write_cell(out, text);
}

static void put_number(FILE *out, double value)
{
    char text[PDEME_NUMBER_SIZE] = "";
    if (!isnan(value)) {
        pdeme_format_exact(text, value);
    }
    fprintf(out, ",%s", text);
}

static void put_error(FILE *out, const char *error)
{
    pdeme_error line;
    pdeme_error_set(&line, "%s", error ? error : "");
    for (char *at = line.message; (at = strpbrk(at, "\r\n"));) {
        *at = ' ';
    }
    put_text(out, line.message);
}

/* In brackets, since a spreadsheet takes "-1 3" for a formula. */
static void put_reference(FILE *out, const sweep_problem *problem)
{
    fputc(',', out);
    for (size_t i = 0; problem->has_reference && i < problem->objective_count; i++) {
        fprintf(out, "%s%s", i == 0 ? "\"[" : ", ",
                pdeme_format_short(problem->objectives[i].reference).text);
    }
    fputs(problem->has_reference ? "]\"" : "", out);
}

static void put_result(FILE *out, const sweep_findings *findings, const sweep_cell *cell)
{
    const sweep_result *result = &cell->result;
    const sweep_problem *problem = &findings->problems[cell->problem];
    for (size_t i = 0; i < findings->key_count; i++) {
        fputs(i > 0 ? "," : "", out);
        pdeme_csv_write_cell(out, cell->values[i]);
    }
    put_number(out, result->hypervolume);
    fprintf(out, ",%" PRIu64 ",", result->evaluations);
    if (!isnan(result->seconds)) {
        pdeme_print_number(out, (pdeme_number_style){0, 3, 'f'}, result->seconds);
    }
    put_text(out, sweep_state_name(result->state));
    put_text(out, problem->name);
    put_reference(out, problem);
    put_number(out, result->best);
    put_number(out, result->coverage);
    put_number(out, result->qd_score);
    put_number(out, result->performance);
    fprintf(out, ",%" PRIu64, result->failed_evaluations);
    put_text(out, cell->folder);
    put_error(out, cell->error);
    fputc('\n', out);
}

static void write_results(FILE *out, const sweep_findings *findings)
{
    for (size_t i = 0; i < findings->key_count; i++) {
        pdeme_csv_write_cell(out, findings->keys[i]);
        fputc(',', out);
    }
    fputs("hypervolume,evaluations,seconds,status,problem,reference,best,coverage,qd_score,"
          "performance,failed_evaluations,folder,error\n",
          out);
    for (size_t i = 0; i < findings->cell_count; i++) {
        put_result(out, findings, &findings->cells[i]);
    }
}

static void put_all_but_seed(FILE *out, const sweep_findings *findings, char *const *texts)
{
    for (size_t i = 0; i < findings->key_count; i++) {
        if (strcmp(findings->keys[i], SWEEP_SEED_KEY) != 0) {
            put_text(out, texts[i]);
        }
    }
}

static void put_test(FILE *out, const sweep_pair *pair)
{
    put_number(out, pair->p);
    put_number(out, pair->p_holm);
    put_number(out, pair->effect_size);
}

static void put_setting(FILE *out, const sweep_findings *findings, const sweep_problem *problem,
                        const sweep_setting *setting)
{
    pdeme_csv_write_cell(out, problem->name);
    put_all_but_seed(out, findings, findings->cells[setting->first_cell].values);
    put_text(out, sweep_measure_name(problem));
    fprintf(out, ",%zu", setting->seeds);
    put_number(out, setting->median);
    put_number(out, setting->lower_quartile);
    put_number(out, setting->upper_quartile);
    put_test(out, &setting->against_best);
    put_text(out, setting->verdict);
    fprintf(out, ",%" PRIu64 ",%" PRIu64 ",%d\n", setting->least_evaluations,
            setting->most_evaluations, problem->has_unequal_evaluations);
}

static void write_comparison(FILE *out, const sweep_findings *findings)
{
    fputs("problem", out);
    put_all_but_seed(out, findings, findings->keys);
    fputs(",measure,seeds,median,lower_quartile,upper_quartile,p,p_holm,effect_size,verdict,"
          "least_evaluations,most_evaluations,unequal_evaluations\n",
          out);
    for (size_t i = 0; i < findings->problem_count; i++) {
        const sweep_problem *problem = &findings->problems[i];
        for (size_t k = 0; k < problem->setting_count; k++) {
            put_setting(out, findings, problem, &problem->settings[k]);
        }
    }
}

static void write_pairs(FILE *out, const sweep_findings *findings)
{
    fputs("problem,first,second,p,p_holm,effect_size\n", out);
    for (size_t i = 0; i < findings->problem_count; i++) {
        const sweep_problem *problem = &findings->problems[i];
        for (const sweep_pair *pair = problem->pairs; pair < problem->pairs + problem->pair_count;
             pair++) {
            pdeme_csv_write_cell(out, problem->name);
            put_text(out, problem->settings[pair->first].name);
            put_text(out, problem->settings[pair->second].name);
            put_test(out, pair);
            fputc('\n', out);
        }
    }
}

pdeme_status sweep_put_tables(const char *folder, const sweep_findings *findings, pdeme_error *err)
{
    static const struct {
        const char *name;
        void (*write)(FILE *out, const sweep_findings *findings);
    } tables[] = {{"results.csv", write_results},
                  {"comparison.csv", write_comparison},
                  {"pairs.csv", write_pairs}};
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++) {
        pdeme_file file = {0};
        PDEME_TRY(pdeme_file_begin(&file, folder, tables[i].name, err));
        tables[i].write(file.stream, findings);
        PDEME_TRY(pdeme_file_commit(&file, err));
    }
    return PDEME_OK;
}
