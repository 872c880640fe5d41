#include "operators/ranking_sweep.h"
#include "operators/place_set.h"
#include "operators/prefix_least.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 4, SHALLOW_FRONTS = 64, LEAST_SHARE_TO_PEEL = 8 };

bool pdeme_sweep_room_init(pdeme_sweep_room *room, size_t capacity)
{
    const size_t places = capacity + SHALLOW_FRONTS + 1;
    *room = (pdeme_sweep_room){
        .heights = malloc(pdeme_prefix_least_size(places) * sizeof *room->heights),
        .waiting = malloc(places * sizeof *room->waiting),
        .place = malloc(places * sizeof *room->place),
        .lower = malloc(places * sizeof *room->lower),
        .sets = malloc(SHALLOW_FRONTS * pdeme_place_set_size(places) * sizeof *room->sets),
        .roots = malloc(places * sizeof *room->roots),
        .steps = malloc((capacity + 1) * sizeof *room->steps),
    };
    return room->heights && room->waiting && room->place && room->lower && room->sets &&
           room->roots && room->steps;
}

void pdeme_sweep_room_release(pdeme_sweep_room *room)
{
    free(room->heights);
    free(room->waiting);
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

static void join(const space *self, size_t front, uint32_t place, double height)
{
    const pdeme_sweep_room *room = &self->room;
    if (front >= SHALLOW_FRONTS) {
        pdeme_staircase_add(room->steps, &room->roots[front], place, -(double)place, height);
        return;
    }
    const pdeme_place_set set = set_of(self, front);
    const size_t above = pdeme_place_set_next(set, place);
    uint32_t below = room->lower[above];
    for (; room->heights[below] >= height; below = room->lower[below]) {
        pdeme_place_set_remove(set, below);
    }
    pdeme_place_set_add(set, place);
    room->heights[place] = height;
    room->lower[place] = below;
    room->lower[above] = place;
}

/* The points that have no front yet, in two orders. */
typedef struct rest {
    uint32_t *by_turn;
    pdeme_keyed *by_second;
    size_t count;
} rest;

/* Ranks them from `first_rank` on. Returns the number of their fronts. */
static size_t bisect_rest(pdeme_sweep_room *room, pdeme_lineup line, rest left, size_t first_rank)
{
    for (size_t i = 0; i < left.count; i++) {
        room->place[left.by_second[i].index] = (uint32_t)(left.count - i);
    }
    const space self = {*room, left.count + 1, left.count + 1 + SHALLOW_FRONTS};
    room->heights[0] = NAN;
    size_t fronts = 0;
    for (size_t i = 0; i < left.count; i++) {
        const uint32_t turn = left.by_turn[i];
        const uint32_t place = room->place[turn];
        const double height = pdeme_in_turn(line, turn)[2];
        size_t front = 0;
        for (size_t end = fronts; front < end;) {
            const size_t middle = front + (end - front - 1) / 2;
            if (front_dominates(&self, middle, place, height)) {
                front = middle + 1;
            } else {
                end = middle;
            }
        }
        if (front == fronts) {
            open_front(&self, fronts++);
        }
        join(&self, front, place, height);
        line.rank[turn] = (uint32_t)(first_rank + front);
    }
    return fronts;
}

/* Takes out their first front, which gets `rank`. */
static void peel(pdeme_sweep_room *room, pdeme_lineup line, rest *left, uint32_t rank)
{
    const size_t count = left->count;
    for (uint32_t i = 0; i < count; i++) {
        room->place[left->by_second[i].index] = i;
    }
    const pdeme_prefix_least heights = pdeme_prefix_least_in(room->heights, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t turn = left->by_turn[i];
        const double height = pdeme_in_turn(line, turn)[2];
        const bool stays = pdeme_prefix_least_enter(&heights, room->place[turn], height) <= height;
        line.rank[turn] = rank + stays;
        left->by_turn[kept] = turn;
        kept += stays;
    }
    left->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t turn = left->by_second[i].index;
        left->by_second[left->count].index = turn;
        left->count += line.rank[turn] - rank;
    }
}

/* A population soon has a few wide fronts. A pass without branches takes one of those out several
 * times as fast as a bisection places its points. */
size_t pdeme_rank_in_space(pdeme_sweep_room *room, pdeme_sorter *sorter, pdeme_lineup line)
{
    rest left = {room->waiting, sorter->items, line.count};
    for (uint32_t turn = 0; turn < line.count; turn++) {
        left.by_turn[turn] = turn;
        left.by_second[turn] = (pdeme_keyed){pdeme_in_turn(line, turn)[1], turn};
    }
    pdeme_sort(sorter, line.count);
    uint32_t fronts = 0;
    for (bool is_wide = true; is_wide && left.count > 0; fronts++) {
        const size_t before = left.count;
        peel(room, line, &left, fronts);
        is_wide = (before - left.count) * LEAST_SHARE_TO_PEEL >= before;
    }
    return fronts + bisect_rest(room, line, left, fronts);
}
