#include "src/algorithms/cmaes/elite.h"

#include <stdlib.h>

bool pdeme_elite_init(pdeme_elite *elite, const pdeme_population *shape, size_t size)
{
    *elite = (pdeme_elite){size, *shape, calloc(2 * size, sizeof *elite->merits)};
    return pdeme_sorter_init(&elite->sorter, 2 * size) && elite->merits &&
           pdeme_population_reserve(&elite->members, size);
}

void pdeme_elite_release(pdeme_elite *elite)
{
    pdeme_population_release(&elite->members);
    pdeme_sorter_release(&elite->sorter);
    free(elite->merits);
}

static void list_merits(pdeme_merit *merits, const pdeme_population *group)
{
    for (size_t i = 0; i < group->count; i++) {
        merits[i] = pdeme_merit_of(group, i);
    }
}

void pdeme_elite_offer(pdeme_elite *elite, const pdeme_population *newcomers)
{
    pdeme_population *members = &elite->members;
    const size_t old = members->count;
    const size_t all = old + newcomers->count;
    list_merits(elite->merits, members);
    list_merits(elite->merits + old, newcomers);
    pdeme_sort_merits(&elite->sorter, elite->merits, all);
    const pdeme_keyed *order = elite->sorter.items;
    size_t loser = elite->size;
    for (size_t i = 0; i < all && i < elite->size; i++) {
        if (order[i].index < old) {
            continue;
        }
        size_t place = members->count;
        if (place < elite->size) {
            members->count++;
        } else {
            do {
                place = order[loser++].index;
            } while (place >= old);
        }
        pdeme_population_copy_member(members, place, newcomers, order[i].index - old);
    }
}

pdeme_merit pdeme_elite_record(const pdeme_elite *elite)
{
    pdeme_merit best = PDEME_NO_MERIT;
    for (size_t i = 0; i < elite->members.count; i++) {
        const pdeme_merit merit = pdeme_merit_of(&elite->members, i);
        best = pdeme_is_better(merit, best) ? merit : best;
    }
    return best;
}

void pdeme_elite_copy_best(pdeme_elite *elite, size_t count, pdeme_population *out)
{
    const pdeme_population *members = &elite->members;
    list_merits(elite->merits, members);
    pdeme_sort_merits(&elite->sorter, elite->merits, members->count);
    out->count = count < members->count ? count : members->count;
    for (size_t i = 0; i < out->count; i++) {
        pdeme_population_copy_member(out, i, members, elite->sorter.items[i].index);
    }
}
