/* For programs that use MPI themselves. No other public header includes <mpi.h>. */
#ifndef POLYDEME_MPI_H
#define POLYDEME_MPI_H

#include <polydeme/comm.h>

#include <mpi.h>

/** Makes a communicator on a private duplicate of `parent`. Collective. Starting and ending MPI
 *  stay with the caller, and so does asking for MPI_THREAD_SERIALIZED, if any thread but the main
 *  one is to use it. MPICH 4.0 takes a failed message to the error handler of MPI_COMM_WORLD. */
PDEME_API pdeme_status pdeme_comm_create_mpi(MPI_Comm parent, pdeme_comm **out, pdeme_error *err);

#endif
