/* Times the broadcast or g_exchange beside MPI's size-then-data collectives. See collectives.py.
 *
 * Usage: collectives broadcast|broadcast_in_turn|g_exchange ROUNDS BYTES...
 * Each round prints a line of the size and the seconds per call of each side, or nan. */
#include "comm/idle.h"
#include "internal/clock.h"

#include <polydeme/mpi.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum side { POLYDEME, POLLED, BLOCKING, SIDE_COUNT } side;

enum { FEWEST_ROUNDS = 3 };
/* Short samples are seldom interrupted, but must outlast the spread of the ranks' starts. */
static const double sample_seconds_per_rank = 3e-4;
static const double seconds_per_size = 3.0;
/* On shared cores a blocking call can take minutes. One that is this many times slower than the
 * polled form is left out of the rounds, and after one that is also a long call, it is given up. */
static const double hopeless_ratio = 5.0;
static const double long_call_seconds = 1.0;

typedef struct bench {
    pdeme_comm *comm;
    int rank;
    int ranks;
    int samples;
    bool gathers;
    bool root_moves;
    bool blocking_given_up;
    pdeme_bytes own;
    pdeme_bytes *parts; /* each rank's payload, as the latest call delivered it */
    int *sizes;
    int *starts;
} bench;

static void require(bool holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "collectives: %s\n", complaint);
        MPI_Abort(MPI_COMM_WORLD, 1);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t size)
{
    void *memory = malloc(size > 0 ? size : 1);
    require(memory, "out of memory");
    return memory;
}

static void await(MPI_Request *request)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        int done = 0;
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
        if (done) {
            return;
        }
    }
}

/* Also a barrier. */
static double greatest(double own)
{
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, &own, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD, &request);
    await(&request);
    return own;
}

static void mpi_broadcast(side form, void *data, int count, MPI_Datatype type, int root)
{
    if (form == BLOCKING) {
        MPI_Bcast(data, count, type, root, MPI_COMM_WORLD);
    } else {
        MPI_Request request;
        MPI_Ibcast(data, count, type, root, MPI_COMM_WORLD, &request);
        await(&request);
    }
}

/* This and gather() fill in `parts`, and return what is to be freed. */
static void *broadcast(bench *job, side form, int root)
{
    pdeme_bytes bytes = job->rank == root ? job->own : (pdeme_bytes){0};
    if (form == POLYDEME) {
        pdeme_error err;
        require(pdeme_comm_broadcast(job->comm, root, &bytes, &err) == PDEME_OK, err.message);
    } else {
        int size = (int)bytes.size;
        mpi_broadcast(form, &size, 1, MPI_INT, root);
        if (job->rank != root) {
            bytes = (pdeme_bytes){allocate((size_t)size), (size_t)size};
        }
        mpi_broadcast(form, bytes.data, size, MPI_BYTE, root);
    }
    job->parts[root] = bytes;
    return job->rank == root ? NULL : bytes.data;
}

static void *mpi_gather(bench *job, side form)
{
    const int size = (int)job->own.size;
    MPI_Request request;
    if (form == BLOCKING) {
        MPI_Allgather(&size, 1, MPI_INT, job->sizes, 1, MPI_INT, MPI_COMM_WORLD);
    } else {
        MPI_Iallgather(&size, 1, MPI_INT, job->sizes, 1, MPI_INT, MPI_COMM_WORLD, &request);
        await(&request);
    }
    int total = 0;
    for (int rank = 0; rank < job->ranks; rank++) {
        job->starts[rank] = total;
        total += job->sizes[rank];
    }
    char *all = allocate((size_t)total);
    if (form == BLOCKING) {
        MPI_Allgatherv(job->own.data, size, MPI_BYTE, all, job->sizes, job->starts, MPI_BYTE,
                       MPI_COMM_WORLD);
    } else {
        MPI_Iallgatherv(job->own.data, size, MPI_BYTE, all, job->sizes, job->starts, MPI_BYTE,
                        MPI_COMM_WORLD, &request);
        await(&request);
    }
    for (int rank = 0; rank < job->ranks; rank++) {
        job->parts[rank] = (pdeme_bytes){all + job->starts[rank], (size_t)job->sizes[rank]};
    }
    return all;
}

static void *gather(bench *job, side form)
{
    if (form != POLYDEME) {
        return mpi_gather(job, form);
    }
    pdeme_bytes *all = NULL;
    pdeme_error err;
    require(pdeme_comm_g_exchange(job->comm, job->own.data, job->own.size, &all, &err) == PDEME_OK,
            err.message);
    memcpy(job->parts, all, (size_t)job->ranks * sizeof *all);
    return all;
}

/* It differs from sample to sample, so that a result left in recycled memory cannot pass. */
static uint64_t word_of(int rank, int sample, size_t place)
{
    return (uint64_t)rank << 56 ^ (uint64_t)sample << 32 ^ place;
}

static void verify(const bench *job, int rank, int sample)
{
    const uint64_t *words = job->parts[rank].data;
    require(job->parts[rank].size == job->own.size, "a payload has the wrong size");
    uint64_t differences = 0;
    for (size_t i = 0; i < job->own.size / sizeof *words; i++) {
        differences |= words[i] ^ word_of(rank, sample, i);
    }
    require(differences == 0, "a payload has the wrong bytes");
}

/* The slowest rank's seconds for `calls` in a row. The last result is verified off the clock. */
static double time_calls(bench *job, side form, int calls, int round)
{
    const int sample = ++job->samples;
    uint64_t *words = job->own.data;
    for (size_t i = 0; i < job->own.size / sizeof *words; i++) {
        words[i] = word_of(job->rank, sample, i);
    }
    void *result = NULL;
    int root = 0;
    /* The second one wakes the ranks that fell asleep in the first. */
    greatest(greatest(0.0));
    const double start = pdeme_now();
    for (int call = 0; call < calls; call++) {
        free(result);
        root = job->root_moves ? (round + call) % job->ranks : 0;
        result = job->gathers ? gather(job, form) : broadcast(job, form, root);
    }
    const double seconds = greatest(pdeme_now() - start);
    for (int rank = 0; rank < job->ranks; rank++) {
        if (job->gathers || rank == root) {
            verify(job, rank, sample);
        }
    }
    free(result);
    return seconds;
}

/* The best of three, or of as many as time allows: the first may set up buffers or connections. */
static double trial(bench *job, side form, int calls)
{
    double best = INFINITY;
    double spent = 0.0;
    for (int i = 0; i < 3 && spent < long_call_seconds / 4; i++) {
        const double seconds = time_calls(job, form, calls, i);
        best = fmin(best, seconds);
        spent += seconds;
    }
    return best;
}

static void compare(bench *job, int rounds)
{
    const double shortest_sample = sample_seconds_per_rank * job->ranks;
    const double polled_call = trial(job, POLLED, 1);
    const double blocking_call = job->blocking_given_up ? NAN : trial(job, BLOCKING, 1);
    const bool hopeless = blocking_call > fmax(hopeless_ratio * polled_call, shortest_sample);
    const int sides = job->blocking_given_up || hopeless ? BLOCKING : SIDE_COUNT;
    job->blocking_given_up |= hopeless && blocking_call > long_call_seconds;
    /* MPICH is faster from rank 0, so a sample of a moving root must hold another too. */
    int calls = job->root_moves ? 2 : 1;
    while (trial(job, POLYDEME, calls) < shortest_sample) {
        calls *= 2;
    }

    double seconds[SIDE_COUNT] = {[BLOCKING] = blocking_call};
    const double deadline = pdeme_now() + seconds_per_size;
    for (int round = 1; round <= rounds; round++) {
        for (int turn = 0; turn < sides; turn++) {
            const side form = (side)((round + turn) % sides);
            seconds[form] = time_calls(job, form, calls, round) / calls;
        }
        if (job->rank == 0) {
            printf("%zu %g %g %g\n", job->own.size, seconds[POLYDEME], seconds[POLLED],
                   seconds[BLOCKING]);
        }
        if (round >= FEWEST_ROUNDS && greatest(pdeme_now() - deadline) > 0.0) {
            break;
        }
    }
}

int main(int argc, char **argv)
{
    bench job = {0};
    pdeme_error err;
    require(pdeme_comm_create_world(&job.comm, &err) == PDEME_OK, err.message);
    require(argc > 3, "expected OPERATION ROUNDS BYTES...");
    job.gathers = strcmp(argv[1], "g_exchange") == 0;
    job.root_moves = strcmp(argv[1], "broadcast_in_turn") == 0;
    require(job.gathers || job.root_moves || strcmp(argv[1], "broadcast") == 0,
            "unknown operation");
    job.rank = pdeme_comm_rank(job.comm);
    job.ranks = pdeme_comm_size(job.comm);
    job.parts = calloc((size_t)job.ranks, sizeof *job.parts);
    require(job.parts, "out of memory");
    job.sizes = allocate((size_t)job.ranks * sizeof *job.sizes);
    job.starts = allocate((size_t)job.ranks * sizeof *job.starts);
    for (int i = 3; i < argc; i++) {
        const size_t size = strtoul(argv[i], NULL, 10);
        require(size % 8 == 0 && size <= INT32_MAX / (size_t)job.ranks,
                "a size must be a multiple of 8, and all ranks' together under 2 GiB");
        job.own = (pdeme_bytes){allocate(size), size};
        compare(&job, (int)strtol(argv[2], NULL, 10));
        free(job.own.data);
    }
    free(job.parts);
    free(job.sizes);
    free(job.starts);
    pdeme_comm_destroy(job.comm);
    return EXIT_SUCCESS;
}
