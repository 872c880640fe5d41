/* Groups of ranks within a communicator. */
#include "comm/group.h"
#include "tests/comm/team.h"

enum { MOST_RANKS = 16, COLOURS = 2 };

/* Its members are in falling order, so that no rank keeps its number. */
START_TEST(groups_side_by_side_gather_their_own_members_bytes)
{
    const team all = team_join(MPI_COMM_WORLD);
    const int colour = all.rank % COLOURS;
    int members[MOST_RANKS];
    size_t count = 0;
    for (int rank = all.size - 1; rank >= 0; rank--) {
        if (rank % COLOURS == colour) {
            members[count++] = rank;
        }
    }
    pdeme_group *group = pdeme_group_create(all.comm, 1 + (uint64_t)colour, members, count);
    ck_assert_int_eq(members[group->comm.rank], all.rank);
    const pdeme_bytes own = team_payload(all, LOAD_UNEVEN);
    pdeme_bytes expected[MOST_RANKS];
    const pdeme_bytes everything = oracle_gather(all, own, expected);
    pdeme_bytes *gathered = NULL;
    ASSERT_OK(pdeme_comm_g_exchange(&group->comm, own.data, own.size, &gathered, &err));
    for (size_t i = 0; i < count; i++) {
        assert_same_bytes(gathered[i], expected[members[i]]);
    }
    free(gathered);
    free(everything.data);
    free(own.data);
    pdeme_group_destroy(group);
    team_leave(all);
}
END_TEST

START_TEST(a_newcomers_message_waits_until_it_is_a_member)
{
    const team all = team_join(MPI_COMM_WORLD);
    const int members[] = {0, all.size - 1};
    const bool is_newcomer = all.rank > 0 && all.rank == members[1];
    pdeme_group *group = pdeme_group_create(all.comm, 1, members, is_newcomer ? 2 : 1);
    if (is_newcomer) {
        ASSERT_OK(pdeme_comm_isend(&group->comm, 0, 7, "group", sizeof "group", &err));
        ASSERT_OK(pdeme_comm_isend(all.comm, 0, 7, "whole", sizeof "whole", &err));
    } else if (all.rank == 0 && all.size > 1) {
        pdeme_bytes bytes;
        int sender = 0;
        ASSERT_OK(pdeme_comm_recv(all.comm, PDEME_ANY_RANK, 7, &bytes, NULL, &err));
        ck_assert_str_eq(bytes.data, "whole");
        free(bytes.data);
        ASSERT_OK(pdeme_comm_irecv(&group->comm, PDEME_ANY_RANK, 7, &bytes, &sender, &err));
        ck_assert_int_eq(sender, PDEME_NO_RANK);
        pdeme_group_add(group, members + 1, 1);
        ASSERT_OK(pdeme_comm_recv(&group->comm, PDEME_ANY_RANK, 7, &bytes, &sender, &err));
        ck_assert_str_eq(bytes.data, "group");
        ck_assert_int_eq(sender, 1);
        free(bytes.data);
    }
    pdeme_group_destroy(group);
    team_leave(all);
}
END_TEST

void run_group_tests(void)
{
    mpi_harness_run(groups_side_by_side_gather_their_own_members_bytes);
    mpi_harness_run(a_newcomers_message_waits_until_it_is_a_member);
}
