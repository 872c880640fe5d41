#include "src/run/guests.h"
#include "src/run/run.h"

static void take_new_roster(pdeme_run *run)
{
    const pdeme_comm *comm = run->post.comm;
    const pdeme_roster former = run->roster;
    run->roster = pdeme_roster_with_guests(former.islands, comm->rank, comm->size);
    pdeme_sharing_follow_roster(&run->sharing, &former);
    run->pulse = (pdeme_pulse){&run->post, &run->roster};
}

pdeme_status pdeme_run_open_door(pdeme_run *run, pdeme_error *err)
{
    const size_t most_ranks = (size_t)run->post.comm->group->whole->size;
    pdeme_rank_time *times = calloc(most_ranks, sizeof *times);
    if (!times) {
        return PDEME_NO_MEMORY(err);
    }
    free(run->chronicle->times);
    run->chronicle->times = times;
    run->chronicle->has_guests = run->door.is_open = true;
    take_new_roster(run);
    return PDEME_OK;
}

bool pdeme_run_takes_guests(const pdeme_run *run)
{
    return run->door.is_open && !run->gave_up && !pdeme_run_is_flagged(run);
}

static pdeme_status tell_guests(pdeme_run *run, const int *ranks, size_t count, pdeme_error *err)
{
    for (int guest = 1; guest < run->roster.ranks; guest++) {
        pdeme_writer writer = pdeme_post_begin(PDEME_NEWCOMERS);
        pdeme_write_count(&writer, count);
        for (size_t i = 0; i < count; i++) {
            pdeme_write_count(&writer, (uint64_t)ranks[i]);
        }
        PDEME_TRY(pdeme_post_send(&run->post, guest, &writer, err));
    }
    return PDEME_OK;
}

pdeme_status pdeme_run_admit(pdeme_run *run, const int *ranks, size_t count, pdeme_error *err)
{
    PDEME_TRY(tell_guests(run, ranks, count, err));
    pdeme_group_add(run->post.comm->group, ranks, count);
    take_new_roster(run);
    return PDEME_OK;
}

pdeme_invitation pdeme_run_invitation(const pdeme_run *run)
{
    return (pdeme_invitation){run->plan->text, run->folder, run->identity, run->is_resumed,
                              run->follows_death};
}

static pdeme_status move_in(pdeme_run *run, const pdeme_invitation *invitation, pdeme_comm *comm,
                            pdeme_error *err)
{
    PDEME_TRY(pdeme_plan_parse(invitation->study, strlen(invitation->study), &run->plan, err));
    run->plan->binding = &run->binding;
    run->roster = pdeme_roster_with_guests(run->plan->settings.islands, comm->rank, comm->size);
    PDEME_TRY(pdeme_run_equip(run, comm, err));
    run->door.is_open = true;
    run->identity = invitation->identity;
    run->is_resumed = invitation->is_resumed;
    run->follows_death = invitation->follows_death;
    run->folder = strdup(invitation->folder);
    if (!run->folder) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_status status = pdeme_run_open_own_log(run, err);
    if (status == PDEME_OK) {
        status = pdeme_run_open_own_journals(run, err);
    }
    if (status != PDEME_OK) {
        pdeme_run_note_failure(run, status, err);
    }
    return PDEME_OK;
}

pdeme_status pdeme_run_join(const pdeme_invitation *invitation, pdeme_group *group, pdeme_run **out,
                            pdeme_error *err)
{
    *out = calloc(1, sizeof **out);
    return pdeme_comm_break_on(&group->comm, *out ? move_in(*out, invitation, &group->comm, err)
                                                  : PDEME_NO_MEMORY(err));
}

pdeme_status pdeme_run_hear_of_guests(pdeme_run *run, pdeme_message *message, pdeme_error *err)
{
    const uint64_t count = pdeme_read_count(&message->reader);
    for (uint64_t i = 0; i < count; i++) {
        const int rank = (int)pdeme_read_count(&message->reader);
        pdeme_group_add(run->post.comm->group, &rank, 1);
    }
    run->door.is_open = count > 0;
    take_new_roster(run);
    return pdeme_read_end(&message->reader, err);
}

pdeme_status pdeme_run_close_door(pdeme_run *run, pdeme_error *err)
{
    pdeme_door *door = &run->door;
    if (door->is_open && run->roster.rank == 0) {
        door->is_open = false;
        return tell_guests(run, NULL, 0, err);
    }
    if (door->is_open && run->gave_up && !door->has_asked_to_close) {
        door->has_asked_to_close = true;
        return pdeme_post_tell(&run->post, 0, PDEME_ABORT, 0, err);
    }
    return PDEME_OK;
}
