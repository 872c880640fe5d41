#include "src/evaluators/model/binding.h"
#include "src/study/simulator.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define ENTRY_POINT "polydeme_model"

static const char *missing_function(const pdeme_genome_type *type)
{
    return !type->create    ? "create"
           : !type->destroy ? "destroy"
           : !type->mutate  ? "mutate"
           : !type->pack    ? "pack"
           : !type->unpack  ? "unpack"
                            : NULL;
}

static pdeme_status check_genome(const pdeme_plan *plan, const pdeme_genome_type *type,
                                 pdeme_error *err)
{
    if (pdeme_genome_room(&plan->layout) == 0) {
        return type ? PDEME_FAIL(err, PDEME_BAD_INPUT,
                                 "the model has a genome of its own, so [variables] must be one "
                                 "line like brain = genome 4096")
                    : PDEME_OK;
    }
    if (!type) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "variables.%s is a genome of your own, but the model's genome is NULL",
                          pdeme_plan_name(plan, PDEME_VARIABLES, 0));
    }
    return missing_function(type)
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "the model's genome has no function %s",
                            missing_function(type))
               : PDEME_OK;
}

pdeme_status pdeme_binding_adopt(const pdeme_plan *plan, const pdeme_model *model, void *context,
                                 pdeme_error *err)
{
    static const pdeme_model bare = {PDEME_MODEL_VERSION};
    model = model ? model : &bare;
    if (model->version < 1 || model->version > PDEME_MODEL_VERSION) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the model has version %d, and Polydeme %s takes version %d; set its "
                          "first field to PDEME_MODEL_VERSION, and compile it with this release",
                          model->version, pdeme_version(), PDEME_MODEL_VERSION);
    }
    PDEME_TRY(check_genome(plan, model->genome, err));
    plan->binding->model = *model;
    plan->binding->context = context;
    return PDEME_OK;
}

static pdeme_status load_from(const pdeme_plan *plan, const char *path, pdeme_error *err)
{
    if (access(path, R_OK) != 0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot read %s: %s%s", path, strerror(errno),
                          pdeme_path_advice(plan->settings.library));
    }
    /* It stays loaded, since threads that it has started may outlive its `close`. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot load it: %s", dlerror());
    }
    const pdeme_model *model = dlsym(library, ENTRY_POINT);
    dlclose(library);
    if (!model) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s lacks the symbol " ENTRY_POINT
                          "; define it with PDEME_DEFINE_MODEL, from <polydeme/model.h>",
                          path);
    }
    PDEME_TRY(pdeme_binding_adopt(plan, model, NULL, err));
    return model->evaluate
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_BAD_INPUT, ENTRY_POINT " has no function evaluate");
}

pdeme_status pdeme_binding_load(const pdeme_plan *plan, pdeme_error *err)
{
    const char *name = plan->settings.library;
    if (!name || plan->binding->model.evaluate) {
        return PDEME_OK;
    }
    char *path = pdeme_path_from(pdeme_plan_workplace(plan), name);
    const pdeme_status status = path ? load_from(plan, path, err) : PDEME_NO_MEMORY(err);
    free(path);
    return status == PDEME_OK
               ? PDEME_OK
               : PDEME_FAIL(err, status, "problem.library = %s: %s", name, err ? err->message : "");
}

static pdeme_status check_known_genomes(const pdeme_plan *plan, pdeme_error *err)
{
    const pdeme_binding *binding = plan->binding;
    const size_t room = pdeme_genome_room(&plan->layout);
    void *bytes = malloc(room);
    pdeme_status status = bytes ? PDEME_OK : PDEME_NO_MEMORY(err);
    for (size_t i = 0; i < plan->start.count && status == PDEME_OK; i++) {
        const size_t size = pdeme_population_genome(&plan->start, i, bytes, room);
        void *genome = binding->model.genome->unpack(binding->context, bytes, size);
        if (genome) {
            binding->model.genome->destroy(binding->context, genome);
        } else {
            status = PDEME_FAIL(err, PDEME_BAD_INPUT,
                                "the model cannot unpack genome %zu of algorithm.start", i + 1);
        }
    }
    free(bytes);
    return status;
}

pdeme_status pdeme_binding_open(const pdeme_plan *plan, pdeme_error *err)
{
    pdeme_binding *binding = plan->binding;
    if (binding->is_open) {
        return PDEME_OK;
    }
    PDEME_TRY(pdeme_binding_load(plan, err));
    const size_t *width = plan->layout.width;
    const pdeme_model_setup setup = {
        .directory = pdeme_plan_workplace(plan),
        .argument = plan->settings.argument ? plan->settings.argument : "",
        .variable_count = binding->model.genome ? 0 : width[PDEME_VARIABLES],
        .objective_count = width[PDEME_OBJECTIVES],
        .constraint_count = width[PDEME_CONSTRAINTS],
        .behaviour_count = width[PDEME_BEHAVIOURS],
        .note_room = plan->layout.note_room,
    };
    const char *refusal =
        binding->model.open ? binding->model.open(&setup, &binding->context) : NULL;
    if (refusal) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the model cannot be opened: %s", refusal);
    }
    binding->is_open = true;
    return binding->model.genome ? check_known_genomes(plan, err) : PDEME_OK;
}

void pdeme_binding_close(pdeme_binding *binding)
{
    if (binding->is_open && binding->model.close) {
        binding->model.close(binding->context);
    }
    binding->is_open = false;
}
