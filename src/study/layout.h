/* What a design consists of: its variables, objectives, constraints and behaviours. */
#ifndef PDEME_STUDY_LAYOUT_H
#define PDEME_STUDY_LAYOUT_H

#include "src/problems/problem.h"
#include "src/study/study.h"
#include "src/text/list.h"

/* One number of a design. */
typedef struct pdeme_quantity {
    char *name;
    pdeme_gene gene;      /* of a variable */
    pdeme_list choices;   /* its values' names, which the elements of an array share */
    size_t room;          /* in bytes, of a genome of the user's own; otherwise 0 */
    pdeme_grid_axis axis; /* of a behaviour */
    double limit;         /* of a constraint */
    double sign;          /* -1 for "maximize" and "at least", otherwise 1 */
    size_t array_size;    /* on the first of those declared as name[n]; otherwise 0 */
} pdeme_quantity;

typedef struct pdeme_layout {
    size_t width[PDEME_FIELD_COUNT];
    pdeme_quantity *quantities[PDEME_FIELD_COUNT];
    double *lower; /* the variables' bounds again, as flat arrays for the operators */
    double *upper;
    pdeme_gene *genes; /* likewise; NULL if all are reals with a uniform start */
    double *signs;     /* of the objectives, likewise */
    pdeme_grid_axis *grid;
    pdeme_limit *limits;
    size_t note_room;
    bool has_seeds;
} pdeme_layout;

/* Not 0 if the only variable is a genome of the user's own. A design is then a row of bytes. */
static inline size_t pdeme_genome_room(const pdeme_layout *layout)
{
    return layout->quantities[PDEME_VARIABLES][0].room;
}

/* Both start from a layout that is zeroed but for its note and seeds, and that must be released
 * even if they fail. */
pdeme_status pdeme_layout_declare(pdeme_layout *layout, const pdeme_study *study, pdeme_error *err);
pdeme_status pdeme_layout_of_problem(pdeme_layout *layout, const pdeme_problem *problem,
                                     size_t variables, size_t objectives, pdeme_error *err);

/* Makes room for a field. pdeme_layout_seal() follows once all fields are filled. */
bool pdeme_layout_allocate(pdeme_layout *layout, int field, size_t width);
bool pdeme_layout_seal(pdeme_layout *layout);
void pdeme_layout_release(pdeme_layout *layout);

/* Whether no variable is a real, so that children often repeat. */
bool pdeme_layout_is_discrete(const pdeme_layout *layout);

/* Writes the sections that pdeme_layout_declare() reads. */
void pdeme_layout_write(const pdeme_layout *layout, FILE *out);

/* An empty population of such designs. */
pdeme_population pdeme_layout_population(const pdeme_layout *layout);

/* How many numbers such a design holds, with its result. */
size_t pdeme_layout_numbers(const pdeme_layout *layout);

/* Inside the library every objective is minimised. This turns the user's signs into the library's,
 * and back. */
void pdeme_layout_flip(const pdeme_layout *layout, double *objectives, size_t rows);

/* Sets each member's violation: the sum of the constraints' excesses, each as a share of its limit
 * unless that is 0, so that units do not matter. */
void pdeme_layout_measure_violation(const pdeme_layout *layout, pdeme_population *members);

#endif
