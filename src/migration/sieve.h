/* Cutting a group of migrants down. Those that stay keep their order. */
#ifndef PDEME_MIGRATION_SIEVE_H
#define PDEME_MIGRATION_SIEVE_H

#include "internal/population.h"
#include "operators/crowding.h"
#include "operators/row_set.h"

/* Working room for `capacity` designs. It starts as zeros. */
typedef struct pdeme_sieve {
    size_t capacity;
    pdeme_row_set seen;
    pdeme_ranking ranking;
    pdeme_chain_link *links;
    double *crowding;
    bool *stays;
} pdeme_sieve;

/* Returns false if memory runs out, and then changes nothing. */
bool pdeme_sieve_reserve(pdeme_sieve *sieve, const pdeme_population *shape, size_t capacity);
void pdeme_sieve_release(pdeme_sieve *sieve);

/* Drops those whose variables equal a resident's or an earlier one's. Needs room for both groups.
 */
void pdeme_sieve_keep_new(pdeme_sieve *sieve, const pdeme_population *residents,
                          pdeme_population *group);

/* Keeps at most `keep`: the best by constraint domination, and then by crowding. */
void pdeme_sieve_keep_best(pdeme_sieve *sieve, size_t keep, pdeme_population *group);

static inline pdeme_points pdeme_objectives_of(const pdeme_population *group)
{
    return (pdeme_points){group->column[PDEME_OBJECTIVES], group->count,
                          group->width[PDEME_OBJECTIVES]};
}

#endif
