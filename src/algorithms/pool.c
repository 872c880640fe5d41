#include "src/algorithms/pool.h"
#include "src/algorithms/brood.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void pdeme_pool_destroy(pdeme_algorithm *algorithm)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    pdeme_population_release(&pool->members);
    pdeme_breeder_release(&pool->breeder);
    pdeme_ranking_release(&pool->ranking);
    free(pool->standing);
    free(pool->objectives);
    free(pool->violation);
    free(pool->crowding);
    free(pool->links);
    free(pool->survives);
    free(pool->deck);
    free(pool->chosen);
    free(pool);
}

void *pdeme_pool_create(size_t size, const pdeme_algorithm_setup *setup, pdeme_selector *admit)
{
    pdeme_pool *pool = calloc(1, size);
    if (!pool) {
        return NULL;
    }
    const size_t places = setup->population;
    const size_t objectives = setup->shape.width[PDEME_OBJECTIVES];
    *pool = (pdeme_pool){
        .setup = *setup,
        .admit = admit,
        .members = setup->shape,
        .standing = calloc(places, sizeof *pool->standing),
        .objectives = calloc(2 * places * objectives, sizeof(double)),
        .violation = calloc(2 * places, sizeof(double)),
        .crowding = calloc(2 * places, sizeof(double)),
        .links = calloc(2 * places * objectives, sizeof(pdeme_chain_link)),
        .survives = calloc(2 * places, sizeof(bool)),
        .deck = calloc(places, sizeof(uint32_t)),
        .chosen = calloc(places + 1, sizeof(uint32_t)),
    };
    if (!pdeme_breeder_init(&pool->breeder, &setup->breeding) ||
        !pdeme_ranking_init(&pool->ranking, 2 * places) ||
        !pdeme_population_reserve(&pool->members, places) || !pool->standing || !pool->objectives ||
        !pool->violation || !pool->crowding || !pool->links || !pool->survives || !pool->deck ||
        !pool->chosen) {
        pdeme_pool_destroy((pdeme_algorithm *)pool);
        return NULL;
    }
    return pool;
}

void pdeme_pool_ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    batch->count = pool->setup.population;
    if (pool->members.count < 2) {
        pdeme_sample_children(&pool->breeder, key, batch);
        return;
    }
    pdeme_tournament(pool->standing, pool->members.count, pdeme_rng_open(key, PDEME_FOR_SELECTION),
                     pool->deck, pool->chosen, pdeme_parent_count(batch));
    pdeme_breed_children(&pool->breeder, key, &pool->members, pool->chosen, batch);
}

static void add_rivals(pdeme_pool *pool, size_t at, const pdeme_population *group)
{
    const size_t width = group->width[PDEME_OBJECTIVES];
    if (group->count > 0) {
        memcpy(pool->objectives + at * width, group->column[PDEME_OBJECTIVES],
               group->count * width * sizeof(double));
        memcpy(pool->violation + at, group->column[PDEME_VIOLATION], group->count * sizeof(double));
    }
}

void pdeme_pool_gather(pdeme_pool *pool, const pdeme_population *newcomers)
{
    const size_t count = newcomers->count + pool->members.count;
    add_rivals(pool, 0, newcomers);
    add_rivals(pool, newcomers->count, &pool->members);
    pool->rivals = (pdeme_points){pool->objectives, count, pool->members.width[PDEME_OBJECTIVES]};
    pool->keep = count < pool->setup.population ? count : pool->setup.population;
    memset(pool->crowding, 0, count * sizeof *pool->crowding);
}

void pdeme_pool_rank(pdeme_pool *pool)
{
    pdeme_rank(&pool->ranking, pool->rivals, pool->violation);
}

void pdeme_pool_thin_by_crowding(pdeme_pool *pool)
{
    pdeme_select_survivors(&pool->ranking, pool->rivals, pool->keep, pool->links, pool->crowding);
}

bool pdeme_pool_splits_front(const pdeme_pool *pool, size_t *front)
{
    const pdeme_ranking *ranking = &pool->ranking;
    if (pool->keep == pool->rivals.count || pool->rivals.dimensions == 1) {
        return false;
    }
    *front = ranking->rank[ranking->order[pool->keep]];
    return *front < ranking->feasible_fronts && ranking->front_start[*front] < pool->keep;
}

static pdeme_standing standing_of_rival(const pdeme_pool *pool, size_t index)
{
    return (pdeme_standing){pool->ranking.rank[index], pool->crowding[index]};
}

size_t pdeme_pool_find_vacancies(pdeme_pool *pool, size_t newcomers)
{
    const size_t keep = pool->keep;
    memset(pool->survives, 0, (newcomers + keep) * sizeof *pool->survives);
    size_t arrivals = 0;
    for (size_t i = 0; i < keep; i++) {
        const uint32_t index = pool->ranking.order[i];
        pool->survives[index] = true;
        pool->chosen[arrivals] = index;
        arrivals += index < newcomers;
    }
    for (uint32_t place = 0, found = 0; place < keep; place++) {
        pool->standing[place] = standing_of_rival(pool, newcomers + place);
        pool->deck[found] = place;
        found += !pool->survives[newcomers + place];
    }
    pool->members.count = keep;
    return arrivals;
}

void pdeme_pool_fill_vacancies(pdeme_pool *pool, const pdeme_population *newcomers, size_t count)
{
    enum { AHEAD = 6 };
    const size_t width = newcomers->width[PDEME_VARIABLES];
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            pdeme_prefetch_row(pdeme_row(newcomers, PDEME_VARIABLES, pool->chosen[i + AHEAD]),
                               width);
            pdeme_prefetch_row(pdeme_row(&pool->members, PDEME_VARIABLES, pool->deck[i + AHEAD]),
                               width);
        }
        pdeme_population_copy_member(&pool->members, pool->deck[i], newcomers, pool->chosen[i]);
        pool->standing[pool->deck[i]] = standing_of_rival(pool, pool->chosen[i]);
    }
}

void pdeme_pool_settle(pdeme_pool *pool, const pdeme_population *newcomers)
{
    pdeme_pool_fill_vacancies(pool, newcomers, pdeme_pool_find_vacancies(pool, newcomers->count));
}

void pdeme_pool_select_by_crowding(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    pdeme_pool_gather(pool, newcomers);
    pdeme_pool_rank(pool);
    pdeme_pool_thin_by_crowding(pool);
    pdeme_pool_settle(pool, newcomers);
}

void pdeme_pool_adopt(pdeme_algorithm *algorithm, const pdeme_population *successors)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    pool->members.count = 0;
    pool->admit(algorithm, successors);
}

const pdeme_population *pdeme_pool_members(const pdeme_algorithm *algorithm)
{
    return &((const pdeme_pool *)algorithm)->members;
}

/* The working room holds the rank and the crowding of each member. */
static void copy_in_order(pdeme_pool *pool, size_t count, pdeme_population *out)
{
    const size_t size = pool->members.count;
    pdeme_sorter *sorter = &pool->ranking.sorter;
    /* Two stable sorts: the later one decides first. */
    for (uint32_t i = 0; i < size; i++) {
        sorter->items[i] = (pdeme_keyed){-pool->crowding[i], i};
    }
    pdeme_sort(sorter, size);
    for (size_t i = 0; i < size; i++) {
        sorter->items[i].key = pool->ranking.rank[sorter->items[i].index];
    }
    pdeme_sort(sorter, size);
    out->count = count < size ? count : size;
    for (size_t i = 0; i < out->count; i++) {
        pdeme_population_copy_member(out, i, &pool->members, sorter->items[i].index);
    }
}

void pdeme_pool_copy_by_standing(pdeme_algorithm *algorithm, size_t count, pdeme_population *out)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    for (size_t i = 0; i < pool->members.count; i++) {
        pool->ranking.rank[i] = pool->standing[i].rank;
        pool->crowding[i] = pool->standing[i].crowding;
    }
    copy_in_order(pool, count, out);
}

void pdeme_pool_copy_by_crowding(pdeme_algorithm *algorithm, size_t count, pdeme_population *out)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    pdeme_pool_gather(pool, &pool->setup.shape);
    pdeme_pool_rank(pool);
    pdeme_pool_thin_by_crowding(pool);
    copy_in_order(pool, count, out);
}

size_t pdeme_pool_memory_size(const pdeme_algorithm *algorithm)
{
    return 2 * ((const pdeme_pool *)algorithm)->setup.population;
}

void pdeme_pool_save(const pdeme_algorithm *algorithm, double *memory)
{
    const pdeme_pool *pool = (const pdeme_pool *)algorithm;
    for (size_t i = 0; i < pool->setup.population; i++) {
        memory[2 * i] = pool->standing[i].rank;
        memory[2 * i + 1] = pool->standing[i].crowding;
    }
}

void pdeme_pool_restore(pdeme_algorithm *algorithm, const pdeme_population *saved,
                        const double *memory)
{
    pdeme_pool *pool = (pdeme_pool *)algorithm;
    pdeme_population_assign(&pool->members, saved);
    for (size_t i = 0; i < pool->setup.population; i++) {
        const double rank = fmin(fmax(memory[2 * i], 0.0), UINT32_MAX);
        pool->standing[i] = (pdeme_standing){(uint32_t)rank, memory[2 * i + 1]};
    }
}
