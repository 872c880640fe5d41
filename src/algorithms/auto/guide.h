/* A guide breeds a child by a short search on a model of the objectives and constraints, which it
 * fits to the members and to the latest children that did not survive. */
#ifndef PDEME_ALGORITHMS_AUTO_GUIDE_H
#define PDEME_ALGORITHMS_AUTO_GUIDE_H

#include "src/algorithms/auto/moves.h"
#include "src/algorithms/auto/spline.h"

enum { PDEME_MOST_MODELLED_RESULTS = 64 };

typedef struct pdeme_guide {
    const pdeme_algorithm_setup *setup;
    const pdeme_mover *mover;
    pdeme_spline spline;
    size_t most_losers;
    /* The number of losers, the place of the next, and a row for each: its coordinates, objectives
     * and excesses over the constraints' limits. */
    double *memory;
    double *slopes;
    double *candidate;
} pdeme_guide;

/* In numbers. It is 0 if the study can have no model. */
size_t pdeme_guide_memory_size(const pdeme_algorithm_setup *setup);

/* About how many numbers it holds in all. */
size_t pdeme_guide_footprint(const pdeme_algorithm_setup *setup);

/* Borrows all three. Returns false if memory runs out. The guide must be released either way. */
bool pdeme_guide_init(pdeme_guide *guide, const pdeme_algorithm_setup *setup,
                      const pdeme_mover *mover, double *memory);
void pdeme_guide_release(pdeme_guide *guide);

/* Makes any numbers in its memory safe to use, and leaves sound ones alone. */
void pdeme_guide_mend(pdeme_guide *guide);

void pdeme_guide_note_loser(pdeme_guide *guide, const pdeme_population *batch, size_t child);

/* Fits the model, once the circles are formed. Returns false if all evaluations have failed. */
bool pdeme_guide_fit(pdeme_guide *guide);

void pdeme_guide_breed(const pdeme_guide *guide, pdeme_rng *rng, pdeme_descent descent,
                       double *child);

#endif
