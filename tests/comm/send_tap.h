/* Watches and delays this process's messages, through MPI's profiling interface. */
#ifndef PDEME_TESTS_COMM_SEND_TAP_H
#define PDEME_TESTS_COMM_SEND_TAP_H

#include <stdbool.h>

enum { SEND_LOG_LENGTH = 64 };

typedef struct send_log {
    int count;
    int destination[SEND_LOG_LENGTH];
    const char *data[SEND_LOG_LENGTH];
    int size[SEND_LOG_LENGTH];
} send_log;

/* The sends since the last call. */
send_log send_tap_take_log(void);

/* Plays a slow network: the next send, which must be small, is complete at once but travels only
 * ahead of the following one to the same rank. If its communicator is gone by then, it lands on
 * that send's, as it does when MPI gives a freed communicator's context to a new one. */
void send_tap_delay_next(void);

/* Plays slow transfers, as shared memory ends them at once: the next `count` calls of MPI_Test
 * for a transfer find it unfinished. */
void send_tap_stall_transfers(int count);

/* Gives that version's name, and fails a test that posts a receive from any source. */
void send_tap_play_mpich_5(bool plays);

#endif
