/* MOEA/D (Zhang and Li, 2007), with the wider mating and the limit on replacements of Li and Zhang
 * (2009). Member i is the best design found for subproblem i, which is to minimise the Tchebycheff
 * distance along direction i. A whole generation is bred before any child is placed. */
#include "operators/compass.h"
#include "operators/directions.h"
#include "operators/frame.h"
#include "src/algorithms/brood.h"
#include "src/algorithms/pool.h"

#include <stdlib.h>

enum { MOST_REPLACEMENTS = 2 };

static const double local_mating = 0.9;
/* A direction leans this far off the boundary. Much less makes its valley too narrow to follow. */
static const double least_share = 1e-3;
/* A little of the sum tells a design from one that it dominates but ties with. */
static const double augmentation = 1e-6;

typedef struct moead {
    pdeme_pool pool;
    pdeme_frame frame;
    size_t neighbourhood;
    uint32_t *neighbours; /* of each subproblem, nearest first, from itself */
    double *directions;   /* of length 1 */
    pdeme_compass seats;  /* all closed, but while newcomers are seated */
    double *weights;
    double *value; /* working room: of each member, for its subproblem */
} moead;

static const char *objection(const pdeme_algorithm_setup *setup)
{
    return pdeme_outgrows_memory(setup, 0, setup->population * setup->tuning.neighbours)
               ? "would hold over 500 million numbers in its lists of neighbours; lower "
                 "algorithm.neighbours"
               : pdeme_objection_to_directions(setup);
}

/* With one objective all directions are the same, and the subproblems form a ring. */
static void find_ring_neighbours(moead *self, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < self->neighbourhood; k++) {
            const size_t ahead = (i + (k + 1) / 2) % count;
            const size_t behind = (i + count - (k + 1) / 2) % count;
            self->neighbours[i * self->neighbourhood + k] =
                (uint32_t)((ahead < behind) == (k % 2 == 1) ? ahead : behind);
        }
    }
}

static bool find_neighbours(moead *self, pdeme_points directions)
{
    pdeme_keyed *nearest = self->pool.ranking.sorter.items;
    pdeme_compass compass;
    const bool has_room = pdeme_compass_init(&compass, directions);
    for (size_t i = 0; has_room && i < directions.count; i++) {
        pdeme_compass_nearest(&compass, pdeme_point(directions, i), nearest, self->neighbourhood);
        for (size_t k = 0; k < self->neighbourhood; k++) {
            self->neighbours[i * self->neighbourhood + k] = nearest[k].index;
        }
    }
    pdeme_compass_release(&compass);
    return has_room;
}

static bool lay_subproblems(moead *self, size_t count, size_t objectives)
{
    pdeme_lay_directions(self->directions, count, objectives);
    const pdeme_points directions = {self->directions, count, objectives};
    if (objectives == 1) {
        find_ring_neighbours(self, count);
    } else if (!find_neighbours(self, directions)) {
        return false;
    }
    pdeme_make_unit_length(self->directions, count, objectives);
    /* The inverses put a subproblem's optimum on its direction (Qi et al., 2014). */
    for (size_t i = 0; i < count * objectives; i++) {
        const double share = self->directions[i];
        self->weights[i] = 1.0 / (share > least_share ? share : least_share);
    }
    const bool has_room = pdeme_compass_init(&self->seats, directions);
    for (uint32_t i = 0; has_room && i < count; i++) {
        pdeme_compass_set_turn(&self->seats, i, PDEME_NO_DIRECTION);
    }
    return has_room;
}

static void ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    moead *self = (moead *)algorithm;
    pdeme_pool *pool = &self->pool;
    const uint32_t count = (uint32_t)pool->setup.population;
    if (pool->members.count < count) {
        pdeme_pool_ask(algorithm, key, batch);
        return;
    }
    pdeme_rng choices = pdeme_rng_open(key, PDEME_FOR_SELECTION);
    pdeme_rng crossings = pdeme_rng_open(key, PDEME_FOR_CROSSOVER);
    batch->count = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *others = self->neighbours + i * self->neighbourhood + 1;
        const uint32_t parents[] = {
            i, pdeme_rng_unit(&choices) < local_mating
                   ? others[pdeme_rng_below(&choices, (uint32_t)self->neighbourhood - 1)]
                   : (i + 1 + pdeme_rng_below(&choices, count - 1)) % count};
        /* The second child falls on the next place, and is lost. */
        pdeme_breeder_cross(&pool->breeder, pdeme_rng_fork(&crossings),
                            pool->members.column[PDEME_VARIABLES], parents, 1,
                            pdeme_row(batch, PDEME_VARIABLES, i));
    }
    pdeme_breeder_mutate(&pool->breeder, pdeme_rng_open(key, PDEME_FOR_MUTATION),
                         batch->column[PDEME_VARIABLES], count);
}

static void survey(moead *self, const pdeme_population *newcomers)
{
    pdeme_pool_gather(&self->pool, newcomers);
    pdeme_pool_rank(&self->pool);
    pdeme_frame_update(&self->frame, &self->pool.ranking, self->pool.rivals);
}

/* Orders the vacancies so that each arrival in turn gets the nearest that is left. A vacancy's turn
 * is its place among them. */
static void seat_arrivals(moead *self, size_t arrivals)
{
    const pdeme_pool *pool = &self->pool;
    uint32_t *vacancies = pool->deck;
    for (uint32_t i = 0; i < arrivals; i++) {
        pdeme_compass_set_turn(&self->seats, vacancies[i], i);
    }
    for (uint32_t i = 0; i < arrivals; i++) {
        double placed[PDEME_OBJECTIVE_LIMIT];
        pdeme_frame_place(&self->frame, pdeme_point(pool->rivals, pool->chosen[i]), placed);
        const uint32_t nearest = pdeme_compass_heading(&self->seats, placed).direction;
        if (nearest != PDEME_NO_DIRECTION) {
            const uint32_t turn = self->seats.turn[nearest];
            vacancies[turn] = vacancies[i];
            vacancies[i] = nearest;
            pdeme_compass_set_turn(&self->seats, vacancies[turn], turn);
        }
        pdeme_compass_set_turn(&self->seats, vacancies[i], PDEME_NO_DIRECTION);
    }
}

/* Designs that were bred for no subproblem compete as in NSGA-II, and those that stay take the
 * vacant subproblems that suit them. */
static void admit(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    moead *self = (moead *)algorithm;
    pdeme_pool *pool = &self->pool;
    survey(self, newcomers);
    pdeme_pool_thin_by_crowding(pool);
    const size_t arrivals = pdeme_pool_find_vacancies(pool, newcomers->count);
    if (pool->rivals.dimensions > 1) {
        seat_arrivals(self, arrivals);
    }
    pdeme_pool_fill_vacancies(pool, newcomers, arrivals);
}

static double value_for(const moead *self, size_t subproblem, const double *placed)
{
    const double *weights = self->weights + subproblem * self->frame.dimensions;
    double most = 0.0;
    double sum = 0.0;
    for (size_t d = 0; d < self->frame.dimensions; d++) {
        const double weighted = weights[d] * placed[d];
        most = weighted > most ? weighted : most;
        sum += placed[d];
    }
    return most + augmentation * sum;
}

/* A child takes the nearest subproblems that it improves, from the one that it was bred for. */
static void offer(moead *self, const pdeme_population *batch, size_t child)
{
    pdeme_population *members = &self->pool.members;
    const double violation = batch->column[PDEME_VIOLATION][child];
    const double *objectives = pdeme_row(batch, PDEME_OBJECTIVES, child);
    double placed[PDEME_OBJECTIVE_LIMIT];
    pdeme_frame_place(&self->frame, objectives, placed);
    size_t taken = 0;
    for (size_t k = 0; k < self->neighbourhood && taken < MOST_REPLACEMENTS; k++) {
        const uint32_t place = self->neighbours[child * self->neighbourhood + k];
        const double held = members->column[PDEME_VIOLATION][place];
        const double value = value_for(self, place, placed);
        const bool is_feasible = violation == 0.0 && held == 0.0;
        const bool wins = is_feasible ? value < self->value[place] : violation < held;
        /* On a tie it takes its own place alone, to cross a plateau without flooding it. */
        const bool ties =
            is_feasible ? pdeme_covers(objectives, pdeme_row(members, PDEME_OBJECTIVES, place),
                                       self->frame.dimensions)
                        : violation == held;
        if (wins || (k == 0 && ties)) {
            pdeme_population_copy_member(members, place, batch, child);
            self->value[place] = value;
            taken++;
        }
    }
}

static void tell(pdeme_algorithm *algorithm, const pdeme_population *batch)
{
    moead *self = (moead *)algorithm;
    const pdeme_population *members = &self->pool.members;
    if (members->count < self->pool.setup.population) {
        admit(algorithm, batch);
        return;
    }
    survey(self, batch);
    for (size_t i = 0; i < members->count; i++) {
        double placed[PDEME_OBJECTIVE_LIMIT];
        pdeme_frame_place(&self->frame, pdeme_row(members, PDEME_OBJECTIVES, i), placed);
        self->value[i] = value_for(self, i, placed);
    }
    for (size_t child = 0; child < batch->count; child++) {
        offer(self, batch, child);
    }
}

static void destroy(pdeme_algorithm *algorithm)
{
    moead *self = (moead *)algorithm;
    pdeme_frame_release(&self->frame);
    pdeme_compass_release(&self->seats);
    free(self->neighbours);
    free(self->directions);
    free(self->weights);
    free(self->value);
    pdeme_pool_destroy(algorithm);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    const size_t size = setup->population;
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    moead *self = pdeme_pool_create(sizeof *self, setup, admit);
    if (!self) {
        return NULL;
    }
    self->neighbourhood = setup->tuning.neighbours < size ? setup->tuning.neighbours : size;
    self->neighbours = calloc(size * self->neighbourhood, sizeof *self->neighbours);
    self->directions = calloc(size * objectives, sizeof(double));
    self->weights = calloc(size * objectives, sizeof(double));
    self->value = calloc(size, sizeof(double));
    if (!pdeme_frame_init(&self->frame, objectives) || !self->neighbours || !self->directions ||
        !self->weights || !self->value || !lay_subproblems(self, size, objectives)) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    return (pdeme_algorithm *)self;
}

static size_t memory_size(const pdeme_algorithm *algorithm)
{
    return pdeme_pool_memory_size(algorithm) +
           pdeme_frame_memory_size(&((const moead *)algorithm)->frame);
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    pdeme_pool_save(algorithm, memory);
    pdeme_frame_save(&((const moead *)algorithm)->frame,
                     memory + pdeme_pool_memory_size(algorithm));
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    pdeme_pool_restore(algorithm, saved, memory);
    pdeme_frame_restore(&((moead *)algorithm)->frame, memory + pdeme_pool_memory_size(algorithm));
}

const pdeme_algorithm_kind pdeme_moead = {
    .name = "moead",
    .summary = "Solves one weighted subproblem for each member, with help from its neighbours.",
    .keys = "neighbours",
    .crossover_rate = 1.0,
    .crossover_eta = 20,
    .objection = objection,
    .create = create,
    .destroy = destroy,
    .ask = ask,
    .tell = tell,
    .admit = admit,
    .adopt = pdeme_pool_adopt,
    .members = pdeme_pool_members,
    .copy_best = pdeme_pool_copy_by_crowding,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
