#include "src/run/island.h"

#include <stdlib.h>

bool pdeme_island_init(pdeme_island *island, const pdeme_habitat *habitat, uint32_t number)
{
    *island = (pdeme_island){
        .habitat = habitat,
        .number = number,
        .algorithm = habitat->kind->create(&habitat->setup),
        .batch = habitat->setup.shape,
    };
    return island->algorithm &&
           pdeme_network_targets(&habitat->plan->network, number, &island->targets) &&
           pdeme_network_sources(&habitat->plan->network, number, &island->sources) &&
           pdeme_population_reserve(&island->batch, habitat->setup.population + 1);
}

void pdeme_island_release(pdeme_island *island)
{
    if (island->algorithm) {
        island->habitat->kind->destroy(island->algorithm);
    }
    pdeme_population_release(&island->batch);
    pdeme_letters_release(&island->harbour);
    free(island->targets.list);
    free(island->sources.list);
}

static bool migrates_after(const pdeme_settings *settings, uint64_t generation)
{
    return settings->migrants > 0 && generation % settings->interval == 0;
}

static size_t next_quota(const pdeme_island *island)
{
    return pdeme_quota(island->habitat->schedule, island->generation + 1, island->number);
}

pdeme_status pdeme_island_harbour(pdeme_island *island, pdeme_message *message, pdeme_error *err)
{
    pdeme_reader *reader = &message->reader;
    const int source = (int)pdeme_read_count(reader);
    const uint64_t generation = pdeme_read_count(reader);
    pdeme_letter *letter = pdeme_letter_create(
        source, generation,
        pdeme_bytes_copy(reader->data + reader->offset, reader->size - reader->offset));
    if (!letter) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_letters_push(&island->harbour, letter);
    return PDEME_OK;
}

static pdeme_status admit_letter(pdeme_island *island, pdeme_letter *letter, pdeme_error *err)
{
    pdeme_reader reader = pdeme_reader_of(letter->bytes);
    island->batch.count = 0;
    pdeme_read_population(&reader, &island->batch);
    if (island->batch.count > island->habitat->setup.population) {
        pdeme_read_refuse(&reader, "it holds more migrants than an island has members");
    }
    pdeme_letter_destroy(letter);
    PDEME_TRY(pdeme_read_end(&reader, err));
    island->habitat->kind->admit(island->algorithm, &island->batch);
    return PDEME_OK;
}

pdeme_status pdeme_island_admit(pdeme_island *island, bool *ready, pdeme_error *err)
{
    const pdeme_settings *settings = &island->habitat->plan->settings;
    const uint64_t left_after = island->generation - settings->delay;
    *ready = island->generation <= settings->delay || !migrates_after(settings, left_after) ||
             next_quota(island) == 0;
    if (*ready) {
        return PDEME_OK;
    }
    const pdeme_neighbours *sources = &island->sources;
    for (size_t i = island->sources_admitted; i < sources->count; i++, island->sources_admitted++) {
        pdeme_letter *letter =
            pdeme_letters_take(&island->harbour, (int)sources->list[i], left_after);
        if (!letter) {
            return PDEME_OK;
        }
        PDEME_TRY(admit_letter(island, letter, err));
    }
    *ready = true;
    return PDEME_OK;
}

void pdeme_island_breed(pdeme_island *island)
{
    const pdeme_habitat *habitat = island->habitat;
    const pdeme_stream_key key = {habitat->plan->settings.seed, island->number,
                                  island->generation + 1};
    /* Bred whole, so that a larger budget would begin with the same children. */
    habitat->kind->ask(island->algorithm, key, &island->batch);
    island->batch.count = next_quota(island);
    const uint64_t before = pdeme_evaluations_before(habitat->schedule, key.generation, key.island);
    for (size_t i = 0; i < island->batch.count; i++) {
        island->batch.column[PDEME_ID][i] = (double)(int64_t)(before + i + 1);
    }
}

void pdeme_island_score(pdeme_island *island)
{
    const pdeme_layout *layout = &island->habitat->plan->layout;
    pdeme_layout_flip(layout, island->batch.column[PDEME_OBJECTIVES], island->batch.count);
    pdeme_layout_measure_violation(layout, &island->batch);
}

void pdeme_island_select(pdeme_island *island)
{
    if (island->batch.count > 0) {
        pdeme_island_score(island);
        island->habitat->kind->tell(island->algorithm, &island->batch);
    }
    island->generation++;
    island->sources_admitted = 0;
}

pdeme_status pdeme_island_emigrate(pdeme_island *island, pdeme_error *err)
{
    const pdeme_habitat *habitat = island->habitat;
    const pdeme_neighbours *targets = &island->targets;
    if (targets->count == 0 || !migrates_after(&habitat->plan->settings, island->generation)) {
        return PDEME_OK;
    }
    habitat->kind->copy_best(island->algorithm, habitat->plan->settings.migrants, &island->batch);
    for (size_t i = 0; i < targets->count; i++) {
        pdeme_writer writer = pdeme_post_begin(PDEME_MIGRANTS);
        pdeme_write_count(&writer, targets->list[i]);
        pdeme_write_count(&writer, island->number);
        pdeme_write_count(&writer, island->generation);
        pdeme_write_population(&writer, &island->batch);
        const int host = pdeme_host_of(habitat->schedule, targets->list[i]);
        PDEME_TRY(pdeme_post_send(habitat->post, host, &writer, err));
    }
    return PDEME_OK;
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
