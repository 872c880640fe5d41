#include "tests/comm/send_tap.h"
#include "tests/support/mpi_harness.h"

#include <stdio.h>

static send_log sends;
static bool delay_next;
static int stalls_left;
static bool plays_mpich_5;

static struct {
    bool waiting;
    int destination;
    int tag;
    int size;
    char bytes[256];
} delayed;

send_log send_tap_take_log(void)
{
    const send_log taken = sends;
    sends = (send_log){0};
    return taken;
}

void send_tap_delay_next(void)
{
    delay_next = true;
}

void send_tap_stall_transfers(int count)
{
    stalls_left = count;
}

void send_tap_play_mpich_5(bool plays)
{
    plays_mpich_5 = plays;
}

int MPI_Get_library_version(char *text, int *length)
{
    if (!plays_mpich_5) {
        return PMPI_Get_library_version(text, length);
    }
    *length = snprintf(text, MPI_MAX_LIBRARY_VERSION_STRING, "MPICH Version:      5.0.2");
    return MPI_SUCCESS;
}

int MPI_Irecv(void *data, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    if (plays_mpich_5) {
        ck_assert_int_ne(source, MPI_ANY_SOURCE);
    }
    return PMPI_Irecv(data, count, type, source, tag, comm, request);
}

/* Only the test for a head asks for a status. */
int MPI_Test(MPI_Request *request, int *done, MPI_Status *status)
{
    if (status == MPI_STATUS_IGNORE && stalls_left > 0) {
        stalls_left--;
        *done = 0;
        return MPI_SUCCESS;
    }
    return PMPI_Test(request, done, status);
}

static void before_send(const void *data, int size, int destination, MPI_Comm comm)
{
    if (sends.count < SEND_LOG_LENGTH) {
        sends.destination[sends.count] = destination;
        sends.data[sends.count] = data;
        sends.size[sends.count] = size;
    }
    sends.count++;
    if (delayed.waiting && delayed.destination == destination) {
        delayed.waiting = false;
        PMPI_Send(delayed.bytes, delayed.size, MPI_BYTE, destination, delayed.tag, comm);
    }
}

int MPI_Isend(const void *data, int count, MPI_Datatype type, int destination, int tag,
              MPI_Comm comm, MPI_Request *request)
{
    before_send(data, count, destination, comm);
    if (!delay_next) {
        return PMPI_Isend(data, count, type, destination, tag, comm, request);
    }
    ck_assert(type == MPI_BYTE && (size_t)count <= sizeof delayed.bytes);
    delay_next = false;
    delayed.waiting = true;
    delayed.destination = destination;
    delayed.tag = tag;
    delayed.size = count;
    memcpy(delayed.bytes, data, (size_t)count);
    *request = MPI_REQUEST_NULL;
    return MPI_SUCCESS;
}

int MPI_Issend(const void *data, int count, MPI_Datatype type, int destination, int tag,
               MPI_Comm comm, MPI_Request *request)
{
    before_send(data, count, destination, comm);
    return PMPI_Issend(data, count, type, destination, tag, comm, request);
}
