/* What the command asks of a plan before it runs, and of a run that it has staged. */
#ifndef PDEME_COMMAND_PLANS_H
#define PDEME_COMMAND_PLANS_H

#include <polydeme/run.h>

/* Some faults show only once a plan has left its study, such as a file that is missing on a node.
 * If the message starts with a key that the study's file sets, puts "file:line: " before it, and
 * returns true. `study` may be NULL. */
bool pdeme_study_place_fault(const pdeme_study *study, pdeme_error *err);

/* The cores that one evaluation takes, or 0 for a built-in problem, which needs no simulator. */
size_t pdeme_plan_cores(const pdeme_plan *plan);

/* Evaluates the design in the middle of the bounds, in this process, and returns it as a new
 * population of one. `seconds`, unless it is NULL, gets the time that this took, less the start of
 * a simulator that is started only once. */
pdeme_status pdeme_plan_try(const pdeme_plan *plan, pdeme_population **out, double *seconds,
                            pdeme_error *err);

typedef void (*pdeme_listener)(void *context, const char *notice);

/* Calls `listener` with each piece of advice that a run on `ranks` would begin with. */
void pdeme_plan_advise(const pdeme_plan *plan, int ranks, pdeme_listener listener, void *context);

/* What a run will come to if all its evaluations take the same time. */
typedef struct pdeme_forecast {
    /* The key under [stop] that ends it; or NULL if that is unknown, like the counts. */
    const char *stop_reason;
    const char *earlier_reason; /* a key that may end it sooner, or NULL */
    uint64_t generations;       /* of which the last may be cut short */
    uint64_t evaluations;       /* 0 too if there are too many to count */
    double busy_share;          /* of the ranks, on average */
    double generation_seconds;  /* NaN if it cannot be told */
    double seconds;             /* likewise; with the last check */
    uint64_t repeats;           /* calls of the simulator in each evaluation */
    uint64_t check_seeds;       /* noise.check, or 0 */
    uint64_t check_designs;     /* the size of front that the check is reckoned for */
    double check_seconds;       /* NaN if it cannot be told */
} pdeme_forecast;

/* Foresees a run on `ranks`. `seconds` is the time of one evaluation, as pdeme_plan_try() gives
 * it, or 0 if that is not known. Evaluations of under a millisecond foretell no times. The
 * caller free()s `*out`. */
pdeme_status pdeme_plan_forecast(const pdeme_plan *plan, int ranks, double seconds,
                                 pdeme_forecast **out, pdeme_error *err);

/* Has this rank find the simulator in `path` in place of problem.directory, as on a node with its
 * own copy. */
pdeme_status pdeme_run_set_directory(pdeme_run *run, const char *path, pdeme_error *err);

#endif
