#include "src/run/island.h"

bool pdeme_island_init(pdeme_island *island, const pdeme_habitat *habitat, uint32_t number)
{
    *island = (pdeme_island){
        .habitat = habitat,
        .number = number,
        .algorithm = habitat->kind->create(&habitat->setup),
        .batch = habitat->setup.shape,
    };
    return island->algorithm &&
           pdeme_population_reserve(&island->batch, habitat->setup.population + 1);
}

void pdeme_island_release(pdeme_island *island)
{
    if (island->algorithm) {
        island->habitat->kind->destroy(island->algorithm);
    }
    pdeme_population_release(&island->batch);
}

pdeme_stream_key pdeme_island_key(const pdeme_island *island)
{
    return (pdeme_stream_key){.seed = island->habitat->plan->settings.seed,
                              .island = island->number,
                              .generation = island->generation + 1};
}

size_t pdeme_island_quota(const pdeme_island *island)
{
    return pdeme_quota(island->habitat->schedule, island->generation + 1, island->number);
}

void pdeme_island_breed(pdeme_island *island)
{
    const pdeme_habitat *habitat = island->habitat;
    const pdeme_stream_key key = pdeme_island_key(island);
    /* Bred whole, so that a larger budget would begin with the same children. */
    habitat->kind->ask(island->algorithm, key, &island->batch);
    if (habitat->rebreeder) {
        pdeme_rebreed(habitat->rebreeder, island->algorithm, key, &island->batch);
    }
    island->batch.count = pdeme_island_quota(island);
    const uint64_t before = pdeme_evaluations_before(habitat->schedule, key.generation, key.island);
    for (size_t i = 0; i < island->batch.count; i++) {
        island->batch.column[PDEME_ID][i] = (double)(int64_t)(before + i + 1);
    }
}

void pdeme_score_designs(const pdeme_layout *layout, pdeme_population *designs)
{
    pdeme_layout_flip(layout, designs->column[PDEME_OBJECTIVES], designs->count);
    pdeme_layout_measure_violation(layout, designs);
}

void pdeme_island_select(pdeme_island *island)
{
    if (island->batch.count > 0) {
        pdeme_score_designs(&island->habitat->plan->layout, &island->batch);
        island->habitat->kind->tell(island->algorithm, &island->batch);
    }
    island->generation++;
    island->evaluations += island->batch.count;
}

pdeme_status pdeme_island_send_members(pdeme_island *island, pdeme_error *err)
{
    const pdeme_habitat *habitat = island->habitat;
    habitat->kind->copy_best(island->algorithm, habitat->setup.population, &island->batch);
    pdeme_writer writer = pdeme_post_begin(PDEME_MEMBERS);
    pdeme_write_count(&writer, island->number);
    pdeme_write_population(&writer, &island->batch);
    return pdeme_post_send(habitat->post, 0, &writer, err);
}
