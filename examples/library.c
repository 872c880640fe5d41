/* Runs a study from C, and prints its front. With Polydeme installed:
 *
 *     cc library.c -o library $(pkg-config --cflags --libs polydeme) && mpirun -n 4 ./library */
#include <polydeme/polydeme.h>

#include <stdio.h>

static void print_front(const pdeme_population *front)
{
    for (size_t i = 0; i < pdeme_population_size(front); i++) {
        const double *objectives = pdeme_population_values(front, i, PDEME_OBJECTIVES);
        printf("cost %.4g, deflection %.4g\n", objectives[0], objectives[1]);
    }
}

int main(void)
{
    pdeme_error err;
    pdeme_comm *comm = NULL;
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    const bool failed = pdeme_comm_create_world(&comm, &err) != PDEME_OK ||
                        pdeme_study_create(&study, &err) != PDEME_OK ||
                        pdeme_study_set(study, "problem.name", "welded_beam", &err) != PDEME_OK ||
                        pdeme_study_set(study, "islands.count", "4", &err) != PDEME_OK ||
                        pdeme_run_create(study, comm, &run, &err) != PDEME_OK ||
                        pdeme_run_execute(run, &err) != PDEME_OK;
    if (!comm || pdeme_comm_rank(comm) == 0) {
        if (failed) {
            fprintf(stderr, "%s\n", err.message);
        } else {
            print_front(pdeme_run_front(run));
        }
    }
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
    pdeme_comm_destroy(comm);
    return failed;
}
