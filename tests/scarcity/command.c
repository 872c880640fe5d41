/* Makes a copy of the command lack what SCARCE says: "RANK GOOD FAILING LASTS", in numbers. With
 * FAILING 0 it lists, on standard error, the calls that come by a new path. */
#include "tests/scarcity/scarce.h"

#include <polydeme/comm.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void list_path(size_t call)
{
    fprintf(stderr, "path %zu\n", call);
}

static void give_plenty(void)
{
    scarce.good = SCARCE_NOTHING;
}

__attribute__((constructor)) static void read_lack(void)
{
    char *order = getenv("SCARCE");
    const char *rank = getenv("PMI_RANK");
    if (order && strtol(order, &order, 10) == (rank ? strtol(rank, NULL, 10) : 0)) {
        scarce.good = (scarce_good)strtol(order, &order, 10);
        scarce.failing = strtoul(order, &order, 10);
        scarce.lasts = strtol(order, &order, 10);
        scarce.on_new_path = scarce.failing == 0 ? list_path : NULL;
        pthread_atfork(NULL, NULL, give_plenty);
    }
}

pdeme_status __real_pdeme_comm_create_world(pdeme_comm **out, pdeme_error *err);

/* Starting MPI would be most of the time of a trial on one rank. */
pdeme_status __wrap_pdeme_comm_create_world(pdeme_comm **out, pdeme_error *err)
{
    return getenv("PMI_RANK") ? __real_pdeme_comm_create_world(out, err)
                              : pdeme_comm_create_solo(out, err);
}
