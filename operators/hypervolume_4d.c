/* Each point adds the volume that it gains in the last three objectives, x, y and z, all the way to
 * the reference. As in HV4D+ (Guerreiro and Fonseca, 2018), that takes linear time: the earlier
 * points that none covers are kept in order of x, which gives the outline of the gain's base, and
 * of z, which is the order in which they cut it away. */
#include "operators/hypervolume_sweeps.h"

#include <stdlib.h>
#include <string.h>

typedef struct pdeme_vertex {
    double x;
    double y;
    double z;
} vertex;

typedef struct pdeme_bend {
    double x;
    double y;
    uint32_t previous;
    uint32_t next;
} bend;

/* A list from bend 0, which is above the point, to one beside it: x rises as y falls. */
typedef struct outline {
    bend *bends;
    uint32_t last;
    uint32_t used;
} outline;

bool pdeme_room_4d_init(pdeme_room_4d *room, size_t capacity)
{
    *room = (pdeme_room_4d){
        .by_x = malloc((capacity + 1) * sizeof(vertex)),
        .by_z = malloc((capacity + 1) * sizeof(vertex)),
        .bends = malloc((capacity + 3) * sizeof(bend)),
    };
    return room->by_x && room->by_z && room->bends;
}

void pdeme_room_4d_release(pdeme_room_4d *room)
{
    free(room->by_x);
    free(room->by_z);
    free(room->bends);
    *room = (pdeme_room_4d){0};
}

static void append(outline *base, double x, double y)
{
    base->bends[base->last].next = base->used;
    base->bends[base->used] = (bend){x, y, base->last, 0};
    base->last = base->used++;
}

/* Takes away all that (x, y) covers, and returns its area. It must lie within the outline's box. */
static inline double cut(outline *base, double x, double y)
{
    bend *bends = base->bends;
    uint32_t before = 0;
    if (y == bends[base->last].y) {
        /* Every bend that this passes is cut away, which pays for the search. */
        for (before = base->last; bends[before].x > x;) {
            before = bends[before].previous;
        }
    } else {
        while (bends[bends[before].next].x <= x) {
            before = bends[before].next;
        }
    }
    double ceiling = bends[before].y;
    if (ceiling <= y) {
        return 0.0;
    }
    double area = 0.0;
    double left = x;
    uint32_t after = bends[before].next;
    for (; after; after = bends[after].next) {
        area += (bends[after].x - left) * (ceiling - y);
        left = bends[after].x;
        ceiling = bends[after].y;
        if (ceiling < y) {
            break;
        }
    }
    uint32_t own = before;
    if (bends[before].x < x) {
        own = bends[before].next = base->used++;
        bends[own] = (bend){.x = x, .previous = before};
    }
    bends[own].y = y;
    bends[own].next = after;
    *(after ? &bends[after].previous : &base->last) = own;
    return area;
}

/* The part of a list in which a new point belongs, and beyond which it covers none. */
typedef struct stretch {
    size_t first;
    size_t end;
} stretch;

/* The least y, up to `ceiling`, among those that are no higher than `z`. This is the longest scan,
 * so it takes two at a time without a branch: a higher one's y becomes NaN, which is never less. */
static double ceiling_of(const vertex *list, size_t count, double z, double ceiling)
{
    typedef double pair __attribute__((vector_size(2 * sizeof(double))));
    typedef int64_t pair_bits __attribute__((vector_size(sizeof(pair))));
    double other = count % 2 && list[0].z <= z ? list[0].y : ceiling;
    for (size_t i = count % 2; i < count; i += 2) {
        const pair_bits is_higher = (pair_bits)((pair){list[i].z, list[i + 1].z} > (pair){z, z});
        const pair y = (pair)((pair_bits)(pair){list[i].y, list[i + 1].y} | is_higher);
        ceiling = y[0] < ceiling ? y[0] : ceiling;
        other = y[1] < other ? y[1] : other;
    }
    return other < ceiling ? other : ceiling;
}

/* Returns where the base ends in the list. */
static size_t trace_base(outline *base, const vertex *by_x, size_t from, size_t count, vertex point,
                         double wall)
{
    double ceiling = base->bends[0].y;
    for (size_t i = from; i < count; i++) {
        if ((by_x[i].z <= point.z) & (by_x[i].y < ceiling)) {
            if (by_x[i].y <= point.y) {
                append(base, by_x[i].x, point.y);
                return i;
            }
            ceiling = by_x[i].y;
            append(base, by_x[i].x, ceiling);
        }
    }
    append(base, wall, point.y);
    return count;
}

/* Each piece that is cut off the base is the foot of a prism. Sets `range->end`. */
static double raise_base(outline *base, const vertex *by_z, size_t count, vertex point, double roof,
                         stretch *range)
{
    double volume = 0.0;
    double wall = base->bends[base->last].x;
    double ceiling = base->bends[0].y;
    size_t i = range->first;
    for (; i < count; i++) {
        const vertex other = by_z[i];
        if ((other.x < wall) & (other.y < ceiling)) {
            if ((other.x <= point.x) & (other.y <= point.y)) {
                roof = other.z;
                break;
            }
            volume += (other.z - point.z) * cut(base, other.x > point.x ? other.x : point.x,
                                                other.y > point.y ? other.y : point.y);
            wall = base->bends[base->last].x;
            ceiling = base->bends[0].y;
        }
    }
    range->end = i;
    double area = 0.0;
    for (const bend *at = base->bends; at->next; at = &base->bends[at->next]) {
        area += (base->bends[at->next].x - at->x) * (at->y - point.y);
    }
    return volume + (roof - point.z) * area;
}

/* Puts `point` first in the range, and drops those there that it covers. Returns the new count. */
static size_t insert(vertex *list, size_t count, stretch range, vertex point)
{
    size_t kept = range.first;
    for (size_t i = range.first; i < range.end; i++) {
        const vertex other = list[i];
        list[kept] = other;
        kept += (other.x < point.x) | (other.y < point.y) | (other.z < point.z);
    }
    if (kept + 1 != range.end) {
        memmove(list + kept + 1, list + range.end, (count - range.end) * sizeof *list);
    }
    memmove(list + range.first + 1, list + range.first, (kept - range.first) * sizeof *list);
    list[range.first] = point;
    return kept + 1 + count - range.end;
}

/* How many are at most `value` in z or else in x, by which the list is in order. */
static inline size_t count_up_to(const vertex *list, size_t count, bool in_z, double value)
{
    size_t found = 0;
    for (size_t span = count + 1; span > 1; span -= span / 2) {
        const vertex *middle = &list[found + span / 2 - 1];
        found += -(size_t)((in_z ? middle->z : middle->x) <= value) & span / 2;
    }
    return found;
}

double pdeme_sweep_4d(const pdeme_room_4d *room, pdeme_points rows, const double *reference)
{
    double total = 0.0;
    size_t in_x = 0;
    size_t in_z = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const double *row = pdeme_point(rows, i);
        const vertex point = {row[1], row[2], row[3]};
        stretch along_x = {count_up_to(room->by_x, in_x, false, point.x)};
        const double ceiling = ceiling_of(room->by_x, along_x.first, point.z, reference[2]);
        if (ceiling <= point.y) {
            continue;
        }
        outline base = {room->bends, .used = 1};
        base.bends[0] = (bend){point.x, ceiling};
        along_x.end = trace_base(&base, room->by_x, along_x.first, in_x, point, reference[1]);
        stretch along_z = {count_up_to(room->by_z, in_z, true, point.z)};
        total += (reference[0] - row[0]) *
                 raise_base(&base, room->by_z, in_z, point, reference[3], &along_z);
        in_x = insert(room->by_x, in_x, along_x, point);
        in_z = insert(room->by_z, in_z, along_z, point);
    }
    return total;
}
