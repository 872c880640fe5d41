#include "src/run/island.h"
#include "src/run/refresh.h"
#include "src/run/seeds.h"

bool pdeme_island_init(pdeme_island *island, const pdeme_habitat *habitat, uint32_t number)
{
    *island = (pdeme_island){
        .habitat = habitat,
        .number = number,
        .algorithm = habitat->kind->create(&habitat->setup),
        .batch = habitat->setup.shape,
    };
    if (island->algorithm && habitat->kind->settle) {
        habitat->kind->settle(island->algorithm, habitat->plan->settings.seed, number);
    }
    return island->algorithm &&
           pdeme_population_reserve(&island->batch, habitat->setup.population + 1);
}

void pdeme_island_release(pdeme_island *island)
{
    if (island->algorithm) {
        island->habitat->kind->destroy(island->algorithm);
        island->algorithm = NULL;
    }
    pdeme_population_release(&island->batch);
}

pdeme_stream_key pdeme_island_key(const pdeme_island *island)
{
    return (pdeme_stream_key){.seed = island->habitat->plan->settings.seed,
                              .island = island->number,
                              .generation = island->generation + 1};
}

/* Not 0 only under async, where a generation that an earlier budget cut is made up for. */
static size_t done_of_next_generation(const pdeme_island *island)
{
    return island->evaluations % island->habitat->setup.population;
}

size_t pdeme_island_quota(const pdeme_island *island)
{
    const size_t all =
        pdeme_quota(island->habitat->schedule, island->generation + 1, island->number);
    return all > done_of_next_generation(island) ? all - done_of_next_generation(island) : 0;
}

static uint64_t first_id(const pdeme_island *island)
{
    return pdeme_evaluations_before(island->habitat->schedule, island->generation + 1,
                                    island->number) +
           done_of_next_generation(island) + 1;
}

static void place_known_designs(pdeme_island *island)
{
    const pdeme_plan *plan = island->habitat->plan;
    const pdeme_population *known = &plan->start;
    /* Under async, a first generation that a budget cut has had its first ones. */
    size_t design = island->number + island->evaluations * plan->settings.islands;
    for (size_t place = 0; design < known->count; place++, design += plan->settings.islands) {
        memcpy(pdeme_row(&island->batch, PDEME_VARIABLES, place),
               pdeme_row(known, PDEME_VARIABLES, design),
               known->width[PDEME_VARIABLES] * sizeof(double));
    }
}

pdeme_status pdeme_island_breed(pdeme_island *island, pdeme_error *err)
{
    const pdeme_habitat *habitat = island->habitat;
    const pdeme_stream_key key = pdeme_island_key(island);
    /* Bred whole, so that a larger budget would begin with the same children. */
    habitat->kind->ask(island->algorithm, key, &island->batch);
    if (island->generation == 0) {
        place_known_designs(island);
    }
    if (habitat->rebreeder) {
        pdeme_rebreed(habitat->rebreeder, island->algorithm, key, &island->batch);
    }
    if (pdeme_refresh_is_due(island) && !pdeme_refresh_choose(island)) {
        return PDEME_NO_MEMORY(err);
    }
    island->batch.count = pdeme_island_quota(island);
    const uint64_t first = first_id(island);
    for (size_t i = 0; i < island->batch.count; i++) {
        island->batch.column[PDEME_ID][i] = (double)(int64_t)(first + i);
    }
    pdeme_draw_seeds(&habitat->plan->settings, key, &island->batch);
    return pdeme_binding_check(habitat->plan->binding, err);
}

/* Through the spare place at the batch's end. */
static void swap_children(pdeme_population *batch, size_t a, size_t b)
{
    if (a != b) {
        pdeme_population_copy_member(batch, batch->count, batch, a);
        pdeme_population_copy_member(batch, a, batch, b);
        pdeme_population_copy_member(batch, b, batch, batch->count);
    }
}

size_t pdeme_island_recall(pdeme_island *island, const pdeme_replay *paid)
{
    size_t known = 0;
    for (size_t i = 0; paid->count > 0 && i < island->batch.count; i++) {
        if (pdeme_replay_answer(paid, &island->batch, i)) {
            swap_children(&island->batch, known++, i);
        }
    }
    island->is_reordered = known > 0;
    return known;
}

static void restore_order(pdeme_island *island)
{
    const double *ids = island->batch.column[PDEME_ID];
    const uint64_t first = first_id(island);
    for (size_t i = 0; i < island->batch.count; i++) {
        while ((uint64_t)ids[i] - first != i) {
            swap_children(&island->batch, i, (uint64_t)ids[i] - first);
        }
    }
    island->is_reordered = false;
}

void pdeme_island_score(pdeme_island *island)
{
    if (island->is_reordered) {
        restore_order(island);
    }
    pdeme_score_designs(island->habitat->plan, &island->batch);
}

pdeme_status pdeme_island_select(pdeme_island *island, const pdeme_population *offspring,
                                 pdeme_error *err)
{
    if (offspring->count > 0 && !pdeme_refresh_is_due(island)) {
        island->habitat->kind->tell(island->algorithm, offspring);
    } else if (offspring->count > 0 && !pdeme_refresh_tell(island, offspring)) {
        return PDEME_NO_MEMORY(err);
    }
    island->generation++;
    island->evaluations += island->batch.count;
    return pdeme_binding_check(island->habitat->plan->binding, err);
}

pdeme_status pdeme_island_send_members(const pdeme_island *island, pdeme_population *room,
                                       pdeme_error *err)
{
    const pdeme_habitat *habitat = island->habitat;
    const size_t count = pdeme_island_members(island)->count;
    if (!pdeme_population_reserve(room, count + 1)) {
        return PDEME_NO_MEMORY(err);
    }
    habitat->kind->copy_best(island->algorithm, count, room);
    pdeme_writer writer = pdeme_post_begin(PDEME_MEMBERS);
    pdeme_write_count(&writer, island->number);
    pdeme_write_population(&writer, room);
    return pdeme_post_send(habitat->post, 0, &writer, err);
}
