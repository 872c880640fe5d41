#include "operators/contribution.h"

#include <stdlib.h>
#include <string.h>

bool pdeme_contributions_init(pdeme_contributions *front, size_t dimensions, size_t capacity)
{
    *front = (pdeme_contributions){
        .dimensions = dimensions,
        .rows = calloc((capacity + 1) * dimensions, sizeof(double)),
        .before = calloc(capacity + 1, sizeof(uint32_t)),
        .after = calloc(capacity + 1, sizeof(uint32_t)),
        .corners = calloc(capacity + 2, sizeof(pdeme_corner)),
    };
    return front->rows && front->before && front->after && front->corners &&
           (dimensions != 3 || pdeme_blockers_init(&front->blockers, capacity)) &&
           (dimensions <= 3 || pdeme_rays_init(&front->rays, dimensions, capacity));
}

void pdeme_contributions_release(pdeme_contributions *front)
{
    free(front->rows);
    free(front->before);
    free(front->after);
    free(front->corners);
    pdeme_rays_release(&front->rays);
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
    } else if (front->dimensions > 3 && count > 0) {
        pdeme_rays_start(&front->rays,
                         (pdeme_points){pdeme_contributor(front, 1), count, front->dimensions},
                         reference);
    }
}

void pdeme_contributions_remove(pdeme_contributions *front, uint32_t point)
{
    front->after[front->before[point]] = front->after[point];
    front->before[front->after[point]] = front->before[point];
    if (front->dimensions == 3) {
        pdeme_blockers_remove(&front->blockers, point);
    } else if (front->dimensions > 3) {
        pdeme_rays_remove(&front->rays, point - 1);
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

double pdeme_contribution(pdeme_contributions *front, uint32_t point)
{
    switch (front->dimensions) {
    case 2:
        return exclusive_area(front, point);
    case 3:
        return exclusive_volume(front, point);
    default:
        return pdeme_rays_estimate(&front->rays, point - 1);
    }
}
