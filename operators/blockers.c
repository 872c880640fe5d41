#include "operators/blockers.h"
#include "operators/place_set.h"

#include <stdlib.h>
#include <string.h>

enum { AXES = 3 };

bool pdeme_blockers_init(pdeme_blockers *web, size_t capacity)
{
    *web = (pdeme_blockers){
        .ends = calloc(capacity + 1, sizeof *web->ends),
        .place = calloc(capacity + 1, sizeof *web->place),
        .at_place = calloc(capacity + 2, sizeof *web->at_place),
        .staircase = calloc(pdeme_place_set_size(capacity + 2), sizeof *web->staircase),
    };
    return pdeme_sorter_init(&web->sorter, capacity + AXES) && web->ends && web->place &&
           web->at_place && web->staircase;
}

void pdeme_blockers_release(pdeme_blockers *web)
{
    pdeme_sorter_release(&web->sorter);
    free(web->ends);
    free(web->place);
    free(web->at_place);
    free(web->staircase);
    *web = (pdeme_blockers){0};
}

static inline bool is_better(const pdeme_blockers *web, size_t a, size_t b, size_t axis)
{
    const double one = web->rows[a * AXES + axis];
    const double other = web->rows[b * AXES + axis];
    return axis == 0 ? a < b : (one < other) | ((one == other) & (a > b));
}

/* The list of the reference is never read, so it takes the writes that belong to no point. */
static inline void block(pdeme_blockers *web, uint32_t point, size_t axis, uint32_t blocker)
{
    pdeme_ray_end *own = &web->ends[point][axis];
    own->blocker = blocker;
    own->previous = 0;
    own->next = web->ends[blocker][axis].first_blocked;
    web->ends[own->next][axis].previous = point;
    web->ends[blocker][axis].first_blocked = point;
}

static void unblock(pdeme_blockers *web, uint32_t point, size_t axis)
{
    const pdeme_ray_end own = web->ends[point][axis];
    web->ends[own.next][axis].previous = own.previous;
    *(own.previous ? &web->ends[own.previous][axis].next
                   : &web->ends[own.blocker][axis].first_blocked) = own.next;
}

/* Places run from 1, by falling second objective. */
static void find_places(pdeme_blockers *web, uint32_t count)
{
    pdeme_keyed *items = web->sorter.items;
    for (uint32_t point = 1; point <= count; point++) {
        items[point - 1] = (pdeme_keyed){-web->rows[(size_t)point * AXES + 1], point};
    }
    pdeme_sort(&web->sorter, count);
    for (uint32_t place = 1; place <= count; place++) {
        web->at_place[place] = items[place - 1].index;
        web->place[items[place - 1].index] = place;
    }
    web->at_place[count + 1] = 0;
}

/* A sweep along the first axis, over a staircase of the others. A point blocks the steps that it
 * covers, and is blocked by those on either side. */
void pdeme_blockers_find(pdeme_blockers *web, const double *rows, size_t count)
{
    web->rows = rows;
    find_places(web, (uint32_t)count);
    memset(web->ends, 0, (count + 1) * sizeof *web->ends);
    memset(web->staircase, 0, pdeme_place_set_size(count + 2) * sizeof *web->staircase);
    const pdeme_place_set staircase = pdeme_place_set_in(web->staircase, count + 2);
    pdeme_place_set_add(staircase, count + 1);
    pdeme_keyed *lower = web->sorter.items; /* of each step, by index */
    lower[0].index = 0;
    for (uint32_t point = 1; point <= count; point++) {
        const uint32_t above = web->at_place[pdeme_place_set_next(staircase, web->place[point])];
        uint32_t below = lower[above].index;
        for (; below && is_better(web, point, below, 2); below = lower[below].index) {
            pdeme_place_set_remove(staircase, web->place[below]);
            block(web, below, 0, point);
        }
        pdeme_place_set_add(staircase, web->place[point]);
        lower[above].index = point;
        lower[point].index = below;
        block(web, point, 1, below);
        block(web, point, 2, above);
    }
    for (uint32_t point = lower[0].index; point; point = lower[point].index) {
        block(web, point, 0, 0);
    }
}

size_t pdeme_blockers_list_neighbours(pdeme_blockers *web, uint32_t point)
{
    pdeme_keyed *items = web->sorter.items;
    size_t count = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        const pdeme_ray_end own = web->ends[point][axis];
        items[count] = (pdeme_keyed){own.blocker, own.blocker};
        count += own.blocker != 0;
        for (uint32_t other = own.first_blocked; other; other = web->ends[other][axis].next) {
            items[count++] = (pdeme_keyed){other, other};
        }
    }
    return count;
}

/* A ray that `leaving` blocked goes on to its blocker, unless it first meets a point that `leaving`
 * blocks along another axis. */
static uint32_t next_blocker(const pdeme_blockers *web, uint32_t point, size_t axis,
                             uint32_t leaving)
{
    uint32_t nearest = web->ends[leaving][axis].blocker;
    for (size_t turn = 1; turn < AXES; turn++) {
        const size_t across = (axis + turn) % AXES;
        const size_t third = AXES - axis - across;
        for (uint32_t other = web->ends[leaving][across].first_blocked; other;
             other = web->ends[other][across].next) {
            if (is_better(web, other, point, third) &&
                (!nearest || is_better(web, other, nearest, axis))) {
                nearest = other;
            }
        }
    }
    return nearest;
}

void pdeme_blockers_remove(pdeme_blockers *web, uint32_t point)
{
    /* The lists are read until all the new blockers are known. */
    pdeme_keyed *found = web->sorter.items;
    size_t count = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        for (uint32_t other = web->ends[point][axis].first_blocked; other;
             other = web->ends[other][axis].next) {
            found[count++].index = next_blocker(web, other, axis, point);
        }
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        for (uint32_t other = web->ends[point][axis].first_blocked; other;) {
            const uint32_t next = web->ends[other][axis].next;
            block(web, other, axis, found++->index);
            other = next;
        }
        unblock(web, point, axis);
    }
}
