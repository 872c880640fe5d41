#include "src/run/seeds.h"

enum { HALF = 1 << 30 };

void pdeme_draw_seeds(const pdeme_settings *settings, pdeme_stream_key key,
                      pdeme_population *designs)
{
    if (designs->width[PDEME_SEED] == 0) {
        return;
    }
    const bool is_shared = settings->seeds == PDEME_SEED_FOR_GENERATION;
    key.island = is_shared ? 0 : key.island;
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_SEEDS);
    double *seeds = designs->column[PDEME_SEED];
    for (size_t i = 0; i < designs->count; i++) {
        seeds[i] = is_shared && i > 0
                       ? seeds[0]
                       : 1 + pdeme_rng_below(&rng, HALF - (uint32_t)settings->repeats);
    }
}

uint64_t pdeme_first_unseen_seed(const pdeme_settings *settings)
{
    pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){.seed = settings->seed}, PDEME_FOR_SEEDS);
    return HALF + (uint64_t)pdeme_rng_below(&rng, HALF / 2);
}
