#include "comm/group.h"

/* The channels of a group lie above those of the whole, and of the groups before it. */
enum { CHANNEL_BITS = 34 };

pdeme_group *pdeme_group_create(pdeme_comm *whole, uint64_t number, const int *members,
                                size_t count)
{
    const size_t ranks = (size_t)whole->size;
    pdeme_group *group = malloc(sizeof *group + 2 * ranks * sizeof(int));
    if (!group) {
        return NULL;
    }
    int *lists = (int *)(group + 1);
    *group = (pdeme_group){{.transport = whole->transport, .faults = whole->faults, .group = group},
                           whole,
                           number << CHANNEL_BITS,
                           lists,
                           lists + ranks};
    for (size_t rank = 0; rank < ranks; rank++) {
        group->places[rank] = PDEME_NO_RANK;
    }
    pdeme_group_add(group, members, count);
    group->comm.rank = group->places[whole->rank];
    return group;
}

void pdeme_group_add(pdeme_group *group, const int *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        group->places[members[i]] = group->comm.size;
        group->members[group->comm.size++] = members[i];
    }
}

void pdeme_group_collect(pdeme_group *group)
{
    pdeme_letters *inbox = &group->whole->inbox;
    pdeme_letter *next = inbox->first;
    *inbox = (pdeme_letters){0};
    for (pdeme_letter *letter; (letter = next);) {
        next = letter->next;
        const bool is_ours = (letter->channel ^ group->first_channel) >> CHANNEL_BITS == 0 &&
                             group->places[letter->source] != PDEME_NO_RANK;
        if (is_ours) {
            letter->source = group->places[letter->source];
            letter->channel -= group->first_channel;
        }
        pdeme_letters_push(is_ours ? &group->comm.inbox : inbox, letter);
    }
}

void pdeme_group_destroy(pdeme_group *group)
{
    if (group) {
        pdeme_letters_release(&group->comm.inbox);
    }
    free(group);
}
