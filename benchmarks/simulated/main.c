/* Runs a study under smpirun, and prints a line of JSON for each rank. benchmarks/scale.py
 * launches it. */
#include "benchmarks/simulated/clock.h"
#include "benchmarks/simulated/rank.h"
#include "benchmarks/simulated/wait.h"
#include "internal/clock.h"

#include <polydeme/mpi.h>
#include <polydeme/polydeme.h>

#include <stdio.h>
#include <string.h>

typedef struct span {
    double start;
    double end;
} span;

static pdeme_status execute(pdeme_run *run, span *executing, pdeme_error *err)
{
    executing->start = pdeme_now();
    const pdeme_status status = pdeme_run_execute(run, err);
    executing->end = pdeme_now();
    return status;
}

static bool run_study(const char *path, const char *folder, span *executing)
{
    pdeme_error err;
    pdeme_comm *comm = NULL;
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    const bool leads = this_rank()->number == 0;
    const bool failed = pdeme_comm_create_mpi(MPI_COMM_WORLD, &comm, &err) != PDEME_OK ||
                        (leads && pdeme_study_read(path, &study, &err) != PDEME_OK) ||
                        pdeme_run_create(study, comm, &run, &err) != PDEME_OK ||
                        pdeme_run_set_folder(run, folder, &err) != PDEME_OK ||
                        execute(run, executing, &err) != PDEME_OK;
    if (failed) {
        fprintf(stderr, "rank %d: %s\n", this_rank()->number, err.message);
        return false;
    }
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
    pdeme_comm_destroy(comm);
    return true;
}

static void report(const simulated_rank *rank, span executing)
{
    const rank_usage *running = &rank->while_running;
    printf("{\"number\": %d, \"started\": %.9f, \"ended\": %.9f, "
           "\"busy_seconds\": %.9f, \"working_seconds\": %.9f, "
           "\"sent\": %zu, \"received\": %zu, \"traffic\": %zu, "
           "\"peers\": %zu, \"heap\": %zu, \"closing_heap\": %zu, \"leaked\": %zu}\n",
           rank->number, executing.start, executing.end, rank->busy_seconds, rank->working_seconds,
           running->sent, running->received, running->bytes, running->peers, running->peak_heap,
           rank->usage.peak_heap, rank->heap);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    if (argc == 4 && strcmp(argv[3], "poll") == 0) {
        never_sleep_through();
    } else if (argc != 3) {
        fprintf(stderr, "The arguments are STUDY FOLDER [poll].\n");
        return 2;
    }
    rank_enrol();
    enter_library();
    span executing = {0};
    if (!run_study(argv[1], argv[2], &executing)) {
        return 1;
    }
    report(this_rank(), executing);
    MPI_Finalize();
    return 0;
}
