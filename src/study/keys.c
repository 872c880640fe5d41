#include "src/study/keys.h"
#include "src/algorithms/algorithm.h"
#include "src/migration/migration.h"
#include "src/problems/problem.h"
#include "src/topologies/topology.h"

#include <stdlib.h>

static const char *problem_name(size_t index)
{
    return pdeme_problem_at(index) ? pdeme_problem_at(index)->name : NULL;
}

static const char *algorithm_name(size_t index)
{
    return pdeme_algorithm_at(index) ? pdeme_algorithm_at(index)->name : NULL;
}

static const char *topology_name(size_t index)
{
    return pdeme_topology_at(index) ? pdeme_topology_at(index)->name : NULL;
}

static const char *mode_name(size_t index)
{
    return index == PDEME_SYNC ? "sync" : index == PDEME_ASYNC ? "async" : NULL;
}

static const char *simd_name(size_t index)
{
    return index == PDEME_SIMD_AUTO ? "auto" : index == PDEME_SIMD_PORTABLE ? "portable" : NULL;
}

static const char *calling_name(size_t index)
{
    static const char *const names[] = {"auto", "loop", "once", NULL};
    return names[index];
}

static const char *answer_name(size_t index)
{
    return index == PDEME_ONLY_ANSWER ? "only" : index == PDEME_LAST_ANSWER ? "last" : NULL;
}

static const char *keep_name(size_t index)
{
    static const char *const names[] = {"none", "failed", "front", "all", NULL};
    return names[index];
}

static const char *combination_name(size_t index)
{
    return index == PDEME_PRODUCT ? "product" : index == PDEME_MEAN ? "mean" : NULL;
}

static const char *distance_name(size_t index)
{
    static const char *const names[] = {"auto", "none", "l1", "l2", "hamming", NULL};
    return names[index];
}

static const char *seeds_name(size_t index)
{
    static const char *const names[] = {"auto", "none", "each", "generation", NULL};
    return names[index];
}

#define AT(field) offsetof(pdeme_settings, field)

/* clang-format off */
const pdeme_key_rule pdeme_key_rules[PDEME_KEY_COUNT] = {
    [PDEME_KEY_PROBLEM] = {
        {"problem.name", NULL, 
         "A built-in problem. Give this, problem.python, problem.command or problem.library."},
        .type = PDEME_CHOICE, AT(problem), .choice = problem_name, .word = PDEME_SCHEDULING,
        .scope = PDEME_FOR_BUILT_IN},
    [PDEME_KEY_VARIABLES] = {
        {"problem.variables", "auto", "Scales a problem that can be scaled. auto is its usual size."},
        .type = PDEME_COUNT, AT(variables), 2, PDEME_VARIABLE_LIMIT, .scope = PDEME_FOR_BUILT_IN},
    [PDEME_KEY_OBJECTIVES] = {
        {"problem.objectives", "auto", "Scales a DTLZ or WFG problem. auto is 3."},
        .type = PDEME_COUNT, AT(objectives), 1, PDEME_OBJECTIVE_LIMIT, .scope = PDEME_FOR_BUILT_IN},
    [PDEME_KEY_INSTANCE] = {
        {"problem.instance", NULL, "For scheduling, the tasks and the machine."},
        .type = PDEME_TEXT, AT(instance), .scope = PDEME_FOR_SCHEDULING,
        .form = "the path of a JSON file, or the JSON itself"},
    [PDEME_KEY_CORE_POWER] = {
        {"problem.core_power", "10", "For scheduling, the power of a busy core."},
        .type = PDEME_REAL, AT(core_power), 0, 1e9, .scope = PDEME_FOR_SCHEDULING},
    [PDEME_KEY_GPU_POWER] = {
        {"problem.gpu_power", "200", "For scheduling, the power of a busy GPU."},
        .type = PDEME_REAL, AT(gpu_power), 0, 1e9, .scope = PDEME_FOR_SCHEDULING},
    [PDEME_KEY_PYTHON] = {
        {"problem.python", NULL,
         "Your Python function. It gets the variables by name, and returns the objectives, the "
         "constraints and the behaviours."},
        .type = PDEME_TEXT, AT(python), .scope = PDEME_FOR_PYTHON,
        .form = "a file and a function, like model.py:evaluate"},
    [PDEME_KEY_COMMAND] = {
        {"problem.command", NULL, "Your simulator, as a program."},
        .type = PDEME_SHELL_LINE, AT(command), .scope = PDEME_FOR_COMMAND},
    [PDEME_KEY_LIBRARY] = {
        {"problem.library", NULL, "Your simulator, as a shared object that each rank loads."},
        .type = PDEME_TEXT, AT(library), .scope = PDEME_FOR_LIBRARY,
        .form = "a file, like libmodel.so"},
    [PDEME_KEY_EMBEDDED] = {
        {"problem.embedded", NULL,
         "Marks the study of a program that embeds Polydeme. The library sets it."},
        .type = PDEME_FLAG, AT(embedded), .scope = PDEME_FOR_EMBEDDED},
    [PDEME_KEY_ARGUMENT] = {
        {"problem.argument", "none", "A text for the open function of a library or embedded model."},
        .type = PDEME_TEXT, AT(argument), .word = "none", .scope = PDEME_FOR_MODEL,
        .form = "a text"},
    [PDEME_KEY_NOTE] = {
        {"problem.note", "none", "The most bytes that such a model may attach to a result."},
        .type = PDEME_COUNT, AT(note), 1, PDEME_NOTE_LIMIT, "none", .scope = PDEME_FOR_MODEL},
    [PDEME_KEY_ISOLATE] = {
        {"problem.isolate", "auto",
         "Whether a library evaluates in a forked process, where a crash fails only that design. "
         "auto is yes with a timeout, and when a run is resumed after a death."},
        .type = PDEME_FLAG, AT(isolate), .scope = PDEME_FOR_LIBRARY, .may_change = true},
    [PDEME_KEY_CALLING] = {
        {"problem.mode", "auto",
         "loop: the command reads a line of variables, answers with a line, and repeats. once: it "
         "is started for each evaluation, in a fresh folder. auto is once if the command holds a "
         "{{variable}}, or if inputs, templates, result_file, answer or keep is set."},
        .type = PDEME_CHOICE, AT(calling), .choice = calling_name, .scope = PDEME_FOR_COMMAND},
    [PDEME_KEY_DIRECTORY] = {
        {"problem.directory", ".",
         "Where the simulator and its files are, relative to the study file."},
        .type = PDEME_TEXT, AT(directory), .scope = PDEME_FOR_SIMULATOR, .form = "a folder",
        .may_change = true},
    [PDEME_KEY_INPUTS] = {
        {"problem.inputs", "none",
         "Files and folders that the simulator reads. Under mode = once each evaluation gets "
         "copies. resume notices a change in them."},
        .type = PDEME_FILES, AT(inputs), .word = "none", .scope = PDEME_FOR_SIMULATOR},
    [PDEME_KEY_TEMPLATES] = {
        {"problem.templates", "none",
         "Files that each evaluation gets with every {{name}} filled in."},
        .type = PDEME_FILES, AT(templates), .word = "none", .scope = PDEME_FOR_ONCE},
    [PDEME_KEY_RESULT_FILE] = {
        {"problem.result_file", "none",
         "The file in the evaluation's folder that holds the answer, in place of standard output."},
        .type = PDEME_TEXT, AT(result_file), .word = "none", .scope = PDEME_FOR_ONCE,
        .form = "a file"},
    [PDEME_KEY_ANSWER_PREFIX] = {
        {"problem.answer_prefix", "none",
         "Only lines that start with it are answers. The others go to the log."},
        .type = PDEME_TEXT, AT(answer_prefix), .word = "none", .scope = PDEME_FOR_COMMAND,
        .form = "a text, like RESULT", .may_change = true},
    [PDEME_KEY_ANSWER] = {
        {"problem.answer", "only",
         "only: a second answer fails the evaluation. last: it replaces the one before, for a "
         "solver that reports each iteration."},
        .type = PDEME_CHOICE, AT(answer), .choice = answer_name, .scope = PDEME_FOR_ONCE,
        .may_change = true},
    [PDEME_KEY_KEEP] = {
        {"problem.keep", "front", "Which evaluations' folders stay."},
        .type = PDEME_CHOICE, AT(keep), .choice = keep_name, .scope = PDEME_FOR_ONCE,
        .may_change = true},
    [PDEME_KEY_CORES] = {
        {"problem.cores", "1",
         "Cores for each evaluation. It sets OMP_NUM_THREADS and launch's ranks on each node, "
         "unless you did."},
        .type = PDEME_COUNT, AT(cores), 1, 1e5, .scope = PDEME_FOR_SIMULATOR, .may_change = true},
    [PDEME_KEY_TIMEOUT] = {
        {"problem.timeout", "none", "Seconds after which an evaluation fails. A library is then isolated."},
        .type = PDEME_REAL, AT(timeout), 0.001, 1e9, "none", .scope = PDEME_FOR_PROCESS,
        .may_change = true},
    [PDEME_KEY_RETRIES] = {
        {"problem.retries", "0",
         "How often a failed evaluation is tried again. Retries spend no budget."},
        .type = PDEME_COUNT, AT(retries), 0, 1000, .scope = PDEME_FOR_SIMULATOR,
        .may_change = true},

    [PDEME_KEY_ALGORITHM] = {
        {"algorithm.name", "auto",
         "The algorithm. auto adapts to the problem. Several, as in nsga2+gde3, are dealt to the islands in turn."},
        .type = PDEME_CHOICES, AT(algorithms), .choice = algorithm_name},
    [PDEME_KEY_POPULATION] = {
        {"algorithm.population", "auto",
         "Members of each island, and its evaluations in each generation. auto is 100, less "
         "for a short algorithm.horizon, or for cmaes alone 4 + 3 ln(variables)."},
        .type = PDEME_COUNT, AT(population), 2, 1e6},
    [PDEME_KEY_START] = {
        {"algorithm.start", "none",
         "Known designs for the first generation, such as an earlier front.csv. They are dealt to "
         "the islands in turn."},
        .type = PDEME_TEXT, AT(start), .word = "none", .form = "the path of a CSV file"},
    [PDEME_KEY_CROSSOVER] = {
        {"algorithm.crossover", "sbx", "How reals and integers are crossed."},
        .type = PDEME_CHOICE, AT(methods.crossover), .choice = pdeme_crossover_name},
    [PDEME_KEY_CROSSOVER_RATE] = {
        {"algorithm.crossover_rate", "auto",
         "The chance that two parents are crossed. auto is 0.9, unless a lone algorithm has its "
         "own."},
        .type = PDEME_REAL, AT(crossover_rate), 0, 1},
    [PDEME_KEY_CROSSOVER_ETA] = {
        {"algorithm.crossover_eta", "auto",
         "The larger, the closer sbx keeps children to their parents. auto is 15, unless a lone "
         "algorithm has its own."},
        .type = PDEME_REAL, AT(crossover_eta), 0, 1000},
    [PDEME_KEY_MUTATION] = {
        {"algorithm.mutation", "polynomial", "How reals and integers mutate."},
        .type = PDEME_CHOICE, AT(methods.mutation), .choice = pdeme_mutation_name},
    [PDEME_KEY_MUTATION_RATE] = {
        {"algorithm.mutation_rate", "auto",
         "The chance that a variable mutates. auto is 1 / variables, at most 0.5. Scheduling "
         "raises it for few tasks."},
        .type = PDEME_REAL, AT(mutation_rate), 0, 1},
    [PDEME_KEY_MUTATION_ETA] = {
        {"algorithm.mutation_eta", "auto",
         "The larger, the smaller a polynomial mutation's steps. auto is 20, or 3 for scheduling."},
        .type = PDEME_REAL, AT(mutation_eta), 0, 1000},
    [PDEME_KEY_MUTATION_SIGMA] = {
        {"algorithm.mutation_sigma", "0.1",
         "The standard deviation of a gaussian mutation, as a share of the variable's range."},
        .type = PDEME_REAL, AT(methods.sigma), 1e-12, 1},
    [PDEME_KEY_DISCRETE_CROSSOVER] = {
        {"algorithm.discrete_crossover", "uniform", "How choices and binaries are crossed."},
        .type = PDEME_CHOICE, AT(methods.discrete_crossover),
        .choice = pdeme_discrete_crossover_name},
    [PDEME_KEY_PERMUTATION_CROSSOVER] = {
        {"algorithm.permutation_crossover", "order", "How permutations are crossed."},
        .type = PDEME_CHOICE, AT(methods.permutation_crossover),
        .choice = pdeme_permutation_crossover_name},
    [PDEME_KEY_PERMUTATION_MUTATION] = {
        {"algorithm.permutation_mutation", "mixed",
         "How permutations mutate. mixed draws one of the others each time."},
        .type = PDEME_CHOICE, AT(methods.permutation_mutation),
        .choice = pdeme_permutation_mutation_name},
    [PDEME_KEY_REBREED] = {
        {"algorithm.rebreed", "auto",
         "Whether a child that equals a member or a sibling on its island is bred again. auto is "
         "no for a built-in problem with reals, and otherwise yes."},
        .type = PDEME_FLAG, AT(rebreed)},
    [PDEME_KEY_NEIGHBOURS] = {
        {"algorithm.neighbours", "20",
         "For moead, the nearest subproblems, which share parents and children."},
        .type = PDEME_COUNT, AT(tuning.neighbours), 2, 1000},
    [PDEME_KEY_DIFFERENTIAL_WEIGHT] = {
        {"algorithm.differential_weight", "0.5",
         "For gde3, the factor F on the difference of two members."},
        .type = PDEME_REAL, AT(tuning.differential_weight), 0, 2},
    [PDEME_KEY_DIFFERENTIAL_RATE] = {
        {"algorithm.differential_rate", "0.3",
         "For gde3, the chance CR that a variable takes that step."},
        .type = PDEME_REAL, AT(tuning.differential_rate), 0, 1},
    [PDEME_KEY_INITIAL_STEP] = {
        {"algorithm.initial_step", "0.3",
         "For cmaes, the first step size, as a share of each variable's range. A variable with a "
         "normal start has its deviation instead."},
        .type = PDEME_REAL, AT(tuning.initial_step), 1e-12, 1},
    [PDEME_KEY_HORIZON] = {
        {"algorithm.horizon", "none",
         "For auto, about how many evaluations the run will get. It sets the default population, "
         "and stops nothing."},
        .type = PDEME_COUNT, AT(horizon), 1, 1e15, "none"},
    [PDEME_KEY_CANDIDATES] = {
        {"algorithm.candidates", "5",
         "For auto, the designs that its surrogate judges for each child that it guides. 0 turns the "
         "surrogate off."},
        .type = PDEME_COUNT, AT(tuning.candidates), 0, 1000},
    [PDEME_KEY_BINS] = {
        {"algorithm.bins", "all",
         "For cmoea. all is one for each combination of subtasks. A number samples them."},
        .type = PDEME_COUNT, AT(tuning.bins), 1, 1e5, "all"},
    [PDEME_KEY_BIN_SIZE] = {
        {"algorithm.bin_size", "10", "For cmoea, the members of each bin."},
        .type = PDEME_COUNT, AT(tuning.bin_size), 1, 1e4},
    [PDEME_KEY_BIN_REDRAW] = {
        {"algorithm.bin_redraw", "0.001",
         "For cmoea, the chance that a sampled bin draws new subtasks after a generation."},
        .type = PDEME_REAL, AT(tuning.bin_redraw), 0, 1},
    [PDEME_KEY_COMBINATION] = {
        {"algorithm.combination", "product", "For cmoea, how a bin combines its subtasks' scores."},
        .type = PDEME_CHOICE, AT(tuning.combination), .choice = combination_name},
    [PDEME_KEY_AUXILIARIES] = {
        {"algorithm.auxiliaries", "0",
         "For cmoea, how many of the last objectives are no subtasks, and count in every bin."},
        .type = PDEME_COUNT, AT(tuning.auxiliaries), 0, 16},
    [PDEME_KEY_DISTANCE] = {
        {"algorithm.distance", "auto",
         "For cmoea, how unlike two behaviours are. auto is the model's own function, or else l1. "
         "none turns diversity off."},
        .type = PDEME_CHOICE, AT(tuning.distance), .choice = distance_name},

    [PDEME_KEY_SEEDS] = {
        {"noise.seeds", "auto",
         "Whether the simulator gets a seed for each evaluation, or one for each generation. auto "
         "is each for a library or embedded model, if another key of [noise] is set, or if "
         "{{seed}} is used."},
        .type = PDEME_CHOICE, AT(seeds), .choice = seeds_name, .scope = PDEME_FOR_SIMULATOR},
    [PDEME_KEY_REPEATS] = {
        {"noise.repeats", "1",
         "An evaluation is the mean of so many calls, each with the next seed. It counts once in "
         "the budget."},
        .type = PDEME_COUNT, AT(repeats), 1, 1e4, .scope = PDEME_FOR_SIMULATOR},
    [PDEME_KEY_REFRESH] = {
        {"noise.refresh", "none",
         "Every so many generations, one evaluates the members again, so that no lucky result "
         "stays."},
        .type = PDEME_COUNT, AT(refresh), 2, 1e9, "none", .scope = PDEME_FOR_SIMULATOR},
    [PDEME_KEY_CHECK] = {
        {"noise.check", "none",
         "At the end, the front is tried on so many unseen seeds, outside the budget, for "
         "check.csv."},
        .type = PDEME_COUNT, AT(check), 1, 1e4, "none", .scope = PDEME_FOR_SIMULATOR,
        .may_change = true},

    [PDEME_KEY_ISLANDS] = {
        {"islands.count", "1",
         "Islands, which are spread over the ranks. ranks means one on each, so the result then "
         "depends on their number. If it is not set, an .edges file or a list of links gives it."},
        .type = PDEME_COUNT, AT(islands), 1, PDEME_ISLAND_LIMIT, "ranks"},
    [PDEME_KEY_TOPOLOGY] = {
        {"islands.topology", "ring", "Which islands exchange migrants."},
        .type = PDEME_NETWORK, AT(topology), .choice = topology_name},
    [PDEME_KEY_DIRECTED] = {
        {"islands.directed", "no",
         "Whether links go one way only. Those of star, full and hypercube cannot."},
        .type = PDEME_FLAG, AT(directed)},
    [PDEME_KEY_INTERVAL] = {
        {"islands.interval", "5", "Generations between migrations."},
        .type = PDEME_COUNT, AT(interval), 1, 1e9},
    [PDEME_KEY_MIGRANTS] = {
        {"islands.migrants", "auto",
         "How many members an island copies to each neighbour. auto is 5, at most half the "
         "population."},
        .type = PDEME_COUNT, AT(migrants), 0, 1e6},
    [PDEME_KEY_EMIGRANTS] = {
        {"islands.emigrants", "best", "Which members are copied."},
        .type = PDEME_CHOICE, AT(emigrants), .choice = pdeme_emigration_name},
    [PDEME_KEY_REPLACE] = {
        {"islands.replace", "compete", "Whose places migrants take."},
        .type = PDEME_CHOICE, AT(replace), .choice = pdeme_replacement_name},
    [PDEME_KEY_MODE] = {
        {"islands.mode", "sync",
         "async lets no island wait for another, and so gives up the same result in every run."},
        .type = PDEME_CHOICE, AT(mode), .choice = mode_name},
    [PDEME_KEY_DELAY] = {
        {"islands.delay", "1",
         "Under sync, generations that migrants travel, while the islands compute."},
        .type = PDEME_COUNT, AT(delay), 0, 1000},
    [PDEME_KEY_QUEUE] = {
        {"islands.queue", "2",
         "Under async, batches of migrants that may wait on one link before they are merged."},
        .type = PDEME_COUNT, AT(queue), 1, 1000},

    [PDEME_KEY_STOP_EVALUATIONS] = {
        {"stop.evaluations", "none", "Evaluations of all islands together, met exactly."},
        .type = PDEME_COUNT, AT(stop_evaluations), 1, 1e15, "none", .may_change = true},
    [PDEME_KEY_STOP_GENERATIONS] = {
        {"stop.generations", "auto",
         "Generations, of which the random start is the first. auto is 250 if no other limit is "
         "set, and otherwise none."},
        .type = PDEME_COUNT, AT(stop_generations), 1, 1e12, "none", .may_change = true},
    [PDEME_KEY_STOP_SECONDS] = {
        {"stop.seconds", "none",
         "Wall time of each start. The run ends with a whole generation near it."},
        .type = PDEME_REAL, AT(stop_seconds), 0.001, 1e9, "none", .may_change = true},
    [PDEME_KEY_STOP_STAGNATION] = {
        {"stop.stagnation", "none", "Generations without a gain in hypervolume."},
        .type = PDEME_COUNT, AT(stop_stagnation), 1, 1e12, "none", .may_change = true},
    [PDEME_KEY_STOP_TOLERANCE] = {
        {"stop.tolerance", "1e-06", "The share by which a value must improve to count as a gain."},
        .type = PDEME_REAL, AT(stop_tolerance), 0, 1},
    [PDEME_KEY_STOP_FAILURE_SHARE] = {
        {"stop.failure_share", "0.9",
         "The run fails, and can be resumed, when this share of 50 evaluations in a row has failed."},
        .type = PDEME_REAL, AT(stop_failure_share), 0.01, 1, "none", .scope = PDEME_FOR_SIMULATOR,
        .may_change = true},

    [PDEME_KEY_SEED] = {
        {"run.seed", "1", "The same study and seed give the same result."},
        .type = PDEME_COUNT, AT(seed), 0, 0x1p64},
    [PDEME_KEY_SIMD] = {
        {"run.simd", "auto", "auto uses AVX2 where the processor has it. The result is the same."},
        .type = PDEME_CHOICE, AT(simd), .choice = simd_name, .may_change = true},

    [PDEME_KEY_CHECKPOINT_SECONDS] = {
        {"checkpoint.seconds", "60", "Wall time between checkpoints."},
        .type = PDEME_REAL, AT(checkpoint_seconds), 0.001, 1e9, "none", .may_change = true},
    [PDEME_KEY_CHECKPOINT_GENERATIONS] = {
        {"checkpoint.generations", "none", "Generations between checkpoints, besides those."},
        .type = PDEME_COUNT, AT(checkpoint_generations), 1, 1e12, "none", .may_change = true},
    [PDEME_KEY_CHECKPOINTS_KEPT] = {
        {"checkpoint.keep", "3", "How many of the latest checkpoints stay."},
        .type = PDEME_COUNT, AT(checkpoints_kept), 1, 1e6, .may_change = true},
    [PDEME_KEY_JOURNAL] = {
        {"checkpoint.journal", "auto",
         "Whether each evaluation is noted at once, so that none is paid for twice. auto is yes "
         "for your own simulator, and otherwise no."},
        .type = PDEME_FLAG, AT(journal), .may_change = true},

    [PDEME_KEY_REFERENCE] = {
        {"output.reference", "auto",
         "The hypervolume's reference point: the worst value of interest in each objective. auto "
         "lies just beyond the first feasible designs."},
        .type = PDEME_POINT, AT(reference)},
    [PDEME_KEY_HISTORY] = {
        {"output.history", "auto",
         "Generations between the rows of history.csv. auto is 1 for your own simulator, and "
         "otherwise 10."},
        .type = PDEME_COUNT, AT(history), 1, 1e9},
    [PDEME_KEY_KEEP_EVALUATIONS] = {
        {"output.evaluations", "auto",
         "Whether to write evaluations.csv. auto is yes for your own simulator, and otherwise "
         "no."},
        .type = PDEME_FLAG, AT(keep_evaluations)},
    [PDEME_KEY_KEEP_MIGRATIONS] = {
        {"output.migrations", "auto",
         "Whether to write migrations.csv. auto is yes for a command, a Python function or a "
         "library on several islands, and otherwise no."},
        .type = PDEME_FLAG, AT(keep_migrations)},
};
/* clang-format on */

const char *const pdeme_field_sections[PDEME_FIELD_COUNT] = {"variables", "objectives",
                                                             "constraints", "behaviours"};

const size_t pdeme_field_limits[PDEME_FIELD_COUNT] = {
    PDEME_VARIABLE_LIMIT, PDEME_OBJECTIVE_LIMIT, PDEME_CONSTRAINT_LIMIT, PDEME_BEHAVIOUR_LIMIT};

bool pdeme_key_applies(const pdeme_settings *settings, pdeme_key_id id)
{
    switch (pdeme_key_rules[id].scope) {
    case PDEME_FOR_BUILT_IN:
        return !pdeme_has_simulator(settings) &&
               (id == PDEME_KEY_PROBLEM || !pdeme_is_scheduling(settings));
    case PDEME_FOR_SCHEDULING:
        return pdeme_is_scheduling(settings);
    case PDEME_FOR_SIMULATOR:
        return pdeme_has_simulator(settings);
    case PDEME_FOR_PROCESS:
        return pdeme_names_simulator(settings);
    case PDEME_FOR_MODEL:
        return pdeme_has_model(settings);
    case PDEME_FOR_LIBRARY:
        return settings->library != NULL;
    case PDEME_FOR_EMBEDDED:
        return settings->embedded;
    case PDEME_FOR_PYTHON:
        return settings->python != NULL;
    case PDEME_FOR_COMMAND:
        return settings->command != NULL;
    case PDEME_FOR_ONCE:
        return settings->command && settings->calling == PDEME_ONCE;
    default:
        return true;
    }
}

void pdeme_settings_release(pdeme_settings *settings)
{
    for (const pdeme_key_rule *rule = pdeme_key_rules; rule < pdeme_key_rules + PDEME_KEY_COUNT;
         rule++) {
        if (pdeme_is_free_text(rule) || rule->type == PDEME_NETWORK) {
            free(*(char **)((char *)settings + rule->offset));
        }
    }
}

const pdeme_key *pdeme_key_at(size_t index)
{
    return index < PDEME_KEY_COUNT ? &pdeme_key_rules[index].key : NULL;
}
