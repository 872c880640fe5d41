#include "src/run/harbour.h"
#include "src/run/departures.h"
#include "src/store/tables.h"

bool pdeme_harbour_init(pdeme_harbour *harbour, const pdeme_island *island)
{
    *harbour = (pdeme_harbour){0};
    if (pdeme_network_sources(&island->habitat->plan->network, island->number, &harbour->sources)) {
        harbour->early = calloc(harbour->sources.count + 1, sizeof *harbour->early);
    }
    return harbour->early != NULL;
}

void pdeme_harbour_release(pdeme_harbour *harbour)
{
    for (size_t i = 0; harbour->early && i < harbour->sources.count; i++) {
        pdeme_letters_release(&harbour->early[i]);
    }
    free(harbour->early);
    free(harbour->sources.list);
    pdeme_letters_release(&harbour->due);
}

pdeme_status pdeme_harbour_keep(pdeme_harbour *harbour, const pdeme_island *island,
                                pdeme_message *message, pdeme_error *err)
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
    const size_t link = pdeme_neighbours_find(&harbour->sources, (uint32_t)source);
    pdeme_letters_push(island->habitat->schedule->is_async ? &harbour->due : &harbour->early[link],
                       letter);
    return PDEME_OK;
}

bool pdeme_harbour_is_ready(pdeme_harbour *harbour, const pdeme_island *island)
{
    const pdeme_settings *settings = &island->habitat->plan->settings;
    const uint64_t left_after = island->generation - settings->delay;
    if (island->habitat->schedule->is_async || island->generation <= settings->delay ||
        !pdeme_migrates_after(settings, left_after) || pdeme_island_quota(island) == 0) {
        return true;
    }
    for (; harbour->sources_due < harbour->sources.count; harbour->sources_due++) {
        pdeme_letter *letter =
            pdeme_letters_take(&harbour->early[harbour->sources_due], PDEME_ANY_RANK, left_after);
        if (!letter) {
            return false;
        }
        pdeme_letters_push(&harbour->due, letter);
    }
    return true;
}

/* Adds a row for each migrant in the island's batch, from `first` on. */
static bool note_passages(pdeme_population *passages, const pdeme_island *island, size_t first,
                          const pdeme_letter *letter)
{
    const pdeme_population *migrants = &island->batch;
    if (!pdeme_population_reserve(passages, passages->count + migrants->count - first)) {
        return false;
    }
    for (size_t i = first; i < migrants->count; i++, passages->count++) {
        double *facts = pdeme_row(passages, PDEME_VARIABLES, passages->count);
        facts[PDEME_LEFT_AFTER] = (double)letter->channel;
        facts[PDEME_CAME_AFTER] = (double)island->generation;
        facts[PDEME_FROM] = letter->source;
        facts[PDEME_TO] = island->number;
        pdeme_population_copy_outcome(passages, passages->count, migrants, i);
    }
    return true;
}

static int compare_ids(const void *left, const void *right)
{
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

/* Sets one fact of the rows from `first` on: whether that migrant is now a member. */
static bool note_membership(pdeme_population *passages, size_t first, const pdeme_island *island,
                            int fact)
{
    const pdeme_population *members = pdeme_island_members(island);
    double *ids = pdeme_bytes_copy(members->column[PDEME_ID], members->count * sizeof(double)).data;
    if (!ids) {
        return false;
    }
    qsort(ids, members->count, sizeof *ids, compare_ids);
    for (size_t i = first; i < passages->count; i++) {
        pdeme_row(passages, PDEME_VARIABLES, i)[fact] =
            bsearch(&passages->column[PDEME_ID][i], ids, members->count, sizeof *ids,
                    compare_ids) != NULL;
    }
    free(ids);
    return true;
}

static pdeme_status send_receipt(const pdeme_island *island, uint64_t source, pdeme_error *err)
{
    const pdeme_habitat *habitat = island->habitat;
    pdeme_writer writer = pdeme_post_begin(PDEME_RECEIPT);
    pdeme_write_count(&writer, source);
    pdeme_write_count(&writer, island->number);
    return pdeme_post_send(habitat->post, pdeme_host_of(habitat->roster, source), &writer, err);
}

static pdeme_status unpack_due(const pdeme_harbour *harbour, pdeme_island *island,
                               pdeme_population *passages, pdeme_error *err)
{
    island->batch.count = 0;
    for (const pdeme_letter *letter = harbour->due.first; letter; letter = letter->next) {
        const size_t first = island->batch.count;
        pdeme_reader reader = pdeme_reader_of(letter->bytes);
        pdeme_read_population(&reader, &island->batch);
        PDEME_TRY(pdeme_read_end(&reader, err));
        if (passages && !note_passages(passages, island, first, letter)) {
            return PDEME_NO_MEMORY(err);
        }
        if (island->habitat->schedule->is_async) {
            PDEME_TRY(send_receipt(island, (uint64_t)letter->source, err));
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_harbour_land(pdeme_harbour *harbour, pdeme_island *island,
                                pdeme_population *passages, pdeme_error *err)
{
    if (!harbour->due.first) {
        return PDEME_OK;
    }
    const size_t first = passages ? passages->count : 0;
    PDEME_TRY(unpack_due(harbour, island, passages, err));
    pdeme_letters_release(&harbour->due);
    harbour->sources_due = 0;
    const bool landed = (!passages || note_membership(passages, first, island, PDEME_KNOWN)) &&
                        pdeme_migration_admit(island->habitat->migration, island->algorithm,
                                              pdeme_island_key(island), &island->batch) &&
                        (!passages || note_membership(passages, first, island, PDEME_SURVIVED));
    return landed ? PDEME_OK : PDEME_NO_MEMORY(err);
}
