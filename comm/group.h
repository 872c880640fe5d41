/* Some of a communicator's ranks, as a communicator of their own. No call here sends a message, so
 * the other ranks need not know of it, and it can take more members while it is in use. */
#ifndef PDEME_COMM_GROUP_H
#define PDEME_COMM_GROUP_H

#include "comm/comm.h"

enum { PDEME_MOST_GROUPS = 1 << 30 };

struct pdeme_group {
    pdeme_comm comm; /* a member's rank in it is its place in `members` */
    pdeme_comm *whole;
    pdeme_channel first_channel;
    int *members; /* their ranks in the whole */
    int *places;  /* of each rank of the whole, or PDEME_NO_RANK */
};

/* All members give the same list, and the same `number`: one from 1 that no other group has had.
 * Returns NULL if memory runs out. */
pdeme_group *pdeme_group_create(pdeme_comm *whole, uint64_t number, const int *members,
                                size_t count);

/* Every member must add the same ranks in the same order, but may do so at another time. A
 * newcomer's messages wait until then. */
void pdeme_group_add(pdeme_group *group, const int *members, size_t count);

/* Moves the members' letters from the inbox of the whole to the group's. */
void pdeme_group_collect(pdeme_group *group);

/* Accepts NULL. */
void pdeme_group_destroy(pdeme_group *group);

#endif
