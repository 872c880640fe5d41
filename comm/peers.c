#include "comm/peers.h"

#include <stdint.h>
#include <stdlib.h>

enum { FIRST_SLOT_COUNT = 8 };

/* The slot that holds `rank`, or the empty one where it belongs. */
static pdeme_peer *slot_of(const pdeme_peers *peers, int rank)
{
    /* Fibonacci hashing, since a hypercube's neighbours share their low bits. */
    const uint64_t fraction = (uint32_t)((uint32_t)rank * UINT32_C(0x9E3779B9));
    size_t at = (fraction * peers->slot_count) >> 32;
    while (peers->slots[at].known && peers->slots[at].rank != rank) {
        at = at + 1 < peers->slot_count ? at + 1 : 0;
    }
    return &peers->slots[at];
}

static bool grow(pdeme_peers *peers)
{
    pdeme_peers grown = *peers;
    grown.slot_count = peers->slot_count > 0 ? 2 * peers->slot_count : FIRST_SLOT_COUNT;
    grown.slots = calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < peers->slot_count; i++) {
        if (peers->slots[i].known) {
            *slot_of(&grown, peers->slots[i].rank) = peers->slots[i];
        }
    }
    free(peers->slots);
    *peers = grown;
    return true;
}

pdeme_peer *pdeme_peers_find(const pdeme_peers *peers, int rank)
{
    pdeme_peer *peer = peers->count > 0 ? slot_of(peers, rank) : NULL;
    return peer && peer->known ? peer : NULL;
}

pdeme_peer *pdeme_peers_meet(pdeme_peers *peers, int rank)
{
    pdeme_peer *peer = pdeme_peers_find(peers, rank);
    if (!peer && (2 * peers->count < peers->slot_count || grow(peers))) {
        peer = slot_of(peers, rank);
        *peer = (pdeme_peer){.rank = rank, .known = true};
        peers->count++;
    }
    return peer;
}
