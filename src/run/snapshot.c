#include "src/run/snapshot.h"
#include "src/run/vetting.h"
#include "src/store/shelf.h"

#include <inttypes.h>

void pdeme_write_snapshot(pdeme_writer *writer, const pdeme_island *island,
                          const pdeme_departures *departures)
{
    const pdeme_algorithm_kind *kind = island->habitat->kind;
    const size_t memory_size = kind->memory_size(island->algorithm);
    double *memory = calloc(memory_size + 1, sizeof *memory);
    if (!memory) {
        writer->no_memory = true;
        return;
    }
    kind->save(island->algorithm, memory);
    pdeme_write_count(writer, island->number);
    pdeme_write_count(writer, island->evaluations);
    pdeme_write_population(writer, pdeme_island_members(island));
    pdeme_write_doubles(writer, memory, memory_size);
    free(memory);
    for (const pdeme_letter *batch = departures->under_way.first; batch; batch = batch->next) {
        pdeme_write_count(writer, batch->channel);
        pdeme_write_blob(writer, batch->bytes.data, batch->bytes.size);
    }
}

static pdeme_snapshot_head read_head(pdeme_reader *reader)
{
    const uint64_t island = pdeme_read_count(reader);
    return (pdeme_snapshot_head){island, pdeme_read_count(reader)};
}

pdeme_snapshot_head pdeme_snapshot_head_of(pdeme_bytes snapshot)
{
    pdeme_reader reader = pdeme_reader_of(snapshot);
    return read_head(&reader);
}

/* An archive may have gaps, and under async a budget may have cut the first generation. */
static bool can_have(const pdeme_habitat *habitat, size_t members)
{
    const size_t capacity = pdeme_capacity_of(habitat->kind, &habitat->setup);
    return habitat->kind->capacity || habitat->schedule->is_async ? members <= capacity
                                                                  : members == capacity;
}

static void read_algorithm(pdeme_reader *reader, pdeme_island *island)
{
    const pdeme_algorithm_kind *kind = island->habitat->kind;
    const size_t memory_size = kind->memory_size(island->algorithm);
    double *memory = calloc(memory_size + 1, sizeof *memory);
    if (!memory) {
        reader->no_memory = true;
        return;
    }
    pdeme_read_vetted(reader, &island->habitat->plan->layout, &island->batch);
    pdeme_read_doubles(reader, memory, memory_size);
    if (!can_have(island->habitat, island->batch.count)) {
        pdeme_read_refuse(reader, "an island has the wrong number of members");
    }
    if (!reader->damage && !reader->no_memory) {
        kind->restore(island->algorithm, &island->batch, memory);
    }
    free(memory);
}

static void read_batch(pdeme_reader *reader, pdeme_island *island, pdeme_departures *departures,
                       uint64_t left_after)
{
    if (pdeme_read_count(reader) != left_after) {
        pdeme_read_refuse(reader, "migrants are missing");
    }
    size_t size = 0;
    const char *packed = pdeme_read_blob(reader, &size);
    pdeme_reader migrants = {.data = packed, .size = size};
    pdeme_read_vetted(&migrants, &island->habitat->plan->layout, &island->batch);
    if (island->batch.count > island->habitat->plan->settings.migrants) {
        pdeme_read_refuse(&migrants, "there are too many migrants");
    }
    pdeme_read_refuse(reader, migrants.damage);
    reader->no_memory |=
        migrants.no_memory ||
        !pdeme_departures_remember(departures, left_after, pdeme_bytes_copy(packed, size));
}

/* Other islands would wait for ever for a batch that is not there. */
static void read_departures(pdeme_reader *reader, pdeme_island *island,
                            pdeme_departures *departures)
{
    const pdeme_settings *settings = &island->habitat->plan->settings;
    if (island->habitat->schedule->is_async || departures->targets.count == 0) {
        return;
    }
    const uint64_t last = island->generation;
    for (uint64_t left_after = last > settings->delay ? last - settings->delay : 1;
         left_after <= last && !reader->damage && !reader->no_memory; left_after++) {
        if (pdeme_migrates_after(settings, left_after)) {
            read_batch(reader, island, departures, left_after);
        }
    }
}

pdeme_status pdeme_snapshot_restore(pdeme_bytes snapshot, pdeme_island *island,
                                    pdeme_departures *departures, pdeme_error *err)
{
    const pdeme_schedule *schedule = island->habitat->schedule;
    pdeme_reader reader = pdeme_reader_of(snapshot);
    island->evaluations = read_head(&reader).evaluations;
    island->generation = island->evaluations / schedule->population;
    if (!schedule->is_async && island->evaluations != schedule->start * schedule->population) {
        pdeme_read_refuse(&reader, "its islands are out of step");
    }
    read_algorithm(&reader, island);
    read_departures(&reader, island, departures);
    const pdeme_status status = pdeme_read_end(&reader, err);
    return status != PDEME_BAD_INPUT
               ? status
               : PDEME_FAIL(err, status,
                            "the checkpoint of generation %" PRIu64 " was altered: %s. Remove it "
                            "from " PDEME_CHECKPOINTS "/ to go on from the one before",
                            schedule->start, reader.damage);
}
