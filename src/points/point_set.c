/* Choosing a table's objectives, and reading their values. */
#include "src/points/point_set.h"
#include "src/points/origin.h"
#include "src/text/words.h"

#include <stdlib.h>

enum { MOST_NAMES_SHOWN = 8, LONGEST_NAME_SHOWN = 40 };

typedef struct request {
    const char *objectives; /* these two as the caller gave them */
    const char *maximize;
    const pdeme_point_set *like; /* for a reference front; otherwise NULL */
    pdeme_list wanted;
    pdeme_list maximized;
    pdeme_list expected; /* every name that the header may have */
} request;

void pdeme_point_set_describe(const pdeme_point_set *set, pdeme_error *err)
{
    pdeme_error_append(err, "%zu objective%s (", set->dimensions, pdeme_plural(set->dimensions));
    for (size_t d = 0; d < set->dimensions && d < MOST_NAMES_SHOWN; d++) {
        pdeme_error_append(err, "%s%s", d > 0 ? ", " : "",
                           pdeme_excerpt_of(pdeme_point_set_name(set, d), LONGEST_NAME_SHOWN).text);
    }
    pdeme_error_append(err, "%s)", set->dimensions > MOST_NAMES_SHOWN ? ", ..." : "");
}

/* Only commas part them, since a column's name may hold blanks. */
static bool split_names(pdeme_list *list, const char *text)
{
    char *ended = NULL;
    if (asprintf(&ended, "%s,", text ? text : "") < 0) {
        return false;
    }
    const bool has_room = pdeme_list_split(list, ended);
    free(ended);
    return has_room;
}

static bool list_names(request *asked, const pdeme_plan *plan)
{
    bool has_room = split_names(&asked->wanted, asked->objectives) &&
                    split_names(&asked->maximized, asked->maximize) &&
                    split_names(&asked->expected, asked->objectives) &&
                    split_names(&asked->expected, asked->maximize);
    for (size_t d = 0; asked->like && d < asked->like->dimensions; d++) {
        has_room &= pdeme_list_add(&asked->expected, "%s", pdeme_point_set_name(asked->like, d));
    }
    for (pdeme_field field = PDEME_VARIABLES; plan && field <= PDEME_OBJECTIVES; field++) {
        for (size_t i = 0; i < plan->layout.width[field]; i++) {
            has_room &= pdeme_list_add(&asked->expected, "%s", pdeme_plan_name(plan, field, i));
        }
    }
    return has_room;
}

static size_t objective_in(const pdeme_point_set *set, size_t column)
{
    size_t d = 0;
    while (d < set->dimensions && set->columns[d] != column) {
        d++;
    }
    return d;
}

static pdeme_status add_column(pdeme_point_set *set, size_t column, pdeme_error *err)
{
    const char *file = set->csv.sheet.name;
    const char *name = set->csv.names.items[column];
    if (objective_in(set, column) < set->dimensions) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s: the objective %s is listed twice", file,
                          pdeme_excerpt_of(name, SIZE_MAX).text);
    }
    if (set->dimensions == PDEME_OBJECTIVE_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s: at most %d columns can be objectives; choose them with --objectives",
                          file, PDEME_OBJECTIVE_LIMIT);
    }
    const pdeme_quantity *declared = pdeme_origin_objective(set->plan, name);
    set->signs[set->dimensions] = declared ? declared->sign : 1.0;
    set->columns[set->dimensions++] = column;
    return PDEME_OK;
}

static pdeme_status add_named(pdeme_point_set *set, const char *name, pdeme_error *err)
{
    size_t column = 0;
    PDEME_TRY(pdeme_csv_find(&set->csv, name, &column, err));
    return add_column(set, column, err);
}

/* pandas gives that name to an index that it has read back. */
static bool names_an_index(const char *name)
{
    return !*name || strcmp(name, "#") == 0 || strncmp(name, "Unnamed: ", strlen("Unnamed: ")) == 0;
}

static pdeme_status add_every_column(pdeme_point_set *set, pdeme_error *err)
{
    const pdeme_csv *csv = &set->csv;
    for (size_t column = 0; column < csv->names.count; column++) {
        const bool is_index = names_an_index(csv->names.items[column]);
        if ((is_index && set->dimensions == 0) ||
            (!csv->has_values[column] && csv->sheet.count > 0)) {
            continue;
        }
        if (is_index) {
            return PDEME_REFUSE_LINE(&csv->sheet, csv->header_line, err,
                                     "column %zu has values but no name; name it, or choose the "
                                     "columns with --objectives",
                                     csv->places[column] + 1);
        }
        PDEME_TRY(add_column(set, column, err));
    }
    return PDEME_OK;
}

static pdeme_status add_usual(pdeme_point_set *set, pdeme_error *err)
{
    if (!set->plan) {
        return add_every_column(set, err);
    }
    for (size_t i = 0; i < set->plan->layout.width[PDEME_OBJECTIVES]; i++) {
        PDEME_TRY(add_named(set, pdeme_plan_name(set->plan, PDEME_OBJECTIVES, i), err));
    }
    return PDEME_OK;
}

static pdeme_status choose_as_asked(pdeme_point_set *set, const request *asked, pdeme_error *err)
{
    for (size_t i = 0; i < asked->wanted.count; i++) {
        PDEME_TRY(add_named(set, asked->wanted.items[i], err));
    }
    if (!asked->objectives) {
        PDEME_TRY(add_usual(set, err));
    }
    if (set->dimensions == 0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s: %s", set->csv.sheet.name,
                          asked->objectives ? "--objectives names no column"
                                            : "no column has both a name and values");
    }
    set->has_given_senses = asked->maximize != NULL;
    for (size_t d = 0; d < set->dimensions && set->has_given_senses; d++) {
        set->signs[d] = 1.0;
    }
    for (size_t i = 0; i < asked->maximized.count; i++) {
        size_t column = 0;
        PDEME_TRY(pdeme_csv_find(&set->csv, asked->maximized.items[i], &column, err));
        if (objective_in(set, column) == set->dimensions) {
            pdeme_error_set(err, "%s: --maximize names %s, which is not among the ",
                            set->csv.sheet.name,
                            pdeme_excerpt_of(asked->maximized.items[i], SIZE_MAX).text);
            pdeme_point_set_describe(set, err);
            return PDEME_BAD_INPUT;
        }
        set->signs[objective_in(set, column)] = -1.0;
    }
    return PDEME_OK;
}

/* By name if the two files share one, and otherwise in order. */
static pdeme_status choose_like(pdeme_point_set *front, const pdeme_point_set *like,
                                pdeme_error *err)
{
    bool shares_name = false;
    for (size_t d = 0; d < like->dimensions; d++) {
        shares_name |= pdeme_csv_has(&front->csv, pdeme_point_set_name(like, d));
    }
    if (shares_name && front->csv.header_line > 0) {
        for (size_t d = 0; d < like->dimensions; d++) {
            PDEME_TRY(add_named(front, pdeme_point_set_name(like, d), err));
        }
    } else {
        PDEME_TRY(add_usual(front, err));
    }
    if (front->dimensions != like->dimensions) {
        pdeme_error_set(err, "%s has ", front->csv.sheet.name);
        pdeme_point_set_describe(front, err);
        pdeme_error_append(err, ", but %s has ", like->csv.sheet.name);
        pdeme_point_set_describe(like, err);
        return PDEME_BAD_INPUT;
    }
    for (size_t d = 0; d < like->dimensions; d++) {
        if (front->signs[d] < like->signs[d] && !like->has_given_senses) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT,
                              "the study of %s maximises %s, but in %s it would be minimised; say "
                              "which with --maximize",
                              front->csv.sheet.name, pdeme_point_set_name(front, d),
                              like->csv.sheet.name);
        }
        front->signs[d] = like->signs[d];
    }
    return PDEME_OK;
}

static pdeme_status read_row(pdeme_point_set *set, size_t row, const request *asked,
                             pdeme_error *err)
{
    double *point = set->values + row * set->dimensions;
    for (size_t d = 0; d < set->dimensions && !isinf(set->violation[row]); d++) {
        if (pdeme_csv_number(&set->csv, row, set->columns[d], &point[d], err) != PDEME_OK) {
            if (row == 0 && !asked->objectives && !asked->like && !set->plan) {
                pdeme_error_append(err, "; every column is an objective unless --objectives lists "
                                        "them, and only one row may hold names or units");
            }
            return PDEME_BAD_INPUT;
        }
        point[d] = point[d] * set->signs[d] + 0.0; /* which turns -0 into 0 */
    }
    return PDEME_OK;
}

static pdeme_status read_values(pdeme_point_set *set, const request *asked, pdeme_error *err)
{
    const size_t rows = set->csv.sheet.count;
    set->values = calloc(rows * set->dimensions + 1, sizeof *set->values);
    set->violation = calloc(rows + 1, sizeof *set->violation);
    if (!set->values || !set->violation) {
        return PDEME_NO_MEMORY(err);
    }
    if (set->plan) {
        PDEME_TRY(pdeme_origin_judge(set->plan, &set->csv, set->violation, err));
    }
    PDEME_TRY(pdeme_csv_settle_decimals(&set->csv, set->columns, set->dimensions, err));
    for (size_t row = 0; row < rows; row++) {
        PDEME_TRY(read_row(set, row, asked, err));
    }
    return PDEME_OK;
}

static pdeme_status fill(pdeme_point_set *set, const char *path, request *asked, pdeme_error *err)
{
    PDEME_TRY(pdeme_origin_find(path, &set->plan, err));
    if (!list_names(asked, set->plan)) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(pdeme_csv_read(&set->csv, path, &asked->expected, err));
    if (set->plan && !pdeme_origin_matches(set->plan, &set->csv)) {
        pdeme_plan_destroy(set->plan);
        set->plan = NULL;
    }
    PDEME_TRY(asked->like ? choose_like(set, asked->like, err) : choose_as_asked(set, asked, err));
    return read_values(set, asked, err);
}

static pdeme_status create(const char *path, request asked, pdeme_point_set **out, pdeme_error *err)
{
    *out = NULL;
    if (!path) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "reading points needs a path");
    }
    pdeme_point_set *set = calloc(1, sizeof *set);
    const pdeme_status status = set ? fill(set, path, &asked, err) : PDEME_NO_MEMORY(err);
    pdeme_list_release(&asked.wanted);
    pdeme_list_release(&asked.maximized);
    pdeme_list_release(&asked.expected);
    if (status != PDEME_OK) {
        pdeme_point_set_destroy(set);
        return status;
    }
    *out = set;
    return PDEME_OK;
}

pdeme_status pdeme_point_set_read(const char *path, const char *objectives, const char *maximize,
                                  pdeme_point_set **out, pdeme_error *err)
{
    return create(path, (request){objectives, maximize}, out, err);
}

pdeme_status pdeme_point_set_read_front(const char *path, const pdeme_point_set *points,
                                        pdeme_point_set **out, pdeme_error *err)
{
    return create(path, (request){.like = points}, out, err);
}

double *pdeme_point_set_feasible(const pdeme_point_set *set, size_t *count)
{
    const size_t row_size = set->dimensions * sizeof *set->values;
    double *copy = calloc(set->csv.sheet.count + 1, row_size);
    *count = 0;
    for (size_t row = 0; copy && row < set->csv.sheet.count; row++) {
        if (set->violation[row] == 0.0) {
            memcpy(copy + (*count)++ * set->dimensions, set->values + row * set->dimensions,
                   row_size);
        }
    }
    return copy;
}

void pdeme_point_set_destroy(pdeme_point_set *set)
{
    if (set) {
        pdeme_csv_release(&set->csv);
        pdeme_plan_destroy(set->plan);
        free(set->values);
        free(set->violation);
        free(set);
    }
}
