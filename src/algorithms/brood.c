#include "src/algorithms/brood.h"

static const double number_limit = 5e8;

void pdeme_sample_children(const pdeme_breeder *breeder, pdeme_stream_key key,
                           pdeme_population *batch)
{
    pdeme_breeder_sample(breeder, pdeme_rng_open(key, PDEME_FOR_START),
                         batch->column[PDEME_VARIABLES], batch->count);
}

void pdeme_breed_children(const pdeme_breeder *breeder, pdeme_stream_key key,
                          const pdeme_population *members, const uint32_t *parents,
                          pdeme_population *batch)
{
    double *children = batch->column[PDEME_VARIABLES];
    pdeme_breeder_cross(breeder, pdeme_rng_open(key, PDEME_FOR_CROSSOVER),
                        members->column[PDEME_VARIABLES], parents, pdeme_parent_count(batch) / 2,
                        children);
    pdeme_breeder_mutate(breeder, pdeme_rng_open(key, PDEME_FOR_MUTATION), children, batch->count);
}

void pdeme_copy_ranked(const pdeme_population *members, const pdeme_ranking *ranking, size_t count,
                       pdeme_population *out)
{
    out->count = count < members->count ? count : members->count;
    for (size_t i = 0; i < out->count; i++) {
        pdeme_population_copy_member(out, i, members, ranking->order[i]);
    }
}

/* In many dimensions, finding the nearest direction tries most of them. */
const char *pdeme_objection_to_directions(const pdeme_algorithm_setup *setup)
{
    return setup->population > 10000 && setup->shape.width[PDEME_OBJECTIVES] > 5
               ? "takes a population of at most 10000 for more than 5 objectives, since its time "
                 "then grows nearly with the square; use more islands"
               : NULL;
}

bool pdeme_outgrows_memory(const pdeme_algorithm_setup *setup, size_t members, size_t others)
{
    double numbers = (double)others;
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        numbers += (double)members * (double)setup->shape.width[c];
    }
    return numbers * (double)setup->islands > number_limit;
}
