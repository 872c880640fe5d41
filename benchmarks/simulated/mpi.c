/* Passes the library's MPI calls on to SMPI, and counts the messages. */
#include "benchmarks/simulated/clock.h"
#include "benchmarks/simulated/rank.h"
#include "benchmarks/simulated/wait.h"

#include <mpi.h>

static int returning(int code)
{
    enter_library();
    return code;
}

static void meet(simulated_rank *rank, const simulated_rank *peer, size_t bytes)
{
    rank->usage.bytes += bytes;
    rank->usage.peers += !rank->is_peer[peer->number];
    rank->is_peer[peer->number] = true;
    rank->transfers_under_way++;
}

/* The library sends MPI_BYTE alone, on a duplicate of the world. */
static void begin_send(int destination, int bytes)
{
    leave_library();
    pay_for_work();
    simulated_rank *sender = this_rank();
    simulated_rank *receiver = rank_numbered(destination);
    sender->usage.sent++;
    receiver->usage.received++;
    meet(sender, receiver, (size_t)bytes);
    meet(receiver, sender, (size_t)bytes);
    wake(receiver);
}

int __wrap_MPI_Isend(const void *data, int count, MPI_Datatype type, int destination, int tag,
                     MPI_Comm comm, MPI_Request *request)
{
    begin_send(destination, count);
    return returning(PMPI_Isend(data, count, type, destination, tag, comm, request));
}

int __wrap_MPI_Issend(const void *data, int count, MPI_Datatype type, int destination, int tag,
                      MPI_Comm comm, MPI_Request *request)
{
    begin_send(destination, count);
    return returning(PMPI_Issend(data, count, type, destination, tag, comm, request));
}

int __wrap_MPI_Irecv(void *data, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                     MPI_Request *request)
{
    leave_library();
    pay_for_work();
    return returning(PMPI_Irecv(data, count, type, source, tag, comm, request));
}

/* A cancelled receive ends like any other, though nothing was sent. */
int __wrap_MPI_Cancel(MPI_Request *request)
{
    leave_library();
    this_rank()->transfers_under_way++;
    return returning(PMPI_Cancel(request));
}

int __wrap_MPI_Test(MPI_Request *request, int *done, MPI_Status *status)
{
    simulated_rank *rank = this_rank();
    if (*request == MPI_REQUEST_NULL || rank->transfers_under_way == 0) {
        *done = *request == MPI_REQUEST_NULL;
        return MPI_SUCCESS;
    }
    leave_library();
    const int code = PMPI_Test(request, done, status);
    const bool has_ended = *request == MPI_REQUEST_NULL;
    rank->transfers_under_way -= has_ended;
    rank->stirred |= has_ended;
    return returning(code);
}

/* SMPI does not implement it. */
int __wrap_MPI_Comm_idup(MPI_Comm parent, MPI_Comm *copy, MPI_Request *request)
{
    leave_library();
    *request = MPI_REQUEST_NULL;
    return returning(PMPI_Comm_dup(parent, copy));
}
