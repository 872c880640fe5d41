/* Ranking in up to three objectives. A point's front is found by bisection (Jensen, 2003; Zhang et
 * al., 2015), and each front remembers just enough to answer "do you dominate this point?". */
#ifndef PDEME_OPERATORS_RANKING_SWEEP_H
#define PDEME_OPERATORS_RANKING_SWEEP_H

#include "operators/lineup.h"
#include "operators/sort.h"
#include "operators/staircase.h"

typedef struct pdeme_sweep_room {
    double *heights;
    uint32_t *waiting;
    uint32_t *place;
    uint32_t *lower;
    uint64_t *sets;
    uint32_t *roots;
    pdeme_step *steps;
} pdeme_sweep_room;

/* Returns false if memory runs out. The room must be released either way. */
bool pdeme_sweep_room_init(pdeme_sweep_room *room, size_t capacity);
void pdeme_sweep_room_release(pdeme_sweep_room *room);

/* For one or two objectives, in O(n log n). Both functions return the number of fronts. */
size_t pdeme_rank_in_plane(pdeme_sweep_room *room, pdeme_lineup line);

/* For three, in O(n log^2 n) at worst. */
size_t pdeme_rank_in_space(pdeme_sweep_room *room, pdeme_sorter *sorter, pdeme_lineup line);

#endif
