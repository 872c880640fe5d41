#include "operators/ranking_sweep.h"
#include "operators/place_set.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 4, SHALLOW_FRONTS = 64 };

bool pdeme_sweep_room_init(pdeme_sweep_room *room, size_t capacity)
{
    const size_t places = capacity + SHALLOW_FRONTS + 1;
    *room = (pdeme_sweep_room){
        .heights = malloc(places * sizeof *room->heights),
        .place = malloc(places * sizeof *room->place),
        .lower = malloc(places * sizeof *room->lower),
        .sets = malloc(SHALLOW_FRONTS * pdeme_place_set_size(places) * sizeof *room->sets),
        .roots = malloc(places * sizeof *room->roots),
        .steps = malloc((capacity + 1) * sizeof *room->steps),
    };
    return room->heights && room->place && room->lower && room->sets && room->roots && room->steps;
}

void pdeme_sweep_room_release(pdeme_sweep_room *room)
{
    free(room->heights);
    free(room->place);
    free(room->lower);
    free(room->sets);
    free(room->roots);
    free(room->steps);
    *room = (pdeme_sweep_room){0};
}

/* In the plane, a front remembers its least last objective. A bisection is a chain of loads that
 * wait for each other, so several points search at once, and then allow for each other. Returns
 * the new number of fronts. */
static inline size_t place_batch(double *least, size_t fronts, const double *height, size_t count,
                                 uint32_t *rank)
{
    size_t front[BATCH] = {0};
    for (size_t span = fronts + 1; span > 1; span -= span / 2) {
        for (size_t i = 0; i < count; i++) {
            front[i] += -(size_t)(least[front[i] + span / 2 - 1] <= height[i]) & span / 2;
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            const size_t behind = -(size_t)(height[earlier] <= height[i]) & (front[earlier] + 1);
            front[i] = behind > front[i] ? behind : front[i];
        }
        least[front[i]] = height[i];
        rank[i] = (uint32_t)front[i];
        fronts += front[i] == fronts;
    }
    return fronts;
}

size_t pdeme_rank_in_plane(pdeme_sweep_room *room, pdeme_lineup line)
{
    const size_t last = line.points.dimensions - 1;
    size_t fronts = 0;
    size_t turn = 0;
    for (; turn + BATCH <= line.count; turn += BATCH) {
        double height[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            height[i] = pdeme_in_turn(line, turn + i)[last];
        }
        fronts = place_batch(room->heights, fronts, height, BATCH, line.rank + turn);
    }
    for (; turn < line.count; turn++) {
        fronts = place_batch(room->heights, fronts, pdeme_in_turn(line, turn) + last, 1,
                             line.rank + turn);
    }
    return fronts;
}

/* In space, a front remembers a staircase of the last two objectives. Points have places from 1, by
 * falling second objective, and the third is their height. A shallow front is a set of places,
 * linked downwards from a head of its own above them all to place 0. Such a set takes a bit for
 * every point, so the deeper fronts are trees. */
typedef struct space {
    pdeme_sweep_room room;
    size_t first_head;
    size_t places;
} space;

static inline pdeme_place_set set_of(const space *self, size_t front)
{
    return pdeme_place_set_in(self->room.sets + front * pdeme_place_set_size(self->places),
                              self->places);
}

static void open_front(const space *self, size_t front)
{
    if (front >= SHALLOW_FRONTS) {
        self->room.roots[front] = 0;
        return;
    }
    const pdeme_place_set set = set_of(self, front);
    const size_t head = self->first_head + front;
    memset(set.bits, 0, pdeme_place_set_size(self->places) * sizeof *set.bits);
    pdeme_place_set_add(set, head);
    self->room.heights[head] = NAN; /* so that every comparison fails */
    self->room.lower[head] = 0;
}

static inline bool front_dominates(const space *self, size_t front, size_t place, double height)
{
    if (front >= SHALLOW_FRONTS) {
        return pdeme_staircase_covers(self->room.steps, self->room.roots[front], -(double)place,
                                      height);
    }
    return self->room.heights[pdeme_place_set_next(set_of(self, front), place)] <= height;
}

/* Adds a point to a shallow front, unless that dominates it. */
static inline bool joins(const space *self, size_t front, uint32_t place, double height)
{
    const pdeme_sweep_room *room = &self->room;
    const pdeme_place_set set = set_of(self, front);
    const size_t above = pdeme_place_set_next(set, place);
    if (room->heights[above] <= height) {
        return false;
    }
    uint32_t below = room->lower[above];
    for (; room->heights[below] >= height; below = room->lower[below]) {
        pdeme_place_set_remove(set, below);
    }
    pdeme_place_set_add(set, place);
    room->heights[place] = height;
    room->lower[place] = below;
    room->lower[above] = place;
    return true;
}

/* For a point that the first front dominates. */
static size_t join_later_front(const space *self, size_t fronts, uint32_t place, double height)
{
    size_t front = 1;
    for (size_t end = fronts; front < end;) {
        const size_t middle = front + (end - front - 1) / 2;
        if (front_dominates(self, middle, place, height)) {
            front = middle + 1;
        } else {
            end = middle;
        }
    }
    if (front == fronts) {
        open_front(self, front);
    }
    if (front < SHALLOW_FRONTS) {
        joins(self, front, place, height);
    } else {
        pdeme_staircase_add(self->room.steps, &self->room.roots[front], place, -(double)place,
                            height);
    }
    return front;
}

size_t pdeme_rank_in_space(pdeme_sweep_room *room, pdeme_sorter *sorter, pdeme_lineup line)
{
    for (uint32_t turn = 0; turn < line.count; turn++) {
        sorter->items[turn] = (pdeme_keyed){pdeme_in_turn(line, turn)[1], turn};
    }
    pdeme_sort(sorter, line.count);
    for (size_t i = 0; i < line.count; i++) {
        room->place[sorter->items[i].index] = (uint32_t)(line.count - i);
    }
    const space self = {*room, line.count + 1, line.count + 1 + SHALLOW_FRONTS};
    room->heights[0] = NAN;
    open_front(&self, 0);
    size_t fronts = line.count > 0;
    for (size_t turn = 0; turn < line.count; turn++) {
        const uint32_t place = room->place[turn];
        const double height = pdeme_in_turn(line, turn)[2];
        const size_t front =
            joins(&self, 0, place, height) ? 0 : join_later_front(&self, fronts, place, height);
        line.rank[turn] = (uint32_t)front;
        fronts += front == fronts;
    }
    return fronts;
}
