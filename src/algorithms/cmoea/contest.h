/* Survival within a bin. An entrant is named by a number: the members come first, and then the
 * newcomers. */
#ifndef PDEME_ALGORITHMS_CMOEA_CONTEST_H
#define PDEME_ALGORITHMS_CMOEA_CONTEST_H

#include "operators/diversity.h"
#include "operators/ranking.h"
#include "src/algorithms/cmoea/subtasks.h"

typedef struct pdeme_contest {
    const pdeme_algorithm_setup *setup;
    const pdeme_population *members;
    const pdeme_population *newcomers;
    pdeme_metric metric;   /* its distance is NULL without diversity */
    double *terms;         /* of each entrant */
    double *newcomer_sums; /* of their distances to each other */

    /* The rivals in one bin are the newcomers and then those who sit in it. */
    uint32_t *entrants;
    const double **behaviours;
    double *sums;
    double *merits; /* performance, auxiliaries and diversity, all minimised */
    double *violation;
    double *crowding;
    pdeme_ranking ranking;
} pdeme_contest;

/* The most newcomers at one time. */
static inline size_t pdeme_intake(const pdeme_algorithm_setup *setup)
{
    return setup->islands * setup->population;
}

static inline bool pdeme_keeps_diversity(const pdeme_algorithm_setup *setup)
{
    return setup->shape.width[PDEME_BEHAVIOURS] > 0 && setup->tuning.distance != PDEME_NO_DISTANCE;
}

/* Borrows its arguments, and has room for as many members as they have. Returns false if memory
 * runs out. The contest must be released either way. */
bool pdeme_contest_init(pdeme_contest *contest, const pdeme_algorithm_setup *setup,
                        const pdeme_population *members);
void pdeme_contest_release(pdeme_contest *contest);

/* Does the work that all bins share. */
void pdeme_contest_open(pdeme_contest *contest, const pdeme_population *newcomers);

/* Replaces the `seated` entrants in `seats` by the survivors. Returns their number. */
size_t pdeme_contest_hold(pdeme_contest *contest, pdeme_subset subset, uint32_t *seats,
                          size_t seated);

/* Leaves the members in `ranking.order`, by violation and then by performance on all subtasks. */
void pdeme_contest_rank_members(pdeme_contest *contest);

#endif
