#include "operators/random.h"

#include <Random123/philox.h>
#include <stddef.h>

pdeme_rng pdeme_rng_open(pdeme_stream_key key, pdeme_purpose purpose)
{
    const philox4x32_key_t seed = {{(uint32_t)key.seed, (uint32_t)(key.seed >> 32)}};
    pdeme_rng rng;
    for (size_t half = 0; half < 2; half++) {
        const uint32_t use = (uint32_t)key.attempt << 16 | (2 * (uint32_t)purpose + (uint32_t)half);
        const philox4x32_ctr_t counter = {
            {(uint32_t)key.generation, (uint32_t)(key.generation >> 32), key.island, use}};
        const philox4x32_ctr_t words = philox4x32(counter, seed);
        rng.state[2 * half] = (uint64_t)words.v[1] << 32 | words.v[0];
        rng.state[2 * half + 1] = (uint64_t)words.v[3] << 32 | words.v[2];
    }
    return rng;
}
