#ifndef PDEME_COMM_MPI_VERSION_H
#define PDEME_COMM_MPI_VERSION_H

#include "comm/comm.h"

/* Puts the first line of what the MPI library says of itself in `text`, and returns that. Returns
 * NULL for a communicator that does not use MPI. */
const char *pdeme_comm_mpi_version(const pdeme_comm *comm, char *text, size_t size);

#endif
