/* Exact hypervolume: sweeps for up to four objectives, and exclusive volumes of slices above that
 * (While, Bradstreet and Barone, 2012). */
#include "operators/hypervolume.h"
#include "operators/hypervolume_sweeps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* For each number of dimensions, the rows that are being measured, and the order of the earlier
 * ones by their second value. */
typedef struct workspace {
    double *rows[PDEME_OBJECTIVE_LIMIT + 1];
    uint32_t *order[PDEME_OBJECTIVE_LIMIT + 1];
    pdeme_room_4d room;
} workspace;

static double area(pdeme_points rows, const double *reference)
{
    double total = 0.0;
    double ceiling = reference[1];
    for (size_t i = 0; i < rows.count; i++) {
        const double *point = pdeme_point(rows, i);
        if (point[1] < ceiling) {
            total += (reference[0] - point[0]) * (ceiling - point[1]);
            ceiling = point[1];
        }
    }
    return total;
}

/* What both points dominate. They may be the same. */
static double common_box(const double *a, const double *b, const double *reference,
                         size_t dimensions)
{
    double box = 1.0;
    for (size_t d = 0; d < dimensions; d++) {
        box *= reference[d] - (a[d] > b[d] ? a[d] : b[d]);
    }
    return box;
}

/* Of one row or two. With many objectives, most slices are that small. */
static double volume_of_few(pdeme_points rows, const double *reference)
{
    const double *a = rows.values;
    const double first = common_box(a, a, reference, rows.dimensions);
    if (rows.count == 1) {
        return first;
    }
    const double *b = pdeme_point(rows, 1);
    return first + (common_box(b, b, reference, rows.dimensions) -
                    common_box(a, b, reference, rows.dimensions));
}

/* The rows are in rising order of their first value, and the row after the last joins them, unless
 * one covers it. It drops those that it covers, which tie with it there. Returns the new count. */
static inline size_t keep_uncovered(double *rows, size_t count, size_t dimensions)
{
    const double *point = rows + count * dimensions;
    for (size_t i = count; i-- > 0;) {
        if (pdeme_covers(rows + i * dimensions + 1, point + 1, dimensions - 1)) {
            return count;
        }
    }
    size_t kept = count;
    while (kept > 0 && rows[(kept - 1) * dimensions] == point[0]) {
        kept--;
    }
    for (size_t i = kept; i <= count; i++) {
        const double *row = rows + i * dimensions;
        if (i == count || !pdeme_covers(point + 1, row + 1, dimensions - 1)) {
            for (size_t d = 0; d < dimensions; d++) {
                rows[kept * dimensions + d] = row[d];
            }
            kept++;
        }
    }
    return kept;
}

/* Fills `shared` with the corners of what `point` shares with each of the `earlier` rows, in all
 * dimensions but the first. Clipping keeps their order, so they need no sorting. */
static inline size_t share(pdeme_points earlier, const uint32_t *order, const double *point,
                           double *shared, size_t dimensions)
{
    size_t count = 0;
    for (size_t i = 0; i < earlier.count; i++) {
        const double *other = pdeme_point(earlier, order[i]) + 1;
        for (size_t d = 0; d < dimensions; d++) {
            shared[count * dimensions + d] = other[d] > point[d] ? other[d] : point[d];
        }
        count = keep_uncovered(shared, count, dimensions);
    }
    return count;
}

/* Lists row `index` in `order`, and drops the rows that it covers in all dimensions but the first,
 * which no later slice needs. Returns the new count. */
static size_t enlist(pdeme_points rows, uint32_t *order, size_t count, uint32_t index)
{
    const double *point = pdeme_point(rows, index) + 1;
    size_t at = count;
    for (; at > 0 && pdeme_point(rows, order[at - 1])[1] >= point[0]; at--) {
        order[at] = order[at - 1];
    }
    order[at] = index;
    size_t kept = at + 1;
    for (size_t i = kept; i <= count; i++) {
        order[kept] = order[i];
        kept += !pdeme_covers(point + 1, pdeme_point(rows, order[i]) + 2, rows.dimensions - 2);
    }
    return kept;
}

/* Each row adds what the earlier ones leave of its box in the other dimensions. */
static double volume_by_slices(workspace *work, pdeme_points rows, const double *reference)
{
    if (rows.count <= 2) {
        return volume_of_few(rows, reference);
    }
    if (rows.dimensions == 4) {
        return pdeme_sweep_4d(&work->room, rows, reference);
    }
    const size_t dimensions = rows.dimensions - 1;
    uint32_t *order = work->order[rows.dimensions];
    double *shared = work->rows[dimensions];
    pdeme_points earlier = {rows.values, 0, rows.dimensions};
    double total = 0.0;
    for (uint32_t i = 0; i < rows.count; i++) {
        const double *point = pdeme_point(rows, i) + 1;
        /* Most of the time goes to the lowest levels, where a constant unrolls the loops. */
        const size_t count = dimensions == 4   ? share(earlier, order, point, shared, 4)
                             : dimensions == 5 ? share(earlier, order, point, shared, 5)
                                               : share(earlier, order, point, shared, dimensions);
        if (count == 1 && pdeme_same_point(shared, point, dimensions)) {
            continue;
        }
        double slice = common_box(point, point, reference + 1, dimensions);
        if (count > 0) {
            slice -=
                volume_by_slices(work, (pdeme_points){shared, count, dimensions}, reference + 1);
        }
        total += (reference[0] - point[-1]) * slice;
        earlier.count = enlist(rows, order, earlier.count, i);
    }
    return total;
}

static bool measure_by_slices(pdeme_points rows, const double *reference, double *volume)
{
    workspace work = {0};
    bool has_room = pdeme_room_4d_init(&work.room, rows.count);
    for (size_t d = 4; d < rows.dimensions && has_room; d++) {
        work.rows[d] = calloc(rows.count * d, sizeof(double));
        work.order[d + 1] = calloc(rows.count, sizeof(uint32_t));
        has_room = work.rows[d] && work.order[d + 1];
    }
    if (has_room) {
        *volume = volume_by_slices(&work, rows, reference);
    }
    for (size_t d = 4; d < rows.dimensions; d++) {
        free(work.rows[d]);
        free(work.order[d + 1]);
    }
    pdeme_room_4d_release(&work.room);
    return has_room;
}

static bool measure(pdeme_sorter *sorter, pdeme_points rows, const double *reference,
                    double *volume)
{
    if (rows.count == 0) {
        *volume = 0.0;
    } else if (rows.dimensions == 1) {
        *volume = reference[0] - rows.values[0];
    } else if (rows.dimensions == 2) {
        *volume = area(rows, reference);
    } else {
        return rows.dimensions == 3 ? pdeme_sweep_3d(sorter, rows, reference, volume)
                                    : measure_by_slices(rows, reference, volume);
    }
    return true;
}

/* Copies the points below the reference to `values`, in lexicographic order. */
static pdeme_points sort_inside(pdeme_sorter *sorter, pdeme_points points, const double *reference,
                                double *values)
{
    const size_t dimensions = points.dimensions;
    size_t count = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        sorter->items[count].index = i;
        count += pdeme_is_inside(pdeme_point(points, i), reference, dimensions);
    }
    pdeme_sort_rows(sorter, count, points);
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * dimensions, pdeme_point(points, sorter->items[i].index),
               dimensions * sizeof *values);
    }
    return (pdeme_points){values, count, dimensions};
}

bool pdeme_hypervolume(pdeme_points points, const double *reference, double *volume)
{
    pdeme_sorter sorter;
    double *values = calloc(points.count * points.dimensions + 1, sizeof *values);
    double total = 0.0;
    const bool has_room =
        pdeme_sorter_init(&sorter, points.count) && values &&
        measure(&sorter, sort_inside(&sorter, points, reference, values), reference, &total);
    if (has_room) {
        /* After an overflow, a difference of volumes is NaN. */
        *volume = isfinite(total) ? total : INFINITY;
    }
    free(values);
    pdeme_sorter_release(&sorter);
    return has_room;
}

bool pdeme_hypervolume_is_affordable(size_t count, size_t dimensions)
{
    /* Measured on fronts that lie on a sphere. The last entry serves all larger dimensions. */
    static const size_t most_points[] = {
        [4] = 750, [5] = 300, [6] = 140, [7] = 70,  [8] = 48,  [9] = 36,  [10] = 30,
        [11] = 26, [12] = 24, [13] = 22, [14] = 20, [15] = 19, [16] = 18, [17] = 15};
    const size_t last = sizeof most_points / sizeof most_points[0] - 1;
    return dimensions <= 3 || count <= most_points[dimensions < last ? dimensions : last];
}
