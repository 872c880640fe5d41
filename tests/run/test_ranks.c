/* The island loop on however many ranks this is started with. */
#include "src/run/front.h"
#include "src/run/run.h"
#include "tests/run/lockstep.h"
#include "tests/run/studies.h"
#include "tests/support/mpi_harness.h"

#include <polydeme/mpi.h>

#include <inttypes.h>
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

START_TEST(random_studies_equal_the_plain_loop)
{
    static const char *const problems[] = {"zdt3", "dtlz2", "osy", "tnk"};
    pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){.seed = (uint64_t)mpi_harness_size()}, 0);
    pdeme_comm *comm = join_world();
    for (uint32_t round = 0; round < 12; round++) {
        const uint32_t islands = 1 + pdeme_rng_below(&rng, MOST_ISLANDS);
        const uint32_t size = 2 + pdeme_rng_below(&rng, 10);
        const uint32_t budget = 1 + pdeme_rng_below(&rng, islands * size * (round < 2 ? 1 : 45));
        const uint64_t bits = pdeme_rng_bits(&rng) >> 1;
        char settings[512];
        snprintf(settings, sizeof settings,
                 "problem.name=%s|islands.count=%u|algorithm.population=%u|stop.evaluations=%u|"
                 "islands.interval=%d|islands.delay=%d|islands.migrants=%d|islands.directed=%d|"
                 "output.history=%d|run.seed=%" PRIu64,
                 problems[round % 4], islands, size, budget, (int)(1 + bits % 7),
                 (int)(bits / 7 % 4 * (bits / 28 % 9)), (int)(1 + bits / 252 % size),
                 (int)(bits >> 40 & 1), (int)(1 + (bits >> 41) % 20), bits);
        pdeme_run *run = run_of(settings, comm);
        ASSERT_OK(pdeme_run_execute(run, &err));
        expect_lockstep_result(run, settings);
        ck_assert_uint_eq(run->shared.evaluations, budget);
        pdeme_run_destroy(run);
    }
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
    ASSERT_OK(pdeme_schedule_runs(&run, 1, &err));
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
        run_of(COMMAND_RUN "for i in 1 2 3 4 5 6 7 8 9; do read x; echo $x; done; exit 3", comm),
        run_of(COMMAND_RUN "cat", comm),
    };
    ASSERT_OK(pdeme_schedule_runs(runs, 3, &err));
    expect_lockstep_result(runs[0], SMALL_RUN);
    ck_assert_uint_eq(runs[1]->shared.status, PDEME_EVALUATOR_FAILED);
    ck_assert_ptr_nonnull(strstr(runs[1]->shared.error.message, "code 3 after 9 answers"));
    ck_assert_uint_eq(pdeme_population_size(pdeme_run_front(runs[1])), 0);
    ck_assert_uint_eq(runs[2]->shared.status, PDEME_OK);
    ck_assert_uint_eq(runs[2]->shared.evaluations, 120);
    for (int i = 0; i < 3; i++) {
        pdeme_run_destroy(runs[i]);
    }
    leave_with_nothing_unreceived(comm);
}
END_TEST

START_TEST(a_failure_on_the_last_host_reaches_every_rank)
{
    pdeme_comm *comm = join_world();
    setenv("IS_LAST", mpi_harness_rank() == mpi_harness_size() - 1 ? "true" : "false", 1);
    pdeme_run *run = run_of(COMMAND_RUN "$IS_LAST && exit 4; cat|islands.count=ranks", comm);
    pdeme_error err;
    ck_assert_int_eq(pdeme_run_execute(run, &err), PDEME_EVALUATOR_FAILED);
    ck_assert_ptr_nonnull(strstr(err.message, "exited with code 4"));
    pdeme_run_destroy(run);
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
    mpi_harness_run(large_messages_of_the_last_generation_are_all_received);
    mpi_harness_run(stagnation_stops_where_one_process_does);
    mpi_harness_run(a_failure_ends_its_own_run_alone);
    mpi_harness_run(a_failure_on_the_last_host_reaches_every_rank);
    mpi_harness_run(misuse_is_refused_on_every_rank);
}
