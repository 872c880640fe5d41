/* Exact hypervolume: a sweep for two objectives, a sweep over a staircase for three (Beume et al.,
 * 2009), and exclusive volumes of slices above that (While, Bradstreet and Barone, 2012). */
#include "operators/hypervolume.h"
#include "operators/sort.h"
#include "operators/staircase.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct workspace {
    pdeme_sorter sorter;
    pdeme_step *steps;
    double *unsorted;                          /* the input of the next level down */
    double *sorted[PDEME_OBJECTIVE_LIMIT + 1]; /* for each number of dimensions above 3 */
} workspace;

static double area(const pdeme_keyed *order, pdeme_points points, const double *reference)
{
    double total = 0.0;
    double ceiling = reference[1];
    for (size_t i = 0; i < points.count; i++) {
        const double *point = pdeme_point(points, order[i].index);
        if (point[1] < ceiling) {
            total += (reference[0] - point[0]) * (ceiling - point[1]);
            ceiling = point[1];
        }
    }
    return total;
}

/* The area between a new step at height `floor` and the old outline, walked from left to right. */
typedef struct outline {
    double x;
    double y;
    double floor;
    double area;
} outline;

static void walk_to(outline *walk, double x, double y)
{
    walk->area += (x - walk->x) * (walk->y - walk->floor);
    walk->x = x;
    walk->y = y;
}

static void walk_steps(const pdeme_step *steps, uint32_t root, outline *walk)
{
    for (uint32_t at = root; at; at = steps[at].child[1]) {
        walk_steps(steps, steps[at].child[0], walk);
        walk_to(walk, steps[at].x, steps[at].y);
    }
}

static double volume_3d(workspace *work, pdeme_points points, const double *reference)
{
    pdeme_step *steps = work->steps;
    uint32_t root = 0;
    double total = 0.0;
    for (uint32_t i = 0; i < points.count; i++) {
        const double *point = pdeme_point(points, work->sorter.items[i].index);
        if (pdeme_staircase_covers(steps, root, point[1], point[2])) {
            continue;
        }
        const pdeme_step_place place = pdeme_staircase_add(steps, &root, i + 1, point[1], point[2]);
        outline walk = {point[1], place.before ? steps[place.before].y : reference[2], point[2], 0};
        walk_steps(steps, place.removed, &walk);
        walk_to(&walk, place.after ? steps[place.after].x : reference[1], point[2]);
        total += walk.area * (reference[0] - point[0]);
    }
    return total;
}

static double volume_of(workspace *work, pdeme_points points, const double *reference);

/* Adds `point` to the first `count` rows of `rows`, unless one covers it, and drops those that it
 * covers. Returns the new count. `point` may be the row after the last. */
static size_t keep_uncovered(double *rows, size_t count, const double *point, size_t dimensions)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const double *row = rows + i * dimensions;
        if (pdeme_covers(row, point, dimensions)) {
            return count; /* then it covered no earlier row, so none has moved */
        }
        if (!pdeme_covers(point, row, dimensions)) {
            memmove(rows + kept++ * dimensions, row, dimensions * sizeof *rows);
        }
    }
    memmove(rows + kept * dimensions, point, dimensions * sizeof *rows);
    return kept + 1;
}

/* The volume that row `index` adds to the earlier rows, in all dimensions but the first. */
static double exclusive_slice(workspace *work, pdeme_points rows, size_t index,
                              const double *reference)
{
    const size_t dimensions = rows.dimensions - 1;
    const double *point = pdeme_point(rows, index) + 1;
    size_t count = 0;
    for (size_t i = 0; i < index; i++) {
        const double *earlier = pdeme_point(rows, i) + 1;
        if (pdeme_covers(earlier, point, dimensions)) {
            return 0.0;
        }
        double *shared = work->unsorted + count * dimensions;
        for (size_t d = 0; d < dimensions; d++) {
            shared[d] = earlier[d] > point[d] ? earlier[d] : point[d];
        }
        /* The sweep for three dimensions skips covered points faster than this filter. */
        count =
            dimensions == 3 ? count + 1 : keep_uncovered(work->unsorted, count, shared, dimensions);
    }
    double box = 1.0;
    for (size_t d = 0; d < dimensions; d++) {
        box *= reference[d + 1] - point[d];
    }
    return box - volume_of(work, (pdeme_points){work->unsorted, count, dimensions}, reference + 1);
}

static double volume_by_slices(workspace *work, pdeme_points points, const double *reference)
{
    const size_t dimensions = points.dimensions;
    double *sorted = work->sorted[dimensions];
    for (size_t i = 0; i < points.count; i++) {
        memcpy(sorted + i * dimensions, pdeme_point(points, work->sorter.items[i].index),
               dimensions * sizeof *sorted);
    }
    const pdeme_points rows = {sorted, points.count, dimensions};
    double total = 0.0;
    for (size_t i = 0; i < rows.count; i++) {
        total +=
            (reference[0] - sorted[i * dimensions]) * exclusive_slice(work, rows, i, reference);
    }
    return total;
}

static double volume_of(workspace *work, pdeme_points points, const double *reference)
{
    if (points.count == 0) {
        return 0.0;
    }
    for (uint32_t i = 0; i < points.count; i++) {
        work->sorter.items[i].index = i;
    }
    pdeme_sort_rows(&work->sorter, points.count, points);
    switch (points.dimensions) {
    case 1:
        return reference[0] - points.values[work->sorter.items[0].index];
    case 2:
        return area(work->sorter.items, points, reference);
    case 3:
        return volume_3d(work, points, reference);
    default:
        return volume_by_slices(work, points, reference);
    }
}

bool pdeme_hypervolume(pdeme_points points, const double *reference, double *volume)
{
    const size_t dimensions = points.dimensions;
    workspace work = {
        .steps = malloc((points.count + 1) * sizeof *work.steps),
        .unsorted = calloc(points.count * dimensions + 1, sizeof(double)),
    };
    bool ready = pdeme_sorter_init(&work.sorter, points.count) && work.steps && work.unsorted;
    for (size_t d = 4; d <= dimensions && ready; d++) {
        work.sorted[d] = malloc((points.count * d + 1) * sizeof(double));
        ready = work.sorted[d] != NULL;
    }
    if (ready) {
        size_t inside = 0;
        for (size_t i = 0; i < points.count; i++) {
            if (pdeme_is_inside(pdeme_point(points, i), reference, dimensions)) {
                memcpy(work.unsorted + inside++ * dimensions, pdeme_point(points, i),
                       dimensions * sizeof(double));
            }
        }
        const double total =
            volume_of(&work, (pdeme_points){work.unsorted, inside, dimensions}, reference);
        /* After an overflow, a difference of volumes is NaN. */
        *volume = isfinite(total) ? total : INFINITY;
    }
    for (size_t d = 4; d <= dimensions; d++) {
        free(work.sorted[d]);
    }
    free(work.unsorted);
    free(work.steps);
    pdeme_sorter_release(&work.sorter);
    return ready;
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
