/* A real rank looks for messages at least every millisecond, and hears its evaluator at once. This
 * one always pauses for the whole millisecond, and sleeps through the spells in which nothing is on
 * its way from or to it. */
#include "benchmarks/simulated/wait.h"
#include "benchmarks/simulated/clock.h"
#include "comm/idle.h"
#include "src/run/pulse.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/semaphore.h>

static const double pause_seconds = 1e-3;
/* SimGrid takes a much shorter time for none, and the clock would stand still. */
static const double shortest_seconds = 1e-6;

static bool sleeps_through = true;

void never_sleep_through(void)
{
    sleeps_through = false;
}

void wake(simulated_rank *rank)
{
    if (rank->asleep) {
        rank->asleep = false;
        sg_sem_release(rank->bell);
    }
}

static double seconds_until(double deadline)
{
    return fmax(deadline - simgrid_get_clock(), shortest_seconds);
}

static void sleep_until_woken(simulated_rank *rank, double deadline)
{
    if (simgrid_get_clock() < rank->second_look_at) {
        deadline = fmin(deadline, rank->second_look_at);
    }
    rank->asleep = true;
    if (isinf(deadline)) {
        sg_sem_acquire(rank->bell);
    } else {
        sg_sem_acquire_timeout(rank->bell, seconds_until(deadline));
    }
    rank->asleep = false;
}

static void wait_no_later_than(double deadline)
{
    simulated_rank *rank = this_rank();
    leave_library();
    pay_for_work();
    if (rank->stirred) {
        /* The library may hold back a pulse, which must still be sent. */
        rank->second_look_at = simgrid_get_clock() + PDEME_SECONDS_BETWEEN_PULSES;
    } else if (sleeps_through && rank->transfers_under_way == 0) {
        sleep_until_woken(rank, deadline);
    }
    rank->stirred = false;
    sg_actor_sleep_for(fmin(pause_seconds, seconds_until(deadline)));
    enter_library();
}

void __wrap_pdeme_idle_pause(pdeme_idle *idle)
{
    (void)idle;
    wait_no_later_than(INFINITY);
}

void __wrap_pdeme_idle_watch(pdeme_idle *idle, struct pollfd *watched, size_t count)
{
    (void)idle, (void)watched;
    wait_no_later_than(count > 0 ? this_rank()->evaluation_ends_at : (double)INFINITY);
}
