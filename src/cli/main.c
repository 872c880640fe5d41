/* The polydeme command. Rank 0 alone speaks. */
#include "../launch/launch.h"
#include "generate.h"
#include "help.h"
#include "signals.h"

#include <errno.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 2, EXIT_STOPPED = 75 };

/* If Jansson's parser gets no memory, it drops a character or aborts. */
static void *allocate_for_json(size_t size)
{
    void *memory = malloc(size);
    if (!memory) {
        fputs("polydeme: out of memory for JSON\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

static bool leads(const pdeme_comm *comm)
{
    return !comm || pdeme_comm_rank(comm) == 0;
}

static pdeme_status flush_output(pdeme_status status, pdeme_error *err)
{
    if (status == PDEME_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        snprintf(err->message, sizeof err->message, "cannot write to standard output: %s",
                 strerror(errno));
        return PDEME_SYSTEM_FAILED;
    }
    return status;
}

static pdeme_status obey(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    /* MPI has made it unbuffered, and a launcher passes on each piece by itself. */
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    /* A limit on file size is then an error like a full disk, and leaves no half file. */
    signal(SIGXFSZ, SIG_IGN);
    pdeme_status status = PDEME_OK;
    if (!given->flag[FLAG_HELP] && !given->flag[FLAG_VERSION]) {
        if (!given->command->catches_signals) {
            signals_release();
        }
        status = given->command->perform(given, comm, err);
    } else if (leads(comm) && given->flag[FLAG_HELP]) {
        print_help(stdout, given->command);
    } else if (leads(comm)) {
        printf("polydeme %s\n", pdeme_version());
    }
    return flush_output(status, err);
}

static void announce(pdeme_status status, const pdeme_comm *comm, const pdeme_error *err)
{
    if (!leads(comm) && status != PDEME_COMM_BROKEN) {
        return;
    }
    fflush(stdout);
    /* A supervisor shows the message itself, unless it is going to restart the job. */
    const bool is_told =
        status != PDEME_COMM_BROKEN && launch_tell_supervisor(status, err->message);
    if (status != PDEME_OK && !is_told) {
        fprintf(stderr, "polydeme: %s\n", err->message);
    }
}

static int exit_code_of(pdeme_status status)
{
    return status == PDEME_OK          ? EXIT_SUCCESS
           : status == PDEME_BAD_INPUT ? EXIT_BAD_INPUT
           : status == PDEME_STOPPED   ? EXIT_STOPPED
                                       : EXIT_FAILURE;
}

/* Under a launcher the first process does it all. */
static pdeme_status generate_once(int argc, char **argv)
{
    if (!launch_is_first_process()) {
        return PDEME_OK;
    }
    signal(SIGXFSZ, SIG_IGN);
    pdeme_error err;
    const pdeme_status status = flush_output(generate(argc, argv, &err), &err);
    if (status != PDEME_OK) {
        fprintf(stderr, "polydeme: %s\n", err.message);
    }
    return status;
}

int main(int argc, char **argv)
{
    json_set_alloc_funcs(allocate_for_json, free);
    launch_serve_if_helper(argv);
    launch_die_with_mpiexec();
    if (asks_to_generate(argc, argv)) {
        return exit_code_of(generate_once(argc, argv));
    }
    signals_hold();
    pdeme_error err = {"another rank failed"};
    pdeme_comm *comm = NULL;
    options given;
    const pdeme_status parsed = parse_options(argc, argv, &given, &err);
    const bool needs_mpi = given.command != &launch_command || launch_is_under_mpiexec();
    pdeme_status status = needs_mpi ? pdeme_comm_create_world(&comm, &err) : parsed;
    if (status == PDEME_OK && needs_mpi) {
        status = share_status(comm, parsed, &err);
    }
    if (status == PDEME_OK) {
        status = obey(&given, comm, &err);
    }
    free(given.settings);
    /* Bad input that prevents a communicator is the same in all processes. If another failed first,
     * an mpirun might kill the one that speaks. srun does not, and its tasks may be scripts. */
    if (!comm && status == PDEME_BAD_INPUT && !launch_is_first_process()) {
        return launch_is_task_of_srun() ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    }
    announce(status, comm, &err);
    pdeme_comm_destroy(comm);
    return exit_code_of(status);
}
