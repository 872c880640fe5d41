#include "benchmarks/simulated/clock.h"
#include "benchmarks/simulated/rank.h"

#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <time.h>

int __real_clock_gettime(clockid_t clock, struct timespec *now);

static double processor_seconds(void)
{
    struct timespec used;
    __real_clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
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
