/* Who started this process. MPI takes a launcher that it does not understand for none at all, and
 * each process would then run the whole job by itself. */
#ifndef PDEME_COMM_LAUNCHER_H
#define PDEME_COMM_LAUNCHER_H

#include <polydeme/base.h>

#include <stdbool.h>

/* What the environment says. Without a launcher of several processes, this is rank 0 of 1. */
typedef struct pdeme_launcher {
    const char *name;
    const char *size_variable;
    long size;
    long rank;
} pdeme_launcher;

pdeme_launcher pdeme_launcher_find(void);

/* Whether MPI_Init is known not to join the processes. It may then print, or abort. */
bool pdeme_launcher_is_foreign(const pdeme_launcher *launcher);

/* Says that the processes were not joined, and what to do. Returns PDEME_BAD_INPUT. */
pdeme_status pdeme_launcher_refuse(const pdeme_launcher *launcher, pdeme_error *err);

bool pdeme_mpi_is_open_mpi(void);

#endif
