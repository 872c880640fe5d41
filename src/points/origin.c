#include "src/points/origin.h"
#include "src/text/words.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* Leaves the neighbour's path in `found`, which has PATH_MAX bytes. */
static bool has_neighbour(const char *path, const char *name, char *found)
{
    const int folder = (int)(basename(path) - path);
    return snprintf(found, PATH_MAX, "%.*s%s", folder, path, name) < PATH_MAX &&
           access(found, F_OK) == 0;
}

static bool has_name_of_results(const char *path)
{
    static const char *const names[] = {"front.csv",   "population.csv", "evaluations.csv",
                                        "archive.csv", "bins.csv",       "check.csv"};
    bool is_listed = false;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        is_listed |= pdeme_same_word(basename(path), names[i]);
    }
    return is_listed;
}

pdeme_status pdeme_origin_find(const char *path, pdeme_plan **out, pdeme_error *err)
{
    *out = NULL;
    char found[PATH_MAX];
    /* Users call their own studies study.ini too, and keep other tables beside them. */
    const bool is_of_run = has_name_of_results(path) ||
                           has_neighbour(path, "summary.json", found) ||
                           has_neighbour(path, "checkpoints", found);
    if (strcmp(path, "-") == 0 || !is_of_run || access(path, F_OK) != 0 ||
        !has_neighbour(path, "study.ini", found)) {
        return PDEME_OK;
    }
    pdeme_study *study = NULL;
    pdeme_status status = pdeme_study_read(found, &study, err);
    if (status == PDEME_OK) {
        study->is_resolved = true; /* so the simulator need not be here */
        study->is_embedded = study->keys[PDEME_KEY_EMBEDDED].value != NULL;
        status = pdeme_plan_create(study, 1, out, err);
    }
    pdeme_study_destroy(study);
    if (status == PDEME_BAD_INPUT) {
        pdeme_error_append(err, "\n  %s follows that study, unless it is read from standard input",
                           path);
    }
    return status;
}

bool pdeme_origin_matches(const pdeme_plan *plan, const pdeme_csv *csv)
{
    bool has_any = false;
    for (size_t i = 0; i < plan->layout.width[PDEME_OBJECTIVES]; i++) {
        has_any |= pdeme_csv_has(csv, pdeme_plan_name(plan, PDEME_OBJECTIVES, i));
    }
    return has_any && csv->header_line > 0;
}

const pdeme_quantity *pdeme_origin_objective(const pdeme_plan *plan, const char *name)
{
    for (size_t i = 0; plan && i < plan->layout.width[PDEME_OBJECTIVES]; i++) {
        if (pdeme_same_word(name, pdeme_plan_name(plan, PDEME_OBJECTIVES, i))) {
            return &plan->layout.quantities[PDEME_OBJECTIVES][i];
        }
    }
    return NULL;
}

/* The columns of a design's results: the objectives that the table has, and then the constraints.
 */
typedef struct results {
    size_t *columns;
    size_t objectives;
    size_t count;
} results;

static pdeme_status find_results(const pdeme_plan *plan, pdeme_csv *csv, results *out,
                                 pdeme_error *err)
{
    const char *name = NULL;
    for (size_t i = 0; (name = pdeme_plan_name(plan, PDEME_OBJECTIVES, i)); i++) {
        if (pdeme_csv_has(csv, name)) {
            PDEME_TRY(pdeme_csv_find(csv, name, &out->columns[out->count++], err));
        }
    }
    out->objectives = out->count;
    /* A copy that was cut down to the objectives no longer says which rows are feasible. */
    bool tells_feasibility = pdeme_csv_has(csv, "feasible");
    for (size_t i = 0; (name = pdeme_plan_name(plan, PDEME_CONSTRAINTS, i)); i++) {
        tells_feasibility |= pdeme_csv_has(csv, name);
    }
    if (!tells_feasibility) {
        return PDEME_OK;
    }
    for (size_t i = 0; (name = pdeme_plan_name(plan, PDEME_CONSTRAINTS, i)); i++) {
        if (pdeme_csv_find(csv, name, &out->columns[out->count++], err) != PDEME_OK) {
            pdeme_error_append(err, "; it is a constraint of the study.ini beside the file");
            return PDEME_BAD_INPUT;
        }
    }
    return PDEME_OK;
}

static pdeme_status judge_row(const pdeme_plan *plan, const pdeme_csv *csv, const results *found,
                              size_t row, pdeme_population *member, pdeme_error *err)
{
    bool has_failed = true;
    for (size_t i = 0; i < found->count; i++) {
        has_failed &= !*pdeme_csv_cell(csv, row, found->columns[i]);
    }
    if (has_failed || found->count == found->objectives) {
        *member->column[PDEME_VIOLATION] = has_failed ? INFINITY : 0.0;
        return PDEME_OK;
    }
    for (size_t i = found->objectives; i < found->count; i++) {
        PDEME_TRY(pdeme_csv_number(csv, row, found->columns[i],
                                   &member->column[PDEME_CONSTRAINTS][i - found->objectives], err));
    }
    pdeme_layout_measure_violation(&plan->layout, member);
    return PDEME_OK;
}

pdeme_status pdeme_origin_judge(const pdeme_plan *plan, pdeme_csv *csv, double *violation,
                                pdeme_error *err)
{
    const size_t *width = plan->layout.width;
    results found = {calloc(width[PDEME_OBJECTIVES] + width[PDEME_CONSTRAINTS], sizeof(size_t))};
    pdeme_population member = pdeme_layout_population(&plan->layout);
    pdeme_status status =
        found.columns ? pdeme_population_add(&member, NULL, NULL, NULL, err) : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK) {
        status = find_results(plan, csv, &found, err);
    }
    if (status == PDEME_OK) {
        status = pdeme_csv_settle_decimals(csv, found.columns, found.count, err);
    }
    for (size_t row = 0; row < csv->sheet.count && status == PDEME_OK; row++) {
        status = judge_row(plan, csv, &found, row, &member, err);
        violation[row] = *member.column[PDEME_VIOLATION];
    }
    pdeme_population_release(&member);
    free(found.columns);
    return status;
}
