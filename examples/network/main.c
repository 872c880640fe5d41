/* Grows neural networks that multiply two numbers, which takes hidden nodes. Every network starts
 * as one link, and the front trades its error against its links.
 *
 *     mpiexec -n 4 build/examples/network/network FOLDER [KEY VALUE]...
 *
 * The same command carries on after a kill, on any number of ranks. */
#include "network.h"

#include <polydeme/polydeme.h>

#include <stdio.h>

enum { ERROR, LINKS };
enum { GRID = 5 };

static const char *const settings[][2] = {
    {"variables.network", "genome 256"},
    {"objectives.error", "minimize"},
    {"objectives.links", "minimize"},
    {"algorithm.population", "50"},
    {"islands.count", "4"},
    {"stop.evaluations", "100000"},
    {"checkpoint.journal", "no"},
    {"output.evaluations", "no"},
};

/* The error is the mean square, on a grid from 0 to 1. */
static void evaluate(void *context, pdeme_candidate *candidate)
{
    (void)context;
    const network *net = candidate->genome;
    double squares = 0;
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const double x = column / (GRID - 1.0);
            const double y = row / (GRID - 1.0);
            const double miss = network_output(net, x, y) - x * y;
            squares += miss * miss;
        }
    }
    candidate->objectives[ERROR] = squares / (GRID * GRID);
    candidate->objectives[LINKS] = (double)net->count;
}

static bool describe(int count, char **words, pdeme_study **study, pdeme_error *err)
{
    bool ok = pdeme_study_create(study, err) == PDEME_OK;
    for (size_t i = 0; ok && i < sizeof settings / sizeof *settings; i++) {
        ok = pdeme_study_set(*study, settings[i][0], settings[i][1], err) == PDEME_OK;
    }
    for (int i = 0; ok && i < count; i += 2) {
        ok = pdeme_study_set(*study, words[i], words[i + 1], err) == PDEME_OK;
    }
    return ok;
}

static void print_front(const pdeme_population *front)
{
    puts("links  hidden nodes  error");
    for (size_t i = 0; i < pdeme_population_size(front); i++) {
        network net;
        const size_t size = pdeme_population_genome(front, i, net.links, sizeof net.links);
        net.count = size / sizeof *net.links;
        printf("%5zu  %12zu  %.4g\n", net.count, network_hidden_count(&net),
               pdeme_population_values(front, i, PDEME_OBJECTIVES)[ERROR]);
    }
}

int main(int argc, char **argv)
{
    if (argc % 2 != 0) {
        fputs("usage: network FOLDER [KEY VALUE]...\n", stderr);
        return 2;
    }
    const pdeme_model model = {
        .version = PDEME_MODEL_VERSION, .evaluate = evaluate, .genome = &network_genome};
    pdeme_error err;
    pdeme_comm *comm = NULL;
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    const bool failed = pdeme_comm_create_world(&comm, &err) != PDEME_OK ||
                        !describe(argc - 2, argv + 2, &study, &err) ||
                        pdeme_run_embed(study, comm, &model, NULL, &run, &err) != PDEME_OK ||
                        pdeme_run_resume_folder(run, argv[1], &err) != PDEME_OK ||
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
