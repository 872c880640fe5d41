/* The same robot and study inside an MPI program of your own. Started again, on any number of
 * ranks, it carries on from the folder's last checkpoint. */
#include "robot.h"

#include <polydeme/mpi.h>
#include <polydeme/polydeme.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: embedded STUDY FOLDER\n", stderr);
        return 2;
    }
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    pdeme_error err;
    pdeme_comm *comm = NULL;
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    const bool failed =
        pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err) != PDEME_OK ||
        pdeme_study_read(argv[1], &study, &err) != PDEME_OK ||
        pdeme_run_embed(study, comm, &polydeme_model, NULL, &run, &err) != PDEME_OK ||
        pdeme_run_resume_folder(run, argv[2], &err) != PDEME_OK ||
        pdeme_run_execute(run, &err) != PDEME_OK;
    if (rank == 0 && failed) {
        fprintf(stderr, "%s\n", err.message);
    } else if (rank == 0) {
        printf("%zu gaits in %s/front.csv\n", pdeme_population_size(pdeme_run_front(run)), argv[2]);
    }
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
    pdeme_comm_destroy(comm);
    MPI_Finalize();
    return failed;
}
