#include "operators/spread.h"

#include <math.h>

/* Maps each objective to [-0.5, 0.5], or to 0 if it is flat. */
static void scale(pdeme_points points, const uint32_t *among, size_t count, double *scaled)
{
    for (size_t d = 0; d < points.dimensions; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double value = pdeme_point(points, among[i])[d];
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        /* Halved, so that the difference of two huge values stays finite. */
        const double range = 0.5 * most - 0.5 * least;
        for (size_t i = 0; i < count; i++) {
            const double offset = 0.5 * pdeme_point(points, among[i])[d] - 0.5 * least;
            scaled[among[i] * points.dimensions + d] = range > 0.0 ? offset / range - 0.5 : 0.0;
        }
    }
}

static double squared_distance(const double *a, const double *b, size_t dimensions)
{
    double sum = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    }
    return sum;
}

static void move_highest_to_start(uint32_t *among, size_t count, const double *score)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        const double lead = score[among[i]] - score[among[best]];
        if (lead > 0.0 || (lead == 0.0 && among[i] < among[best])) {
            best = i;
        }
    }
    pdeme_swap_indices(among, best, 0);
}

void pdeme_spread(pdeme_points points, uint32_t *among, size_t count, size_t keep, double *room)
{
    static const double middle[PDEME_OBJECTIVE_LIMIT] = {0.0};
    const size_t dimensions = points.dimensions;
    const pdeme_points scaled = {room, points.count, dimensions};
    double *score = room + points.count * dimensions;
    scale(points, among, count, room);
    for (size_t i = 0; i < count; i++) {
        score[among[i]] = -squared_distance(pdeme_point(scaled, among[i]), middle, dimensions);
    }
    for (size_t chosen = 0; chosen < keep; chosen++) {
        move_highest_to_start(among + chosen, count - chosen, score);
        const double *latest = pdeme_point(scaled, among[chosen]);
        for (size_t i = chosen + 1; i < count; i++) {
            const double apart =
                squared_distance(pdeme_point(scaled, among[i]), latest, dimensions);
            if (chosen == 0 || apart < score[among[i]]) {
                score[among[i]] = apart;
            }
        }
    }
}
