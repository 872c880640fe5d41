/* Starting /bin/sh in a session of its own, with nothing of the MPI job's. */
#ifndef PDEME_EVALUATORS_SHELL_H
#define PDEME_EVALUATORS_SHELL_H

#include <sys/types.h>

typedef struct pdeme_launch {
    const char *script;
    const char *directory;
    int streams[3]; /* -1 for /dev/null */
} pdeme_launch;

/* Returns 0 or an errno value. */
int pdeme_shell_start(const pdeme_launch *how, pid_t *pid);

/* Waits for its end, and returns the wait status. */
int pdeme_shell_reap(pid_t pid);

#endif
