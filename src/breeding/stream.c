#include "src/breeding/stream.h"
#include "operators/genes/gene.h"

static pdeme_rng *rng_of(pdeme_random *face)
{
    return &((pdeme_stream *)face)->rng;
}

static uint64_t bits(pdeme_random *self)
{
    return pdeme_rng_bits(rng_of(self));
}

static double unit(pdeme_random *self)
{
    return pdeme_rng_unit(rng_of(self));
}

static double normal(pdeme_random *self)
{
    return pdeme_rng_normal(rng_of(self));
}

static uint32_t below(pdeme_random *self, uint32_t bound)
{
    return bound > 0 ? pdeme_rng_below(rng_of(self), bound) : 0;
}

pdeme_stream pdeme_stream_of(pdeme_rng rng)
{
    return (pdeme_stream){{bits, unit, normal, below}, rng};
}
