/* SMS-EMOA (Beume, Naujoks and Emmerich, 2007). The paper breeds one child at a time. Here a whole
 * generation joins the members, and then they leave one at a time. */
#include "operators/contribution.h"
#include "src/algorithms/pool.h"

/* Each ray of an estimate looks at a bit for every point of the front. */
enum { MOST_MEMBERS_IF_ESTIMATED = 10000 };

/* In units that put a front between 0 and 1. */
static const double reference = 2.0;

typedef struct smsemoa {
    pdeme_pool pool;
    pdeme_contributions contributions;
} smsemoa;

static const char *objection(const pdeme_algorithm_setup *setup)
{
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    if (objectives > PDEME_EXACT_CONTRIBUTION_LIMIT &&
        setup->population > MOST_MEMBERS_IF_ESTIMATED) {
        return "takes a population of at most 10000 for more than 3 objectives, since its time "
               "grows with the square; use more islands";
    }
    return NULL;
}

static void select_with(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    smsemoa *self = (smsemoa *)algorithm;
    pdeme_pool *pool = &self->pool;
    pdeme_pool_gather(pool, newcomers);
    pdeme_pool_rank(pool);
    size_t front = 0;
    if (pdeme_pool_splits_front(pool, &front)) {
        pdeme_thin_by_contribution(&self->contributions, &pool->ranking, pool->rivals, front,
                                   pool->keep - pool->ranking.front_start[front], reference);
    }
    pdeme_pool_settle(pool, newcomers);
}

static void destroy(pdeme_algorithm *algorithm)
{
    pdeme_contributions_release(&((smsemoa *)algorithm)->contributions);
    pdeme_pool_destroy(algorithm);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    smsemoa *self = pdeme_pool_create(sizeof *self, setup, select_with);
    if (self &&
        !pdeme_contributions_init(&self->contributions, setup->shape.width[PDEME_OBJECTIVES],
                                  2 * setup->population)) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    return (pdeme_algorithm *)self;
}

const pdeme_algorithm_kind pdeme_smsemoa = {
    .name = "smsemoa",
    .summary = "Ranks by dominance, and drops the members that add the least hypervolume.",
    .crossover_rate = 1.0,
    .objection = objection,
    .create = create,
    .destroy = destroy,
    .ask = pdeme_pool_ask,
    .tell = select_with,
    .admit = select_with,
    .adopt = pdeme_pool_adopt,
    .members = pdeme_pool_members,
    .copy_best = pdeme_pool_copy_by_crowding,
    .memory_size = pdeme_pool_memory_size,
    .save = pdeme_pool_save,
    .restore = pdeme_pool_restore,
};
