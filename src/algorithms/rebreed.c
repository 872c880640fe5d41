/* Each attempt asks for a whole batch, and a duplicate takes the child of its own place. So an
 * algorithm needs no code for this, even if its places stand for subproblems. */
#include "src/algorithms/rebreed.h"

#include "operators/row_set.h"

#include <stdlib.h>
#include <string.h>

struct pdeme_rebreeder {
    const pdeme_algorithm_kind *kind;
    pdeme_row_set known;
    pdeme_population spare;
    uint32_t *duplicates; /* places in the batch, rising */
};

pdeme_rebreeder *pdeme_rebreeder_create(const pdeme_algorithm_kind *kind,
                                        const pdeme_algorithm_setup *setup)
{
    pdeme_rebreeder *rebreeder = malloc(sizeof *rebreeder);
    if (!rebreeder) {
        return NULL;
    }
    const size_t size = setup->population;
    *rebreeder = (pdeme_rebreeder){
        .kind = kind,
        .spare = setup->shape,
        .duplicates = calloc(size, sizeof *rebreeder->duplicates),
    };
    if (!pdeme_row_set_init(&rebreeder->known, setup->shape.width[PDEME_VARIABLES],
                            size + pdeme_capacity_of(kind, setup)) ||
        !pdeme_population_reserve(&rebreeder->spare, size + 1) || !rebreeder->duplicates) {
        pdeme_rebreeder_destroy(rebreeder);
        return NULL;
    }
    return rebreeder;
}

void pdeme_rebreeder_destroy(pdeme_rebreeder *rebreeder)
{
    if (rebreeder) {
        pdeme_row_set_release(&rebreeder->known);
        pdeme_population_release(&rebreeder->spare);
        free(rebreeder->duplicates);
        free(rebreeder);
    }
}

/* Returns their number. */
static size_t find_duplicates(pdeme_rebreeder *rebreeder, const pdeme_population *members,
                              const pdeme_population *batch)
{
    pdeme_row_set_start(&rebreeder->known, members->count + batch->count);
    for (size_t i = 0; i < members->count; i++) {
        pdeme_row_set_add(&rebreeder->known, pdeme_row(members, PDEME_VARIABLES, i));
    }
    size_t found = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!pdeme_row_set_add(&rebreeder->known, pdeme_row(batch, PDEME_VARIABLES, i))) {
            rebreeder->duplicates[found++] = i;
        }
    }
    return found;
}

/* Returns how many of the `count` duplicates are left. */
static size_t take_spares(pdeme_rebreeder *rebreeder, size_t count, pdeme_population *batch)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = rebreeder->duplicates[i];
        double *child = pdeme_row(batch, PDEME_VARIABLES, place);
        /* Copied first, because the set keeps the address, and the next attempt reuses the spare.
         */
        memcpy(child, pdeme_row(&rebreeder->spare, PDEME_VARIABLES, place),
               batch->width[PDEME_VARIABLES] * sizeof *child);
        if (!pdeme_row_set_add(&rebreeder->known, child)) {
            rebreeder->duplicates[left++] = place;
        }
    }
    return left;
}

void pdeme_rebreed(pdeme_rebreeder *rebreeder, pdeme_algorithm *algorithm, pdeme_stream_key key,
                   pdeme_population *batch)
{
    size_t left = find_duplicates(rebreeder, rebreeder->kind->members(algorithm), batch);
    for (key.attempt = 1; left > 0 && key.attempt <= PDEME_REBREED_ATTEMPTS; key.attempt++) {
        rebreeder->kind->ask(algorithm, key, &rebreeder->spare);
        left = take_spares(rebreeder, left, batch);
    }
}
