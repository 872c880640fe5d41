/* A random stream in the form that users' callbacks draw from. */
#ifndef PDEME_BREEDING_STREAM_H
#define PDEME_BREEDING_STREAM_H

#include "operators/random.h"

#include <polydeme/model.h>

typedef struct pdeme_stream {
    pdeme_random face; /* first, so that it leads back here */
    pdeme_rng rng;
} pdeme_stream;

pdeme_stream pdeme_stream_of(pdeme_rng rng);

#endif
