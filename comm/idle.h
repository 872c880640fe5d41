/* Waiting without holding a core. MPICH's own waits spin, which starves the ranks that work. */
#ifndef PDEME_COMM_IDLE_H
#define PDEME_COMM_IDLE_H

#include <poll.h>
#include <stddef.h>

/* Zero it to begin a wait, and again whenever work turns up. */
typedef struct pdeme_idle {
    double since;
    double resumed; /* when the last pause ended */
} pdeme_idle;

/* Pauses for at most a millisecond, and for less early in a wait. */
void pdeme_idle_pause(pdeme_idle *idle);

/* The same, but sleeps from the start and wakes as soon as one of `watched` is ready. */
void pdeme_idle_watch(pdeme_idle *idle, struct pollfd *watched, size_t count);

#endif
