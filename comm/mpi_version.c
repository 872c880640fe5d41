#include "comm/mpi_version.h"

#include <mpi.h>
#include <stdio.h>
#include <string.h>

const char *pdeme_comm_mpi_version(const pdeme_comm *comm, char *text, size_t size)
{
    char lines[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    if (!comm->transport || MPI_Get_library_version(lines, &length) != MPI_SUCCESS) {
        return NULL;
    }
    snprintf(text, size, "%.*s", (int)strcspn(lines, "\n"), lines);
    for (char *tab = text; (tab = strchr(tab, '\t'));) {
        *tab = ' ';
    }
    return text;
}
