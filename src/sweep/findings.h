/* What a sweep consists of, and what it has found so far. A figure that is not known is NaN. */
#ifndef PDEME_SWEEP_FINDINGS_H
#define PDEME_SWEEP_FINDINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWEEP_CELLS "cells"
#define SWEEP_SEED_KEY "run.seed"
#define SWEEP_ALPHA 0.05

typedef enum sweep_state {
    CELL_WAITING,
    CELL_RUNNING,
    CELL_STOPPED,
    CELL_FAILED,
    CELL_FINISHED,
    CELL_STATE_COUNT,
} sweep_state;

/* What a run folder says of its run. The figures after `seconds` are of a finished one. */
typedef struct sweep_result {
    sweep_state state;
    bool is_estimate;
    uint64_t evaluations;
    uint64_t failed_evaluations;
    double seconds;
    uint64_t front_size;
    uint64_t front_outside;
    double hypervolume;
    double best; /* of a lone objective */
    double coverage;
    double qd_score;
    double performance;
} sweep_result;

/* What a cell's plan says of how it can be run. */
typedef struct sweep_traits {
    uint64_t fingerprint; /* of the plan, less its reference point */
    uint64_t budget;      /* 0 if the limits set no number */
    uint64_t repeats;
    uint64_t islands;
    uint64_t batch;     /* the designs of one generation */
    bool has_simulator; /* else more ranks help only by hosting islands */
    bool is_timed;      /* it would come further on more ranks */
    bool can_move;      /* to other ranks, by a checkpoint */
} sweep_traits;

typedef struct sweep_cell {
    char *folder;  /* within the sweep's */
    char **values; /* one for each key */
    size_t study;
    size_t combination; /* among those of that study */
    size_t problem;
    size_t setting;
    size_t simulator; /* if it has one */
    uint64_t seed;
    sweep_traits traits;
    bool has_died_often;
    bool has_other_simulator; /* than this start began with */
    sweep_result result;
    char *error; /* of one that has failed */
} sweep_cell;

/* A rank-sum test between two settings. */
typedef struct sweep_pair {
    size_t first;
    size_t second;
    double p;
    double p_holm;
    double effect_size; /* the chance that a run of the first beats one of the second */
} sweep_pair;

/* The cells of one problem that differ only in their seed. */
typedef struct sweep_setting {
    size_t first_cell;
    char *name;   /* the keys that tell it from the others, with their values */
    char *label;  /* those values alone */
    size_t seeds; /* that have finished */
    double median;
    double lower_quartile;
    double upper_quartile;
    uint64_t least_evaluations;
    uint64_t most_evaluations;
    sweep_pair against_best;
    const char *verdict;
} sweep_setting;

typedef enum sweep_measure { BY_HYPERVOLUME, BY_BEST, BY_QD_SCORE, BY_PERFORMANCE } sweep_measure;

enum { SWEEP_MOST_NOTES = 9 };

typedef struct sweep_objective {
    char *name;
    bool is_maximized;
    double reference;
} sweep_objective;

typedef struct sweep_problem {
    char *name;
    uint64_t origin; /* tells its runs from all others, whatever is swept */
    sweep_objective *objectives;
    size_t objective_count;
    bool has_reference;
    size_t *cells;
    size_t cell_count;
    sweep_setting *settings;
    size_t setting_count;
    char *heading; /* for their labels: the keys that tell them apart */

    char *changes; /* the first that were found in its simulator */

    sweep_measure measure;
    sweep_pair *pairs;
    size_t pair_count;
    bool has_unequal_evaluations;
    char *notes[SWEEP_MOST_NOTES];
    size_t note_count;
} sweep_problem;

typedef struct sweep_findings {
    char **keys;
    size_t key_count;
    sweep_cell *cells;
    size_t cell_count;
    sweep_problem *problems;
    size_t problem_count;

    /* Of this start. */
    size_t cells_finished_before;
    int ranks;
    double seconds;
    double seconds_evaluating; /* of all ranks */
} sweep_findings;

const char *sweep_state_name(sweep_state state);

size_t sweep_count_cells(const sweep_findings *findings, sweep_state state);

const char *sweep_measure_name(const sweep_problem *problem);
bool sweep_measure_is_maximized(const sweep_problem *problem);

/* Of a finished cell. With no feasible design, a lone objective is infinitely bad. */
double sweep_measure_of(const sweep_problem *problem, const sweep_result *result);

void sweep_forget_notes(sweep_problem *problem);
void sweep_findings_release(sweep_findings *findings);

#endif
