/* failures.csv, summed up: when evaluations failed, and in what ways. */
#include "src/report/run.h"

enum { SPANS = 64, MOST_CAUSES = 8, LONGEST_CAUSE = 16, MOST_KINDS = 30 };

typedef struct cause {
    char name[LONGEST_CAUSE];
    size_t counts[SPANS];
} cause;

typedef struct tally {
    report_table table;
    size_t span; /* in evaluations */
    cause causes[MOST_CAUSES];
    size_t cause_count;
    json_t *kinds; /* by cause and detail, each with its first failure */
} tally;

static void double_spans(tally *self)
{
    for (size_t c = 0; c < self->cause_count; c++) {
        size_t *counts = self->causes[c].counts;
        for (size_t i = 0; i < SPANS; i++) {
            counts[i] = i < SPANS / 2 ? counts[2 * i] + counts[2 * i + 1] : 0;
        }
    }
    self->span *= 2;
}

static void count_in_span(tally *self, const char *name, size_t evaluation)
{
    size_t c = 0;
    while (c < self->cause_count && strcmp(self->causes[c].name, name) != 0) {
        c++;
    }
    if (c == MOST_CAUSES || strlen(name) >= LONGEST_CAUSE || evaluation == 0) {
        report_table_refuse(&self->table, "its cause or its evaluation is unknown");
        return;
    }
    if (c == self->cause_count) {
        snprintf(self->causes[self->cause_count++].name, LONGEST_CAUSE, "%s", name);
    }
    while ((evaluation - 1) / self->span >= SPANS) {
        double_spans(self);
    }
    self->causes[c].counts[(evaluation - 1) / self->span]++;
}

/* The table guards a text against spreadsheets, which the page need not. */
static json_t *unguarded(const char *cell)
{
    return pdeme_json_text(cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1])));
}

static void count_kind(tally *self, const char *name, const char *detail, const char *last_words,
                       size_t evaluation)
{
    pdeme_error key;
    pdeme_error_set(&key, "%s %s", name, detail);
    json_t *count = json_object_get(json_object_get(self->kinds, key.message), "count");
    if (count) {
        json_integer_set(count, json_integer_value(count) + 1);
    } else if (json_object_size(self->kinds) < MOST_KINDS) {
        json_t *kind = json_pack("{so so so so si}", "cause", pdeme_json_text(name), "detail",
                                 unguarded(detail), "stderr", unguarded(last_words), "first",
                                 report_count(evaluation), "count", 1);
        if (json_object_set_new_nocheck(self->kinds, key.message, kind) != 0) {
            report_table_lack_memory(&self->table);
        }
    }
}

static json_t *json_of(const tally *self)
{
    json_t *causes = json_array();
    for (size_t c = 0; c < self->cause_count; c++) {
        json_t *counts = json_array();
        for (size_t i = 0; i < SPANS; i++) {
            report_append(&counts, report_count(self->causes[c].counts[i]));
        }
        report_append(&causes, json_pack("{so so}", "name", pdeme_json_text(self->causes[c].name),
                                         "counts", counts));
    }
    json_t *kinds = json_array();
    const char *key = NULL;
    json_t *kind = NULL;
    json_object_foreach(self->kinds, key, kind)
    {
        report_append(&kinds, json_incref(kind));
    }
    return json_pack("{so so so}", "span", report_count(self->span), "causes", causes, "kinds",
                     kinds);
}

pdeme_status report_add_failures(const report_run *run, json_t *data, pdeme_error *err)
{
    tally self = {.span = 1, .kinds = json_object()};
    report_table *table = &self.table;
    report_table_open_growing(table, run->folder, "failures.csv");
    const size_t evaluation = report_table_column(table, "evaluation");
    const size_t name = report_table_column(table, "cause");
    const size_t detail = report_table_column(table, "detail");
    const size_t last_words = report_table_column(table, "stderr");
    while (report_table_next(table)) {
        const size_t number = report_table_index(table, evaluation, SIZE_MAX);
        count_in_span(&self, table->cells[name], number);
        count_kind(&self, table->cells[name], table->cells[detail], table->cells[last_words],
                   number);
    }
    const pdeme_status status = report_set(data, "failures", json_of(&self), err);
    json_decref(self.kinds);
    return report_table_close(table, status, err);
}
