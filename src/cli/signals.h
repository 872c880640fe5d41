/* SIGINT, SIGTERM and SIGUSR1 ask a run to stop. */
#ifndef PDEME_CLI_SIGNALS_H
#define PDEME_CLI_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Call it before MPI starts, whose own handlers would replace ours. Signals then wait. */
void signals_hold(void);

/* After that, either these three signals set the flag that is returned, */
const volatile sig_atomic_t *signals_catch(void);

/* or they end the process, as usual. */
void signals_release(void);

/* Meanwhile, a call of exit() ends the process as a failure. */
void forbid_exit(bool is_forbidden);

#endif
