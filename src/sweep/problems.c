#include "src/sweep/problems.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Cells that differ in one of these have another simulator. Studies that differ in them, without
 * sweeping them, were put side by side to be compared. */
static bool names_simulator(const char *key)
{
    const pdeme_key_id id = pdeme_key_named(key);
    return id == PDEME_KEY_PYTHON || id == PDEME_KEY_COMMAND || id == PDEME_KEY_LIBRARY ||
           id == PDEME_KEY_ARGUMENT || id == PDEME_KEY_DIRECTORY || id == PDEME_KEY_INPUTS ||
           id == PDEME_KEY_TEMPLATES;
}

static bool names_instance(const char *key)
{
    const pdeme_key_id id = pdeme_key_named(key);
    return id == PDEME_KEY_INSTANCE || id == PDEME_KEY_CORE_POWER || id == PDEME_KEY_GPU_POWER;
}

static pdeme_error plain_name_of(const pdeme_plan *plan)
{
    const pdeme_problem *problem = plan->problem;
    const size_t *width = plan->layout.width;
    pdeme_error name = {""};
    if (!problem) {
        for (size_t i = 0; i < width[PDEME_OBJECTIVES]; i++) {
            pdeme_error_append(&name, "%s%s", i > 0 ? ", " : "",
                               pdeme_plan_name(plan, PDEME_OBJECTIVES, i));
        }
        return name;
    }
    pdeme_error_set(&name, "%s", problem->name);
    if (!plan->scheduling && width[PDEME_OBJECTIVES] != problem->objectives) {
        pdeme_error_append(&name, ", %zu objective%s", width[PDEME_OBJECTIVES],
                           pdeme_plural(width[PDEME_OBJECTIVES]));
    }
    if (!plan->scheduling &&
        width[PDEME_VARIABLES] != pdeme_usual_variables(problem, width[PDEME_OBJECTIVES])) {
        pdeme_error_append(&name, ", %zu variables", width[PDEME_VARIABLES]);
    }
    return name;
}

/* Of the objectives, and of a built-in problem with its size. */
static uint64_t hash_of_task(const pdeme_plan *plan)
{
    uint64_t hash = sweep_hash(plan->problem != NULL, plain_name_of(plan).message);
    for (size_t i = 0; i < plan->layout.width[PDEME_OBJECTIVES]; i++) {
        hash = sweep_hash(hash + (plan->layout.signs[i] < 0),
                          pdeme_plan_name(plan, PDEME_OBJECTIVES, i));
    }
    if (plan->scheduling) {
        hash = sweep_hash(hash, plan->settings.instance);
        hash = sweep_hash(hash, pdeme_format_short(plan->settings.core_power).text);
        hash = sweep_hash(hash, pdeme_format_short(plan->settings.gpu_power).text);
    }
    return hash;
}

uint64_t sweep_origin_of(const pdeme_plan *plan)
{
    const pdeme_settings *settings = &plan->settings;
    const char *const texts[] = {settings->python,
                                 settings->command,
                                 settings->library,
                                 settings->argument,
                                 settings->inputs,
                                 settings->templates,
                                 plan->problem ? NULL : settings->directory};
    uint64_t hash = hash_of_task(plan);
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        hash = sweep_hash(hash, texts[i] ? texts[i] : "");
    }
    return hash;
}

static bool add_problem(sweep_findings *findings, const sweep_cell *cell, const pdeme_plan *plan)
{
    const size_t count = findings->problem_count;
    const bool is_full = (count & (count - 1)) == 0;
    sweep_problem *problems =
        is_full ? reallocarray(findings->problems, 2 * count + 1, sizeof *problems)
                : findings->problems;
    if (!problems) {
        return false;
    }
    findings->problems = problems;
    pdeme_error name = plain_name_of(plan);
    for (size_t i = 0; i < findings->key_count; i++) {
        const char *key = findings->keys[i];
        if (*cell->values[i] && (names_simulator(key) || names_instance(key))) {
            pdeme_error_append(&name, "; %s = %s", key, cell->values[i]);
        }
    }
    const size_t objectives = plan->layout.width[PDEME_OBJECTIVES];
    sweep_problem *problem = &problems[findings->problem_count++];
    *problem = (sweep_problem){strdup(name.message), sweep_origin_of(plan),
                               calloc(objectives, sizeof *problem->objectives)};
    bool has_room = problem->name && problem->objectives;
    for (size_t i = 0; has_room && i < objectives; i++) {
        problem->objectives[problem->objective_count++] = (sweep_objective){
            strdup(pdeme_plan_name(plan, PDEME_OBJECTIVES, i)), plan->layout.signs[i] < 0, NAN};
        has_room = problem->objectives[i].name != NULL;
    }
    return has_room;
}

pdeme_status sweep_find_problem(sweep_findings *findings, sweep_index *known, sweep_cell *cell,
                                const pdeme_study *study, const pdeme_plan *plan, pdeme_error *err)
{
    uint64_t hash = hash_of_task(plan);
    for (size_t i = 0; i < findings->key_count; i++) {
        hash = names_simulator(findings->keys[i]) ? sweep_hash(hash, cell->values[i]) : hash;
    }
    cell->problem = sweep_index_enter(known, hash, findings->problem_count);
    if (cell->problem == findings->problem_count && !add_problem(findings, cell, plan)) {
        return PDEME_NO_MEMORY(err);
    }
    sweep_problem *problem = &findings->problems[cell->problem];
    problem->cell_count++;
    if (sweep_share_reference(problem, &plan->settings.reference)) {
        return PDEME_OK;
    }
    const pdeme_reference shared = sweep_reference_of(problem);
    return PDEME_REFUSE(
        study, &study->keys[PDEME_KEY_REFERENCE], err,
        "the cells of a problem share one reference point, and an earlier study has %s",
        sweep_reference_text(&shared).message);
}

static bool is_seed(const sweep_findings *findings, size_t key)
{
    return strcmp(findings->keys[key], SWEEP_SEED_KEY) == 0;
}

static bool find_settings(sweep_findings *findings, sweep_problem *problem)
{
    sweep_index known = {0};
    for (size_t i = 0; i < problem->cell_count; i++) {
        sweep_cell *cell = &findings->cells[problem->cells[i]];
        uint64_t hash = 0;
        for (size_t key = 0; key < findings->key_count; key++) {
            hash = is_seed(findings, key) ? hash : sweep_hash(hash, cell->values[key]);
        }
        cell->setting = sweep_index_enter(&known, hash, problem->setting_count);
        problem->setting_count += cell->setting == problem->setting_count;
    }
    problem->settings = calloc(problem->setting_count + 1, sizeof *problem->settings);
    for (size_t i = problem->cell_count; problem->settings && i-- > 0;) {
        problem->settings[findings->cells[problem->cells[i]].setting].first_cell =
            problem->cells[i];
    }
    return sweep_index_release(&known) && problem->settings;
}

static bool tells_settings_apart(const sweep_findings *findings, const sweep_problem *problem,
                                 size_t key)
{
    const char *first = findings->cells[problem->cells[0]].values[key];
    bool varies = false;
    for (size_t i = 1; i < problem->setting_count && !varies; i++) {
        varies = strcmp(findings->cells[problem->settings[i].first_cell].values[key], first) != 0;
    }
    return varies && !is_seed(findings, key);
}

static bool name_settings(const sweep_findings *findings, sweep_problem *problem)
{
    bool *is_telling = calloc(findings->key_count + 1, sizeof *is_telling);
    bool has_room = is_telling != NULL;
    pdeme_error heading = {""};
    for (size_t key = 0; has_room && key < findings->key_count; key++) {
        is_telling[key] = tells_settings_apart(findings, problem, key);
        if (is_telling[key]) {
            pdeme_error_append(&heading, "%s%s", *heading.message ? ", " : "", findings->keys[key]);
        }
    }
    problem->heading = strdup(*heading.message ? heading.message : "setting");
    has_room &= problem->heading != NULL;
    for (size_t i = 0; has_room && i < problem->setting_count; i++) {
        sweep_setting *setting = &problem->settings[i];
        pdeme_error name = {""};
        pdeme_error label = {""};
        for (size_t key = 0; key < findings->key_count; key++) {
            const char *value = findings->cells[setting->first_cell].values[key];
            const char *comma = *name.message ? ", " : "";
            if (is_telling[key] && *value) {
                pdeme_error_append(&name, "%s%s = %s", comma, findings->keys[key], value);
                pdeme_error_append(&label, "%s%s", comma, value);
            }
        }
        setting->name = strdup(*name.message ? name.message : "all cells");
        setting->label = strdup(*label.message ? label.message : "all cells");
        has_room = setting->name && setting->label;
    }
    free(is_telling);
    return has_room;
}

/* Two studies may hold instances of scheduling, or objectives that differ only in their sense. */
static bool tell_namesakes_apart(sweep_findings *findings)
{
    sweep_index names = {0};
    bool has_room = true;
    for (size_t i = 0; has_room && i < findings->problem_count; i++) {
        sweep_problem *problem = &findings->problems[i];
        if (sweep_index_enter(&names, sweep_hash(0, problem->name), i) != i) {
            pdeme_error name;
            pdeme_error_set(&name, "%.1000s (problem %zu)", problem->name, i + 1);
            free(problem->name);
            has_room = (problem->name = strdup(name.message)) != NULL;
        }
    }
    return sweep_index_release(&names) && has_room;
}

bool sweep_sort_cells(sweep_findings *findings)
{
    for (size_t i = 0; i < findings->cell_count; i++) {
        sweep_problem *problem = &findings->problems[findings->cells[i].problem];
        if (!problem->cells) {
            problem->cells = calloc(problem->cell_count, sizeof *problem->cells);
            problem->cell_count = 0;
        }
        if (!problem->cells) {
            return false;
        }
        problem->cells[problem->cell_count++] = i;
    }
    bool has_room = tell_namesakes_apart(findings);
    for (size_t i = 0; has_room && i < findings->problem_count; i++) {
        sweep_problem *problem = &findings->problems[i];
        has_room = find_settings(findings, problem) && name_settings(findings, problem);
    }
    return has_room;
}

pdeme_reference sweep_reference_of(const sweep_problem *problem)
{
    pdeme_reference reference = {problem->has_reference ? problem->objective_count : 0};
    for (size_t i = 0; i < reference.count; i++) {
        reference.values[i] = problem->objectives[i].reference;
    }
    return reference;
}

bool sweep_share_reference(sweep_problem *problem, const pdeme_reference *reference)
{
    if (reference->count != problem->objective_count) {
        return reference->count == 0;
    }
    bool agrees = true;
    for (size_t i = 0; i < reference->count; i++) {
        double *own = &problem->objectives[i].reference;
        *own = problem->has_reference ? *own : reference->values[i];
        agrees &= *own == reference->values[i];
    }
    problem->has_reference = true;
    return agrees;
}

pdeme_error sweep_reference_text(const pdeme_reference *reference)
{
    pdeme_error text = {""};
    for (size_t i = 0; i < reference->count; i++) {
        pdeme_error_append(&text, "%s%s", i > 0 ? " " : "",
                           pdeme_format_short(reference->values[i]).text);
    }
    return text;
}
