/* NSGA-III (Deb and Jain, 2014) with constraints (Jain and Deb, 2014). Parents meet in tournaments
 * by rank, which is the paper's random choice once all are on one front, and also serves one
 * objective. */
#include "operators/niching.h"
#include "src/algorithms/brood.h"
#include "src/algorithms/pool.h"

typedef struct nsga3 {
    pdeme_pool pool;
    pdeme_frame frame;
    pdeme_niches niches;
} nsga3;

static void select_with(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    nsga3 *self = (nsga3 *)algorithm;
    pdeme_pool *pool = &self->pool;
    pdeme_pool_gather(pool, newcomers);
    pdeme_pool_rank(pool);
    pdeme_frame_update(&self->frame, &pool->ranking, pool->rivals);
    size_t front = 0;
    if (pdeme_pool_splits_front(pool, &front)) {
        pdeme_order_by_niche(&self->niches, &self->frame, &pool->ranking, pool->rivals, front);
    }
    pdeme_pool_settle(pool, newcomers);
}

static void destroy(pdeme_algorithm *algorithm)
{
    nsga3 *self = (nsga3 *)algorithm;
    pdeme_frame_release(&self->frame);
    pdeme_niches_release(&self->niches);
    pdeme_pool_destroy(algorithm);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    const size_t size = setup->population;
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    nsga3 *self = pdeme_pool_create(sizeof *self, setup, select_with);
    if (self && (!pdeme_frame_init(&self->frame, objectives) ||
                 !pdeme_niches_init(&self->niches, size, objectives, 2 * size))) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    return (pdeme_algorithm *)self;
}

static size_t memory_size(const pdeme_algorithm *algorithm)
{
    return pdeme_pool_memory_size(algorithm) +
           pdeme_frame_memory_size(&((const nsga3 *)algorithm)->frame);
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    pdeme_pool_save(algorithm, memory);
    pdeme_frame_save(&((const nsga3 *)algorithm)->frame,
                     memory + pdeme_pool_memory_size(algorithm));
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    pdeme_pool_restore(algorithm, saved, memory);
    pdeme_frame_restore(&((nsga3 *)algorithm)->frame, memory + pdeme_pool_memory_size(algorithm));
}

const pdeme_algorithm_kind pdeme_nsga3 = {
    .name = "nsga3",
    .summary = "Ranks by dominance, and spreads the front over reference directions.",
    .crossover_rate = 1.0,
    .crossover_eta = 30,
    .objection = pdeme_objection_to_directions,
    .create = create,
    .destroy = destroy,
    .ask = pdeme_pool_ask,
    .tell = select_with,
    .admit = select_with,
    .adopt = pdeme_pool_adopt,
    .members = pdeme_pool_members,
    .copy_best = pdeme_pool_copy_by_crowding,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
