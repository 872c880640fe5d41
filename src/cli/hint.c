#include "hint.h"
#include "../launch/launch.h"
#include "command/plans.h"
#include "show.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double patience_seconds = 5.0;
/* With less than this to go, switching is not worth the trouble. */
static const double least_seconds_left = 20.0;
/* Quicker evaluations gain little from ranks that have no island. */
static const double most_per_second = 200.0;

cores_hint cores_hint_create(const pdeme_plan *plan, int ranks, const char *folder)
{
    const size_t cores = pdeme_plan_cores(plan);
    /* launch has used all the cores, unless it was told not to. */
    const bool applies = ranks == 1 && cores > 0 && !launch_is_supervised();
    const size_t fitting = applies ? launch_usable_cores() / cores : 0;
    return (cores_hint){plan, folder, fitting > 1 ? fitting : 0};
}

bool cores_hint_is_due(const cores_hint *hint, const pdeme_progress *progress)
{
    /* The time left is NaN until the first answer. */
    return hint->ranks > 0 && progress->seconds >= patience_seconds &&
           progress->evaluations_per_second <= most_per_second &&
           !(progress->seconds_left < least_seconds_left);
}

static bool find_on_path(const char *name, struct stat *about)
{
    for (const char *at = getenv("PATH"); at && *at; at += strspn(at, ":")) {
        const int length = (int)strcspn(at, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/%s", length, at, name);
        if (stat(path, about) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

/* Plain mpirun may be Open MPI's. */
static const char *launcher(void)
{
    struct stat ours;
    struct stat plain;
    const bool differs = find_on_path("mpirun.mpich", &ours) &&
                         (!find_on_path("mpirun", &plain) || plain.st_ino != ours.st_ino);
    return differs ? "mpirun.mpich" : "mpirun";
}

void cores_hint_give(cores_hint *hint)
{
    fprintf(stderr,
            "polydeme: note: this run has one rank, and the machine has cores for %zu. To switch, "
            "press Ctrl-C, which keeps %s, and then run:\n  %s -n %zu",
            hint->ranks,
            plan_shows(hint->plan, "journal = no") ? "the work up to the last checkpoint"
                                                   : "every finished evaluation",
            launcher(), hint->ranks);
    show_shell_word(stderr, program_invocation_name);
    show_shell_word(stderr, "resume");
    show_shell_path(stderr, hint->folder);
    fputc('\n', stderr);
    hint->ranks = 0;
}
