/* Evaluating outside a run, in this process: one design as a trial, or those of a file. */
#include "command/plans.h"
#include "command/points.h"
#include "internal/clock.h"
#include "src/evaluators/solo.h"
#include "src/study/algorithms.h"
#include "src/study/design_text.h"
#include "src/study/start.h"

#include <errno.h>

static pdeme_status report_failure(const pdeme_solo *solo, pdeme_error *err)
{
    pdeme_error_set(err, "%s failed: ",
                    pdeme_genome_room(&solo->plan.layout) > 0
                        ? "a random genome"
                        : "the design in the middle of the bounds");
    pdeme_failure_describe(solo->evaluator->failure, err);
    if (solo->evaluator->evidence) {
        pdeme_error_append(err, "\n  its files are kept in %s", solo->evaluator->evidence);
    }
    return PDEME_EVALUATOR_FAILED;
}

static pdeme_status draw_genome(const pdeme_plan *plan, double *genome, pdeme_error *err)
{
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    pdeme_breeder breeder;
    const bool has_room = pdeme_breeder_init(&breeder, &setup.breeding);
    if (has_room) {
        const pdeme_stream_key key = {plan->settings.seed};
        pdeme_breeder_sample(&breeder, pdeme_rng_open(key, PDEME_FOR_START), genome, 1);
    }
    pdeme_breeder_release(&breeder);
    return has_room ? pdeme_binding_check(plan->binding, err) : PDEME_NO_MEMORY(err);
}

static pdeme_status make_trial_design(const pdeme_plan *plan, pdeme_population *design,
                                      pdeme_error *err)
{
    const pdeme_layout *layout = &plan->layout;
    *design = pdeme_layout_population(layout);
    PDEME_TRY(pdeme_population_add(design, NULL, NULL, NULL, err));
    design->column[PDEME_ID][0] = 1;
    pdeme_set_seed(design, 0, PDEME_PLAIN_SEED);
    if (pdeme_genome_room(layout) > 0) {
        return draw_genome(plan, design->column[PDEME_VARIABLES], err);
    }
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        design->column[PDEME_VARIABLES][i] =
            pdeme_middle_of(&layout->quantities[PDEME_VARIABLES][i].gene);
    }
    return PDEME_OK;
}

static pdeme_status hold_trial(pdeme_solo *solo, pdeme_population *design, double *seconds,
                               pdeme_error *err)
{
    pdeme_evaluator *evaluator = solo->evaluator;
    PDEME_TRY(make_trial_design(&solo->plan, design, err));
    evaluator->on_trial = true;
    size_t done = 0;
    const double began_at = pdeme_now();
    PDEME_TRY(pdeme_solo_evaluate(solo, design, &done, err));
    if (pdeme_is_marked_as_failed(design, 0)) {
        return report_failure(solo, err);
    }
    if (seconds) {
        *seconds =
            evaluator->latest_seconds > 0.0 ? evaluator->latest_seconds : pdeme_now() - began_at;
    }
    pdeme_layout_measure_violation(&solo->plan.layout, design);
    return pdeme_solo_finish(solo, err);
}

pdeme_status pdeme_plan_try(const pdeme_plan *plan, pdeme_population **out, double *seconds,
                            pdeme_error *err)
{
    PDEME_TRY(pdeme_population_create(0, 0, 0, out, err));
    pdeme_solo solo;
    pdeme_status status = pdeme_solo_begin(&solo, plan, NULL, NULL, err);
    if (status == PDEME_OK) {
        status = hold_trial(&solo, *out, seconds, err);
    }
    pdeme_solo_release(&solo);
    if (status != PDEME_OK) {
        pdeme_population_destroy(*out);
        *out = NULL;
    }
    return status;
}

typedef struct errand {
    const pdeme_plan *plan;
    FILE *out;
    pdeme_listener listener;
    void *context;
    pdeme_csv csv;
    pdeme_population designs;
    size_t failures;
} errand;

static void write_header(const errand *self)
{
    pdeme_write_variable_names(self->out, &self->plan->layout);
    pdeme_write_result_names(self->out, &self->plan->layout);
    fputs(self->plan->problem ? ",feasible\n" : ",feasible,cause\n", self->out);
}

/* `failure` is NULL for a design that has its results. */
static void write_row(const errand *self, size_t row, const pdeme_failure *failure)
{
    const pdeme_layout *layout = &self->plan->layout;
    pdeme_population design = pdeme_population_view(&self->designs, row, 1);
    pdeme_score_designs(self->plan, &design);
    pdeme_write_variables(self->out, layout, &design, 0);
    pdeme_write_result(self->out, layout, &design, 0);
    fprintf(self->out, ",%d%s%s\n", pdeme_is_feasible(&design, 0), self->plan->problem ? "" : ",",
            failure ? pdeme_cause_name(failure->cause) : "");
}

static void tell_failure(const errand *self, size_t row, const pdeme_failure *failure)
{
    pdeme_error notice;
    pdeme_error_set(&notice, "%s:%zu: ", self->csv.sheet.name, pdeme_csv_line(&self->csv, row));
    pdeme_failure_describe(failure, &notice);
    if (self->listener) {
        self->listener(self->context, notice.message);
    }
}

static pdeme_status evaluate_rows(errand *self, pdeme_solo *solo, pdeme_error *err)
{
    pdeme_population *designs = &self->designs;
    if (designs->count == 0) {
        write_header(self);
        return PDEME_OK;
    }
    for (size_t done = 0, written = 0; done < designs->count;) {
        PDEME_TRY(pdeme_solo_evaluate(solo, designs, &done, err));
        /* Only now, so that a simulator that cannot start leaves no output. */
        if (written == 0) {
            write_header(self);
        }
        const pdeme_failure *failure =
            pdeme_is_marked_as_failed(designs, done - 1) ? solo->evaluator->failure : NULL;
        for (; written < done; written++) {
            write_row(self, written, written + 1 == done ? failure : NULL);
        }
        if (fflush(self->out) != 0 || ferror(self->out)) {
            return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot write the results: %s",
                              strerror(errno));
        }
        if (failure) {
            self->failures++;
            tell_failure(self, done - 1, failure);
        }
    }
    PDEME_TRY(pdeme_solo_finish(solo, err));
    return self->failures < designs->count
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_EVALUATOR_FAILED, "no design of %s gave a result",
                            self->csv.sheet.name);
}

static pdeme_status run_errand(errand *self, const char *path, pdeme_error *err)
{
    PDEME_TRY(pdeme_designs_read(&self->plan->layout, path, &self->csv, &self->designs, err));
    PDEME_TRY(pdeme_seeds_read(&self->csv, &self->designs, err));
    pdeme_solo solo;
    pdeme_status status = pdeme_solo_begin(&solo, self->plan, NULL, NULL, err);
    if (status == PDEME_OK) {
        status = evaluate_rows(self, &solo, err);
    }
    pdeme_solo_release(&solo);
    return status;
}

pdeme_status pdeme_plan_evaluate_file(const pdeme_plan *plan, const char *path, FILE *out,
                                      pdeme_listener listener, void *context, pdeme_error *err)
{
    errand self = {plan, out, listener, context};
    const pdeme_status status = run_errand(&self, path, err);
    pdeme_csv_release(&self.csv);
    pdeme_population_release(&self.designs);
    return status;
}
