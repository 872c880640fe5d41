/* The instant simulator as a model for problem.library. Its behaviours are its first variables. */
#include "instant.h"

#include <polydeme/model.h>

static void evaluate(void *context, pdeme_candidate *candidate)
{
    (void)context;
    instant_answer(candidate->variables, candidate->variable_count, candidate->objectives,
                   candidate->objective_count);
    for (size_t i = 0; i < candidate->behaviour_count; i++) {
        candidate->behaviours[i] = candidate->variables[i];
    }
}

PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION, evaluate};
