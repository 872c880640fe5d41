/* The one table of study keys. Checking, --help, study.ini and the reference page come from it. */
#ifndef PDEME_STUDY_KEYS_H
#define PDEME_STUDY_KEYS_H

#include "command/catalogue.h"
#include "operators/points.h"
#include "src/algorithms/algorithm.h"

#include <polydeme/study.h>

#include <stdint.h>

enum {
    PDEME_VARIABLE_LIMIT = 100000,
    PDEME_CONSTRAINT_LIMIT = 10000,
    PDEME_BEHAVIOUR_LIMIT = 10000,
    PDEME_ISLAND_LIMIT = 100000,
    PDEME_GENOME_LIMIT = 1 << 22, /* bytes */
    PDEME_NOTE_LIMIT = 1 << 16,
};

#define PDEME_SCHEDULING "scheduling"
#define PDEME_SWEEP "sweep"

typedef enum pdeme_key_id {
    PDEME_KEY_PROBLEM,
    PDEME_KEY_VARIABLES,
    PDEME_KEY_OBJECTIVES,
    PDEME_KEY_INSTANCE,
    PDEME_KEY_CORE_POWER,
    PDEME_KEY_GPU_POWER,
    PDEME_KEY_PYTHON,
    PDEME_KEY_COMMAND,
    PDEME_KEY_LIBRARY,
    PDEME_KEY_EMBEDDED,
    PDEME_KEY_ARGUMENT,
    PDEME_KEY_NOTE,
    PDEME_KEY_ISOLATE,
    PDEME_KEY_CALLING,
    PDEME_KEY_DIRECTORY,
    PDEME_KEY_INPUTS,
    PDEME_KEY_TEMPLATES,
    PDEME_KEY_RESULT_FILE,
    PDEME_KEY_ANSWER_PREFIX,
    PDEME_KEY_ANSWER,
    PDEME_KEY_KEEP,
    PDEME_KEY_CORES,
    PDEME_KEY_TIMEOUT,
    PDEME_KEY_RETRIES,
    PDEME_KEY_ALGORITHM,
    PDEME_KEY_POPULATION,
    PDEME_KEY_START,
    PDEME_KEY_CROSSOVER,
    PDEME_KEY_CROSSOVER_RATE,
    PDEME_KEY_CROSSOVER_ETA,
    PDEME_KEY_MUTATION,
    PDEME_KEY_MUTATION_RATE,
    PDEME_KEY_MUTATION_ETA,
    PDEME_KEY_MUTATION_SIGMA,
    PDEME_KEY_DISCRETE_CROSSOVER,
    PDEME_KEY_PERMUTATION_CROSSOVER,
    PDEME_KEY_PERMUTATION_MUTATION,
    PDEME_KEY_REBREED,
    PDEME_KEY_NEIGHBOURS,
    PDEME_KEY_DIFFERENTIAL_WEIGHT,
    PDEME_KEY_DIFFERENTIAL_RATE,
    PDEME_KEY_INITIAL_STEP,
    PDEME_KEY_HORIZON,
    PDEME_KEY_CANDIDATES,
    PDEME_KEY_BINS,
    PDEME_KEY_BIN_SIZE,
    PDEME_KEY_BIN_REDRAW,
    PDEME_KEY_COMBINATION,
    PDEME_KEY_AUXILIARIES,
    PDEME_KEY_DISTANCE,
    PDEME_KEY_SEEDS,
    PDEME_KEY_REPEATS,
    PDEME_KEY_REFRESH,
    PDEME_KEY_CHECK,
    PDEME_KEY_ISLANDS,
    PDEME_KEY_TOPOLOGY,
    PDEME_KEY_DIRECTED,
    PDEME_KEY_INTERVAL,
    PDEME_KEY_MIGRANTS,
    PDEME_KEY_EMIGRANTS,
    PDEME_KEY_REPLACE,
    PDEME_KEY_MODE,
    PDEME_KEY_DELAY,
    PDEME_KEY_QUEUE,
    PDEME_KEY_STOP_EVALUATIONS,
    PDEME_KEY_STOP_GENERATIONS,
    PDEME_KEY_STOP_SECONDS,
    PDEME_KEY_STOP_STAGNATION,
    PDEME_KEY_STOP_TOLERANCE,
    PDEME_KEY_STOP_FAILURE_SHARE,
    PDEME_KEY_SEED,
    PDEME_KEY_SIMD,
    PDEME_KEY_CHECKPOINT_SECONDS,
    PDEME_KEY_CHECKPOINT_GENERATIONS,
    PDEME_KEY_CHECKPOINTS_KEPT,
    PDEME_KEY_JOURNAL,
    PDEME_KEY_REFERENCE,
    PDEME_KEY_HISTORY,
    PDEME_KEY_KEEP_EVALUATIONS,
    PDEME_KEY_KEEP_MIGRATIONS,
    PDEME_KEY_COUNT,
} pdeme_key_id;

typedef struct pdeme_reference {
    size_t count; /* 0 until one is chosen */
    double values[PDEME_OBJECTIVE_LIMIT];
} pdeme_reference;

enum { PDEME_MOST_CHOSEN = 32 };

typedef struct pdeme_chosen {
    size_t count;
    size_t at[PDEME_MOST_CHOSEN];
} pdeme_chosen;

enum { PDEME_SIMD_AUTO, PDEME_SIMD_PORTABLE };
enum { PDEME_SYNC, PDEME_ASYNC };
enum { PDEME_CALLING_AUTO, PDEME_LOOP, PDEME_ONCE };
enum { PDEME_ONLY_ANSWER, PDEME_LAST_ANSWER };
enum { PDEME_SEEDS_AUTO, PDEME_NO_SEEDS, PDEME_SEED_FOR_EACH, PDEME_SEED_FOR_GENERATION };
enum { PDEME_KEEP_NONE, PDEME_KEEP_FAILED, PDEME_KEEP_FRONT, PDEME_KEEP_ALL };

/* The keys' values. A choice is an index into its list, and "none" is 0. */
typedef struct pdeme_settings {
    size_t problem;
    uint64_t variables;
    uint64_t objectives;
    char *instance; /* once resolved, its JSON */
    double core_power;
    double gpu_power;
    char *python;
    char *command;
    char *library;
    char *argument;
    uint64_t note;
    size_t calling;
    char *directory;
    char *inputs;
    char *templates;
    char *result_file;
    char *answer_prefix;
    size_t answer;
    size_t keep;
    uint64_t cores;
    double timeout;
    uint64_t retries;

    pdeme_chosen algorithms;
    uint64_t population;
    uint64_t horizon; /* 0 for none */
    char *start;
    pdeme_methods methods;
    pdeme_tuning tuning;
    double crossover_rate;
    double crossover_eta;
    double mutation_rate;
    double mutation_eta;
    bool rebreed;
    bool embedded; /* these two of [problem] lie here, where they leave no gap */
    bool isolate;

    size_t seeds;
    uint64_t repeats;
    uint64_t refresh;
    uint64_t check;

    uint64_t islands;
    char *topology; /* once resolved, a name or a list of links */
    bool directed;
    uint64_t interval;
    uint64_t migrants;
    size_t emigrants;
    size_t replace;
    size_t mode;
    uint64_t delay;
    uint64_t queue;

    uint64_t stop_evaluations;
    uint64_t stop_generations;
    double stop_seconds;
    uint64_t stop_stagnation;
    double stop_tolerance;
    double stop_failure_share;

    uint64_t seed;
    size_t simd;

    double checkpoint_seconds;
    uint64_t checkpoint_generations;
    uint64_t checkpoints_kept;
    bool journal;

    pdeme_reference reference; /* in the user's signs */
    uint64_t history;
    bool keep_evaluations;
    bool keep_migrations;

    bool stop_is_auto;             /* no limit was given */
    bool is_word[PDEME_KEY_COUNT]; /* the key stands at its `word` or at "auto" */
} pdeme_settings;

typedef enum pdeme_value_type {
    PDEME_COUNT,
    PDEME_REAL,
    PDEME_FLAG,
    PDEME_CHOICE,
    PDEME_CHOICES, /* one or more */
    PDEME_NETWORK, /* a choice, a path or a list of links */
    PDEME_POINT,
    PDEME_TEXT,
    PDEME_FILES, /* see pdeme_list_split() */
    PDEME_SHELL_LINE,
} pdeme_value_type;

typedef enum pdeme_key_scope {
    PDEME_FOR_ANY_PROBLEM,
    PDEME_FOR_BUILT_IN,
    PDEME_FOR_SCHEDULING,
    PDEME_FOR_SIMULATOR,
    PDEME_FOR_PROCESS,
    PDEME_FOR_MODEL,
    PDEME_FOR_LIBRARY,
    PDEME_FOR_EMBEDDED,
    PDEME_FOR_PYTHON,
    PDEME_FOR_COMMAND,
    PDEME_FOR_ONCE,
} pdeme_key_scope;

typedef struct pdeme_key_rule {
    pdeme_key key;
    pdeme_key_scope scope;
    pdeme_value_type type;
    size_t offset; /* in pdeme_settings */
    double least;
    double most;
    const char *word;                    /* taken in place of a value, such as "none" */
    const char *(*choice)(size_t index); /* NULL after the last */
    const char *form;                    /* of a text, in words */
    bool may_change;                     /* when a run is resumed */
} pdeme_key_rule;

extern const pdeme_key_rule pdeme_key_rules[PDEME_KEY_COUNT];

/* Whether the simulator runs in the rank's own process. */
static inline bool pdeme_has_model(const pdeme_settings *settings)
{
    return settings->library || settings->embedded;
}

/* The study names it, where an embedding program would hand it over. */
static inline bool pdeme_names_simulator(const pdeme_settings *settings)
{
    return settings->command || settings->python || settings->library;
}

static inline bool pdeme_has_simulator(const pdeme_settings *settings)
{
    return settings->command || settings->python || pdeme_has_model(settings);
}

/* It is not in the list of problems, since only an instance makes it one. */
static inline bool pdeme_is_scheduling(const pdeme_settings *settings)
{
    return settings->is_word[PDEME_KEY_PROBLEM];
}

/* Whether the key was left to the plan, which must now fill it in. */
static inline bool pdeme_take_auto(pdeme_settings *settings, pdeme_key_id id)
{
    const bool was_word = settings->is_word[id];
    settings->is_word[id] = false;
    return was_word;
}

bool pdeme_key_applies(const pdeme_settings *settings, pdeme_key_id id);

void pdeme_settings_release(pdeme_settings *settings);

/* Such a value is the user's own text, in which every byte counts. */
static inline bool pdeme_is_free_text(const pdeme_key_rule *rule)
{
    return rule->type == PDEME_TEXT || rule->type == PDEME_FILES || rule->type == PDEME_SHELL_LINE;
}

/* The sections that declare the members' fields, in the order of pdeme_field. */
extern const char *const pdeme_field_sections[PDEME_FIELD_COUNT];

/* The most columns that each of them may declare. */
extern const size_t pdeme_field_limits[PDEME_FIELD_COUNT];

/* The field that a section declares, or -1. */
int pdeme_field_of_section(const char *section);

/* Of a name as the table spells it. PDEME_KEY_COUNT if there is none. */
pdeme_key_id pdeme_key_named(const char *full_name);

/* These two suggest the nearest name when they fail. */
pdeme_status pdeme_check_section(const char *section, pdeme_error *err);
pdeme_status pdeme_find_key(const char *section, const char *name, pdeme_key_id *id,
                            pdeme_error *err);

#endif
