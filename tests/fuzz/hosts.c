/* A host file or a Slurm allocation is refused, or names hosts that are safe in a command. */
#include "src/launch/hosts_file.h"
#include "src/launch/hosts_slurm.h"
#include "tests/fuzz/fuzz.h"

void fuzz_prepare(void)
{
}

static void settle(pdeme_status status, launch_roll *roll, const pdeme_error *err)
{
    if (status != PDEME_OK) {
        fuzz_require_refusal(status, err);
    }
    for (size_t i = 0; i < roll->hosts->count && status == PDEME_OK; i++) {
        const launch_host *host = &roll->hosts->list[i];
        REQUIRE_OF(*host->name && *host->name != '-' && !strpbrk(host->name, " \t\n;&|$`'\"<>#"),
                   host->name);
        REQUIRE(host->slots >= 1 && host->slots <= LAUNCH_SLOT_LIMIT);
    }
    launch_hosts *hosts = roll->hosts;
    launch_roll_release(roll);
    launch_hosts_release(hosts);
}

void fuzz_one(pdeme_bytes input)
{
    pdeme_error err = {""};
    fuzz_write_file("hosts", input);
    launch_roll listed = {&(launch_hosts){0}};
    settle(launch_hosts_read_file("hosts", &listed, &err), &listed, &err);

    char *text = fuzz_text(input);
    char *rest = text;
    const char *nodes = strsep(&rest, "\n");
    const char *tasks = strsep(&rest, "\n");
    launch_roll allocated = {&(launch_hosts){0}};
    settle(launch_hosts_read_slurm(nodes, tasks, rest, &allocated, &err), &allocated, &err);
    free(text);
}
