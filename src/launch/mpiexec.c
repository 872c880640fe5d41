#include "src/launch/mpiexec.h"
#include "internal/error.h"
#include "src/evaluators/vitals.h"
#include "src/launch/protocol.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define MPIEXEC_VARIABLE "POLYDEME_MPIEXEC"

enum { OWN_WORDS = 10 };

static pdeme_status start_first_found(launch_child *mpiexec, char **argv, pdeme_error *err)
{
    /* That of our own library comes first, and plain mpiexec last, since it may be Open MPI's. */
    static char own[] = LAUNCH_MPI_PROGRAMS "/mpiexec.hydra";
    static char *const usual[] = {own, "mpiexec.mpich", "mpiexec.hydra", "mpiexec"};
    argv[0] = getenv(MPIEXEC_VARIABLE);
    int error = ENOENT;
    if (argv[0] && *argv[0]) {
        error = launch_child_start(mpiexec, CHILD_MPIEXEC, argv);
    } else {
        for (size_t i = 0; i < sizeof usual / sizeof usual[0] && error == ENOENT; i++) {
            argv[0] = usual[i];
            error = launch_child_start(mpiexec, CHILD_MPIEXEC, argv);
        }
    }
    if (error) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED,
                          "cannot start %s: %s; " MPIEXEC_VARIABLE " can name MPICH's mpiexec",
                          argv[0], strerror(error));
    }
    return PDEME_OK;
}

static pdeme_status start_on(launch_child *mpiexec, int host_file, size_t ranks, const char *self,
                             const char *const *command, pdeme_error *err)
{
    char path[48];
    char count[32];
    /* Ours, since a wrapper of mpiexec may close what it inherits. */
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), host_file);
    snprintf(count, sizeof count, "%zu", ranks);
    /* Hydra gives up on a node that lacks our working directory, so the keepers see to that. */
    char *argv[OWN_WORDS + LAUNCH_MOST_WORDS + 1] = {
        NULL, "-f", path, "-genvall", "-wdir", "/", "-n", count, (char *)self, LAUNCH_KEEPER};
    char **marked = argv + OWN_WORDS;
    size_t made = 0;
    while (command[made] && asprintf(&marked[made], LAUNCH_WORD_MARK "%s", command[made]) >= 0) {
        made++;
    }
    const pdeme_status status =
        command[made] ? PDEME_NO_MEMORY(err) : start_first_found(mpiexec, argv, err);
    while (made > 0) {
        free(marked[--made]);
    }
    return status;
}

static pdeme_status export_layout(const launch_node *nodes, size_t node_count, pdeme_error *err)
{
    enum { ENTRY_SIZE = 48 };
    char *layout = calloc(node_count, ENTRY_SIZE);
    if (!layout) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t i = 0, used = 0; i < node_count; i++) {
        used += (size_t)snprintf(layout + used, ENTRY_SIZE, " %zu %zu", i, nodes[i].ranks);
    }
    setenv(LAUNCH_LAYOUT, layout, 1);
    free(layout);
    return PDEME_OK;
}

static void prepare_for_srun(void)
{
    if (getenv("SLURM_JOB_NODELIST")) {
        /* In the shell of `srun --pty`, a new step would wait for ever for that shell's cores. */
        setenv("SLURM_OVERLAP", "1", 0);
        /* Hydra 4.0 would give our node's name to all the others. */
        unsetenv("SLURMD_NODENAME");
    }
}

pdeme_status launch_mpiexec_start(launch_child *mpiexec, const launch_node *nodes,
                                  size_t node_count, const char *self, const char *const *command,
                                  int *host_file, pdeme_error *err)
{
    PDEME_TRY(export_layout(nodes, node_count, err));
    prepare_for_srun();
    /* A file with no name cannot be left behind. */
    *host_file = memfd_create("hosts", MFD_CLOEXEC);
    if (*host_file < 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot list the hosts: %s", strerror(errno));
    }
    size_t ranks = 0;
    for (size_t i = 0; i < node_count; i++) {
        if (nodes[i].ranks > 0) {
            dprintf(*host_file, "%s:%zu\n", nodes[i].name, nodes[i].ranks);
            ranks += nodes[i].ranks;
        }
    }
    return start_on(mpiexec, *host_file, ranks, self, command, err);
}

static size_t count_children(pid_t parent, bool (*counts)(const pdeme_vitals *))
{
    size_t count = 0;
    DIR *all = opendir("/proc");
    if (!all) {
        return 0;
    }
    for (const struct dirent *entry; (entry = readdir(all));) {
        const pdeme_vitals found = pdeme_vitals_of((pid_t)strtol(entry->d_name, NULL, 10));
        count += found.parent == parent && counts(&found);
    }
    closedir(all);
    return count;
}

static bool is_awake(const pdeme_vitals *candidate)
{
    return candidate->state != 'T' && candidate->state != 'Z';
}

static bool has_failed(const pdeme_vitals *candidate)
{
    return candidate->state == 'Z' && candidate->wait_status != 0;
}

static bool kill_with_group(const pdeme_vitals *victim)
{
    kill(-victim->pid, SIGKILL);
    return kill(victim->pid, SIGKILL) == 0;
}

void launch_mpiexec_kill(const launch_child *mpiexec)
{
    /* Stopped, it starts no new child, reaps no old one, and does not complain. */
    kill(mpiexec->pid, SIGSTOP);
    count_children(mpiexec->pid, kill_with_group);
    kill(mpiexec->pid, SIGKILL);
}

bool launch_mpiexec_is_suspended(const launch_child *mpiexec)
{
    return pdeme_vitals_of(mpiexec->pid).state == 'T' &&
           count_children(mpiexec->pid, is_awake) == 0;
}

bool launch_mpiexec_has_lost(const launch_child *mpiexec, size_t absent)
{
    /* One srun stands for many nodes. */
    const size_t failed = count_children(mpiexec->pid, has_failed);
    return failed >= absent || (failed > 0 && count_children(mpiexec->pid, is_awake) == 0);
}

bool launch_mpiexec_is_noise(const char *line)
{
    static const char *const starts[] = {"=====", "=   ", "YOUR APPLICATION TERMINATED",
                                         "This typically refers to", "Please see the FAQ"};
    /* The trace that Hydra prints when one of its processes finds another gone. */
    static const char *const parts[] = {
        "assert (!closed) failed",    "callback returned error status",
        "error waiting for event",    "error waiting for completion",
        "terminated badly; aborting", "write error (Broken pipe)",
        "unable to send EXIT_STATUS", "Ctrl-C"};
    bool is_noise = *line == '\0';
    for (size_t i = 0; i < sizeof starts / sizeof starts[0]; i++) {
        is_noise |= strncmp(line, starts[i], strlen(starts[i])) == 0;
    }
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        is_noise |= strstr(line, parts[i]) != NULL;
    }
    return is_noise;
}
