/* MAP-Elites (Mouret and Clune, 2015): the best design in each cell of a grid of behaviours. */
#include "src/algorithms/brood.h"
#include "src/algorithms/grid.h"

#include <stdlib.h>

enum { WORKING_NUMBERS = 12 }; /* for each cell */

typedef struct mapelites {
    pdeme_algorithm_setup setup;
    pdeme_breeder breeder;
    pdeme_population members; /* in the order in which their cells were first filled */
    uint32_t *holders;        /* of each cell: 1 + its elite's place, or 0 */
    uint32_t *parents;        /* room for a population and one more */
    pdeme_ranking ranking;
} mapelites;

static const char *objection(const pdeme_algorithm_setup *setup)
{
    if (setup->shape.width[PDEME_OBJECTIVES] != 1) {
        return "takes one objective; declare the others under [behaviours], or use nsga2";
    }
    const size_t cells = pdeme_cell_count(setup);
    if (cells == 0) {
        return "needs a grid; under [behaviours], declare one or more like height = grid 0 1 20";
    }
    if (cells > PDEME_CELL_LIMIT) {
        return "takes a grid of at most 1000000 cells; cut the behaviours more coarsely, or "
               "declare some as real";
    }
    return pdeme_outgrows_memory(setup, cells, cells * WORKING_NUMBERS)
               ? "would hold over 500 million numbers in its grids; use fewer cells or islands"
               : NULL;
}

static void destroy(pdeme_algorithm *algorithm)
{
    mapelites *self = (mapelites *)algorithm;
    pdeme_breeder_release(&self->breeder);
    pdeme_population_release(&self->members);
    pdeme_ranking_release(&self->ranking);
    free(self->holders);
    free(self->parents);
    free(self);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    mapelites *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    const size_t cells = pdeme_cell_count(setup);
    *self = (mapelites){
        .setup = *setup,
        .members = setup->shape,
        .holders = calloc(cells, sizeof *self->holders),
        .parents = calloc(setup->population + 1, sizeof *self->parents),
    };
    if (!pdeme_breeder_init(&self->breeder, &setup->breeding) ||
        !pdeme_population_reserve(&self->members, cells) ||
        !pdeme_ranking_init(&self->ranking, cells) || !self->holders || !self->parents) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    return (pdeme_algorithm *)self;
}

static void ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    mapelites *self = (mapelites *)algorithm;
    batch->count = self->setup.population;
    if (self->members.count == 0) {
        pdeme_sample_children(&self->breeder, key, batch);
        return;
    }
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_SELECTION);
    for (size_t i = 0; i < pdeme_parent_count(batch); i++) {
        self->parents[i] = pdeme_rng_below(&rng, (uint32_t)self->members.count);
    }
    pdeme_breed_children(&self->breeder, key, &self->members, self->parents, batch);
}

static uint32_t *holder_for(mapelites *self, const pdeme_population *group, size_t design)
{
    return &self->holders[pdeme_cell_of(&self->setup, pdeme_row(group, PDEME_BEHAVIOURS, design))];
}

static bool beats(const pdeme_population *one, size_t a, const pdeme_population *other, size_t b)
{
    return pdeme_is_feasible(one, a) && pdeme_is_feasible(other, b)
               ? one->column[PDEME_OBJECTIVES][a] < other->column[PDEME_OBJECTIVES][b]
               : one->column[PDEME_VIOLATION][a] < other->column[PDEME_VIOLATION][b];
}

/* A tie goes to the newcomer, so that an elite keeps moving across a plateau. */
static void admit(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    mapelites *self = (mapelites *)algorithm;
    pdeme_population *members = &self->members;
    for (size_t i = 0; i < newcomers->count; i++) {
        if (pdeme_has_failed(newcomers, i)) {
            continue;
        }
        uint32_t *holder = holder_for(self, newcomers, i);
        if (*holder == 0) {
            *holder = (uint32_t)++members->count;
        } else if (beats(members, *holder - 1, newcomers, i)) {
            continue;
        }
        pdeme_population_copy_member(members, *holder - 1, newcomers, i);
    }
}

static void adopt(pdeme_algorithm *algorithm, const pdeme_population *successors)
{
    mapelites *self = (mapelites *)algorithm;
    for (size_t i = 0; i < self->members.count; i++) {
        *holder_for(self, &self->members, i) = 0;
    }
    self->members.count = 0;
    admit(algorithm, successors);
}

static const pdeme_population *members(const pdeme_algorithm *algorithm)
{
    return &((const mapelites *)algorithm)->members;
}

static void copy_best(pdeme_algorithm *algorithm, size_t count, pdeme_population *out)
{
    mapelites *self = (mapelites *)algorithm;
    const pdeme_population *elites = &self->members;
    pdeme_rank(&self->ranking, (pdeme_points){elites->column[PDEME_OBJECTIVES], elites->count, 1},
               elites->column[PDEME_VIOLATION]);
    pdeme_copy_ranked(elites, &self->ranking, count, out);
}

/* The members tell their cells, so there is no memory. */
static size_t memory_size(const pdeme_algorithm *algorithm)
{
    (void)algorithm;
    return 0;
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    (void)algorithm;
    (void)memory;
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    (void)memory;
    adopt(algorithm, saved);
}

const pdeme_algorithm_kind pdeme_mapelites = {
    .name = "mapelites",
    .summary = "Keeps the best design in each cell of a grid of behaviours.",
    .objection = objection,
    .capacity = pdeme_cell_count,
    .create = create,
    .destroy = destroy,
    .ask = ask,
    .tell = admit,
    .admit = admit,
    .adopt = adopt,
    .members = members,
    .copy_best = copy_best,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
