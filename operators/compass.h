/* Finding reference directions by nearness, through a k-d tree (Bentley, 1975). The answers are
 * those of trying each direction, in about O(log n) for a few dimensions. */
#ifndef PDEME_OPERATORS_COMPASS_H
#define PDEME_OPERATORS_COMPASS_H

#include "operators/sort.h"

#define PDEME_NO_DIRECTION UINT32_MAX

typedef struct pdeme_compass {
    pdeme_points directions; /* the caller's */
    size_t leaves;           /* a power of two. Node 1 is the root, and node i has 2i and 2i + 1 */
    uint32_t *order;         /* the directions of one leaf after another */
    uint32_t *leaf;          /* of each direction */
    uint32_t *turn;          /* of each direction, or PDEME_NO_DIRECTION if it is closed */
    uint32_t *open_count;    /* of each node */
    double *boxes;           /* of each node: its least corner, and its greatest */
} pdeme_compass;

/* All directions start open, and take turns by their index. Returns false if memory runs out. The
 * compass must be released either way. */
bool pdeme_compass_init(pdeme_compass *compass, pdeme_points directions);
void pdeme_compass_release(pdeme_compass *compass);

/* Opens a direction, or gives it another turn, or closes it with PDEME_NO_DIRECTION. */
void pdeme_compass_set_turn(pdeme_compass *compass, uint32_t direction, uint32_t turn);

typedef struct pdeme_heading {
    uint32_t direction; /* PDEME_NO_DIRECTION if no shadow is longer than 0 */
    double shadow;
} pdeme_heading;

/* The open direction on which a point casts its longest shadow, and of those that tie, the one
 * whose turn is first. Directions must have length 1, and the point no negative part. */
pdeme_heading pdeme_compass_heading(const pdeme_compass *compass, const double *point);

/* Lists the `count` open directions nearest to a point, with their squared distances: nearest
 * first, and then by index. There must be so many. */
void pdeme_compass_nearest(const pdeme_compass *compass, const double *point, pdeme_keyed *nearest,
                           size_t count);

#endif
