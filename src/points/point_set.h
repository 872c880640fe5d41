/* The inside of a point set. */
#ifndef PDEME_POINTS_POINT_SET_H
#define PDEME_POINTS_POINT_SET_H

#include "command/points.h"
#include "src/csv/csv.h"
#include "src/study/plan.h"

struct pdeme_point_set {
    pdeme_csv csv;
    pdeme_plan *plan; /* of the run that wrote the file, or NULL */
    size_t dimensions;
    size_t columns[PDEME_OBJECTIVE_LIMIT];
    double signs[PDEME_OBJECTIVE_LIMIT]; /* -1 to maximise, otherwise 1 */
    bool has_given_senses;
    double *values;    /* all to be minimised; zeros in a failed row */
    double *violation; /* of each row; infinite if its evaluation failed */
};

static inline const char *pdeme_point_set_name(const pdeme_point_set *set, size_t objective)
{
    return set->csv.names.items[set->columns[objective]];
}

/* A copy of the feasible rows' points, for the caller to free(). NULL if memory runs out. */
double *pdeme_point_set_feasible(const pdeme_point_set *set, size_t *count);

/* Appends "2 objectives (cost, mass)" to a message. */
void pdeme_point_set_describe(const pdeme_point_set *set, pdeme_error *err);

#endif
