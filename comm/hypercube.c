/* In round k a corner of the cube swaps all it holds with corner XOR 2^k. When the ranks are no
 * power of two, the first ones pair up: the odd rank hands its bytes to the even one before the
 * rounds, and gets the result after them. So a corner always holds an unbroken run of ranks, and
 * both sides of a swap combine the same operands in the same order. */
#include "comm/hypercube.h"
#include "comm/idle.h"
#include "internal/error.h"

/* The ranks from `first` to just before `end`. */
typedef struct run {
    int first;
    int end;
} run;

typedef struct move {
    int partner;
    run sent;
    run received;
} move;

static int length_of(run ranks)
{
    return ranks.end - ranks.first;
}

static int dimensions_of(int ranks)
{
    int dimensions = 0;
    while (ranks >> (dimensions + 1)) {
        dimensions++;
    }
    return dimensions;
}

static int rank_at(int corner, int pairs)
{
    return corner < pairs ? 2 * corner : corner + pairs;
}

/* The ranks of the `width` corners that `corner` has heard from. */
static run held_by(int corner, int width, int pairs)
{
    const int first = corner & -width;
    return (run){rank_at(first, pairs), rank_at(first + width, pairs)};
}

/* Round 0 folds the pairs, rounds 1 to `dimensions` cross the cube, and the last one unfolds. */
static move move_in(int round, int rank, int ranks)
{
    const int dimensions = dimensions_of(ranks);
    const int pairs = ranks - (1 << dimensions);
    const bool paired = rank < 2 * pairs;
    const bool is_corner = !paired || rank % 2 == 0;
    if (round == 0 && paired) {
        const run odd = {rank | 1, (rank | 1) + 1};
        return is_corner ? (move){rank ^ 1, .received = odd} : (move){rank ^ 1, .sent = odd};
    }
    if (round > dimensions && paired) {
        const run all = {0, ranks};
        return is_corner ? (move){rank ^ 1, .sent = all} : (move){rank ^ 1, .received = all};
    }
    if (round >= 1 && round <= dimensions && is_corner) {
        const int width = 1 << (round - 1);
        const int own = paired ? rank / 2 : rank - pairs;
        return (move){rank_at(own ^ width, pairs), held_by(own, width, pairs),
                      held_by(own ^ width, width, pairs)};
    }
    return (move){.partner = rank};
}

int pdeme_hypercube_rounds(int ranks)
{
    return dimensions_of(ranks) + 2;
}

pdeme_hypercube_move pdeme_hypercube_move_in(int round, int rank, int ranks)
{
    const move now = move_in(round, rank, ranks);
    return (pdeme_hypercube_move){now.partner, length_of(now.sent) > 0, length_of(now.received) > 0,
                                  length_of(now.received) == ranks};
}

static bool receive(pdeme_hypercube *cube, move now)
{
    pdeme_bytes theirs;
    if (pdeme_comm_take(cube->comm, now.partner, cube->channel, &theirs) == PDEME_NO_RANK) {
        return false;
    }
    const pdeme_bytes ours = cube->held;
    if (length_of(now.received) == cube->comm->size) {
        cube->held = theirs;
    } else {
        cube->held = cube->comm->rank < now.partner ? cube->combine(ours, theirs)
                                                    : cube->combine(theirs, ours);
        free(theirs.data);
    }
    free(ours.data);
    return true;
}

pdeme_status pdeme_hypercube_step(pdeme_hypercube *cube, bool *done, pdeme_error *err)
{
    pdeme_comm *comm = cube->comm;
    *done = false;
    for (; cube->held.data; cube->round++, cube->round_started = false) {
        if (cube->round == pdeme_hypercube_rounds(comm->size)) {
            *done = true;
            return PDEME_OK;
        }
        const move now = move_in(cube->round, comm->rank, comm->size);
        if (length_of(now.sent) > 0 && !cube->round_started) {
            const pdeme_parcel parcel = {now.partner, cube->channel, cube->held.data,
                                         cube->held.size, .unsent = &cube->unsent};
            PDEME_TRY(pdeme_comm_send(comm, parcel, err));
            PDEME_TRY(pdeme_comm_poll(comm, err));
            cube->round_started = true;
        }
        if (cube->unsent > 0 || (length_of(now.received) > 0 && !receive(cube, now))) {
            return PDEME_OK;
        }
    }
    return pdeme_comm_break_on(
        comm, PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "out of memory for an exchange"));
}

pdeme_status pdeme_hypercube_finish(pdeme_hypercube *cube, pdeme_error *err)
{
    for (pdeme_idle idle = {0};; pdeme_idle_pause(&idle)) {
        const int round = cube->round;
        bool done = false;
        PDEME_TRY(pdeme_comm_poll(cube->comm, err));
        PDEME_TRY(pdeme_hypercube_step(cube, &done, err));
        if (done) {
            return PDEME_OK;
        }
        /* Or one long wait for a late rank would cost a sleep in each of the later rounds. */
        if (cube->round != round) {
            idle = (pdeme_idle){0};
        }
    }
}

static pdeme_bytes shares_of(run ranks, char *shares, const size_t *starts)
{
    return (pdeme_bytes){shares + starts[ranks.first], starts[ranks.end] - starts[ranks.first]};
}

pdeme_status pdeme_hypercube_fill(pdeme_comm *comm, char *shares, const size_t *starts,
                                  pdeme_error *err)
{
    for (int round = 0; round < pdeme_hypercube_rounds(comm->size); round++) {
        const move now = move_in(round, comm->rank, comm->size);
        const pdeme_bytes ours = shares_of(now.sent, shares, starts);
        const pdeme_bytes theirs = shares_of(now.received, shares, starts);
        if (ours.size > 0 || theirs.size > 0) {
            PDEME_TRY(pdeme_comm_swap(comm, now.partner, ours, theirs, err));
        }
    }
    return PDEME_OK;
}
