#include "benchmarks/simulated/rank.h"

#include <mpi.h>
#include <simgrid/actor.h>
#include <simgrid/semaphore.h>

static simulated_rank *ranks;

static void create_records(int count)
{
    ranks = xbt_new0(simulated_rank, (size_t)count);
    for (int i = 0; i < count; i++) {
        ranks[i].number = i;
        ranks[i].is_peer = xbt_new0(bool, (size_t)count);
    }
}

void rank_enrol(void)
{
    int number = 0;
    int count = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &number);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    if (!ranks) {
        create_records(count);
    }
    ranks[number].bell = sg_sem_init(0);
    sg_actor_self_set_data(&ranks[number]);
}

simulated_rank *this_rank(void)
{
    return sg_actor_self_get_data();
}

simulated_rank *rank_numbered(int number)
{
    return &ranks[number];
}
