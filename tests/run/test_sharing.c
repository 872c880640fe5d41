/* Shared evaluation among ranks that live in this one process. The linker hands this file their
 * sends and their clock, so every run is the same, and times are made up. */
#include "operators/random.h"
#include "src/run/sharing.h"
#include "tests/support/harness.h"

#include <math.h>

typedef struct member {
    pdeme_evaluator evaluator; /* first, so that it leads back here */
    double slowness;
    double done_at; /* 0 while it is free */
    pdeme_comm comm;
    pdeme_post post;
    pdeme_roster roster;
    pdeme_stopwatch stopwatch;
    pdeme_workbench bench;
    pdeme_sharing sharing;
    uint64_t messages;
} member;

static struct {
    int ranks;
    member *members;
    double now;
    double shortest;
    double longest;
    pdeme_rng rng;
    double busy_seconds;
} world;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __wrap_clock_gettime(clockid_t clock, struct timespec *out)
{
    (void)clock;
    *out = (struct timespec){(time_t)world.now, (long)(fmod(world.now, 1.0) * 1e9)};
    return 0;
}

pdeme_status __wrap_pdeme_comm_send(pdeme_comm *comm, pdeme_parcel parcel, pdeme_error *err)
{
    (void)err;
    member *to = &world.members[parcel.destination];
    pdeme_letters_push(
        &to->comm.inbox,
        pdeme_letter_create(comm->rank, parcel.channel, (pdeme_bytes){parcel.owned, parcel.size}));
    to->messages++;
    world.members[comm->rank].messages++;
    return PDEME_OK;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static pdeme_status advance(pdeme_evaluator *evaluator, pdeme_population *batch, size_t *done,
                            pdeme_error *err)
{
    (void)err;
    member *self = (member *)evaluator;
    if (self->done_at == 0.0) {
        const double spread = (world.longest - world.shortest) * pdeme_rng_unit(&world.rng);
        const double seconds = self->slowness * (world.shortest + spread);
        self->done_at = world.now + seconds;
        world.busy_seconds += seconds;
    }
    if (world.now >= self->done_at) {
        const double x = batch->column[PDEME_VARIABLES][*done];
        batch->column[PDEME_OBJECTIVES][*done] = 2 * x;
        batch->column[PDEME_CONSTRAINTS][(*done)++] = -x;
        self->done_at = 0.0;
    }
    return PDEME_OK;
}

static void open_world(int ranks, double shortest, double longest)
{
    static const pdeme_evaluator_kind kind = {.advance = advance};
    world.ranks = ranks;
    world.members = calloc((size_t)ranks, sizeof *world.members);
    world.now = 1.0;
    world.shortest = shortest;
    world.longest = longest;
    world.rng = pdeme_rng_open((pdeme_stream_key){.seed = (uint64_t)ranks}, 0);
    for (int rank = 0; rank < ranks; rank++) {
        member *own = &world.members[rank];
        *own = (member){
            .evaluator = {&kind},
            .slowness = 1.0,
            .comm = {.rank = rank, .size = ranks},
            .post = {&own->comm},
            .roster = pdeme_roster_of(1, rank, ranks),
            .bench = {&own->evaluator, &own->stopwatch},
            .sharing = {&own->post, &own->roster, &own->bench, pdeme_population_shaped(1, 1, 1)},
        };
    }
}

static void close_world(void)
{
    for (int rank = 0; rank < world.ranks; rank++) {
        ck_assert_ptr_null(world.members[rank].bench.jobs);
        pdeme_letters_release(&world.members[rank].comm.inbox);
    }
    free(world.members);
}

/* Returns whether the rank's own job has ended. */
static bool step(member *own)
{
    bool moved = false;
    bool ended = false;
    pdeme_charge(&own->stopwatch, PDEME_WAITING);
    for (pdeme_message message; pdeme_post_take(&own->post, &message); free(message.bytes.data)) {
        HOLDS(pdeme_sharing_receive(&own->sharing, &message, NULL) == PDEME_OK);
    }
    HOLDS(pdeme_workbench_advance(&own->bench, &moved, NULL) == PDEME_OK);
    for (pdeme_job *job; (job = pdeme_workbench_take_finished(&own->bench));) {
        ended |= !job->is_borrowed;
        HOLDS(!job->is_borrowed || pdeme_sharing_give_back(&own->sharing, job, NULL) == PDEME_OK);
    }
    HOLDS(pdeme_sharing_step(&own->sharing, &moved, NULL) == PDEME_OK);
    return ended;
}

static uint64_t all_evaluations(void)
{
    uint64_t sum = 0;
    for (int rank = 0; rank < world.ranks; rank++) {
        sum += world.members[rank].bench.evaluations;
    }
    return sum;
}

/* Has rank 0 put up a batch, and returns how long it took. The ranks step in a random order. */
static double evaluate(size_t designs)
{
    member *host = &world.members[0];
    const double began = world.now;
    const uint64_t before = all_evaluations();
    pdeme_job job = {.designs = host->sharing.shape, .generation = host->bench.tickets + 1};
    for (size_t i = 0; i < designs; i++) {
        const double x = (double)i + 1;
        HOLDS(pdeme_population_add(&job.designs, &x, NULL, NULL, NULL) == PDEME_OK);
    }
    pdeme_workbench_add(&host->bench, &job);
    ASSERT_OK(pdeme_sharing_deal(&host->sharing, &job, &err));
    while (!step(&world.members[pdeme_rng_below(&world.rng, (uint32_t)world.ranks)])) {
        world.now += world.longest / 200 / world.ranks;
    }
    for (size_t i = 0; i < designs; i++) {
        HOLDS(job.designs.column[PDEME_OBJECTIVES][i] == 2.0 * ((double)i + 1));
        HOLDS(job.designs.column[PDEME_CONSTRAINTS][i] == -((double)i + 1));
    }
    ck_assert_uint_eq(all_evaluations() - before, designs);
    pdeme_population_release(&job.designs);
    return world.now - began;
}

START_TEST(each_design_is_evaluated_once_and_its_result_finds_its_place)
{
    open_world(_i, 0.0, 0.004 * _i);
    for (int batch = 0; batch < 12; batch++) {
        world.members[pdeme_rng_below(&world.rng, (uint32_t)_i)].slowness = 1 + batch % 4;
        evaluate(pdeme_rng_below(&world.rng, 5 * (uint32_t)_i));
    }
    close_world();
}
END_TEST

START_TEST(a_design_for_each_rank_takes_one_turn)
{
    static const int rank_counts[] = {2, 7, 16, 17, 18, 64, 300};
    open_world(rank_counts[_i], 1.0, 1.0);
    for (int batch = 0; batch < 3; batch++) {
        ck_assert_double_lt(evaluate((size_t)world.ranks), 1.3);
    }
    close_world();
}
END_TEST

START_TEST(a_rank_that_is_stuck_holds_one_design_only)
{
    open_world(16, 0.5, 1.0);
    world.members[_i].slowness = 30;
    evaluate(128);
    ck_assert_uint_eq(world.members[_i].bench.evaluations, 1);
    close_world();
}
END_TEST

START_TEST(uneven_times_and_a_slow_quarter_cost_little)
{
    open_world(16, 0.01, 0.07);
    for (int rank = 0; rank < 4; rank++) {
        world.members[rank].slowness = 5;
    }
    const double seconds = evaluate(1000);
    ck_assert_double_gt(world.busy_seconds / (16 * seconds), 0.9);
    close_world();
}
END_TEST

START_TEST(the_host_hears_of_few_evaluations)
{
    open_world(256, 0.5, 1.5);
    evaluate(4096);
    for (int rank = 0; rank < world.ranks; rank++) {
        ck_assert_uint_lt(world.members[rank].messages, 512);
    }
    close_world();
}
END_TEST

START_TEST(cheap_evaluations_stay_at_home_until_they_turn_dear)
{
    open_world(8, 2e-6, 6e-6);
    evaluate(100);
    const member *host = &world.members[0];
    const uint64_t messages = host->messages;
    const uint64_t at_first = host->bench.evaluations;
    for (int batch = 0; batch < 5; batch++) {
        evaluate(100);
    }
    ck_assert_uint_eq(host->bench.evaluations - at_first, 500);
    /* Offers from the first batch, which counted as dear, may still be on their way. */
    ck_assert_uint_le(host->messages - messages, 2 * host->roster.neighbour_count);

    world.shortest = world.longest = 1.0;
    ck_assert_double_lt(evaluate(100), 100.0 / 6);
    close_world();
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("sharing");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, each_design_is_evaluated_once_and_its_result_finds_its_place, 1, 41);
    tcase_add_loop_test(tests, a_design_for_each_rank_takes_one_turn, 0, 7);
    tcase_add_loop_test(tests, a_rank_that_is_stuck_holds_one_design_only, 0, 16);
    tcase_add_test(tests, uneven_times_and_a_slow_quarter_cost_little);
    tcase_add_test(tests, the_host_hears_of_few_evaluations);
    tcase_add_test(tests, cheap_evaluations_stay_at_home_until_they_turn_dear);
    return run_suite("sharing", tests);
}
