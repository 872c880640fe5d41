#include "src/launch/hosts.h"
#include "internal/error.h"
#include "src/launch/hosts_file.h"
#include "src/launch/hosts_slurm.h"
#include "src/text/words.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* What this machine is known by, without asking a name server. */
typedef struct identity {
    char name[HOST_NAME_MAX + 1];
    const char *slurm_name;
    struct ifaddrs *interfaces;
} identity;

typedef enum likeness { OTHER_MACHINE, SAME_SHORT_NAME, THIS_MACHINE } likeness;

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool has_address(const identity *own, struct in_addr address)
{
    for (const struct ifaddrs *at = own->interfaces; at; at = at->ifa_next) {
        if (at->ifa_addr && at->ifa_addr->sa_family == AF_INET &&
            ((const struct sockaddr_in *)at->ifa_addr)->sin_addr.s_addr == address.s_addr) {
            return true;
        }
    }
    return false;
}

static likeness likeness_of(const char *name, const identity *own)
{
    struct in_addr address;
    if (inet_pton(AF_INET, name, &address) == 1) {
        return has_address(own, address) ? THIS_MACHINE : OTHER_MACHINE;
    }
    if (pdeme_same_word(name, own->name) || pdeme_same_word(name, "localhost") ||
        (own->slurm_name && pdeme_same_word(name, own->slurm_name))) {
        return THIS_MACHINE;
    }
    const size_t length = strcspn(name, ".");
    const bool same =
        length == strcspn(own->name, ".") && pdeme_compare_words(name, own->name, length) == 0;
    return same ? SAME_SHORT_NAME : OTHER_MACHINE;
}

static void put_this_machine_first(launch_hosts *hosts)
{
    identity own = {.slurm_name = variable("SLURMD_NODENAME")};
    gethostname(own.name, sizeof own.name - 1);
    if (getifaddrs(&own.interfaces) != 0) {
        own.interfaces = NULL;
    }
    size_t found = 0;
    likeness best = OTHER_MACHINE;
    for (size_t i = 0; i < hosts->count && best != THIS_MACHINE; i++) {
        const likeness next = likeness_of(hosts->list[i].name, &own);
        if (next > best) {
            best = next;
            found = i;
        }
    }
    freeifaddrs(own.interfaces);
    if (found > 0) {
        const launch_host first = hosts->list[found];
        memmove(hosts->list + 1, hosts->list, found * sizeof first);
        hosts->list[0] = first;
    }
}

static pdeme_status read_hosts(const char *hostfile, launch_roll *roll, pdeme_error *err)
{
    if (hostfile) {
        roll->hosts->source = hostfile;
        return launch_hosts_read_file(hostfile, roll, err);
    }
    const char *node_file = variable("PBS_NODEFILE");
    if (node_file) {
        roll->hosts->source = "PBS_NODEFILE";
        const pdeme_status status = launch_hosts_read_file(node_file, roll, err);
        if (status != PDEME_OK && err) {
            pdeme_error_set(err, "PBS_NODEFILE: %s", err->message);
        }
        return status;
    }
    const char *nodes = variable("SLURM_JOB_NODELIST");
    if (nodes) {
        roll->hosts->source = "the Slurm allocation";
        /* Slurm sets these two only if it was given their options. */
        roll->hosts->slots_are_ranks =
            variable("SLURM_NTASKS_PER_NODE") || variable("SLURM_CPUS_PER_TASK");
        return launch_hosts_read_slurm(nodes, variable("SLURM_TASKS_PER_NODE"),
                                       variable("SLURM_JOB_CPUS_PER_NODE"), roll, err);
    }
    return PDEME_OK;
}

/* Hydra's first host is then the node that Slurm counts first, whichever it was meant to be. */
static bool is_placed_by_srun(void)
{
    const char *launcher = variable("HYDRA_LAUNCHER");
    launcher = launcher ? launcher : variable("HYDRA_BOOTSTRAP");
    return variable("SLURM_JOB_NODELIST") && (!launcher || strcmp(launcher, "slurm") == 0);
}

pdeme_status launch_hosts_find(const char *hostfile, launch_hosts *out, pdeme_error *err)
{
    *out = (launch_hosts){.source = "this machine"};
    launch_roll roll = {.hosts = out};
    const pdeme_status status = read_hosts(hostfile, &roll, err);
    launch_roll_release(&roll);
    if (status == PDEME_OK && out->count > 1 && !is_placed_by_srun()) {
        put_this_machine_first(out);
    }
    return status;
}

void launch_hosts_release(launch_hosts *hosts)
{
    for (size_t i = 0; i < hosts->count; i++) {
        free(hosts->list[i].name);
    }
    free(hosts->list);
    *hosts = (launch_hosts){0};
}
