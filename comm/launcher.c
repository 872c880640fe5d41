#include "comm/launcher.h"
#include "internal/error.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static pdeme_launcher launcher_of(const char *name, const char *size_variable,
                                  const char *rank_variable)
{
    const char *size = getenv(size_variable);
    const char *rank = getenv(rank_variable);
    return (pdeme_launcher){name, size_variable, size && rank ? strtol(size, NULL, 10) : 0,
                            rank ? strtol(rank, NULL, 10) : 0};
}

pdeme_launcher pdeme_launcher_find(void)
{
    const bool is_hydra = getenv("HYDI_CONTROL_FD") != NULL;
    const pdeme_launcher open_mpi =
        launcher_of("Open MPI's mpirun", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK");
    const pdeme_launcher pmi =
        launcher_of(is_hydra ? "MPICH's mpiexec" : "the launcher", "PMI_SIZE", "PMI_RANK");
    /* A batch script has SLURM_NTASKS and SLURM_PROCID too, but is no step. */
    const pdeme_launcher slurm = launcher_of("srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID");
    const pdeme_launcher mpirun = open_mpi.size > pmi.size ? open_mpi : pmi;
    /* The tasks of a step may be an mpirun's daemons, or under --pty one shell and idle ones. */
    const bool is_step = mpirun.size == 0 && !is_hydra && !getenv("SLURM_PTY_PORT");
    const pdeme_launcher found = is_step ? slurm : mpirun;
    return found.size > 1 ? found : (pdeme_launcher){.size = 1};
}

bool pdeme_mpi_is_open_mpi(void)
{
#ifdef OPEN_MPI
    return true;
#else
    return false;
#endif
}

/* Only a build that was given another interface can speak PMIx. */
static bool is_plain_mpich(void)
{
    char build[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    MPI_Get_library_version(build, &length);
    return strstr(build, "MPICH Version:") == build && !strstr(build, "--with-pmi");
}

bool pdeme_launcher_is_foreign(const pdeme_launcher *launcher)
{
    const bool offers_pmix = getenv("PMIX_RANK") != NULL;
    if (launcher->size == 1) {
        return false;
    }
    return pdeme_mpi_is_open_mpi() ? !offers_pmix && getenv("HYDI_CONTROL_FD")
                                   : offers_pmix && !getenv("PMI_FD") && is_plain_mpich();
}

pdeme_status pdeme_launcher_refuse(const pdeme_launcher *launcher, pdeme_error *err)
{
    const bool is_open_mpi = pdeme_mpi_is_open_mpi();
    return PDEME_FAIL(err, PDEME_BAD_INPUT,
                      "%s started %ld processes that %s cannot join into one job, so each would "
                      "do all the work.\nUse the mpirun of that library (%s on Debian), or srun "
                      "--mpi=%s. If separate copies are what you want, unset %s%s in each.",
                      launcher->name, launcher->size, is_open_mpi ? "Open MPI" : "MPICH",
                      is_open_mpi ? "mpirun.openmpi" : "mpirun.mpich",
                      is_open_mpi ? "pmix" : "pmi2", launcher->size_variable,
                      getenv("PMIX_RANK") ? " and PMIX_*" : "");
}
