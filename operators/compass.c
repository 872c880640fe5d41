#include "operators/compass.h"
#include "operators/directions.h"
#include "operators/heap.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_SIZE = 16, DEEPEST = 32 };

/* In squared distance. It is far above rounding, so no box that holds a tie is passed over. */
static const double slack = 1e-12;

static size_t start_of(const pdeme_compass *compass, size_t leaf)
{
    return (leaf - compass->leaves) * compass->directions.count / compass->leaves;
}

static double *box_of(const pdeme_compass *compass, size_t node)
{
    return compass->boxes + 2 * node * compass->directions.dimensions;
}

/* Returns the dimension in which the box is widest. */
static size_t fit_box(double *box, pdeme_points directions, const uint32_t *members, size_t count)
{
    size_t widest = 0;
    double *most = box + directions.dimensions;
    for (size_t d = 0; d < directions.dimensions; d++) {
        box[d] = INFINITY;
        most[d] = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double value = pdeme_point(directions, members[i])[d];
            box[d] = value < box[d] ? value : box[d];
            most[d] = value > most[d] ? value : most[d];
        }
        widest = most[d] - box[d] > most[widest] - box[widest] ? d : widest;
    }
    return widest;
}

/* `span` is the number of leaves under the node. */
static void build(pdeme_compass *compass, pdeme_sorter *sorter, size_t node, size_t span)
{
    const size_t start = start_of(compass, node * span);
    const size_t count = start_of(compass, (node + 1) * span) - start;
    uint32_t *members = compass->order + start;
    const size_t widest = fit_box(box_of(compass, node), compass->directions, members, count);
    compass->open_count[node] = (uint32_t)count;
    if (span == 1) {
        for (size_t i = 0; i < count; i++) {
            compass->leaf[members[i]] = (uint32_t)node;
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        sorter->items[i] =
            (pdeme_keyed){pdeme_point(compass->directions, members[i])[widest], members[i]};
    }
    pdeme_sort(sorter, count);
    for (size_t i = 0; i < count; i++) {
        members[i] = sorter->items[i].index;
    }
    build(compass, sorter, 2 * node, span / 2);
    build(compass, sorter, 2 * node + 1, span / 2);
}

bool pdeme_compass_init(pdeme_compass *compass, pdeme_points directions)
{
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < directions.count) {
        leaves *= 2;
    }
    *compass = (pdeme_compass){
        .directions = directions,
        .leaves = leaves,
        .order = calloc(directions.count + 1, sizeof(uint32_t)),
        .leaf = calloc(directions.count + 1, sizeof(uint32_t)),
        .turn = calloc(directions.count + 1, sizeof(uint32_t)),
        .open_count = calloc(2 * leaves, sizeof(uint32_t)),
        .boxes = calloc(4 * leaves * directions.dimensions, sizeof(double)),
    };
    pdeme_sorter sorter;
    const bool has_room = pdeme_sorter_init(&sorter, directions.count) && compass->order &&
                          compass->leaf && compass->turn && compass->open_count && compass->boxes;
    if (has_room) {
        for (uint32_t i = 0; i < directions.count; i++) {
            compass->order[i] = compass->turn[i] = i;
        }
        build(compass, &sorter, 1, leaves);
    }
    pdeme_sorter_release(&sorter);
    return has_room;
}

void pdeme_compass_release(pdeme_compass *compass)
{
    free(compass->order);
    free(compass->leaf);
    free(compass->turn);
    free(compass->open_count);
    free(compass->boxes);
    *compass = (pdeme_compass){0};
}

void pdeme_compass_set_turn(pdeme_compass *compass, uint32_t direction, uint32_t turn)
{
    const uint32_t opened = (uint32_t)(turn != PDEME_NO_DIRECTION) -
                            (uint32_t)(compass->turn[direction] != PDEME_NO_DIRECTION);
    compass->turn[direction] = turn;
    for (size_t node = compass->leaf[direction]; opened && node > 0; node /= 2) {
        compass->open_count[node] += opened;
    }
}

/* Through the leaves that have an open direction, the nearer half of each node first. */
typedef struct walk {
    const pdeme_compass *compass;
    const double *point;
    size_t depth;
    pdeme_keyed waiting[DEEPEST]; /* nodes, with their squared distances */
    const uint32_t *first;        /* of the present leaf */
    const uint32_t *end;
} walk;

static void start_walk(walk *self, const pdeme_compass *compass, const double *point)
{
    self->compass = compass;
    self->point = point;
    self->depth = 1;
    self->waiting[0] = (pdeme_keyed){0.0, 1};
}

static pdeme_keyed measure_node(const walk *self, uint32_t node)
{
    const size_t dimensions = self->compass->directions.dimensions;
    const double *least = box_of(self->compass, node);
    double square = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        const double value = self->point[d];
        const double raised = value > least[d] ? value : least[d];
        const double within = raised < least[dimensions + d] ? raised : least[dimensions + d];
        square += (value - within) * (value - within);
    }
    return (pdeme_keyed){self->compass->open_count[node] > 0 ? square : (double)INFINITY, node};
}

/* Goes on to the next leaf that lies within a squared distance, if there is one. */
static inline bool next_leaf(walk *self, double reach)
{
    const pdeme_compass *compass = self->compass;
    while (self->depth > 0) {
        pdeme_keyed at = self->waiting[--self->depth];
        while (at.key < reach + slack && at.index < compass->leaves) {
            const pdeme_keyed halves[] = {measure_node(self, 2 * at.index),
                                          measure_node(self, 2 * at.index + 1)};
            const bool nearer = halves[1].key < halves[0].key;
            self->waiting[self->depth++] = halves[!nearer];
            at = halves[nearer];
        }
        if (at.key < reach + slack) {
            self->first = compass->order + start_of(compass, at.index);
            self->end = compass->order + start_of(compass, at.index + 1);
            return true;
        }
    }
    return false;
}

/* Returns the point's length. It is scaled first, so that no square vanishes. */
static double unit_along(const double *point, size_t dimensions, double *unit)
{
    double most = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        most = point[d] > most ? point[d] : most;
    }
    if (most == 0.0) {
        return 0.0;
    }
    double square = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        unit[d] = point[d] / most;
        square += unit[d] * unit[d];
    }
    const double length = sqrt(square);
    for (size_t d = 0; d < dimensions; d++) {
        unit[d] /= length;
    }
    return most * length;
}

pdeme_heading pdeme_compass_heading(const pdeme_compass *compass, const double *point)
{
    const pdeme_points directions = compass->directions;
    pdeme_heading best = {PDEME_NO_DIRECTION, 0.0};
    uint32_t best_turn = 0;
    double unit[PDEME_OBJECTIVE_LIMIT];
    const double length = unit_along(point, directions.dimensions, unit);
    if (length == 0.0) {
        return best;
    }
    walk leaves;
    start_walk(&leaves, compass, unit);
    /* Two unit vectors whose product is p lie at a squared distance of 2 - 2p. */
    while (next_leaf(&leaves, 2.0 - 2.0 * best.shadow / length)) {
        for (const uint32_t *at = leaves.first; at < leaves.end; at++) {
            const double shadow =
                pdeme_dot(point, pdeme_point(directions, *at), directions.dimensions);
            const uint32_t turn = compass->turn[*at];
            if (shadow >= best.shadow && turn != PDEME_NO_DIRECTION &&
                (shadow > best.shadow || turn < best_turn)) {
                best = (pdeme_heading){*at, shadow};
                best_turn = turn;
            }
        }
    }
    return best;
}

void pdeme_compass_nearest(const pdeme_compass *compass, const double *point, pdeme_keyed *nearest,
                           size_t count)
{
    /* A heap of negated distances, so the farthest is on top. */
    const pdeme_points directions = compass->directions;
    for (size_t i = 0; i < count; i++) {
        nearest[i] = (pdeme_keyed){-INFINITY, PDEME_NO_DIRECTION};
    }
    walk leaves;
    start_walk(&leaves, compass, point);
    while (next_leaf(&leaves, -nearest[0].key)) {
        for (const uint32_t *at = leaves.first; at < leaves.end; at++) {
            const pdeme_keyed found = {
                -pdeme_squared_distance(point, pdeme_point(directions, *at), directions.dimensions),
                *at};
            if (compass->turn[*at] != PDEME_NO_DIRECTION && pdeme_goes_before(nearest[0], found)) {
                pdeme_sift_down(nearest, count, 0, found);
            }
        }
    }
    while (count-- > 0) {
        const pdeme_keyed farthest = nearest[0];
        pdeme_sift_down(nearest, count, 0, nearest[count]);
        nearest[count] = (pdeme_keyed){-farthest.key, farthest.index};
    }
}
