#include "tests/comm/team.h"

team team_join(MPI_Comm mpi)
{
    team ranks = {.mpi = mpi};
    MPI_Comm_rank(mpi, &ranks.rank);
    MPI_Comm_size(mpi, &ranks.size);
    ASSERT_OK(pdeme_comm_create_mpi(mpi, &ranks.comm, &err));
    ck_assert_int_eq(pdeme_comm_rank(ranks.comm), ranks.rank);
    ck_assert_int_eq(pdeme_comm_size(ranks.comm), ranks.size);
    return ranks;
}

void team_leave(team ranks)
{
    pdeme_comm_destroy(ranks.comm);
}

size_t team_load_size(team ranks, int load)
{
    /* A payload of up to 4096 bytes rides with its size. */
    static const size_t uneven[] = {13, 0, 4097, 1, 4096, 70001, 4095};
    const size_t rank = (size_t)ranks.rank;
    if (load == LOAD_EMPTY) {
        return 0;
    }
    /* Megabytes from all of 16 ranks would cost seconds and take no other path. */
    if (load == LOAD_MEGABYTES && (ranks.rank == 0 || ranks.rank == ranks.size - 1)) {
        return (2 << 20) + 4099 * rank + 5;
    }
    return uneven[rank % (sizeof uneven / sizeof *uneven)];
}

pdeme_bytes team_payload(team ranks, int load)
{
    return sample_bytes((uint64_t)ranks.rank, team_load_size(ranks, load));
}

pdeme_bytes oracle_gather(team ranks, pdeme_bytes own, pdeme_bytes *parts)
{
    const int own_size = (int)own.size;
    int sizes[ranks.size];
    int starts[ranks.size];
    MPI_Request request;
    MPI_Iallgather(&own_size, 1, MPI_INT, sizes, 1, MPI_INT, ranks.mpi, &request);
    mpi_harness_wait(&request);
    int total = 0;
    for (int rank = 0; rank < ranks.size; rank++) {
        starts[rank] = total;
        total += sizes[rank];
    }
    char *all = malloc((size_t)total + 1);
    ck_assert_ptr_nonnull(all);
    MPI_Iallgatherv(own.data, own_size, MPI_BYTE, all, sizes, starts, MPI_BYTE, ranks.mpi,
                    &request);
    mpi_harness_wait(&request);
    for (int rank = 0; parts && rank < ranks.size; rank++) {
        parts[rank] = (pdeme_bytes){all + starts[rank], (size_t)sizes[rank]};
    }
    return (pdeme_bytes){all, (size_t)total};
}

pdeme_bytes oracle_broadcast(team ranks, int root, pdeme_bytes own)
{
    int size = (int)own.size;
    MPI_Request request;
    MPI_Ibcast(&size, 1, MPI_INT, root, ranks.mpi, &request);
    mpi_harness_wait(&request);
    const pdeme_bytes copy = {malloc((size_t)size + 1), (size_t)size};
    ck_assert_ptr_nonnull(copy.data);
    if (ranks.rank == root && size > 0) {
        memcpy(copy.data, own.data, own.size);
    }
    MPI_Ibcast(copy.data, size, MPI_BYTE, root, ranks.mpi, &request);
    mpi_harness_wait(&request);
    return copy;
}

void oracle_reduce(team ranks, pdeme_reduction reduction, double *values, size_t count)
{
    const MPI_Op operation[] = {
        [PDEME_MAX] = MPI_MAX, [PDEME_MIN] = MPI_MIN, [PDEME_SUM] = MPI_SUM};
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, (int)count, MPI_DOUBLE, operation[reduction], ranks.mpi,
                   &request);
    mpi_harness_wait(&request);
}
