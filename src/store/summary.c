#include "src/store/summary.h"
#include "src/algorithms/algorithm.h"
#include "src/scheduling/bound.h"
#include "src/store/json.h"
#include "src/study/variables.h"
#include "src/text/lines.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1 };

static json_t *list_or_null(const double *values, size_t count)
{
    json_t *list = values ? json_array() : json_null();
    for (size_t i = 0; values && i < count; i++) {
        list = pdeme_json_appended(list, pdeme_json_number(values[i]));
    }
    return list;
}

static json_t *names_of(const pdeme_chosen *algorithms)
{
    pdeme_error names = {""};
    for (size_t i = 0; i < algorithms->count; i++) {
        pdeme_error_append(&names, "%s%s", i ? "+" : "",
                           pdeme_algorithm_at(algorithms->at[i])->name);
    }
    return json_string(names.message);
}

static json_t *design_or_null(const pdeme_layout *layout, const pdeme_population *design)
{
    if (design->count == 0) {
        return json_null();
    }
    json_t *values = json_object();
    bool whole = true;
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++) {
            const pdeme_quantity *quantity = &layout->quantities[field][i];
            const double value = design->column[field][i];
            const char *choice = pdeme_choice_name(quantity, value);
            whole &=
                json_object_set_new(values, quantity->name,
                                    choice ? json_string(choice) : pdeme_json_number(value)) == 0;
        }
    }
    return json_pack("{so so}", "design", values, "violation",
                     whole ? pdeme_json_number(design->column[PDEME_VIOLATION][0]) : NULL);
}

static json_t *count_of(uint64_t count)
{
    return json_integer((json_int_t)count);
}

static json_t *activities(const pdeme_rank_time *time, double unit)
{
    return json_pack("{so so so so}", "evaluating", pdeme_json_number(time->evaluating / unit),
                     "breeding", pdeme_json_number(time->breeding / unit), "communicating",
                     pdeme_json_number(time->communicating / unit), "waiting",
                     pdeme_json_number(time->waiting / unit));
}

static json_t *shares_of_ranks(const pdeme_summary *summary)
{
    json_t *list = json_array();
    for (int rank = 0; rank < summary->ranks; rank++) {
        const pdeme_rank_time *time = &summary->times[rank];
        const double all = time->evaluating + time->breeding + time->communicating + time->waiting;
        json_t *entry = json_pack("{si so so}", "rank", rank, "islands", count_of(time->islands),
                                  "evaluations", count_of(time->evaluations));
        if (json_object_update_new(entry, activities(time, all)) != 0) {
            json_decref(entry);
            entry = NULL;
        }
        list = pdeme_json_appended(list, entry);
    }
    return list;
}

static json_t *makespans_of(const pdeme_menu *menu, const pdeme_population *front)
{
    const bool has_front = front && front->count > 0;
    const double shortest = has_front ? *pdeme_row(front, PDEME_OBJECTIVES, 0) : (double)NAN;
    return json_pack("{so so so}", "makespan", pdeme_json_number(shortest), "lower_bound",
                     json_real(menu->lower_bound), "gap",
                     has_front ? pdeme_json_number(pdeme_gap_of(menu, shortest)) : json_null());
}

bool pdeme_write_summary(FILE *out, const pdeme_summary *summary)
{
    const pdeme_progress *progress = summary->progress;
    const pdeme_settings *settings = &summary->plan->settings;
    /* As text, since many readers of JSON would round a number of 64 bits. */
    char seed[sizeof "18446744073709551615"];
    snprintf(seed, sizeof seed, "%" PRIu64, settings->seed);
    const struct {
        const char *name;
        json_t *value;
    } entries[] = {
        {"format", count_of(FORMAT_VERSION)},
        {"status", json_string(summary->error        ? "failed"
                               : summary->is_stopped ? "stopped"
                                                     : "finished")},
        {"stop_reason", json_string(progress->stop_reason ? progress->stop_reason : "error")},
        {"error", pdeme_json_text(summary->error)},
        {"evaluations", count_of(progress->evaluations)},
        {"earlier_evaluations", count_of(progress->earlier_evaluations)},
        {"failed_evaluations", count_of(progress->failed_evaluations)},
        {"timeouts", count_of(progress->timeouts)},
        {"generations", count_of(progress->generation)},
        {"front_size", count_of(progress->front_size)},
        {"front_outside", count_of(progress->front_outside)},
        {"hypervolume", pdeme_json_number(progress->hypervolume)},
        {"hypervolume_exact", json_boolean(progress->hypervolume_exact)},
        {"reference",
         list_or_null(progress->reference, summary->plan->layout.width[PDEME_OBJECTIVES])},
        {"coverage", pdeme_json_number(progress->coverage)},
        {"qd_score", pdeme_json_number(progress->qd_score)},
        {"performance", pdeme_json_number(progress->performance)},
        {"checks", count_of(progress->checks_done)},
        {"failed_checks", count_of(progress->failed_checks)},
        {"least_violating", design_or_null(&summary->plan->layout, summary->least_violating)},
        {"algorithm", names_of(&settings->algorithms)},
        {"seed", json_string(seed)},
        {"islands", count_of(settings->islands)},
        {"ranks", count_of((uint64_t)summary->ranks)},
        {"simd", pdeme_json_text(progress->simd)},
        {"starts", count_of(progress->starts)},
        {"started", json_string(summary->started)},
        {"seconds", pdeme_json_number(progress->seconds)},
        {"earlier_seconds", pdeme_json_number(progress->earlier_seconds)},
        {"rank_seconds", activities(summary->total_time, 1.0)},
        {"rank_shares", shares_of_ranks(summary)},
        {"versions", json_pack("{ss so ss}", "polydeme", pdeme_version(), "mpi",
                               pdeme_json_text(summary->mpi_version), "compiler", PDEME_COMPILER)},
    };
    json_t *root = json_object();
    bool whole = true;
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        whole &= json_object_set_new(root, entries[i].name, entries[i].value) == 0;
    }
    const pdeme_menu *menu = pdeme_plan_menu(summary->plan);
    whole &= !menu || json_object_update_new(root, makespans_of(menu, summary->front)) == 0;
    whole = whole && json_dumpf(root, out, JSON_INDENT(2)) == 0 && fputc('\n', out) != EOF;
    json_decref(root);
    return whole;
}

pdeme_former_summary pdeme_read_summary(const char *folder)
{
    pdeme_former_summary former = {0};
    char *path = NULL;
    if (asprintf(&path, "%s/" PDEME_SUMMARY_FILE, folder) < 0) {
        return former;
    }
    const bool is_there = pdeme_text_read(path, "summary", &former.text, NULL) == PDEME_OK;
    json_t *root = is_there ? json_loads(former.text, 0, NULL) : NULL;
    const char *status = "";
    const char *reason = "";
    json_int_t evaluations = 0;
    if (json_unpack(root, "{ss ss sI}", "status", &status, "stop_reason", &reason, "evaluations",
                    &evaluations) == 0) {
        former.evaluations = (uint64_t)evaluations;
        former.seconds = json_number_value(json_object_get(root, "earlier_seconds")) +
                         json_number_value(json_object_get(root, "seconds"));
        former.is_final = strcmp(status, "finished") == 0 && strcmp(reason, "seconds") != 0;
    }
    json_decref(root);
    free(path);
    return former;
}
