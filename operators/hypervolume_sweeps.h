/* The exact hypervolume in three and four objectives, by a sweep along the first. The rows must be
 * in rising order of that, and lie below the reference. They may dominate each other. */
#ifndef PDEME_OPERATORS_HYPERVOLUME_SWEEPS_H
#define PDEME_OPERATORS_HYPERVOLUME_SWEEPS_H

#include "operators/sort.h"

/* O(n log n). Returns false if memory runs out. */
bool pdeme_sweep_3d(pdeme_sorter *sorter, pdeme_points rows, const double *reference,
                    double *volume);

typedef struct pdeme_room_4d {
    struct pdeme_vertex *by_x;
    struct pdeme_vertex *by_z;
    struct pdeme_bend *bends;
} pdeme_room_4d;

/* Returns false if memory runs out. The room must be released either way. */
bool pdeme_room_4d_init(pdeme_room_4d *room, size_t capacity);
void pdeme_room_4d_release(pdeme_room_4d *room);

/* O(n^2). */
double pdeme_sweep_4d(const pdeme_room_4d *room, pdeme_points rows, const double *reference);

#endif
