#include "operators/selection.h"
#include "operators/crowding.h"

void pdeme_select_survivors(pdeme_ranking *ranking, pdeme_points points, size_t keep,
                            double *crowding)
{
    size_t front = 0;
    for (; front < ranking->fronts && ranking->front_start[front] < keep; front++) {
        pdeme_crowd(ranking, points, front, crowding);
    }
    if (ranking->front_start[front] <= keep) {
        return;
    }
    uint32_t *members = ranking->order + ranking->front_start[front - 1];
    const size_t count = ranking->front_start[front] - ranking->front_start[front - 1];
    pdeme_keyed *items = ranking->sorter.items;
    for (size_t i = 0; i < count; i++) {
        items[i] = (pdeme_keyed){-crowding[members[i]], members[i]};
    }
    pdeme_sort(&ranking->sorter, count);
    for (size_t i = 0; i < count; i++) {
        members[i] = items[i].index;
    }
}

static void shuffle(uint32_t *deck, size_t count, pdeme_rng *rng)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = pdeme_rng_below(rng, i + 1);
        deck[i] = i;
        deck[i] = deck[other];
        deck[other] = i;
    }
}

void pdeme_tournament(const pdeme_standing *standing, size_t members, pdeme_rng rng, uint32_t *deck,
                      uint32_t *winners, size_t count)
{
    for (size_t i = 0, dealt = members; i < count; i++, dealt += 2) {
        if (dealt + 2 > members) {
            shuffle(deck, members, &rng);
            dealt = 0;
        }
        const uint32_t *rivals = deck + dealt;
        winners[i] = rivals[pdeme_stands_above(standing[rivals[1]], standing[rivals[0]])];
    }
}
