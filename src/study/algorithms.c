#include "src/study/algorithms.h"

#include <inttypes.h>

enum { USUAL_POPULATION = 100 };

static const double usual_crossover_rate = 0.9;
static const double usual_crossover_eta = 15;

void pdeme_plan_fill_algorithm_defaults(pdeme_plan *plan)
{
    pdeme_settings *settings = &plan->settings;
    const size_t variables = plan->layout.width[PDEME_VARIABLES];
    const pdeme_algorithm_kind usual = {0};
    const pdeme_algorithm_kind *own =
        settings->algorithms.count == 1 ? pdeme_algorithm_at(settings->algorithms.at[0]) : &usual;
    if (pdeme_take_auto(settings, PDEME_KEY_POPULATION)) {
        settings->population = own->population_within && settings->horizon > 0
                                   ? own->population_within(settings->horizon / settings->islands)
                               : own->population_for ? own->population_for(variables)
                                                     : USUAL_POPULATION;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_CROSSOVER_RATE)) {
        settings->crossover_rate =
            own->crossover_rate > 0 ? own->crossover_rate : usual_crossover_rate;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_CROSSOVER_ETA)) {
        settings->crossover_eta = own->crossover_eta > 0 ? own->crossover_eta : usual_crossover_eta;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_MUTATION_RATE)) {
        settings->mutation_rate = variables > 2 ? 1.0 / (double)variables : 0.5;
    }
    /* All islands see all offspring, so migrants would bring nothing. */
    if (own->gathers) {
        settings->is_word[PDEME_KEY_MIGRANTS] = false;
        settings->migrants = 0;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_REBREED)) {
        settings->rebreed = !plan->problem || pdeme_layout_is_discrete(&plan->layout);
    }
}

pdeme_algorithm_setup pdeme_plan_setup(const pdeme_plan *plan)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_layout *layout = &plan->layout;
    const pdeme_population shape = pdeme_layout_population(layout);
    /* A genome of the user's own has its width, and no bounds. */
    const pdeme_bounds box = {shape.width[PDEME_VARIABLES], layout->lower, layout->upper};
    const pdeme_kernels *kernels =
        settings->simd == PDEME_SIMD_PORTABLE ? &pdeme_kernels_portable : pdeme_kernels_best();
    return (pdeme_algorithm_setup){
        .shape = shape,
        .population = settings->population,
        .breeding = {{kernels, box, settings->crossover_rate, settings->crossover_eta},
                     {kernels, box, settings->mutation_rate, settings->mutation_eta},
                     layout->genes,
                     settings->methods,
                     pdeme_genome_room(layout),
                     plan->binding},
        .tuning = settings->tuning,
        .islands = settings->islands,
        .saves_parts = settings->mode == PDEME_ASYNC,
        .signs = layout->signs,
        .grid = layout->grid,
        .limits = layout->limits,
    };
}

static const char *objection_to_gathering(const pdeme_settings *settings)
{
    if (settings->algorithms.count > 1) {
        return "deals its bins to all the islands, so it mixes with no other algorithm";
    }
    return settings->mode == PDEME_ASYNC && settings->islands > 1
               ? "gathers all islands' offspring in each generation; use islands.mode = sync"
               : NULL;
}

pdeme_status pdeme_plan_check_algorithms(const pdeme_plan *plan, const pdeme_study *study,
                                         pdeme_error *err)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_entry *entry = &study->keys[PDEME_KEY_ALGORITHM];
    if (settings->algorithms.count > settings->islands) {
        return PDEME_REFUSE(study, entry, err,
                            "%zu algorithms are dealt to islands, but there %s only %" PRIu64
                            "; raise islands.count or, to compare them, list them under [sweep]",
                            settings->algorithms.count, settings->islands == 1 ? "is" : "are",
                            settings->islands);
    }
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        const pdeme_algorithm_kind *kind = pdeme_algorithm_at(settings->algorithms.at[i]);
        const char *objection = kind->objection ? kind->objection(&setup) : NULL;
        if (!objection && kind->gathers) {
            objection = objection_to_gathering(settings);
        }
        if (objection) {
            return PDEME_REFUSE(study, entry, err, "%s %s", kind->name, objection);
        }
    }
    return PDEME_OK;
}
