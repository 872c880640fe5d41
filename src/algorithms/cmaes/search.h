/* The course of CMA-ES: it collects samples until an update is due, and starts again with twice as
 * many when a descent has ended (IPOP; Auger and Hansen, 2005).
 *
 * Each descent begins by scouting: a population of random designs, whose best becomes the mean. */
#ifndef PDEME_ALGORITHMS_CMAES_SEARCH_H
#define PDEME_ALGORITHMS_CMAES_SEARCH_H

#include "src/algorithms/cmaes/gaussian.h"
#include "src/algorithms/cmaes/merit.h"

/* The start of the memory, and so all doubles. */
typedef struct pdeme_descent {
    double is_under_way; /* 0 while scouting */
    double restarts;
    double collected; /* samples since the last update */
    double idle;      /* updates since one of the two records fell */
    pdeme_merit best_record;
    pdeme_merit median_record;
    pdeme_merit lead; /* of the lead design */
} pdeme_descent;

typedef struct pdeme_search {
    size_t population;
    size_t variables;
    size_t most_doublings;
    size_t capacity; /* for samples */
    pdeme_axis *axes;

    bool saves_samples;
    size_t memory_size; /* of the part that is saved */
    double *memory;     /* holds the rest of this group, in order */
    pdeme_descent *descent;
    pdeme_gaussian gaussian;
    double *lead; /* the best design of the scouts, or an immigrant that no sample has matched */
    pdeme_merit *merits;
    double *is_foreign;
    double *steps;

    double *room;
    pdeme_lesson lesson;
    pdeme_sorter sorter;
} pdeme_search;

/* Returns false if memory runs out. It must be released either way. */
bool pdeme_search_init(pdeme_search *search, const pdeme_algorithm_setup *setup);
void pdeme_search_release(pdeme_search *search);

void pdeme_search_restore(pdeme_search *search, const double *memory);

static inline bool pdeme_search_is_scouting(const pdeme_search *search)
{
    return search->descent->is_under_way == 0.0;
}

/* Takes an evaluated design, with the step that was drawn for it, or else NULL. */
void pdeme_search_collect(pdeme_search *search, const double *design, const double *step,
                          pdeme_merit merit);

/* Updates if that is due. Call it after collecting at most a population. */
void pdeme_search_advance(pdeme_search *search);

/* Makes a design the lead if it is better. The lead joins each update until a sample is as good. */
void pdeme_search_follow(pdeme_search *search, const double *design, pdeme_merit merit);

#endif
