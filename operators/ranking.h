/* Non-dominated ranking with constraint domination (Deb et al., 2002). */
#ifndef PDEME_OPERATORS_RANKING_H
#define PDEME_OPERATORS_RANKING_H

#include "operators/ranking_masks.h"
#include "operators/ranking_sweep.h"

typedef struct pdeme_ranking {
    uint32_t *rank; /* of each point; 0 is the best front */
    size_t fronts;
    size_t feasible_fronts;
    /* Front f is order[front_start[f]] up to order[front_start[f + 1]]. A feasible front is in
     * lexicographic order, and points that tie are in the order of their indices. */
    uint32_t *order;
    uint32_t *front_start;

    /* Working room, which callers may use between rankings. */
    pdeme_sorter sorter;
    uint32_t *sorted;
    uint32_t *rank_in_turn;
    pdeme_sweep_room sweep;
    pdeme_mask_room masks;
} pdeme_ranking;

/* Returns false if memory runs out. The ranking must be released either way. */
bool pdeme_ranking_init(pdeme_ranking *ranking, size_t capacity);
void pdeme_ranking_release(pdeme_ranking *ranking);

/* Equal points share a rank. Points with a `violation` above 0 rank after all the others, by that
 * number alone; it may be NULL. Takes O(n log n) for two objectives and O(n log^2 n) for three.
 * For more, the worst case is O(m n^2), but most pairs are ruled out many at a time. */
void pdeme_rank(pdeme_ranking *ranking, pdeme_points points, const double *violation);

#endif
