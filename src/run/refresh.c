#include "src/run/refresh.h"
#include "operators/row_set.h"
#include "operators/sort.h"

bool pdeme_refresh_is_due(const pdeme_island *island)
{
    const uint64_t period = island->habitat->plan->settings.refresh;
    return period > 0 && (island->generation + 1) % period == 0;
}

bool pdeme_refresh_choose(pdeme_island *island)
{
    const pdeme_population *members = pdeme_island_members(island);
    pdeme_population *batch = &island->batch;
    const size_t width = batch->width[PDEME_VARIABLES];
    pdeme_sorter sorter;
    pdeme_row_set chosen = {0};
    const bool has_room = pdeme_sorter_init(&sorter, members->count + 1) &&
                          pdeme_row_set_init(&chosen, width, members->count + 1);
    if (has_room) {
        for (uint32_t i = 0; i < members->count; i++) {
            sorter.items[i] = (pdeme_keyed){members->column[PDEME_ID][i], i};
        }
        pdeme_sort(&sorter, members->count);
        pdeme_row_set_start(&chosen, members->count + 1);
        for (size_t i = 0, place = 0; i < members->count && place < batch->count; i++) {
            const double *variables = pdeme_row(members, PDEME_VARIABLES, sorter.items[i].index);
            if (pdeme_row_set_add(&chosen, variables)) {
                memcpy(pdeme_row(batch, PDEME_VARIABLES, place++), variables,
                       width * sizeof *variables);
            }
        }
    }
    pdeme_row_set_release(&chosen);
    pdeme_sorter_release(&sorter);
    return has_room;
}

static void append_new(pdeme_population *rivals, pdeme_row_set *seen, const pdeme_population *from,
                       bool takes_failed)
{
    for (size_t i = 0; i < from->count; i++) {
        if ((takes_failed || !pdeme_has_failed(from, i)) &&
            pdeme_row_set_add(seen, pdeme_row(from, PDEME_VARIABLES, i))) {
            pdeme_population_copy_member(rivals, rivals->count++, from, i);
        }
    }
}

static void start_over_with(pdeme_island *island, const pdeme_population *rivals)
{
    const pdeme_habitat *habitat = island->habitat;
    const size_t capacity = pdeme_capacity_of(habitat->kind, &habitat->setup);
    size_t most = capacity;
    for (size_t first = 0; first < rivals->count; most = habitat->setup.population) {
        const size_t left = rivals->count - first;
        const pdeme_population part =
            pdeme_population_view(rivals, first, left < most ? left : most);
        (first == 0 ? habitat->kind->adopt : habitat->kind->admit)(island->algorithm, &part);
        first += part.count;
    }
}

bool pdeme_refresh_tell(pdeme_island *island, const pdeme_population *designs)
{
    const pdeme_population *members = pdeme_island_members(island);
    const size_t most = designs->count + members->count;
    pdeme_population rivals = pdeme_population_like(members);
    pdeme_row_set seen;
    const bool has_room = pdeme_row_set_init(&seen, members->width[PDEME_VARIABLES], most) &&
                          pdeme_population_reserve(&rivals, most);
    if (has_room) {
        pdeme_row_set_start(&seen, most);
        append_new(&rivals, &seen, designs, false);
        append_new(&rivals, &seen, members, true);
        append_new(&rivals, &seen, designs, true);
        start_over_with(island, &rivals);
    }
    pdeme_row_set_release(&seen);
    pdeme_population_release(&rivals);
    return has_room;
}
