/* What a rank remembers of those that it talks to. It grows with them, not with the job. */
#ifndef PDEME_COMM_PEERS_H
#define PDEME_COMM_PEERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pdeme_peer {
    int rank;
    bool known; /* false for an empty slot */
    bool sent_to;
    struct pdeme_transfer *newest_receive; /* NULL unless one is under way */
} pdeme_peer;

/* A hash table. Zero it to begin, and free `slots` to end. */
typedef struct pdeme_peers {
    pdeme_peer *slots;
    size_t slot_count;
    size_t count;
} pdeme_peers;

/* Returns NULL for a stranger. */
pdeme_peer *pdeme_peers_find(const pdeme_peers *peers, int rank);

/* Finds a peer, or adds it, which may move the others. Returns NULL if memory ran out. */
pdeme_peer *pdeme_peers_meet(pdeme_peers *peers, int rank);

#endif
