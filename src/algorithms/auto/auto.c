/* auto: members survive by hypervolume, and children come from moves and circles of parents that
 * compete by what they gain. One of the rival moves is a search on a model.
 *
 * On the tuning problems of docs/quality.md, these alternatives are no better:
 * - Parents by rank alone are far slower, since designs that are barely the best in one objective
 *   fill the first front.
 * - Fixed, equal shares are worse on zdt4, dtlz1, tnk and knapsack.
 * - Credit by a child's rank, and not by its gain, lets small refinements starve the long steps.
 * - Smaller inner circles are faster on zdt4, but worse on wfg9 and mixed genomes.
 * - Scaling gradients by the population's spread, keeping them off the constraints, and a fading
 *   memory of the objectives' ranges gain nothing clear.
 * - Beyond 3 objectives, estimated hypervolume is about as good as shifted distances, in four
 *   times the time. */
#include "src/algorithms/auto/guide.h"
#include "src/algorithms/auto/shares.h"
#include "src/algorithms/brood.h"

#include <stdlib.h>
#include <string.h>

enum { GUIDED = PDEME_MOVES, LEAST_PARENTS = 2 };
enum { GENERATIONS_IN_A_HORIZON = 40, LEAST_CHOSEN_SIZE = 25, MOST_CHOSEN_SIZE = 100 };

_Static_assert(GUIDED < (int)PDEME_MOST_RIVALS && PDEME_CIRCLES <= (int)PDEME_MOST_RIVALS,
               "each needs a share");

/* Where each part of the memory begins. All before the guide's lie from 0 to 1. */
enum {
    PHASE,
    MOVE_RECORDS,
    CIRCLE_RECORDS = MOVE_RECORDS + PDEME_MOST_RIVALS,
    LEAPS = CIRCLE_RECORDS + PDEME_MOST_RIVALS,
    GUIDE_MEMORY = LEAPS + PDEME_LEAPS,
};

/* Irrational strides, so that even a few places meet the shares closely. */
static const double move_stride = 0.6180339887498949;
static const double circle_stride = 0.41421356237309515;
static const double phase_stride = 0.7548776662466927;

/* What is meant for one place of the batch. */
typedef struct assignment {
    size_t move;
    pdeme_descent descent;
    double gain; /* of its child, once that is told */
} assignment;

typedef struct automatic {
    pdeme_pool pool;
    pdeme_culler culler;
    pdeme_circles circles;
    pdeme_mover mover;
    pdeme_guide guide;
    pdeme_shares move_shares;
    pdeme_shares circle_shares;
    double *memory;
    size_t memory_size;

    /* These follow from the members and the memory, and are made when they are first needed. */
    assignment *assignments;
    bool is_assigned;
    bool is_fitted;
} automatic;

static bool has_guide(const automatic *self)
{
    return self->move_shares.competes[GUIDED];
}

static void select_with(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    automatic *self = (automatic *)algorithm;
    pdeme_pool_gather(&self->pool, newcomers);
    pdeme_cull(&self->culler, &self->pool);
    pdeme_pool_settle(&self->pool, newcomers);
    self->is_assigned = self->is_fitted = false;
}

static void destroy(pdeme_algorithm *algorithm)
{
    automatic *self = (automatic *)algorithm;
    pdeme_culler_release(&self->culler);
    pdeme_circles_release(&self->circles);
    pdeme_mover_release(&self->mover);
    pdeme_guide_release(&self->guide);
    free(self->memory);
    free(self->assignments);
    pdeme_pool_destroy(algorithm);
}

/* Among very many genes, near copies of the best members win the most at first, and crowd out the
 * variety that crossing needs later. So there, any two of the second circle cross. */
static void choose_rivals(automatic *self)
{
    const pdeme_breeder *breeder = &self->pool.breeder;
    const bool is_vast = breeder->how.genome_room == 0 && breeder->width > PDEME_MOST_COORDINATES;
    self->move_shares.records = self->memory + MOVE_RECORDS;
    for (size_t move = 0; move < PDEME_MOVES; move++) {
        self->move_shares.competes[move] = is_vast ? move == PDEME_CROSS : self->mover.suits[move];
    }
    self->circle_shares.records = self->memory + CIRCLE_RECORDS;
    for (size_t circle = 0; circle < PDEME_CIRCLES; circle++) {
        self->circle_shares.competes[circle] = !is_vast || circle == 1;
    }
    self->mover.mates_nearby = self->circles.favours_ends = !is_vast;
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    automatic *self = pdeme_pool_create(sizeof *self, setup, select_with);
    if (!self) {
        return NULL;
    }
    self->memory_size = GUIDE_MEMORY + pdeme_guide_memory_size(setup);
    self->move_shares.competes[GUIDED] = self->memory_size > GUIDE_MEMORY;
    self->memory = calloc(self->memory_size, sizeof *self->memory);
    self->assignments = calloc(setup->population, sizeof *self->assignments);
    if (!self->memory || !self->assignments || !pdeme_culler_init(&self->culler, setup) ||
        !pdeme_circles_init(&self->circles, &self->pool) ||
        !pdeme_mover_init(&self->mover, &self->pool.breeder, &self->circles,
                          self->memory + LEAPS) ||
        (has_guide(self) && !pdeme_guide_init(&self->guide, &self->pool.setup, &self->mover,
                                              self->memory + GUIDE_MEMORY))) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    choose_rivals(self);
    return (pdeme_algorithm *)self;
}

static double fraction_of(double number)
{
    return number - floor(number);
}

/* It reads no key, so tell() knows each place's move and parent without a word from ask(). The
 * draws are thus the same for every seed and island, whose members differ. A child that is bred
 * again has another parent, but is credited as its place's first. */
static void assign(automatic *self)
{
    if (self->is_assigned) {
        return;
    }
    self->is_assigned = true;
    pdeme_circles_form(&self->circles, &self->pool, &self->culler);
    const double phase = self->memory[PHASE];
    pdeme_rng rng =
        pdeme_rng_open((pdeme_stream_key){(uint64_t)(phase * 0x1p53)}, PDEME_FOR_SELECTION);
    const double circle_phase = pdeme_rng_unit(&rng);
    for (size_t i = 0; i < self->pool.setup.population; i++) {
        const size_t circle = pdeme_shares_pick(
            &self->circle_shares, fraction_of(circle_phase + (double)i * circle_stride));
        self->assignments[i] = (assignment){
            pdeme_shares_pick(&self->move_shares, fraction_of(phase + (double)i * move_stride)),
            {circle, pdeme_circles_draw(&self->circles, &rng, circle)},
        };
    }
}

static void ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    automatic *self = (automatic *)algorithm;
    if (self->pool.members.count < LEAST_PARENTS) {
        pdeme_pool_ask(algorithm, key, batch);
        return;
    }
    assign(self);
    if (has_guide(self) && !self->is_fitted) {
        self->is_fitted = pdeme_guide_fit(&self->guide);
    }
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_CROSSOVER);
    batch->count = self->pool.setup.population;
    for (size_t i = 0; i < batch->count; i++) {
        assignment task = self->assignments[i];
        double *child = pdeme_row(batch, PDEME_VARIABLES, i);
        if (key.attempt > 0) {
            task.descent.seat = pdeme_circles_draw(&self->circles, &rng, task.descent.circle);
        }
        /* Each further attempt makes a whole batch for a few duplicates, so it must be cheap. */
        if (task.move == GUIDED && self->is_fitted && key.attempt == 0) {
            pdeme_guide_breed(&self->guide, &rng, task.descent, child);
            continue;
        }
        memcpy(child, pdeme_seated_row(&self->circles, PDEME_VARIABLES, task.descent.seat),
               batch->width[PDEME_VARIABLES] * sizeof *child);
        pdeme_mover_vary(&self->mover, &rng,
                         task.move == GUIDED ? PDEME_CROSS : (pdeme_move)task.move, task.descent,
                         child);
    }
}

/* From 0 to 1: the lead over the front or, before there is one, the violation that is shed. */
static double gain_of(const pdeme_gauge *gauge, const pdeme_population *batch, size_t child)
{
    const double violation = batch->column[PDEME_VIOLATION][child];
    if (violation < gauge->least_violation) {
        return 1.0 - violation / gauge->least_violation;
    }
    if (violation > 0.0) {
        return 0.0;
    }
    double placed[PDEME_OBJECTIVE_LIMIT];
    pdeme_scale_place(&gauge->scale, pdeme_row(batch, PDEME_OBJECTIVES, child), placed);
    const double lead = pdeme_gauge_lead(gauge, placed);
    return lead > 0.0 ? fmin(lead, 1.0) : 0.0;
}

static void appraise(automatic *self, const pdeme_population *batch, size_t child)
{
    assignment *task = &self->assignments[child];
    const size_t objectives = batch->width[PDEME_OBJECTIVES];
    const double *own = pdeme_row(batch, PDEME_OBJECTIVES, child);
    const double *parents = pdeme_seated_row(&self->circles, PDEME_OBJECTIVES, task->descent.seat);
    task->gain = gain_of(&self->circles.gauge, batch, child);
    if (pdeme_is_feasible(batch, child) && pdeme_covers(own, parents, objectives) &&
        !pdeme_same_point(own, parents, objectives)) {
        pdeme_mover_learn(&self->mover,
                          pdeme_seated_row(&self->circles, PDEME_VARIABLES, task->descent.seat),
                          pdeme_row(batch, PDEME_VARIABLES, child));
    }
}

static void tell(pdeme_algorithm *algorithm, const pdeme_population *batch)
{
    automatic *self = (automatic *)algorithm;
    const size_t bred = self->pool.members.count >= LEAST_PARENTS ? batch->count : 0;
    for (size_t i = 0; i < bred; i++) {
        assign(self);
        appraise(self, batch, i);
    }
    select_with(algorithm, batch);
    for (size_t i = 0; i < bred; i++) {
        const assignment *task = &self->assignments[i];
        const double gain = self->pool.survives[i] ? task->gain : 0.0;
        pdeme_shares_credit(&self->move_shares, task->move, gain);
        pdeme_shares_credit(&self->circle_shares, task->descent.circle, gain);
        if (has_guide(self) && !self->pool.survives[i]) {
            pdeme_guide_note_loser(&self->guide, batch, i);
        }
    }
    pdeme_shares_close(&self->move_shares);
    pdeme_shares_close(&self->circle_shares);
    self->memory[PHASE] = fraction_of(self->memory[PHASE] + phase_stride);
}

static size_t memory_size(const pdeme_algorithm *algorithm)
{
    return ((const automatic *)algorithm)->memory_size;
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    const automatic *self = (const automatic *)algorithm;
    memcpy(memory, self->memory, self->memory_size * sizeof *memory);
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    automatic *self = (automatic *)algorithm;
    pdeme_population_assign(&self->pool.members, saved);
    memcpy(self->memory, memory, self->memory_size * sizeof *memory);
    for (size_t i = 0; i < GUIDE_MEMORY; i++) {
        self->memory[i] = memory[i] > 0.0 ? fmin(memory[i], 1.0) : 0.0;
    }
    if (has_guide(self)) {
        pdeme_guide_mend(&self->guide);
    }
    self->is_assigned = self->is_fitted = false;
}

static size_t population_within(uint64_t evaluations)
{
    const uint64_t size = evaluations / GENERATIONS_IN_A_HORIZON;
    return size < LEAST_CHOSEN_SIZE  ? LEAST_CHOSEN_SIZE
           : size > MOST_CHOSEN_SIZE ? MOST_CHOSEN_SIZE
                                     : size;
}

static const char *objection(const pdeme_algorithm_setup *setup)
{
    const size_t model = pdeme_guide_footprint(setup);
    return model > 0 && pdeme_outgrows_memory(setup, setup->population, model)
               ? "would hold over 500 million numbers, with a model on each island; use fewer "
                 "islands, algorithm.candidates = 0, or algorithm.name = nsga2"
               : NULL;
}

const pdeme_algorithm_kind pdeme_auto = {
    .name = "auto",
    .summary = "Lets operators and a model compete for children, and keeps the most hypervolume.",
    .keys = "horizon, candidates",
    .population_within = population_within,
    .crossover_rate = 1.0,
    .objection = objection,
    .create = create,
    .destroy = destroy,
    .ask = ask,
    .tell = tell,
    .admit = select_with,
    .adopt = pdeme_pool_adopt,
    .members = pdeme_pool_members,
    .copy_best = pdeme_pool_copy_by_crowding,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
