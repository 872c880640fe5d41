/* The inside of a plan. A run is a pure function of it. */
#ifndef PDEME_STUDY_PLAN_H
#define PDEME_STUDY_PLAN_H

#include "src/study/layout.h"
#include "src/topologies/topology.h"

#include <float.h>

/* Numbers in all populations together: 4 GB, which one MessagePack blob can still hold. */
#define PDEME_NUMBER_LIMIT 5e8

struct pdeme_plan {
    pdeme_settings settings;
    const pdeme_problem *problem;        /* NULL for the user's own */
    struct pdeme_scheduling *scheduling; /* holds `problem`, if that is scheduling */
    pdeme_layout layout;
    pdeme_network network;
    pdeme_population start; /* the designs of algorithm.start */
    char *text;
    pdeme_binding *binding; /* of the run that holds this plan, if it has a model */
    char *workplace;        /* this rank's stand-in for problem.directory, or NULL */
    bool is_cell;           /* of a sweep */
    double earlier_seconds; /* of the run that holds this plan */
};

/* For this start, or 0 for no limit. Cells are compared, so their starts share one limit. */
static inline double pdeme_plan_seconds_allowed(const pdeme_plan *plan)
{
    const double limit = plan->settings.stop_seconds;
    const double left = limit - plan->earlier_seconds;
    return limit == 0.0 || !plan->is_cell ? limit : left > 0.0 ? left : DBL_MIN;
}

/* Whether its reference point is also that of other runs. It then holds even if the run began
 * without one. */
static inline bool pdeme_plan_shares_reference(const pdeme_plan *plan)
{
    return plan->is_cell && plan->settings.reference.count > 0;
}

static inline const char *pdeme_plan_workplace(const pdeme_plan *plan)
{
    return plan->workplace ? plan->workplace : plan->settings.directory;
}

/* NULL unless the problem is scheduling. */
static inline const struct pdeme_menu *pdeme_plan_menu(const pdeme_plan *plan)
{
    return plan->problem ? plan->problem->menu : NULL;
}

/* Writes the plan as a study file. A `reference` that is not NULL replaces the plan's own. */
void pdeme_plan_write(const pdeme_plan *plan, const pdeme_reference *reference, FILE *out);

/* The same as a new string, or NULL if memory runs out. */
char *pdeme_plan_describe(const pdeme_plan *plan, const pdeme_reference *reference);

/* Makes a plan again from pdeme_plan_text(). It looks at no file, so it works on any node. */
pdeme_status pdeme_plan_parse(const char *text, size_t size, pdeme_plan **out, pdeme_error *err);

/* Gives evaluated designs the library's signs, and their violations. */
void pdeme_score_designs(const pdeme_plan *plan, pdeme_population *designs);

#endif
