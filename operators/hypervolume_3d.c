/* Each point adds the area that it gains on a staircase of the last two objectives, x and y, all
 * the way to the reference (Beume et al., 2009). */
#include "operators/hypervolume_sweeps.h"
#include "operators/place_set.h"

#include <math.h>
#include <stdlib.h>

/* Points have places from 1, by falling x. The staircase is a set of places, linked from a head
 * above them all down to place 0. */
typedef struct stairs {
    pdeme_place_set set;
    struct step {
        double x;
        double y;
        uint32_t lower;
    } * steps;
} stairs;

static double area_gained(const stairs *self, uint32_t place, double x, double y)
{
    struct step *steps = self->steps;
    struct step *before = &steps[pdeme_place_set_next(self->set, place)];
    if (before->y <= y) {
        return 0.0;
    }
    double area = 0.0;
    double left = x;
    double ceiling = before->y;
    uint32_t at = before->lower;
    for (; steps[at].y >= y; at = steps[at].lower) {
        area += (steps[at].x - left) * (ceiling - y);
        left = steps[at].x;
        ceiling = steps[at].y;
        pdeme_place_set_remove(self->set, at);
    }
    steps[place] = (struct step){x, y, at};
    before->lower = place;
    pdeme_place_set_add(self->set, place);
    return area + (steps[at].x - left) * (ceiling - y);
}

static void find_places(pdeme_sorter *sorter, pdeme_points rows, uint32_t *place)
{
    for (uint32_t i = 0; i < rows.count; i++) {
        sorter->items[i] = (pdeme_keyed){pdeme_point(rows, i)[1], i};
    }
    pdeme_sort(sorter, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        place[sorter->items[i].index] = (uint32_t)(rows.count - i);
    }
}

bool pdeme_sweep_3d(pdeme_sorter *sorter, pdeme_points rows, const double *reference,
                    double *volume)
{
    const size_t head = rows.count + 1;
    uint64_t *bits = calloc(pdeme_place_set_size(head + 1), sizeof *bits);
    uint32_t *place = calloc(head, sizeof *place);
    struct step *steps = malloc((head + 1) * sizeof *steps);
    const bool has_room = bits && place && steps;
    if (has_room) {
        const stairs self = {pdeme_place_set_in(bits, head + 1), steps};
        find_places(sorter, rows, place);
        steps[0] = (struct step){.x = reference[1], .y = -INFINITY};
        steps[head] = (struct step){.y = reference[2]};
        pdeme_place_set_add(self.set, head);
        double total = 0.0;
        for (size_t i = 0; i < rows.count; i++) {
            const double *row = pdeme_point(rows, i);
            total += area_gained(&self, place[i], row[1], row[2]) * (reference[0] - row[0]);
        }
        *volume = total;
    }
    free(bits);
    free(place);
    free(steps);
    return has_room;
}
