/* Ranking in any number of objectives, by division (Jensen, 2003) and bitsets (Moreno et al.,
 * 2021). The earlier half of the points is ranked, pushes back those of the later half that it
 * dominates, and then that half is ranked. */
#ifndef PDEME_OPERATORS_RANKING_MASKS_H
#define PDEME_OPERATORS_RANKING_MASKS_H

#include "operators/lineup.h"
#include "operators/sort.h"

/* Its size does not depend on the number of objectives. */
typedef struct pdeme_mask_room {
    struct pdeme_grades *grades;
    struct pdeme_mask *masks;
    uint32_t *turns;
} pdeme_mask_room;

/* Returns false if memory runs out. The room must be released either way. */
bool pdeme_mask_room_init(pdeme_mask_room *room, size_t capacity);
void pdeme_mask_room_release(pdeme_mask_room *room);

/* For two or more objectives. Returns the number of fronts. */
size_t pdeme_rank_by_masks(pdeme_mask_room *room, pdeme_sorter *sorter, pdeme_lineup line);

#endif
