/* polydeme eval */
#include "command/plans.h"
#include "command/points.h"
#include "janitor.h"
#include "options.h"
#include "show.h"

static pdeme_status evaluate(const options *given, int ranks, pdeme_error *err)
{
    pdeme_study *study = NULL;
    pdeme_plan *plan = NULL;
    pdeme_status status = load_study(given, &study, err);
    if (status == PDEME_OK) {
        status = pdeme_plan_create(study, ranks, &plan, err);
    }
    if (status == PDEME_OK) {
        janitor cleaner = {0};
        if (plan_shows(plan, "mode = once")) {
            janitor_hire(&cleaner);
        }
        status = pdeme_plan_evaluate_file(plan, given->operands[1], stdout, show_notice, NULL, err);
        janitor_dismiss(&cleaner);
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
    return share_status(comm, leads ? evaluate(given, pdeme_comm_size(comm), err) : PDEME_OK, err);
}

const command eval_command = {
    "eval",
    "STUDY POINTS.csv",
    {"a study file", "a CSV file of designs"},
    "Evaluates the rows of a CSV file, or of - for standard input, and prints them with their "
    "results.",
    1U << FLAG_SET,
    perform,
};
