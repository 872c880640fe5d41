#include "src/run/snapshot.h"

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

static void read_algorithm(pdeme_reader *reader, pdeme_island *island)
{
    const pdeme_algorithm_kind *kind = island->habitat->kind;
    const size_t memory_size = kind->memory_size(island->algorithm);
    double *memory = calloc(memory_size + 1, sizeof *memory);
    if (!memory) {
        reader->no_memory = true;
        return;
    }
    island->batch.count = 0;
    pdeme_read_population(reader, &island->batch);
    pdeme_read_doubles(reader, memory, memory_size);
    if (island->batch.count > pdeme_capacity_of(kind, &island->habitat->setup)) {
        pdeme_read_refuse(reader, "an island has too many members");
    } else {
        kind->restore(island->algorithm, &island->batch, memory);
    }
    free(memory);
}

pdeme_status pdeme_snapshot_restore(pdeme_bytes snapshot, pdeme_island *island,
                                    pdeme_departures *departures, pdeme_error *err)
{
    pdeme_reader reader = pdeme_reader_of(snapshot);
    island->evaluations = read_head(&reader).evaluations;
    island->generation = island->evaluations / island->habitat->setup.population;
    read_algorithm(&reader, island);
    while (reader.offset < reader.size && !reader.damage && !reader.no_memory) {
        const uint64_t left_after = pdeme_read_count(&reader);
        size_t size = 0;
        const char *packed = pdeme_read_blob(&reader, &size);
        reader.no_memory |=
            !pdeme_departures_remember(departures, left_after, pdeme_bytes_copy(packed, size));
    }
    return pdeme_read_end(&reader, err);
}
