/* Resolving a study: its values, the defaults that depend on other keys, and the checks between
 * keys. No default depends on the machine. */
#include "src/study/plan.h"
#include "src/study/algorithms.h"
#include "src/study/network.h"
#include "src/study/scheduling.h"
#include "src/study/simulator.h"
#include "src/study/start.h"
#include "src/study/values.h"
#include "src/study/variables.h"
#include "src/text/lines.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_GENERATIONS = 250,
    DEFAULT_MIGRANTS = 5,
    DEFAULT_MUTATION_ETA = 20,
    BUILT_IN_HISTORY = 10
};

static pdeme_status check_one_way_in(const pdeme_study *study, pdeme_error *err)
{
    static const pdeme_key_id ways[] = {PDEME_KEY_PROBLEM, PDEME_KEY_PYTHON, PDEME_KEY_COMMAND,
                                        PDEME_KEY_LIBRARY};
    const pdeme_entry *last = NULL;
    size_t given = 0;
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        if (study->keys[ways[i]].value) {
            last = &study->keys[ways[i]];
            given++;
        }
    }
    if (study->is_embedded) {
        return given == 0 ? PDEME_OK
                          : PDEME_REFUSE(study, last, err,
                                         "an embedded run has the program's own model, so its "
                                         "study names no other");
    }
    if (study->keys[PDEME_KEY_EMBEDDED].value) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_EMBEDDED], err,
                            "only the program that embeds this study can evaluate it; any other "
                            "study leaves this key out");
    }
    return given == 1
               ? PDEME_OK
               : PDEME_REFUSE(study, last, err,
                              "[problem] needs either name, for a built-in problem, or "
                              "python, command or library, for your own simulator%s",
                              given > 1 ? ", and only one of them"
                                        : ". Only a program that embeds Polydeme needs none");
}

static const char *const scope_names[] = {
    [PDEME_FOR_BUILT_IN] = "problem.name",
    [PDEME_FOR_SCHEDULING] = "problem.name = scheduling",
    [PDEME_FOR_SIMULATOR] = "your own simulator",
    [PDEME_FOR_PROCESS] = "problem.command, problem.python or problem.library",
    [PDEME_FOR_MODEL] = "problem.library or an embedded model",
    [PDEME_FOR_LIBRARY] = "problem.library",
    [PDEME_FOR_EMBEDDED] = "an embedded model",
    [PDEME_FOR_PYTHON] = "problem.python",
    [PDEME_FOR_COMMAND] = "problem.command",
    [PDEME_FOR_ONCE] = "problem.command and problem.mode = once",
};

static pdeme_status parse_values(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    PDEME_TRY(check_one_way_in(study, err));
    for (pdeme_key_id id = 0; id < PDEME_KEY_COUNT; id++) {
        const pdeme_entry *entry = &study->keys[id];
        const char *text = entry->value ? entry->value : pdeme_key_rules[id].key.initial;
        const pdeme_status status =
            text ? pdeme_value_parse(&plan->settings, id, text, err) : PDEME_OK;
        if (status != PDEME_OK) {
            if (pdeme_is_free_text(&pdeme_key_rules[id])) {
                pdeme_study_blame(study, entry, err);
            } else {
                pdeme_study_blame_spelling(study, entry, err);
            }
            return status;
        }
    }
    plan->settings.embedded = study->is_embedded;
    pdeme_plan_choose_mode(&plan->settings, study);
    for (pdeme_key_id id = 0; id < PDEME_KEY_COUNT; id++) {
        if (study->keys[id].value && !pdeme_key_applies(&plan->settings, id)) {
            const pdeme_key_scope scope = pdeme_key_rules[id].scope;
            return scope == PDEME_FOR_BUILT_IN && pdeme_is_scheduling(&plan->settings)
                       ? PDEME_REFUSE(study, &study->keys[id], err,
                                      "scheduling takes its size from problem.instance")
                       : PDEME_REFUSE(study, &study->keys[id], err, "this key goes with %s only",
                                      scope_names[scope]);
        }
    }
    return PDEME_OK;
}

static pdeme_status resolve_test_problem(pdeme_plan *plan, const pdeme_study *study,
                                         pdeme_error *err)
{
    pdeme_settings *settings = &plan->settings;
    const pdeme_problem *problem = plan->problem = pdeme_problem_at(settings->problem);
    if (pdeme_take_auto(settings, PDEME_KEY_OBJECTIVES)) {
        settings->objectives = problem->objectives;
    } else if (problem->scaling != PDEME_ANY_OBJECTIVES &&
               settings->objectives != problem->objectives) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_OBJECTIVES], err,
                            "%s always has %zu objective%s", problem->name, problem->objectives,
                            pdeme_plural(problem->objectives));
    }
    if (pdeme_take_auto(settings, PDEME_KEY_VARIABLES)) {
        settings->variables = pdeme_usual_variables(problem, settings->objectives);
    } else if (problem->scaling == PDEME_FIXED_SIZE && settings->variables != problem->variables) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_VARIABLES], err,
                            "%s always has %zu variables", problem->name, problem->variables);
    } else if (settings->variables < settings->objectives) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_VARIABLES], err,
                            "%s needs at least as many variables as its %" PRIu64 " objectives",
                            problem->name, settings->objectives);
    }
    const char *objection =
        problem->objection ? problem->objection(settings->variables, settings->objectives) : NULL;
    if (objection) {
        const bool is_usual =
            settings->variables == pdeme_usual_variables(problem, settings->objectives);
        return PDEME_REFUSE(study,
                            &study->keys[is_usual ? PDEME_KEY_OBJECTIVES : PDEME_KEY_VARIABLES],
                            err, "%s %s", problem->name, objection);
    }
    return pdeme_layout_of_problem(&plan->layout, problem, settings->variables,
                                   settings->objectives, err);
}

static pdeme_status resolve_built_in(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    const bool is_scheduling = pdeme_is_scheduling(&plan->settings);
    const char *name =
        is_scheduling ? PDEME_SCHEDULING : pdeme_problem_at(plan->settings.problem)->name;
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        if (study->declarations[field].count > 0) {
            return PDEME_REFUSE(study, study->declarations[field].items, err,
                                "the built-in problem %s has its own %s", name,
                                pdeme_field_sections[field]);
        }
    }
    return is_scheduling ? pdeme_plan_resolve_scheduling(plan, study, err)
                         : resolve_test_problem(plan, study, err);
}

static void fill_defaults(pdeme_plan *plan, const pdeme_study *study, int ranks)
{
    pdeme_settings *settings = &plan->settings;
    if (pdeme_take_auto(settings, PDEME_KEY_MUTATION_ETA)) {
        settings->mutation_eta = DEFAULT_MUTATION_ETA;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_ISLANDS)) {
        settings->islands = (uint64_t)ranks;
    }
    pdeme_plan_fill_algorithm_defaults(plan);
    if (pdeme_take_auto(settings, PDEME_KEY_MIGRANTS)) {
        const uint64_t half = settings->population / 2;
        settings->migrants = half < DEFAULT_MIGRANTS ? half : DEFAULT_MIGRANTS;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_JOURNAL)) {
        settings->journal = !plan->problem;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_HISTORY)) {
        settings->history = plan->problem ? BUILT_IN_HISTORY : 1;
    }
    if (pdeme_take_auto(settings, PDEME_KEY_KEEP_EVALUATIONS)) {
        settings->keep_evaluations = !plan->problem;
    }
    const char *generations = study->keys[PDEME_KEY_STOP_GENERATIONS].value;
    if ((!generations || pdeme_same_word(generations, "auto")) && !settings->stop_evaluations &&
        settings->stop_seconds == 0.0 && !settings->stop_stagnation) {
        settings->is_word[PDEME_KEY_STOP_GENERATIONS] = false;
        settings->stop_generations = DEFAULT_GENERATIONS;
        settings->stop_is_auto = true;
    }
}

static pdeme_status check_together(const pdeme_plan *plan, const pdeme_study *study,
                                   pdeme_error *err)
{
    const pdeme_settings *settings = &plan->settings;
    const size_t *width = plan->layout.width;
    if ((double)settings->islands > pdeme_key_rules[PDEME_KEY_ISLANDS].most) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_ISLANDS], err,
                            "there are more ranks than the %.0f islands that a run may have",
                            pdeme_key_rules[PDEME_KEY_ISLANDS].most);
    }
    if (settings->migrants > settings->population) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_MIGRANTS], err,
                            "an island has only %" PRIu64 " members", settings->population);
    }
    if (!settings->is_word[PDEME_KEY_REFERENCE] &&
        settings->reference.count != width[PDEME_OBJECTIVES]) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_REFERENCE], err,
                            width[PDEME_OBJECTIVES] == 1
                                ? "it needs one number, since there is %zu objective"
                                : "it needs one number for each of the %zu objectives",
                            width[PDEME_OBJECTIVES]);
    }
    if (!settings->stop_evaluations && !settings->stop_generations &&
        settings->stop_seconds == 0.0 && !settings->stop_stagnation) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_STOP_GENERATIONS], err,
                            "the run would never end; set a limit under [stop]");
    }
    const size_t numbers = pdeme_layout_numbers(&plan->layout);
    if ((double)settings->islands * (double)settings->population * (double)numbers >
        PDEME_NUMBER_LIMIT) {
        const pdeme_key_id largest =
            settings->islands > settings->population ? PDEME_KEY_ISLANDS : PDEME_KEY_POPULATION;
        return PDEME_REFUSE(study, &study->keys[largest], err,
                            "islands.count (%" PRIu64 ") times algorithm.population (%" PRIu64
                            ") times the %zu numbers of a design is past the limit of 500 million",
                            settings->islands, settings->population, numbers);
    }
    return PDEME_OK;
}

void pdeme_plan_write(const pdeme_plan *plan, const pdeme_reference *reference, FILE *out)
{
    pdeme_settings settings = plan->settings;
    if (reference) {
        settings.reference = *reference;
        settings.is_word[PDEME_KEY_REFERENCE] = reference->count == 0;
    }
    const char *previous = NULL;
    for (pdeme_key_id id = 0; id < PDEME_KEY_COUNT; id++) {
        const char *name = pdeme_key_rules[id].key.name;
        const size_t section_length = strcspn(name, ".");
        if (id == PDEME_KEY_ALGORITHM && !plan->problem) {
            pdeme_layout_write(&plan->layout, out);
        }
        if (plan->problem && id >= PDEME_KEY_SEEDS && id <= PDEME_KEY_CHECK) {
            continue;
        }
        if (!previous || strncmp(previous, name, section_length + 1) != 0) {
            fprintf(out, "%s[%.*s]\n", previous ? "\n" : "", (int)section_length, name);
        }
        previous = name;
        /* It stays open, so that a limit given on resuming replaces it, as at the start. */
        if (id == PDEME_KEY_STOP_GENERATIONS && settings.stop_is_auto) {
            fprintf(out, "; auto is %d while no other limit is set\ngenerations = auto\n",
                    DEFAULT_GENERATIONS);
        } else if (id == PDEME_KEY_INSTANCE && plan->scheduling &&
                   !strpbrk(settings.instance, ";#")) {
            /* With no comment mark it needs no quotes, which would double its own. */
            fprintf(out, "instance = %s\n", settings.instance);
        } else if (pdeme_key_applies(&plan->settings, id)) {
            fprintf(out, "%s = ", name + section_length + 1);
            pdeme_value_write(&settings, id, out);
            fputc('\n', out);
        }
    }
}

char *pdeme_plan_describe(const pdeme_plan *plan, const pdeme_reference *reference)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    pdeme_plan_write(plan, reference, out);
    const bool written = !ferror(out);
    if (fclose(out) != 0 || !written) {
        free(text);
        return NULL;
    }
    return text;
}

static pdeme_status resolve(pdeme_plan *plan, const pdeme_study *study, int ranks, pdeme_error *err)
{
    PDEME_TRY(parse_values(plan, study, err));
    if (!pdeme_has_simulator(&plan->settings)) {
        PDEME_TRY(resolve_built_in(plan, study, err));
    } else {
        PDEME_TRY(pdeme_plan_declare_simulator(plan, study, err));
    }
    if (!plan->problem && !study->is_resolved) {
        PDEME_TRY(pdeme_plan_find_simulator(plan, study, err));
    }
    fill_defaults(plan, study, ranks);
    PDEME_TRY(pdeme_plan_resolve_network(plan, study, err));
    if (pdeme_take_auto(&plan->settings, PDEME_KEY_KEEP_MIGRATIONS)) {
        plan->settings.keep_migrations =
            pdeme_names_simulator(&plan->settings) && plan->settings.islands > 1;
    }
    PDEME_TRY(check_together(plan, study, err));
    PDEME_TRY(pdeme_plan_check_traffic(plan, study, err));
    PDEME_TRY(pdeme_plan_check_algorithms(plan, study, err));
    PDEME_TRY(pdeme_plan_resolve_start(plan, study, err));
    plan->text = pdeme_plan_describe(plan, NULL);
    if (!plan->text) {
        return PDEME_NO_MEMORY(err);
    }
    if (strlen(plan->text) > PDEME_TEXT_LIMIT) {
        return PDEME_REFUSE(
            study, NULL, err,
            "written out with its links, variables and designs, the study is past the %d "
            "MiB that study.ini may hold%s",
            PDEME_TEXT_LIMIT >> 20,
            plan->start.count > 0 ? "; keep fewer rows in algorithm.start" : "");
    }
    return PDEME_OK;
}

pdeme_status pdeme_plan_create(const pdeme_study *study, int ranks, pdeme_plan **out,
                               pdeme_error *err)
{
    *out = NULL;
    if (!study || ranks < 1) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a plan needs a study and at least one rank");
    }
    pdeme_plan *plan = calloc(1, sizeof *plan);
    const pdeme_status status = plan ? resolve(plan, study, ranks, err) : PDEME_NO_MEMORY(err);
    if (status != PDEME_OK) {
        pdeme_plan_destroy(plan);
        return status;
    }
    *out = plan;
    return PDEME_OK;
}

pdeme_status pdeme_plan_parse(const char *text, size_t size, pdeme_plan **out, pdeme_error *err)
{
    *out = NULL;
    pdeme_study *study = NULL;
    PDEME_TRY(pdeme_study_parse_file("the resolved study", text, size, &study, err));
    study->is_resolved = true;
    study->is_embedded = study->keys[PDEME_KEY_EMBEDDED].value != NULL;
    const pdeme_status status = pdeme_plan_create(study, 1, out, err);
    pdeme_study_destroy(study);
    return status;
}

void pdeme_plan_destroy(pdeme_plan *plan)
{
    if (plan) {
        pdeme_settings_release(&plan->settings);
        pdeme_plan_release_scheduling(plan);
        pdeme_layout_release(&plan->layout);
        pdeme_population_release(&plan->start);
        pdeme_network_release(&plan->network);
        free(plan->text);
        free(plan->workplace);
        free(plan);
    }
}

void pdeme_score_designs(const pdeme_plan *plan, pdeme_population *designs)
{
    pdeme_layout_flip(&plan->layout, designs->column[PDEME_OBJECTIVES], designs->count);
    pdeme_layout_measure_violation(&plan->layout, designs);
    for (size_t i = 0; !plan->problem && i < designs->count; i++) {
        if (pdeme_is_marked_as_failed(designs, i)) {
            for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; c++) {
                memset(pdeme_row(designs, c, i), 0, designs->width[c] * sizeof(double));
            }
            designs->column[PDEME_VIOLATION][i] = INFINITY;
        }
    }
}

const char *pdeme_plan_text(const pdeme_plan *plan)
{
    return plan->text;
}

const char *pdeme_plan_name(const pdeme_plan *plan, pdeme_field field, size_t index)
{
    const bool exists = (unsigned)field < PDEME_FIELD_COUNT && index < plan->layout.width[field];
    return exists ? plan->layout.quantities[field][index].name : NULL;
}

const char *pdeme_plan_choice(const pdeme_plan *plan, size_t variable, double value)
{
    const pdeme_layout *layout = &plan->layout;
    return variable < layout->width[PDEME_VARIABLES]
               ? pdeme_choice_name(&layout->quantities[PDEME_VARIABLES][variable], value)
               : NULL;
}
