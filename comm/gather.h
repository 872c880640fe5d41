/* g_exchange_v in two halves, for callers that step the hypercube themselves. */
#ifndef PDEME_COMM_GATHER_H
#define PDEME_COMM_GATHER_H

#include "comm/hypercube.h"
#include "internal/population.h"

pdeme_hypercube pdeme_gather_members_start(pdeme_comm *comm, pdeme_channel channel,
                                           const pdeme_population *own);

/* Appends every rank's members to `all`, and frees what the finished cube holds. */
pdeme_status pdeme_gather_members_end(pdeme_hypercube *cube, pdeme_population *all,
                                      pdeme_error *err);

#endif
