#include "src/study/scheduling.h"
#include "command/scheduling.h"
#include "src/scheduling/decoder.h"
#include "src/text/lines.h"

#include <math.h>
#include <stdlib.h>

struct pdeme_scheduling {
    pdeme_problem problem;
    pdeme_menu menu;
};

static pdeme_status read_file(pdeme_instance *instance, const char *given, const pdeme_study *study,
                              pdeme_error *err)
{
    char *path = pdeme_study_locate(study, given);
    if (!path) {
        return PDEME_NO_MEMORY(err);
    }
    char *text = NULL;
    pdeme_status status = pdeme_text_read(path, "scheduling instance", &text, err);
    if (status == PDEME_OK) {
        status = pdeme_instance_parse(instance, path, text, err);
    } else {
        pdeme_error_append(err, "%s", pdeme_path_advice(given));
        pdeme_study_blame(study, &study->keys[PDEME_KEY_INSTANCE], err);
    }
    free(text);
    free(path);
    return status;
}

static pdeme_status read_instance(pdeme_instance *instance, const char *value,
                                  const pdeme_study *study, pdeme_error *err)
{
    if (!value) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_PROBLEM], err,
                            "it needs problem.instance, the path of a JSON file; polydeme generate "
                            "scheduling writes one");
    }
    if (*value != '{') {
        return read_file(instance, value, study, err);
    }
    const pdeme_status status = pdeme_instance_parse(instance, NULL, value, err);
    if (status != PDEME_OK) {
        pdeme_study_blame(study, &study->keys[PDEME_KEY_INSTANCE], err);
    }
    return status;
}

static char *name_of_gene(size_t tasks, size_t index)
{
    if (index < PDEME_STEERING_GENES) {
        return strdup(index == PDEME_GPU_SHARE ? "gpu_share" : "patience");
    }
    index -= PDEME_STEERING_GENES;
    char *name = NULL;
    return asprintf(&name, "%s%zu", index < tasks ? "mode" : "order", index % tasks + 1) < 0 ? NULL
                                                                                             : name;
}

static bool lay_out(pdeme_layout *layout, size_t tasks)
{
    if (!pdeme_layout_allocate(layout, PDEME_VARIABLES, pdeme_schedule_genes(tasks)) ||
        !pdeme_layout_allocate(layout, PDEME_OBJECTIVES, PDEME_SCHEDULE_OBJECTIVES) ||
        !pdeme_layout_allocate(layout, PDEME_CONSTRAINTS, 0)) {
        return false;
    }
    pdeme_quantity *objectives = layout->quantities[PDEME_OBJECTIVES];
    objectives[PDEME_MAKESPAN] = (pdeme_quantity){strdup("makespan"), .sign = 1.0};
    objectives[PDEME_ENERGY] = (pdeme_quantity){strdup("energy"), .sign = 1.0};
    bool is_named = objectives[PDEME_MAKESPAN].name && objectives[PDEME_ENERGY].name;
    for (size_t i = 0; is_named && i < pdeme_schedule_genes(tasks); i++) {
        pdeme_quantity *variable = &layout->quantities[PDEME_VARIABLES][i];
        *variable =
            (pdeme_quantity){name_of_gene(tasks, i), pdeme_schedule_gene(tasks, i), .sign = 1.0};
        is_named = variable->name != NULL;
    }
    return is_named && pdeme_layout_seal(layout);
}

/* A gene matters only where it crosses a threshold, so steps are long. The best schedule of a few
 * tasks may share nothing with the second best, so there many genes change at once. */
static void fill_mutation_defaults(pdeme_settings *settings, size_t tasks)
{
    if (pdeme_take_auto(settings, PDEME_KEY_MUTATION_ETA)) {
        settings->mutation_eta = 3;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_MUTATION_RATE)) {
        const double usual = 1 / (double)pdeme_schedule_genes(tasks);
        settings->mutation_rate = fmin(fmax(usual, 16 / (double)(tasks * tasks)), 0.5);
    }
}

pdeme_status pdeme_plan_resolve_scheduling(pdeme_plan *plan, const pdeme_study *study,
                                           pdeme_error *err)
{
    pdeme_settings *settings = &plan->settings;
    struct pdeme_scheduling *own = plan->scheduling = malloc(sizeof *own);
    if (!own) {
        return PDEME_NO_MEMORY(err);
    }
    *own = (struct pdeme_scheduling){
        {.name = PDEME_SCHEDULING, .menu = &own->menu},
        {.core_power = settings->core_power, .gpu_power = settings->gpu_power}};
    plan->problem = &own->problem;
    PDEME_TRY(read_instance(&own->menu.instance, settings->instance, study, err));
    fill_mutation_defaults(settings, own->menu.instance.tasks);
    free(settings->instance);
    settings->instance = pdeme_instance_format(&own->menu.instance);
    return settings->instance && pdeme_menu_prepare(&own->menu) &&
                   lay_out(&plan->layout, own->menu.instance.tasks)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

void pdeme_plan_release_scheduling(pdeme_plan *plan)
{
    if (plan->scheduling) {
        pdeme_menu_release(&plan->scheduling->menu);
        free(plan->scheduling);
    }
}

double pdeme_scheduling_lower_bound(const pdeme_plan *plan)
{
    return plan->scheduling ? plan->scheduling->menu.lower_bound : (double)NAN;
}
