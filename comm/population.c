/* The container of members. It lives beside its encoding because it is what travels. */
#include "internal/population.h"
#include "internal/byte_row.h"
#include "internal/error.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

pdeme_population pdeme_population_like(const pdeme_population *model)
{
    pdeme_population empty = {0};
    memcpy(empty.width, model->width, sizeof empty.width);
    return empty;
}

pdeme_population pdeme_population_view(const pdeme_population *whole, size_t first, size_t count)
{
    pdeme_population view = *whole;
    view.count = view.capacity = count;
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        view.column[c] = pdeme_row(whole, c, first);
    }
    return view;
}

void pdeme_population_release(pdeme_population *population)
{
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        free(population->column[c]);
    }
    *population = pdeme_population_like(population);
}

static void append_rows(pdeme_population *to, const pdeme_population *from)
{
    for (int c = 0; c < PDEME_COLUMN_COUNT && from->count > 0; c++) {
        memcpy(pdeme_row(to, c, to->count), from->column[c],
               from->count * from->width[c] * sizeof(double));
    }
    to->count += from->count;
}

bool pdeme_population_reserve(pdeme_population *population, size_t capacity)
{
    if (capacity <= population->capacity) {
        return true;
    }
    if (capacity > SIZE_MAX / sizeof(double) / PDEME_WIDTH_LIMIT) {
        return false;
    }
    pdeme_population grown = pdeme_population_like(population);
    /* Doubling keeps a series of appends linear. */
    grown.capacity = capacity > 2 * population->capacity ? capacity : 2 * population->capacity;
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        const size_t lines = grown.capacity * grown.width[c] * sizeof(double) / CACHE_LINE + 1;
        grown.column[c] = aligned_alloc(CACHE_LINE, lines * CACHE_LINE);
        if (!grown.column[c]) {
            pdeme_population_release(&grown);
            return false;
        }
    }
    append_rows(&grown, population);
    pdeme_population_release(population);
    *population = grown;
    return true;
}

bool pdeme_population_extend(pdeme_population *to, const pdeme_population *from)
{
    if (!pdeme_population_reserve(to, to->count + from->count)) {
        return false;
    }
    append_rows(to, from);
    return true;
}

void pdeme_population_copy_member(pdeme_population *to, size_t to_member,
                                  const pdeme_population *from, size_t from_member)
{
    for (int c = 0; c < PDEME_VIOLATION; c++) {
        if (from->width[c] > 0) {
            memcpy(pdeme_row(to, c, to_member), pdeme_row(from, c, from_member),
                   from->width[c] * sizeof(double));
        }
    }
    to->column[PDEME_VIOLATION][to_member] = from->column[PDEME_VIOLATION][from_member];
    to->column[PDEME_ID][to_member] = from->column[PDEME_ID][from_member];
}

pdeme_status pdeme_population_create(size_t variables, size_t objectives, size_t constraints,
                                     pdeme_population **out, pdeme_error *err)
{
    *out = NULL;
    if (variables > PDEME_WIDTH_LIMIT || objectives > PDEME_WIDTH_LIMIT ||
        constraints > PDEME_WIDTH_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a member's field holds at most %d numbers",
                          PDEME_WIDTH_LIMIT);
    }
    *out = malloc(sizeof **out);
    if (!*out) {
        return PDEME_NO_MEMORY(err);
    }
    **out = pdeme_population_shaped(variables, objectives, constraints);
    return PDEME_OK;
}

void pdeme_population_destroy(pdeme_population *population)
{
    if (population) {
        pdeme_population_release(population);
        free(population);
    }
}

pdeme_status pdeme_population_add(pdeme_population *population, const double *variables,
                                  const double *objectives, const double *constraints,
                                  pdeme_error *err)
{
    /* Built aside, since the values may be those of a member that growing would move. */
    pdeme_population member = pdeme_population_like(population);
    if (!pdeme_population_reserve(&member, 1)) {
        return PDEME_NO_MEMORY(err);
    }
    const double *given[PDEME_COLUMN_COUNT] = {variables, objectives, constraints};
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        for (size_t i = 0; i < member.width[c]; i++) {
            member.column[c][i] = given[c] ? given[c][i] : 0.0;
        }
    }
    member.count = 1;
    const bool added = pdeme_population_extend(population, &member);
    pdeme_population_release(&member);
    return added ? PDEME_OK : PDEME_NO_MEMORY(err);
}

size_t pdeme_population_size(const pdeme_population *population)
{
    return population->count;
}

size_t pdeme_population_width(const pdeme_population *population, pdeme_field field)
{
    return (unsigned)field < PDEME_FIELD_COUNT ? population->width[field] : 0;
}

const double *pdeme_population_values(const pdeme_population *population, size_t member,
                                      pdeme_field field)
{
    const bool exists = member < population->count && (unsigned)field < PDEME_FIELD_COUNT;
    return exists ? pdeme_row(population, (int)field, member) : NULL;
}

double pdeme_population_violation(const pdeme_population *population, size_t member)
{
    return member < population->count ? population->column[PDEME_VIOLATION][member] : (double)NAN;
}

uint64_t pdeme_population_seed(const pdeme_population *population, size_t member)
{
    const bool exists = member < population->count && population->width[PDEME_SEED] > 0;
    const double seed = exists ? *pdeme_row(population, PDEME_SEED, member) : 0.0;
    return seed > 0.0 && seed < 0x1p63 ? (uint64_t)seed : 0;
}

static size_t copy_bytes(const pdeme_population *population, size_t member, int column, void *bytes,
                         size_t room)
{
    return member < population->count ? pdeme_byte_row_get(pdeme_row(population, column, member),
                                                           population->width[column], bytes, room)
                                      : 0;
}

size_t pdeme_population_genome(const pdeme_population *population, size_t member, void *bytes,
                               size_t room)
{
    return copy_bytes(population, member, PDEME_VARIABLES, bytes, room);
}

size_t pdeme_population_note(const pdeme_population *population, size_t member, void *bytes,
                             size_t room)
{
    return copy_bytes(population, member, PDEME_NOTE, bytes, room);
}
