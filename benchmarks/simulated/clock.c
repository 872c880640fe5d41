#include "benchmarks/simulated/clock.h"
#include "benchmarks/simulated/rank.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <time.h>

int __real_clock_gettime(clockid_t clock, struct timespec *now);

/* Too short for another process to have had the core, or to be worth an event of its own. */
static const double moment_seconds = 50e-6;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    __real_clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Processor time costs a system call, so the wall clock serves for short steps. */
static double processor_seconds(void)
{
    static double used;
    static double read_at;
    const double now = seconds_on(CLOCK_MONOTONIC);
    const double step = now - read_at;
    read_at = now;
    used = step < moment_seconds ? used + step : fmax(used, seconds_on(CLOCK_THREAD_CPUTIME_ID));
    return used;
}

void enter_library(void)
{
    this_rank()->entered_at = processor_seconds();
}

static double unpaid_seconds(const simulated_rank *rank)
{
    return rank->unpaid_seconds + (processor_seconds() - rank->entered_at);
}

void leave_library(void)
{
    simulated_rank *rank = this_rank();
    rank->unpaid_seconds = unpaid_seconds(rank);
}

void pay_for_work(void)
{
    simulated_rank *rank = this_rank();
    if (rank->unpaid_seconds < moment_seconds) {
        return;
    }
    sg_actor_sleep_for(rank->unpaid_seconds);
    rank->working_seconds += rank->unpaid_seconds;
    rank->unpaid_seconds = 0.0;
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    (void)clock;
    const double seconds = simgrid_get_clock() + unpaid_seconds(this_rank());
    now->tv_sec = (time_t)seconds;
    now->tv_nsec = (long)(1e9 * (seconds - (double)now->tv_sec));
    return 0;
}
