/* Evaluating, ranking and measuring the points of a CSV file (docs/commands.md). */
#ifndef PDEME_COMMAND_POINTS_H
#define PDEME_COMMAND_POINTS_H

#include "command/plans.h"

#include <stdint.h>
#include <stdio.h>

/* Evaluates the designs of a file, or of standard input for "-", in this process, once all of them
 * have proved valid. Each goes to `out` as a row of CSV as soon as it has its results. `listener`,
 * unless it is NULL, hears of each one that fails. It is an error only if all do. */
pdeme_status pdeme_plan_evaluate_file(const pdeme_plan *plan, const char *path, FILE *out,
                                      pdeme_listener listener, void *context, pdeme_error *err);

/* The rows of a file, and which of its columns are objectives. It never changes. */
typedef struct pdeme_point_set pdeme_point_set;

/* Reads a file, or standard input for "-". `objectives` and `maximize` list columns, parted by
 * commas. Where they are NULL, a run folder's table follows the study.ini beside it, and in any
 * other file every column is an objective to minimise. */
pdeme_status pdeme_point_set_read(const char *path, const char *objectives, const char *maximize,
                                  pdeme_point_set **out, pdeme_error *err);

/* Reads a reference front for `points`: the same objectives, in the same senses. */
pdeme_status pdeme_point_set_read_front(const char *path, const pdeme_point_set *points,
                                        pdeme_point_set **out, pdeme_error *err);

/* Accepts NULL. */
void pdeme_point_set_destroy(pdeme_point_set *set);

/* Writes the rows as CSV, in their order, with a last column `rank` that is 0 for the front. The
 * caller checks `out` for errors. */
pdeme_status pdeme_point_set_write_ranks(const pdeme_point_set *set, FILE *out, pdeme_error *err);

/* The exact hypervolume of the feasible rows. `reference` is spelt like output.reference, in the
 * user's signs; NULL stands for that of the run. A front is refused if, by its size, it would take
 * much over a minute. */
pdeme_status pdeme_point_set_hypervolume(const pdeme_point_set *set, const char *reference,
                                         double *volume, pdeme_error *err);

/* An unbiased estimate of the same, for a front of any size. One seed gives one result. */
pdeme_status pdeme_point_set_estimate(const pdeme_point_set *set, const char *reference,
                                      uint64_t seed, double *volume, double *standard_error,
                                      pdeme_error *err);

typedef enum pdeme_distance {
    PDEME_IGD,      /* Euclidean */
    PDEME_IGD_PLUS, /* over the objectives in which the row is worse than the front's point */
} pdeme_distance;

/* The mean distance from a point of `front` to the nearest feasible row of `set`. */
pdeme_status pdeme_point_set_distance(const pdeme_point_set *set, const pdeme_point_set *front,
                                      pdeme_distance kind, double *distance, pdeme_error *err);

#endif
