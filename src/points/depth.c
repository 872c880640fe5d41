/* Beyond three objectives, points are taken in lexicographic order, and each asks a tree over the
 * other objectives for the deepest earlier point that covers it. Unlike pdeme_rank(), that can stop
 * at a ceiling. */
#include "src/points/depth.h"
#include "operators/ranking.h"
#include "src/points/box_tree.h"

#include <stdlib.h>
#include <string.h>

/* A depth is a rank plus 1, and 0 for a point that has not had its turn. */
typedef struct search {
    pdeme_box_tree tree;
    uint32_t *place;   /* of each point in the tree */
    uint32_t *depth;   /* of each place */
    uint32_t *deepest; /* of each node */
    uint32_t ceiling;
} search;

static uint32_t deepest_cover(const search *self, pdeme_branch branch, const double *point,
                              uint32_t found)
{
    const pdeme_box_tree *tree = &self->tree;
    const size_t dimensions = tree->dimensions;
    if (self->deepest[branch.node] <= found || found >= self->ceiling ||
        !pdeme_covers(pdeme_corner_of(tree, branch, false), point, dimensions)) {
        return found;
    }
    if (pdeme_covers(pdeme_corner_of(tree, branch, true), point, dimensions)) {
        return self->deepest[branch.node];
    }
    if (!pdeme_is_leaf(branch)) {
        /* The deepest lie near the point, and any at all most likely far below it. */
        const bool upper_first = self->ceiling > 1;
        found = deepest_cover(self, pdeme_half_of(branch, upper_first), point, found);
        return deepest_cover(self, pdeme_half_of(branch, !upper_first), point, found);
    }
    for (size_t i = branch.first; i < branch.end; i++) {
        if (self->depth[i] > found &&
            pdeme_covers(tree->values + i * dimensions, point, dimensions)) {
            found = self->depth[i];
        }
    }
    return found;
}

static void enter(search *self, size_t place, uint32_t depth)
{
    self->depth[place] = depth;
    for (pdeme_branch branch = pdeme_root_of(&self->tree);;
         branch = pdeme_half_of(branch, place >= pdeme_half_of(branch, true).first)) {
        uint32_t *deepest = &self->deepest[branch.node];
        *deepest = depth > *deepest ? depth : *deepest;
        if (pdeme_is_leaf(branch)) {
            return;
        }
    }
}

static void sweep(search *self, pdeme_points points, pdeme_sorter *sorter, uint32_t *rank)
{
    for (uint32_t i = 0; i < points.count; i++) {
        self->place[self->tree.index[i]] = i;
        sorter->items[i].index = i;
    }
    pdeme_sort_rows(sorter, points.count, points);
    const double *previous = NULL;
    uint32_t found = 0;
    for (size_t i = 0; i < points.count; i++) {
        const uint32_t index = sorter->items[i].index;
        const double *point = pdeme_point(points, index);
        if (!previous || !pdeme_same_point(previous, point, points.dimensions)) {
            found = deepest_cover(self, pdeme_root_of(&self->tree), point + 1, 0);
            if (found < self->ceiling) {
                enter(self, self->place[index], found + 1);
            }
        }
        rank[index] = found;
        previous = point;
    }
}

static bool plant(pdeme_box_tree *tree, pdeme_points points)
{
    const size_t dimensions = points.dimensions - 1;
    double *tails = calloc(points.count, dimensions * sizeof *tails);
    for (size_t i = 0; tails && i < points.count; i++) {
        memcpy(tails + i * dimensions, pdeme_point(points, i) + 1, dimensions * sizeof *tails);
    }
    const bool has_room =
        tails && pdeme_box_tree_init(tree, (pdeme_points){tails, points.count, dimensions});
    free(tails);
    return has_room;
}

static bool rank_by_tree(pdeme_points points, uint32_t ceiling, uint32_t *rank)
{
    search self = {.place = calloc(points.count, sizeof *self.place),
                   .depth = calloc(points.count, sizeof *self.depth),
                   .ceiling = ceiling};
    pdeme_sorter sorter = {0};
    bool has_room = plant(&self.tree, points) && pdeme_sorter_init(&sorter, points.count);
    self.deepest = calloc(self.tree.nodes + 1, sizeof *self.deepest);
    has_room = has_room && self.place && self.depth && self.deepest;
    if (has_room) {
        sweep(&self, points, &sorter, rank);
    }
    pdeme_sorter_release(&sorter);
    pdeme_box_tree_release(&self.tree);
    free(self.place);
    free(self.depth);
    free(self.deepest);
    return has_room;
}

bool pdeme_rank_many(pdeme_points points, uint32_t ceiling, uint32_t *rank)
{
    if (points.dimensions > 3 && points.count > 0) {
        return rank_by_tree(points, ceiling, rank);
    }
    pdeme_ranking ranking;
    const bool has_room = pdeme_ranking_init(&ranking, points.count);
    if (has_room) {
        pdeme_rank(&ranking, points, NULL);
        for (size_t i = 0; i < points.count; i++) {
            rank[i] = ranking.rank[i] < ceiling ? ranking.rank[i] : ceiling;
        }
    }
    pdeme_ranking_release(&ranking);
    return has_room;
}
