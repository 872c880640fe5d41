#include "operators/selection.h"

void pdeme_select_survivors(pdeme_ranking *ranking, pdeme_points points, size_t keep,
                            pdeme_chain_link *links, double *crowding)
{
    const uint32_t *start = ranking->front_start;
    for (size_t front = 0; front < ranking->fronts && start[front] < keep; front++) {
        if (start[front + 1] <= keep) {
            pdeme_crowd(ranking, points, front, crowding);
        } else {
            pdeme_thin(ranking, points, front, keep - start[front], links, crowding);
        }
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

void pdeme_draw_members(size_t members, pdeme_rng rng, uint32_t *deck, size_t count)
{
    for (uint32_t i = 0; i < members; i++) {
        deck[i] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        pdeme_swap_indices(deck, i, i + pdeme_rng_below(&rng, (uint32_t)members - i));
    }
}
