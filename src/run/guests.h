/* A run that takes more ranks while it evolves. Its first rank hosts all islands. The others are
 * guests, which evaluate as a crew does, and stay to the end.
 *
 * Each rank hears of newcomers from the first one, and then takes its place in the larger roster.
 * None leaves off work before it has heard that no more will come, so all end on one roster. */
#ifndef PDEME_RUN_GUESTS_H
#define PDEME_RUN_GUESTS_H

#include "comm/group.h"
#include "src/run/post.h"

#include <polydeme/run.h>

typedef struct pdeme_door {
    bool is_open;
    bool has_asked_to_close;
} pdeme_door;

/* What a guest must know of the run. */
typedef struct pdeme_invitation {
    const char *study; /* the plan's text */
    const char *folder;
    uint64_t identity;
    bool is_resumed;
    bool follows_death;
} pdeme_invitation;

/* For a run that has not started, on a group of this rank alone. */
pdeme_status pdeme_run_open_door(pdeme_run *run, pdeme_error *err);

bool pdeme_run_takes_guests(const pdeme_run *run);

/* On the first rank, while it takes guests. The caller then brings each newcomer the invitation and
 * the group's members. */
pdeme_status pdeme_run_admit(pdeme_run *run, const int *ranks, size_t count, pdeme_error *err);

pdeme_invitation pdeme_run_invitation(const pdeme_run *run);

/* Makes a guest's part of the run, which is then scheduled like any other. The others wait for it,
 * so every failure is PDEME_COMM_BROKEN. Destroy `*out` even then. */
pdeme_status pdeme_run_join(const pdeme_invitation *invitation, pdeme_group *group, pdeme_run **out,
                            pdeme_error *err);

/* Takes a list of newcomers, or the empty one that closes the door. */
pdeme_status pdeme_run_hear_of_guests(pdeme_run *run, pdeme_message *message, pdeme_error *err);

/* For a rank that would leave off work. It may once the door is no longer open. */
pdeme_status pdeme_run_close_door(pdeme_run *run, pdeme_error *err);

#endif
