#include "src/run/tally.h"
#include "src/run/front.h"

#include <math.h>

pdeme_tally pdeme_tally_of(const pdeme_population *shape)
{
    pdeme_tally tally = {.front = pdeme_population_like(shape),
                         .evaluated = pdeme_population_like(shape)};
    pdeme_tally_clear(&tally);
    return tally;
}

void pdeme_tally_release(pdeme_tally *tally)
{
    pdeme_population_release(&tally->front);
    pdeme_population_release(&tally->evaluated);
}

void pdeme_tally_clear(pdeme_tally *tally)
{
    tally->parts = tally->feasible_members = 0;
    tally->front.count = tally->evaluated.count = 0;
    for (size_t i = 0; i < tally->front.width[PDEME_OBJECTIVES]; i++) {
        tally->worst[i] = -INFINITY;
    }
}

static void note_worst(pdeme_tally *tally, const double *objectives)
{
    for (size_t i = 0; i < tally->front.width[PDEME_OBJECTIVES]; i++) {
        tally->worst[i] = objectives[i] > tally->worst[i] ? objectives[i] : tally->worst[i];
    }
}

bool pdeme_tally_add_island(pdeme_tally *tally, const pdeme_population *members)
{
    tally->parts++;
    for (size_t i = 0; i < members->count; i++) {
        if (pdeme_is_feasible(members, i)) {
            tally->feasible_members++;
            note_worst(tally, pdeme_row(members, PDEME_OBJECTIVES, i));
        }
    }
    return pdeme_front_append(&tally->front, members);
}

bool pdeme_tally_close(pdeme_tally *tally)
{
    return tally->parts == 1 || pdeme_front_reduce(&tally->front);
}

void pdeme_write_tally(pdeme_writer *writer, const pdeme_tally *tally)
{
    pdeme_write_count(writer, tally->feasible_members);
    pdeme_write_doubles(writer, tally->worst, tally->front.width[PDEME_OBJECTIVES]);
    pdeme_write_population(writer, &tally->front);
    pdeme_write_population(writer, &tally->evaluated);
}

void pdeme_read_tally(pdeme_reader *reader, pdeme_tally *tally)
{
    double worst[PDEME_OBJECTIVE_LIMIT];
    tally->parts++;
    tally->feasible_members += pdeme_read_count(reader);
    pdeme_read_doubles(reader, worst, tally->front.width[PDEME_OBJECTIVES]);
    note_worst(tally, worst);
    pdeme_read_population(reader, &tally->front);
    pdeme_read_population(reader, &tally->evaluated);
}
