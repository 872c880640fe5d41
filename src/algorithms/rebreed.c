/* Each attempt asks for a whole batch, and a duplicate takes the child of its own place. So an
 * algorithm needs no code for this, even if its places stand for subproblems. */
#include "src/algorithms/rebreed.h"

#include "operators/row_set.h"

#include <stdlib.h>
#include <string.h>

struct pdeme_rebreeder {
    const pdeme_algorithm_kind *kind;
    pdeme_row_set children;
    pdeme_population spare;
    uint32_t *duplicates; /* places in the batch, rising */

    /* The members of the last call. An archive is large and changes little, so they are kept. */
    pdeme_row_set members;
    const double *rows;
    double *ids;
    size_t count;
    size_t room; /* for further changes */
};

static size_t room_for(size_t members)
{
    return members + members / 4;
}

pdeme_rebreeder *pdeme_rebreeder_create(const pdeme_algorithm_kind *kind,
                                        const pdeme_algorithm_setup *setup)
{
    pdeme_rebreeder *rebreeder = malloc(sizeof *rebreeder);
    if (!rebreeder) {
        return NULL;
    }
    const size_t size = setup->population;
    const size_t capacity = pdeme_capacity_of(kind, setup);
    const size_t width = setup->shape.width[PDEME_VARIABLES];
    *rebreeder = (pdeme_rebreeder){
        .kind = kind,
        .spare = setup->shape,
        .duplicates = calloc(size, sizeof *rebreeder->duplicates),
        .ids = calloc(capacity, sizeof *rebreeder->ids),
    };
    if (!pdeme_row_set_init(&rebreeder->children, width, size) ||
        !pdeme_row_set_init(&rebreeder->members, width, room_for(capacity)) || !rebreeder->ids ||
        !pdeme_population_reserve(&rebreeder->spare, size + 1) || !rebreeder->duplicates) {
        pdeme_rebreeder_destroy(rebreeder);
        return NULL;
    }
    return rebreeder;
}

void pdeme_rebreeder_destroy(pdeme_rebreeder *rebreeder)
{
    if (rebreeder) {
        pdeme_row_set_release(&rebreeder->children);
        pdeme_row_set_release(&rebreeder->members);
        free(rebreeder->ids);
        pdeme_population_release(&rebreeder->spare);
        free(rebreeder->duplicates);
        free(rebreeder);
    }
}

/* Puts in the members whose ids are new to their places. Returns false if the room runs out. */
static bool note_changes(pdeme_rebreeder *rebreeder, const pdeme_population *members)
{
    const double *ids = members->column[PDEME_ID];
    bool all_differ = true;
    for (size_t i = 0; i < members->count; i++) {
        if (i >= rebreeder->count || rebreeder->ids[i] != ids[i]) {
            if (rebreeder->room-- == 0) {
                return false;
            }
            rebreeder->ids[i] = ids[i];
            all_differ &=
                pdeme_row_set_add(&rebreeder->members, pdeme_row(members, PDEME_VARIABLES, i));
        }
    }
    rebreeder->count = members->count;
    /* A copy was left out, and would be missed once its twin is replaced. */
    rebreeder->room = all_differ ? rebreeder->room : 0;
    return true;
}

static void learn_members(pdeme_rebreeder *rebreeder, const pdeme_population *members,
                          size_t children)
{
    const bool follows_on = rebreeder->rows == members->column[PDEME_VARIABLES] &&
                            members->count >= rebreeder->count && rebreeder->room > children;
    if (!follows_on || !note_changes(rebreeder, members)) {
        rebreeder->rows = members->column[PDEME_VARIABLES];
        rebreeder->count = 0;
        rebreeder->room = room_for(members->count);
        pdeme_row_set_start(&rebreeder->members, rebreeder->room);
        note_changes(rebreeder, members);
    }
}

static bool is_new(pdeme_rebreeder *rebreeder, const double *child)
{
    return !pdeme_row_set_has(&rebreeder->members, child) &&
           pdeme_row_set_add(&rebreeder->children, child);
}

/* Returns their number. */
static size_t find_duplicates(pdeme_rebreeder *rebreeder, const pdeme_population *members,
                              const pdeme_population *batch)
{
    learn_members(rebreeder, members, batch->count);
    pdeme_row_set_start(&rebreeder->children, batch->count);
    size_t found = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!is_new(rebreeder, pdeme_row(batch, PDEME_VARIABLES, i))) {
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
        if (!is_new(rebreeder, child)) {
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
