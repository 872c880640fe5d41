#include "src/run/gathering.h"
#include "comm/hypercube.h"
#include "internal/error.h"

pdeme_gathering pdeme_gathering_of(pdeme_post *post, const pdeme_roster *roster,
                                   const pdeme_population *shape)
{
    return (pdeme_gathering){post, roster, *shape, *shape};
}

void pdeme_gathering_release(pdeme_gathering *gathering)
{
    pdeme_population_release(&gathering->offspring);
    pdeme_population_release(&gathering->spare);
    pdeme_letters_release(&gathering->early);
}

pdeme_status pdeme_gathering_receive(pdeme_gathering *gathering, pdeme_message *message,
                                     pdeme_error *err)
{
    pdeme_reader *reader = &message->reader;
    const uint64_t turn = pdeme_read_count(reader);
    pdeme_letter *letter = pdeme_letter_create(
        message->sender, turn,
        pdeme_bytes_copy(reader->data + reader->offset, reader->size - reader->offset));
    if (!letter) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_letters_push(&gathering->early, letter);
    return PDEME_OK;
}

static pdeme_status send_offspring(pdeme_gathering *gathering, int rank, pdeme_error *err)
{
    pdeme_writer writer = pdeme_post_begin(PDEME_OFFSPRING);
    pdeme_write_count(&writer, gathering->turn);
    pdeme_write_population(&writer, &gathering->offspring);
    gathering->has_sent = true;
    PDEME_TRY(pdeme_post_send(gathering->post, rank, &writer, err));
    pdeme_faults_pass(gathering->post->comm->faults, PDEME_AT_MIGRATION);
    return PDEME_OK;
}

static pdeme_status join(pdeme_gathering *gathering, pdeme_bytes theirs, bool is_whole,
                         bool comes_first, pdeme_error *err)
{
    pdeme_population own = gathering->offspring;
    if (is_whole || comes_first) {
        gathering->offspring = gathering->spare;
        gathering->offspring.count = 0;
        gathering->spare = own;
    }
    pdeme_reader reader = pdeme_reader_of(theirs);
    pdeme_read_population(&reader, &gathering->offspring);
    PDEME_TRY(pdeme_read_end(&reader, err));
    return is_whole || !comes_first || pdeme_population_extend(&gathering->offspring, &own)
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_gathering_step(pdeme_gathering *gathering, bool *done, pdeme_error *err)
{
    const pdeme_roster *roster = gathering->roster;
    const bool all_are_hosts = roster->islands >= (uint64_t)pdeme_hosting_ranks(roster);
    const int hosts = all_are_hosts ? pdeme_hosting_ranks(roster) : (int)roster->islands;
    const int place = all_are_hosts ? roster->rank : (int)roster->first_island;
    const uint64_t rounds = (uint64_t)pdeme_hypercube_rounds(hosts);
    for (*done = false; !*done; gathering->has_sent = false) {
        const pdeme_hypercube_move move =
            pdeme_hypercube_move_in((int)(gathering->turn % rounds), place, hosts);
        const int partner =
            all_are_hosts ? move.partner : pdeme_host_of(roster, (uint64_t)move.partner);
        if (move.sends && !gathering->has_sent) {
            PDEME_TRY(send_offspring(gathering, partner, err));
        }
        if (move.receives) {
            pdeme_letter *letter = pdeme_letters_take(&gathering->early, partner, gathering->turn);
            if (!letter) {
                return PDEME_OK;
            }
            const pdeme_status status =
                join(gathering, letter->bytes, move.receives_all, move.partner < place, err);
            pdeme_letter_destroy(letter);
            PDEME_TRY(status);
        }
        *done = ++gathering->turn % rounds == 0;
    }
    return PDEME_OK;
}
