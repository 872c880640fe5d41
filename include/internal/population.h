/* The inside of a population: one flat, aligned array of doubles for each column. */
#ifndef PDEME_INTERNAL_POPULATION_H
#define PDEME_INTERNAL_POPULATION_H

#include <polydeme/population.h>

#include <math.h>
#include <stdbool.h>

/* The public fields are the first columns. The order is that of the encoding. */
enum {
    PDEME_FIELD_COUNT = PDEME_BEHAVIOURS + 1,
    PDEME_NOTE = PDEME_FIELD_COUNT, /* a row of bytes, and the last column of a result */
    PDEME_SEED, /* of the evaluation; it has no width in a study without seeds */
    PDEME_VIOLATION,
    PDEME_ID, /* the evaluation's place in the budget, from 1; exact up to 2^53 */
    PDEME_COLUMN_COUNT,
};

enum { PDEME_WIDTH_LIMIT = 1 << 24 };

struct pdeme_population {
    size_t count;
    size_t capacity;
    size_t width[PDEME_COLUMN_COUNT];
    double *column[PDEME_COLUMN_COUNT];
};

/* An empty population that owns no memory yet. */
static inline pdeme_population pdeme_population_shaped(size_t variables, size_t objectives,
                                                       size_t constraints)
{
    return (pdeme_population){.width = {[PDEME_VARIABLES] = variables,
                                        [PDEME_OBJECTIVES] = objectives,
                                        [PDEME_CONSTRAINTS] = constraints,
                                        [PDEME_VIOLATION] = 1,
                                        [PDEME_ID] = 1}};
}

static inline double *pdeme_row(const pdeme_population *population, int column, size_t member)
{
    return population->column[column] + member * population->width[column];
}

static inline bool pdeme_is_feasible(const pdeme_population *population, size_t member)
{
    return population->column[PDEME_VIOLATION][member] == 0.0;
}

/* No result is infinite, so that marks a failed evaluation wherever results are in the user's
 * signs.
 */
static inline void pdeme_mark_as_failed(pdeme_population *designs, size_t design)
{
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; c++) {
        for (size_t i = 0; i < designs->width[c]; i++) {
            pdeme_row(designs, c, design)[i] = INFINITY;
        }
    }
}

static inline bool pdeme_is_marked_as_failed(const pdeme_population *designs, size_t design)
{
    return isinf(*pdeme_row(designs, PDEME_OBJECTIVES, design));
}

/* Once it is scored, a failed member has zeros for results, and a violation beyond all others. */
static inline bool pdeme_has_failed(const pdeme_population *members, size_t member)
{
    return isinf(members->column[PDEME_VIOLATION][member]);
}

static inline uint64_t pdeme_seed_of(const pdeme_population *designs, size_t design)
{
    return designs->width[PDEME_SEED] > 0 ? (uint64_t)designs->column[PDEME_SEED][design] : 0;
}

/* Does nothing in a study without seeds. */
static inline void pdeme_set_seed(pdeme_population *designs, size_t design, uint64_t seed)
{
    if (designs->width[PDEME_SEED] > 0) {
        designs->column[PDEME_SEED][design] = (double)seed;
    }
}

/* Some members, in the memory of the whole. */
pdeme_population pdeme_population_view(const pdeme_population *whole, size_t first, size_t count);

pdeme_population pdeme_population_like(const pdeme_population *model);

/* Frees the arrays and keeps the shape. */
void pdeme_population_release(pdeme_population *population);

/* These return false when memory runs out, and then change nothing. */
bool pdeme_population_reserve(pdeme_population *population, size_t capacity);
bool pdeme_population_extend(pdeme_population *to, const pdeme_population *from);

/* Members move only through this call and pdeme_population_extend(), so a new kind of column
 * touches no algorithm. */
void pdeme_population_copy_member(pdeme_population *to, size_t to_member,
                                  const pdeme_population *from, size_t from_member);

/* Makes `to`, which has the room, a copy of `from`. */
static inline void pdeme_population_assign(pdeme_population *to, const pdeme_population *from)
{
    to->count = from->count;
    for (size_t i = 0; i < from->count; i++) {
        pdeme_population_copy_member(to, i, from, i);
    }
}

/* Copies what an evaluation gives. */
static inline void pdeme_population_copy_results(pdeme_population *to, size_t to_member,
                                                 const pdeme_population *from, size_t from_member)
{
    for (int c = PDEME_OBJECTIVES; c <= PDEME_NOTE; c++) {
        for (size_t i = 0; i < from->width[c]; i++) {
            pdeme_row(to, c, to_member)[i] = pdeme_row(from, c, from_member)[i];
        }
    }
}

/* Copies its objectives, violation and id alone, so the other columns may have any width. */
static inline void pdeme_population_copy_outcome(pdeme_population *to, size_t to_member,
                                                 const pdeme_population *from, size_t from_member)
{
    for (size_t i = 0; i < from->width[PDEME_OBJECTIVES]; i++) {
        pdeme_row(to, PDEME_OBJECTIVES, to_member)[i] =
            pdeme_row(from, PDEME_OBJECTIVES, from_member)[i];
    }
    to->column[PDEME_VIOLATION][to_member] = from->column[PDEME_VIOLATION][from_member];
    to->column[PDEME_ID][to_member] = from->column[PDEME_ID][from_member];
}

#endif
