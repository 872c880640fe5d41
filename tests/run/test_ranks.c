/* The island loop on however many ranks this is started with. */
#include "src/run/front.h"
#include "src/run/run.h"
#include "tests/run/dawdler.h"
#include "tests/run/lockstep.h"
#include "tests/run/studies.h"
#include "tests/support/mpi_harness.h"

#include <polydeme/mpi.h>

#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>

#define SMALL_RUN "problem.name=zdt1|islands.count=5|algorithm.population=8|stop.generations=40"
#define COMMAND_RUN                                                                                \
    "variables.x=real 0 1|objectives.f=minimize|islands.count=5|algorithm.population=4|"           \
    "stop.generations=6|problem.command="

static pdeme_comm *join_world(void)
{
    pdeme_comm *comm = NULL;
    ASSERT_OK(pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err));
    return comm;
}

static void leave_with_nothing_unreceived(pdeme_comm *comm)
{
    ASSERT_OK(pdeme_comm_wait_all(comm, &err));
    ASSERT_OK(pdeme_comm_barrier(comm, &err));
    for (const pdeme_letter *letter = comm->inbox.first; letter; letter = letter->next) {
        const uint64_t opened_as = letter->channel - PDEME_COLLECTIVE_CHANNEL;
        ck_assert_msg(opened_as < 1 || opened_as > comm->channels_opened, "a run left a message");
    }
    pdeme_comm_destroy(comm);
}

static void expect_lockstep_result(const pdeme_run *run, const char *settings)
{
    pdeme_population islands[MOST_ISLANDS];
    pdeme_population front = pdeme_population_like(&run->front);
    run_in_lockstep(run->plan, islands);
    for (size_t i = 0; i < run->plan->settings.islands; i++) {
        ck_assert_msg(!run->chronicle || same_members(&run->chronicle->islands[i], &islands[i]),
                      "island %zu differs in %s", i, settings);
        ck_assert(pdeme_population_extend(&front, &islands[i]));
        pdeme_population_release(&islands[i]);
    }
    ck_assert(pdeme_front_reduce(&front));
    const bool feasible = pdeme_is_feasible(&front, 0);
    ck_assert_msg(
        same_members(&front, feasible ? pdeme_run_front(run) : pdeme_run_least_violating(run)),
        "the front differs in %s", settings);
    pdeme_population_release(&front);
}

typedef struct random_study {
    char settings[512];
    uint32_t budget;
} random_study;

static random_study draw_study(pdeme_rng *rng, uint32_t most_islands, uint32_t generations,
                               const char *mode)
{
    static const char *const problems[] = {"zdt3", "dtlz2", "osy", "tnk"};
    static const char *const topologies[] = {
        "ring", "ring|islands.directed=yes",   "star",  "full", "torus", "hypercube",
        "none", "random|islands.directed=yes", "random"};
    const uint32_t islands = 1 + pdeme_rng_below(rng, most_islands);
    const uint32_t size = 2 + pdeme_rng_below(rng, 10);
    const uint32_t choice = pdeme_rng_below(rng, UINT32_MAX);
    random_study study = {.budget = 1 + pdeme_rng_below(rng, islands * size * generations)};
    const uint64_t bits = pdeme_rng_bits(rng) >> 1;
    snprintf(study.settings, sizeof study.settings,
             "algorithm.name=%s|"
             "problem.name=%s|islands.topology=%s|islands.emigrants=%s|islands.replace=%s|"
             "algorithm.rebreed=%u|islands.queue=%u|islands.mode=%s|islands.count=%u|"
             "algorithm.population=%u|stop.evaluations=%u|islands.interval=%d|islands.delay=%d|"
             "islands.migrants=%d|output.history=%d|run.seed=%" PRIu64,
             choice / 1944 % 4 ? "nsga2" : "auto", problems[choice % 4], topologies[choice / 4 % 9],
             pdeme_emigration_name(choice / 36 % 3), pdeme_replacement_name(choice / 108 % 3),
             choice / 324 % 2, 1 + choice / 648 % 3, mode, islands, size, study.budget,
             (int)(1 + bits % 7), (int)(bits / 7 % 4 * (bits / 28 % 9)),
             (int)(1 + bits / 252 % size), (int)(1 + (bits >> 41) % 20), bits);
    return study;
}

static pdeme_rng rng_for(uint32_t test)
{
    return pdeme_rng_open((pdeme_stream_key){.seed = (uint64_t)mpi_harness_size(), .island = test},
                          0);
}

START_TEST(random_studies_equal_the_plain_loop)
{
    pdeme_rng rng = rng_for(0);
    pdeme_comm *comm = join_world();
    for (uint32_t round = 0; round < 12; round++) {
        const random_study study = draw_study(&rng, MOST_ISLANDS, round < 2 ? 1 : 45, "sync");
        pdeme_run *run = run_of(study.settings, comm);
        ASSERT_OK(pdeme_run_execute(run, &err));
        expect_lockstep_result(run, study.settings);
        ck_assert_uint_eq(run->shared.evaluations, study.budget);
        ck_assert_msg(run->roster.island_count > 0 || run->bench.evaluations == 0,
                      "a built-in problem left home");
        pdeme_run_destroy(run);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(shared_evaluations_equal_the_plain_loop)
{
    pdeme_rng rng = rng_for(1);
    pdeme_comm *comm = join_world();
    for (uint32_t round = 0; round < 4; round++) {
        const random_study study = draw_study(&rng, 6, 12, "sync");
        pdeme_run *run = run_of(study.settings, comm);
        make_evaluator_dawdle(run);
        ASSERT_OK(pdeme_run_execute(run, &err));
        expect_lockstep_result(run, study.settings);
        ck_assert_uint_eq(run->shared.evaluations, study.budget);
        pdeme_run_destroy(run);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(async_studies_spend_their_exact_budget)
{
    pdeme_rng rng = rng_for(2);
    pdeme_comm *comm = join_world();
    for (uint32_t round = 0; round < 10; round++) {
        const bool shares = round < 2;
        const random_study study =
            draw_study(&rng, shares ? 6 : MOST_ISLANDS, shares ? 12 : 60, "async");
        pdeme_run *run = run_of(study.settings, comm);
        if (shares) {
            make_evaluator_dawdle(run);
        }
        ASSERT_OK(pdeme_run_execute(run, &err));
        ck_assert_uint_eq(run->shared.evaluations, study.budget);
        if (run->chronicle) {
            const pdeme_milestone *last = &run->chronicle->judge.latest;
            ck_assert_uint_eq(last->evaluations, study.budget);
            ck_assert_uint_eq(last->front_size, pdeme_run_front(run)->count);
        }
        pdeme_run_destroy(run);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    return remove(path);
}

/* Raises the last rank's flag after some of its steps. */
static pdeme_status execute_and_stop(pdeme_run *run, pdeme_comm *comm, uint32_t steps)
{
    volatile sig_atomic_t flag = 0;
    pdeme_run_set_stop_flag(run, &flag);
    while (run->phase != PDEME_ENDED) {
        bool moved = false;
        ASSERT_OK(pdeme_comm_poll(comm, &err));
        ASSERT_OK(pdeme_run_step(run, &moved, &err));
        flag |= moved && comm->rank == comm->size - 1 && steps-- == 0;
        sched_yield();
    }
    return (pdeme_status)run->shared.status;
}

START_TEST(stopped_and_resumed_studies_equal_the_plain_loop)
{
    pdeme_rng rng = rng_for(3);
    pdeme_comm *comm = join_world();
    for (uint32_t round = 0; round < 3; round++) {
        random_study study = draw_study(&rng, MOST_ISLANDS, 60, "sync");
        const size_t used = strlen(study.settings);
        snprintf(study.settings + used, sizeof study.settings - used, "|checkpoint.journal=%u",
                 round % 2);
        char folder[] = "resumed-XXXXXX";
        ck_assert(comm->rank > 0 || mkdtemp(folder));
        for (int start = 0; start < 3; start++) {
            pdeme_run *run = run_of(study.settings, comm);
            ASSERT_OK(pdeme_run_resume_folder(run, folder, &err));
            const uint32_t steps = start < 2 ? pdeme_rng_below(&rng, 10) : UINT32_MAX;
            const pdeme_status status = execute_and_stop(run, comm, steps);
            ck_assert(status == PDEME_OK || (status == PDEME_STOPPED && start < 2));
            if (status == PDEME_OK) {
                expect_lockstep_result(run, study.settings);
                ck_assert_uint_eq(run->shared.evaluations + run->shared.earlier_evaluations,
                                  study.budget);
            }
            pdeme_run_destroy(run);
        }
        mpi_harness_barrier();
        ck_assert(comm->rank > 0 || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

static double least_first_objective(const pdeme_population *members)
{
    double least = INFINITY;
    for (size_t i = 0; i < members->count; i++) {
        least = fmin(least, *pdeme_row(members, PDEME_OBJECTIVES, i));
    }
    return least;
}

static void run_ahead_of_sleeping_neighbours(pdeme_run *run)
{
    const pdeme_resident *own = run->host.residents;
    for (int steps = 0; own->island.generation < 200; steps++) {
        bool moved = false;
        ck_assert_msg(steps <= 200, "it waits");
        ASSERT_OK(pdeme_run_step(run, &moved, &err));
        for (size_t link = 0; link < own->departures.targets.count; link++) {
            const pdeme_population *waiting = &own->departures.queues[link].waiting;
            ck_assert_uint_le(waiting->count, 6);
            ck_assert(own->island.generation < 2 ||
                      least_first_objective(waiting) <=
                          least_first_objective(pdeme_island_members(&own->island)));
        }
    }
    ck_assert_int_eq(run->post.sent_less_taken, (int64_t)own->departures.targets.count);
}

START_TEST(a_slow_neighbour_costs_an_async_island_neither_time_nor_memory)
{
    pdeme_comm *comm = join_world();
    pdeme_run *run = run_of("problem.name=zdt1|algorithm.population=8|stop.generations=200|"
                            "islands.count=ranks|islands.mode=async|islands.interval=1|"
                            "islands.migrants=2|islands.emigrants=best|islands.queue=3",
                            comm);
    if (mpi_harness_rank() == 0 && mpi_harness_size() > 1) {
        run_ahead_of_sleeping_neighbours(run);
    }
    mpi_harness_barrier();
    ASSERT_OK(pdeme_schedule_runs(&run, 1, NULL, NULL, &err));
    ck_assert_uint_eq(run->shared.evaluations, 1600 * (uint64_t)mpi_harness_size());
    pdeme_run_destroy(run);
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(records_that_wait_for_rank_0_stay_bounded_under_async)
{
    pdeme_comm *comm = join_world();
    pdeme_run *run = run_of("problem.name=zdt1|problem.variables=1000|algorithm.population=8|"
                            "stop.generations=150|islands.count=2|islands.mode=async",
                            comm);
    run->host.keeps_evaluations = true;
    if (run->roster.first_island == 1 && run->roster.island_count == 1) {
        for (int steps = 0; steps < 150; steps++) {
            bool moved = false;
            ASSERT_OK(pdeme_run_step(run, &moved, &err));
        }
        /* The first generation has been reported, and 66 more make 4 MiB. */
        ck_assert_uint_eq(run->host.residents->island.generation, 67);
    }
    mpi_harness_barrier();
    ASSERT_OK(pdeme_schedule_runs(&run, 1, NULL, NULL, &err));
    ck_assert_uint_eq(run->shared.evaluations, 2400);
    pdeme_run_destroy(run);
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(large_messages_of_the_last_generation_are_all_received)
{
    const char *settings =
        "problem.name=zdt1|problem.variables=8000|algorithm.population=8|"
        "islands.count=7|islands.interval=1|islands.migrants=8|stop.generations=3";
    pdeme_comm *comm = join_world();
    pdeme_run *run = run_of(settings, comm);
    /* One more, which comes only after every rank has begun to close. */
    const bool is_late = mpi_harness_rank() == mpi_harness_size() - 1;
    run->post.sent_less_taken += is_late;
    MPI_Request all_closing = MPI_REQUEST_NULL;
    for (int done = 0, closing_steps = 0; !done; sched_yield()) {
        bool moved = false;
        ASSERT_OK(pdeme_comm_poll(comm, &err));
        ASSERT_OK(pdeme_run_step(run, &moved, &err));
        ck_assert_int_le(run->phase, PDEME_SETTLING);
        closing_steps += run->phase == PDEME_SETTLING;
        if (closing_steps == 100) {
            MPI_Ibarrier(MPI_COMM_WORLD, &all_closing);
        } else if (closing_steps > 100) {
            MPI_Test(&all_closing, &done, MPI_STATUS_IGNORE);
        }
    }
    mpi_harness_barrier();
    if (is_late) {
        run->post.sent_less_taken--;
        pdeme_writer writer = pdeme_post_begin(PDEME_PULSE);
        ASSERT_OK(pdeme_post_send(&run->post, 0, &writer, &err));
    }
    ASSERT_OK(pdeme_schedule_runs(&run, 1, NULL, NULL, &err));
    expect_lockstep_result(run, settings);
    pdeme_run_destroy(run);
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(stagnation_stops_where_one_process_does)
{
    const char *settings = "problem.name=bnh|islands.count=9|algorithm.population=6|"
                           "stop.stagnation=4|stop.tolerance=0.001|output.history=1";
    pdeme_comm *comms[2] = {join_world()};
    ASSERT_OK(pdeme_comm_create_solo(&comms[1], &err));
    pdeme_run *runs[2];
    for (int i = 0; i < 2; i++) {
        runs[i] = run_of(settings, comms[i]);
        ASSERT_OK(pdeme_run_execute(runs[i], &err));
    }
    ck_assert(same_members(pdeme_run_front(runs[0]), pdeme_run_front(runs[1])));
    ck_assert_str_eq(pdeme_run_progress(runs[1])->stop_reason, "stagnation");
    for (int i = 0; i < 2; i++) {
        pdeme_run_destroy(runs[i]);
        leave_with_nothing_unreceived(comms[i]);
    }
}
END_TEST

START_TEST(a_failure_ends_its_own_run_alone)
{
    pdeme_comm *comm = join_world();
    pdeme_run *runs[] = {
        run_of(SMALL_RUN, comm),
        run_of(COMMAND_RUN "head -n 1; read x; exit 3|stop.failure_share=0.4", comm),
        run_of(COMMAND_RUN "cat", comm),
    };
    ASSERT_OK(pdeme_schedule_runs(runs, 3, NULL, NULL, &err));
    expect_lockstep_result(runs[0], SMALL_RUN);
    ck_assert_uint_eq(runs[1]->shared.status, PDEME_EVALUATOR_FAILED);
    ck_assert_ptr_nonnull(strstr(runs[1]->shared.error.message, "exited with code 3"));
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_front(runs[1])), 0);
    ck_assert_uint_eq(runs[2]->shared.status, PDEME_OK);
    ck_assert_uint_eq(runs[2]->shared.evaluations, 120);
    for (int i = 0; i < 3; i++) {
        pdeme_run_destroy(runs[i]);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(a_failure_on_the_last_rank_reaches_every_rank)
{
    pdeme_comm *comm = join_world();
    setenv("IS_LAST", mpi_harness_rank() == mpi_harness_size() - 1 ? "true" : "false", 1);
    /* The others wait for ever, so that none takes the last rank's design. */
    const char *studies[] = {
        COMMAND_RUN "$IS_LAST && exit 127; read x; sleep 1000|islands.count=ranks",
        COMMAND_RUN "$IS_LAST && exit 4; read x; sleep "
                    "1000|islands.count=1|algorithm.population=32|stop.failure_share=0.01",
    };
    for (size_t i = 0; i < 2; i++) {
        pdeme_run *run = run_of(studies[i], comm);
        pdeme_error err;
        ck_assert_int_eq(pdeme_run_execute(run, &err),
                         i ? PDEME_EVALUATOR_FAILED : PDEME_BAD_INPUT);
        ck_assert_ptr_nonnull(strstr(err.message, i ? "exited with code 4" : "was not found"));
        pdeme_run_destroy(run);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(misuse_is_refused_on_every_rank)
{
    pdeme_comm *comm = join_world();
    pdeme_study *study = study_of("problem.name=zdt9");
    pdeme_run *run = NULL;
    pdeme_error err;
    ck_assert_int_eq(pdeme_run_create(study, comm, &run, &err), PDEME_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(err.message, "zdt9"));
    ck_assert_int_eq(pdeme_run_create(NULL, comm, &run, NULL), PDEME_BAD_INPUT);
    ck_assert_ptr_null(run);
    pdeme_study_destroy(study);

    run = run_of(SMALL_RUN, comm);
    ck_assert_int_eq(pdeme_run_set_folder(run, "/dev/null/run", &err), PDEME_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(err.message, "/dev/null/run"));
    ck_assert_int_eq(pdeme_run_set_folder(run, NULL, NULL), PDEME_BAD_INPUT);
    ck_assert_int_eq(pdeme_run_execute(run, NULL), PDEME_OK);
    ck_assert_int_eq(pdeme_run_execute(run, NULL), PDEME_BAD_INPUT);
    ck_assert((pdeme_run_progress(run) != NULL) == (mpi_harness_rank() == 0));
    pdeme_run_destroy(run);
    leave_with_nothing_unreceived(comm);
}
END_TEST

void mpi_harness_tests(void)
{
    mpi_harness_run(random_studies_equal_the_plain_loop);
    mpi_harness_run(shared_evaluations_equal_the_plain_loop);
    mpi_harness_run(async_studies_spend_their_exact_budget);
    mpi_harness_run(stopped_and_resumed_studies_equal_the_plain_loop);
    mpi_harness_run(a_slow_neighbour_costs_an_async_island_neither_time_nor_memory);
    mpi_harness_run(records_that_wait_for_rank_0_stay_bounded_under_async);
    mpi_harness_run(large_messages_of_the_last_generation_are_all_received);
    mpi_harness_run(stagnation_stops_where_one_process_does);
    mpi_harness_run(a_failure_ends_its_own_run_alone);
    mpi_harness_run(a_failure_on_the_last_rank_reaches_every_rank);
    mpi_harness_run(misuse_is_refused_on_every_rank);
}
