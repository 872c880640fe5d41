#include "comm/idle.h"
#include "internal/clock.h"

#include <sched.h>

/* A reply from the same machine can come in less time than it takes to yield. */
static const double spin_seconds = 1e-5;
/* Most replies come within this time, and a sleep would be slower to notice them. */
static const double yield_seconds = 2e-3;
/* A poll this long was moving bytes: UCX copies a large message a part in each poll. */
static const double working_poll_seconds = 2.5e-5;
static const double longest_sleep = 1e-3;

void pdeme_idle_pause(pdeme_idle *idle)
{
    const double now = pdeme_now();
    if (idle->since == 0.0) {
        idle->since = now;
    }
    const double waited = now - idle->since;
    if (waited < spin_seconds) {
        return;
    }
    if (waited < yield_seconds || now - idle->resumed > working_poll_seconds) {
        sched_yield();
    } else {
        const double seconds = waited / 8 < longest_sleep ? waited / 8 : longest_sleep;
        nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    }
    idle->resumed = pdeme_now();
}

void pdeme_idle_watch(pdeme_idle *idle, struct pollfd *watched, size_t count)
{
    if (count == 0) {
        pdeme_idle_pause(idle);
    } else {
        poll(watched, count, (int)(longest_sleep * 1e3));
    }
}
