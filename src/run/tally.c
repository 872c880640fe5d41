#include "src/run/tally.h"
#include "operators/random.h"
#include "operators/row_set.h"
#include "src/run/front.h"
#include "src/store/tables.h"

#include <math.h>

pdeme_tally pdeme_tally_of(const pdeme_population *shape)
{
    pdeme_tally tally = {
        .front = pdeme_population_shaped(1, shape->width[PDEME_OBJECTIVES], 0),
        .evaluated = pdeme_population_like(shape),
        .passages = pdeme_population_shaped(PDEME_PASSAGE_FACTS, shape->width[PDEME_OBJECTIVES], 0),
        .members = pdeme_population_shaped(0, 0, 0),
    };
    pdeme_tally_clear(&tally);
    return tally;
}

void pdeme_tally_release(pdeme_tally *tally)
{
    pdeme_population_release(&tally->front);
    pdeme_population_release(&tally->evaluated);
    pdeme_population_release(&tally->passages);
    pdeme_population_release(&tally->members);
    pdeme_letters_release(&tally->snapshots);
}

static void clear_bulk(pdeme_tally *tally)
{
    tally->front.count = tally->passages.count = tally->members.count = 0;
    /* Or each open round would keep room for a whole generation. */
    pdeme_population_release(&tally->evaluated);
}

void pdeme_tally_clear(pdeme_tally *tally)
{
    tally->parts = tally->evaluations = tally->feasible_members = 0;
    tally->bulks_sent = tally->bulks_received = tally->snapshot_count = 0;
    pdeme_letters_release(&tally->snapshots);
    tally->generation = UINT64_MAX;
    for (size_t i = 0; i < tally->front.width[PDEME_OBJECTIVES]; i++) {
        tally->worst[i] = -INFINITY;
    }
    clear_bulk(tally);
}

static void add_part(pdeme_tally *tally, uint64_t generation, uint64_t evaluations)
{
    tally->parts++;
    tally->generation = generation < tally->generation ? generation : tally->generation;
    tally->evaluations += evaluations;
}

static void note_worst(pdeme_tally *tally, const double *objectives)
{
    for (size_t i = 0; i < tally->front.width[PDEME_OBJECTIVES]; i++) {
        tally->worst[i] = objectives[i] > tally->worst[i] ? objectives[i] : tally->worst[i];
    }
}

/* With one objective, no member above this is on the front. That spares hashing a whole archive. */
static double bar_for(const pdeme_population *members)
{
    double bar = INFINITY;
    for (size_t i = 0; members->width[PDEME_OBJECTIVES] == 1 && i < members->count; i++) {
        const double value = members->column[PDEME_OBJECTIVES][i];
        bar = value < bar && pdeme_is_feasible(members, i) ? value : bar;
    }
    return bar;
}

bool pdeme_tally_add_island(pdeme_tally *tally, const pdeme_population *members,
                            uint64_t generation, uint64_t evaluations)
{
    pdeme_population *front = &tally->front;
    if (!pdeme_population_reserve(front, front->count + members->count)) {
        return false;
    }
    add_part(tally, generation, evaluations);
    const double bar = bar_for(members);
    for (size_t i = 0; i < members->count; i++) {
        if (*pdeme_row(members, PDEME_OBJECTIVES, i) <= bar) {
            pdeme_population_copy_outcome(front, front->count, members, i);
            front->column[PDEME_VARIABLES][front->count++] = pdeme_unit_of(pdeme_row_hash(
                pdeme_row(members, PDEME_VARIABLES, i), members->width[PDEME_VARIABLES]));
        }
        if (pdeme_is_feasible(members, i)) {
            tally->feasible_members++;
            note_worst(tally, pdeme_row(members, PDEME_OBJECTIVES, i));
        }
    }
    return true;
}

bool pdeme_tally_add_failed(pdeme_tally *tally, const pdeme_population *batch)
{
    pdeme_population *rows = &tally->evaluated;
    for (size_t i = 0; i < batch->count; i++) {
        if (pdeme_has_failed(batch, i)) {
            if (!pdeme_population_reserve(rows, rows->count + 1)) {
                return false;
            }
            pdeme_population_copy_member(rows, rows->count++, batch, i);
        }
    }
    return true;
}

bool pdeme_tally_add_ids(pdeme_tally *tally, const pdeme_population *members)
{
    pdeme_population ids = *members;
    memcpy(ids.width, tally->members.width, sizeof ids.width);
    return pdeme_population_extend(&tally->members, &ids);
}

void pdeme_write_bulk(pdeme_writer *writer, pdeme_tally *tally)
{
    pdeme_write_population(writer, &tally->front);
    pdeme_write_population(writer, &tally->evaluated);
    pdeme_write_population(writer, &tally->passages);
    pdeme_write_population(writer, &tally->members);
    clear_bulk(tally);
    tally->bulks_sent++;
}

void pdeme_read_bulk(pdeme_reader *reader, pdeme_tally *tally)
{
    pdeme_read_population(reader, &tally->front);
    pdeme_read_population(reader, &tally->evaluated);
    pdeme_read_population(reader, &tally->passages);
    pdeme_read_population(reader, &tally->members);
    tally->bulks_received++;
}

void pdeme_write_tally(pdeme_writer *writer, const pdeme_tally *tally)
{
    pdeme_write_count(writer, tally->generation);
    pdeme_write_count(writer, tally->evaluations);
    pdeme_write_count(writer, tally->feasible_members);
    pdeme_write_count(writer, tally->bulks_sent);
    pdeme_write_doubles(writer, tally->worst, tally->front.width[PDEME_OBJECTIVES]);
    pdeme_write_population(writer, &tally->front);
}

void pdeme_read_tally(pdeme_reader *reader, pdeme_tally *tally)
{
    double worst[PDEME_OBJECTIVE_LIMIT];
    const uint64_t generation = pdeme_read_count(reader);
    add_part(tally, generation, pdeme_read_count(reader));
    tally->feasible_members += pdeme_read_count(reader);
    tally->bulks_sent += pdeme_read_count(reader);
    pdeme_read_doubles(reader, worst, tally->front.width[PDEME_OBJECTIVES]);
    note_worst(tally, worst);
    pdeme_read_population(reader, &tally->front);
}
