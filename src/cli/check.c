/* polydeme check. What it prints is a study file, so it can be saved and run. */
#include "command/plans.h"
#include "forecast.h"
#include "janitor.h"
#include "options.h"
#include "show.h"

static pdeme_status try_once(const pdeme_plan *plan, double *seconds, pdeme_error *err)
{
    fputs(pdeme_plan_text(plan), stdout);
    fflush(stdout);
    if (pdeme_plan_cores(plan) > 0) {
        fprintf(stderr, "Trying one evaluation%s.%s\n",
                plan_shows(plan, "repeats = 1") ? "" : ", with all its repeats",
                plan_shows(plan, "mode = loop")
                    ? " If this hangs, check that the evaluator flushes its answer."
                    : "");
    }
    janitor cleaner = {0};
    if (plan_shows(plan, "mode = once")) {
        janitor_hire(&cleaner);
    }
    pdeme_population *design = NULL;
    const pdeme_status status = pdeme_plan_try(plan, &design, seconds, err);
    janitor_dismiss(&cleaner);
    if (status == PDEME_OK) {
        printf("\n; The study is valid. %s is %s:\n",
               plan_has_genome(plan) ? "A random genome" : "The design in the middle of the bounds",
               pdeme_population_violation(design, 0) > 0 ? "infeasible" : "feasible");
        show_design(stdout, ";   ", plan, design);
    }
    pdeme_population_destroy(design);
    return status;
}

static pdeme_status check(const options *given, size_t ranks, pdeme_error *err)
{
    if (read_count(given, FLAG_RANKS, 1, MOST_RANKS, &ranks, err) != PDEME_OK) {
        return PDEME_BAD_INPUT;
    }
    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    pdeme_status status = load_study(given, &study, err);
    if (status == PDEME_OK) {
        speak_of_unused_sweep(study);
        status = pdeme_plan_create(study, (int)ranks, &plan, err);
    }
    if (status == PDEME_OK) {
        pdeme_plan_advise(plan, (int)ranks, show_notice, NULL);
        double seconds = 0.0;
        status = try_once(plan, &seconds, err);
        print_forecast(plan, (int)ranks, seconds);
    }
    if (status == PDEME_BAD_INPUT && plan) {
        pdeme_study_place_fault(study, err);
    }
    pdeme_plan_destroy(plan);
    pdeme_study_destroy(study);
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    const bool leads = pdeme_comm_rank(comm) == 0;
    return share_status(comm, leads ? check(given, (size_t)pdeme_comm_size(comm), err) : PDEME_OK,
                        err);
}

const command check_command = {
    "check",
    "STUDY",
    {"a study file"},
    "Validates the study, prints it with every default, tries one evaluation and forecasts the "
    "run.",
    1U << FLAG_RANKS | 1U << FLAG_SET,
    perform,
};
