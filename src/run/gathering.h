/* The g_exchange of a generation's offspring among the hosts, for an algorithm that is told them
 * all. It makes the hypercube's moves with the run's own messages, so that an abort can cut it
 * short. No call waits. */
#ifndef PDEME_RUN_GATHERING_H
#define PDEME_RUN_GATHERING_H

#include "internal/population.h"
#include "src/run/post.h"
#include "src/run/roster.h"

typedef struct pdeme_gathering {
    pdeme_post *post;
    const pdeme_roster *roster;
    /* This host's at first, and at last those of all islands, in their order. */
    pdeme_population offspring;
    pdeme_population spare;
    uint64_t turn; /* counts the rounds of all generations, alike on every host */
    bool has_sent; /* in this turn */
    pdeme_letters early;
} pdeme_gathering;

/* Borrows `post` and `roster`. */
pdeme_gathering pdeme_gathering_of(pdeme_post *post, const pdeme_roster *roster,
                                   const pdeme_population *shape);
void pdeme_gathering_release(pdeme_gathering *gathering);

pdeme_status pdeme_gathering_receive(pdeme_gathering *gathering, pdeme_message *message,
                                     pdeme_error *err);

/* Goes as far as the messages allow. After it has set `*done`, the next call begins anew. */
pdeme_status pdeme_gathering_step(pdeme_gathering *gathering, bool *done, pdeme_error *err);

#endif
