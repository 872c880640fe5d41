/* Ending MPI without the hang that MPICH 4.0 has over TCP.
 *
 * Its MPI_Finalize asks each rank that it ever sent to for an acknowledgement, and once it has them
 * all, waits for the launcher and answers no more. A rank that asks after that waits for ever. None
 * can if every rank has sent to every other, and none answers before it has asked. */
#ifndef PDEME_COMM_FINALIZE_H
#define PDEME_COMM_FINALIZE_H

#include <stdbool.h>

bool pdeme_finalize_can_hang(void);

/* Calls MPI_Finalize. If that can hang, this rank must have sent to every other one. */
void pdeme_finalize(void);

#endif
