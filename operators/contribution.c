#include "operators/contribution.h"
#include "operators/random.h"

#include <stdlib.h>
#include <string.h>

enum { RAYS = PDEME_CONTRIBUTION_RAYS };

/* Each ray ends on a far face of the unit cube, and the faces take turns. */
static void lay_rays(double *inverse_rays, size_t dimensions)
{
    pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){0}, PDEME_FOR_ESTIMATE);
    for (size_t d = 0; d < dimensions; d++) {
        for (size_t ray = 0; ray < RAYS; ray++) {
            inverse_rays[d * RAYS + ray] =
                ray % dimensions == d ? 1.0 : 1.0 / (1.0 - pdeme_rng_unit(&rng));
        }
    }
}

bool pdeme_contributions_init(pdeme_contributions *front, size_t dimensions, size_t capacity)
{
    *front = (pdeme_contributions){
        .dimensions = dimensions,
        .rows = calloc((capacity + 1) * dimensions, sizeof(double)),
        .before = calloc(capacity + 1, sizeof(uint32_t)),
        .after = calloc(capacity + 1, sizeof(uint32_t)),
        .corners = calloc(capacity + 2, sizeof(pdeme_corner)),
        .inverse_rays = calloc(RAYS * dimensions, sizeof(double)),
    };
    if ((dimensions == 3 && !pdeme_blockers_init(&front->blockers, capacity)) || !front->rows ||
        !front->before || !front->after || !front->corners || !front->inverse_rays) {
        return false;
    }
    lay_rays(front->inverse_rays, dimensions);
    return true;
}

void pdeme_contributions_release(pdeme_contributions *front)
{
    free(front->rows);
    free(front->before);
    free(front->after);
    free(front->corners);
    free(front->inverse_rays);
    pdeme_blockers_release(&front->blockers);
}

void pdeme_contributions_start(pdeme_contributions *front, size_t count, double reference)
{
    front->reference = reference;
    for (size_t d = 0; d < front->dimensions; d++) {
        front->rows[d] = reference;
    }
    for (uint32_t point = 0; point <= count; point++) {
        front->after[point] = point < count ? point + 1 : 0;
        front->before[front->after[point]] = point;
    }
    if (front->dimensions == 3) {
        pdeme_blockers_find(&front->blockers, front->rows, count);
    }
}

void pdeme_contributions_remove(pdeme_contributions *front, uint32_t point)
{
    front->after[front->before[point]] = front->after[point];
    front->before[front->after[point]] = front->before[point];
    if (front->dimensions == 3) {
        pdeme_blockers_remove(&front->blockers, point);
    }
}

static double exclusive_area(const pdeme_contributions *front, uint32_t point)
{
    const double *own = pdeme_contributor(front, point);
    return (pdeme_contributor(front, front->after[point])[0] - own[0]) *
           (pdeme_contributor(front, front->before[point])[1] - own[1]);
}

/* What others leave of a point's quadrant in the last two objectives, with the point at 0. The
 * corners run from one axis to the other: x rises as y falls. */
typedef struct outline {
    pdeme_corner *corners;
    size_t count;
} outline;

/* Returns whether the other point takes anything away. */
static inline bool cut(outline *left, const double *own, const double *other)
{
    pdeme_corner *corners = left->corners;
    const double x = other[1] > own[1] ? other[1] - own[1] : 0.0;
    const double y = other[2] > own[2] ? other[2] - own[2] : 0.0;
    if (x >= corners[left->count - 1].x || y >= corners[0].y) {
        return false;
    }
    size_t from = 0;
    for (size_t end = left->count - 1; from < end;) {
        const size_t middle = from + (end - from) / 2;
        if (corners[middle].x < x) {
            from = middle + 1;
        } else {
            end = middle;
        }
    }
    if (corners[corners[from].x == x ? from : from - 1].y <= y) {
        return false;
    }
    size_t to = from;
    while (to < left->count && corners[to].y >= y) {
        to++;
    }
    memmove(corners + from + 1, corners + to, (left->count - to) * sizeof *corners);
    corners[from] = (pdeme_corner){x, y};
    left->count = left->count + 1 + from - to;
    return true;
}

static double area_of(outline left)
{
    double area = 0.0;
    for (size_t i = 1; i < left.count; i++) {
        area += (left.corners[i].x - left.corners[i - 1].x) * left.corners[i - 1].y;
    }
    return area;
}

/* A sweep along the first objective, which ends when nothing is left. */
static double exclusive_volume(pdeme_contributions *front, uint32_t point)
{
    const double *own = pdeme_contributor(front, point);
    outline left = {front->corners, 2};
    left.corners[0] = (pdeme_corner){0.0, front->reference - own[2]};
    left.corners[1] = (pdeme_corner){front->reference - own[1], 0.0};
    const size_t count = pdeme_blockers_list_neighbours(&front->blockers, point);
    const pdeme_keyed *neighbours = front->blockers.sorter.items;
    pdeme_sort(&front->blockers.sorter, count);
    size_t i = 0;
    for (; i < count && neighbours[i].index < point; i++) {
        cut(&left, own, pdeme_contributor(front, neighbours[i].index));
    }
    double area = area_of(left);
    double volume = 0.0;
    double level = own[0];
    for (; i < count && area > 0.0; i++) {
        const double *row = pdeme_contributor(front, neighbours[i].index);
        if (cut(&left, own, row)) {
            volume += area * (row[0] - level);
            level = row[0];
            area = area_of(left);
        }
    }
    return volume + area * (front->reference - level);
}

/* Ends each ray where it enters what `other` dominates. Returns the longest that is left. */
static double shorten_rays(const pdeme_contributions *front, const double *own, const double *other,
                           double *restrict lengths)
{
    double entries[RAYS] = {0};
    for (size_t d = 0; d < front->dimensions; d++) {
        const double gap = other[d] - own[d];
        const double *inverse = front->inverse_rays + d * RAYS;
        if (gap > 0.0) {
            for (size_t ray = 0; ray < RAYS; ray++) {
                const double entry = gap * inverse[ray];
                entries[ray] = entry > entries[ray] ? entry : entries[ray];
            }
        }
    }
    double longest = 0.0;
    for (size_t ray = 0; ray < RAYS; ray++) {
        lengths[ray] = entries[ray] < lengths[ray] ? entries[ray] : lengths[ray];
        longest = lengths[ray] > longest ? lengths[ray] : longest;
    }
    return longest;
}

/* No ray enters what `other` dominates sooner than this. */
static double least_entry(const double *own, const double *other, size_t dimensions)
{
    double most = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        most = other[d] - own[d] > most ? other[d] - own[d] : most;
    }
    return most;
}

/* What a point alone dominates is a star around it, so its volume is the mean m-th power of the
 * lengths of rays from it (Shang, Ishibuchi and Ni, 2020). */
static double estimate(const pdeme_contributions *front, uint32_t point)
{
    const size_t dimensions = front->dimensions;
    const double *own = pdeme_contributor(front, point);
    double lengths[RAYS];
    for (size_t ray = 0; ray < RAYS; ray++) {
        lengths[ray] = front->reference - own[ray % dimensions];
        for (size_t d = 0; d < dimensions; d++) {
            const double exit = (front->reference - own[d]) * front->inverse_rays[d * RAYS + ray];
            lengths[ray] = exit < lengths[ray] ? exit : lengths[ray];
        }
    }
    double longest = least_entry(own, front->rows, dimensions);
    /* Outwards from the point, so that near ones soon rule out the others. */
    uint32_t next[] = {front->before[point], front->after[point]};
    for (size_t side = 0; next[0] || next[1]; side = !side) {
        const uint32_t other = next[side];
        if (other) {
            const double *row = pdeme_contributor(front, other);
            if (least_entry(own, row, dimensions) < longest) {
                longest = shorten_rays(front, own, row, lengths);
            }
            next[side] = side ? front->after[other] : front->before[other];
        }
    }
    double total = 0.0;
    for (size_t ray = 0; ray < RAYS; ray++) {
        double cone = 1.0;
        for (size_t d = 0; d < dimensions; d++) {
            cone *= lengths[ray];
        }
        total += cone;
    }
    return total / RAYS;
}

double pdeme_contribution(pdeme_contributions *front, uint32_t point)
{
    switch (front->dimensions) {
    case 2:
        return exclusive_area(front, point);
    case 3:
        return exclusive_volume(front, point);
    default:
        return estimate(front, point);
    }
}
