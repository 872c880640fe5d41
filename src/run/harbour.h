/* The migrants that come to one island, until it takes them in. */
#ifndef PDEME_RUN_HARBOUR_H
#define PDEME_RUN_HARBOUR_H

#include "src/run/island.h"

typedef struct pdeme_harbour {
    pdeme_neighbours sources;
    /* Packed batches, marked with their source and the generation after which they left. */
    pdeme_letters *early; /* from each source */
    pdeme_letters due;
    size_t sources_due;
} pdeme_harbour;

/* Returns false if memory runs out. The harbour must be released either way. */
bool pdeme_harbour_init(pdeme_harbour *harbour, const pdeme_island *island);
void pdeme_harbour_release(pdeme_harbour *harbour);

/* Keeps the rest of a message of migrants, whose destination has been read. */
pdeme_status pdeme_harbour_keep(pdeme_harbour *harbour, const pdeme_island *island,
                                pdeme_message *message, pdeme_error *err);

/* Whether all are here that must come before the island's next generation. Under async none must.
 */
bool pdeme_harbour_is_ready(pdeme_harbour *harbour, const pdeme_island *island);

/* Has the island take in those that are due, and overwrites its batch. Unless `passages` is NULL,
 * it gets a row for each of them. */
pdeme_status pdeme_harbour_land(pdeme_harbour *harbour, pdeme_island *island,
                                pdeme_population *passages, pdeme_error *err);

#endif
