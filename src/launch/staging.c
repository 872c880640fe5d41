#include "src/launch/staging.h"
#include "src/launch/copy.h"
#include "src/study/plan.h"
#include "src/text/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>

#define FAULTS_VARIABLE "POLYDEME_FAULTS"

/* The rest of `path`, which is empty or starts with a slash; NULL if it lies outside the source. */
static const char *part_inside(const launch_staging *staging, const char *path)
{
    const size_t length = strcmp(staging->source, "/") == 0 ? 0 : strlen(staging->source);
    const bool is_inside = strncmp(path, staging->source, length) == 0 &&
                           (path[length] == '/' || path[length] == '\0');
    return is_inside ? path + length : NULL;
}

static void aim_evaluator(const launch_staging *staging, launch_session *session,
                          const char *directory)
{
    const char *inside = part_inside(staging, directory);
    if (inside) {
        setenv(LAUNCH_INSIDE, inside, 1);
        return;
    }
    launch_note(&session->console, NOTE_TROUBLE,
                "problem.directory is not inside %s, so the evaluator still runs in %s; "
                "$" LAUNCH_COPY_VARIABLE " names its node's copy",
                staging->source, directory);
}

/* A path keeps its meaning, but leads into the copy where it can. One that names nothing yet is
 * left for the set-up command to fill. */
static void aim_program(launch_staging *staging, const char *origin, const char *program)
{
    const char *inside = part_inside(staging, origin);
    inside = inside ? inside : "";
    setenv(LAUNCH_INSIDE, inside, 1);
    char *path = staging->program;
    const size_t room = sizeof staging->program;
    const char *name = strrchr(program, '/');
    char folder[PATH_MAX];
    struct stat about;
    snprintf(path, room, "%.*s/", name ? (int)(name - program) : 0, program);
    const bool has_folder = name && realpath(path, folder);
    const char *folder_inside = has_folder ? part_inside(staging, folder) : NULL;
    if (folder_inside) {
        size_t used = (size_t)snprintf(path, room, ".");
        for (const char *at = inside; (at = strchr(at, '/')) && used < PATH_MAX; at++) {
            used += (size_t)snprintf(path + used, room - used, "/..");
        }
        snprintf(path + used, room - used, "%s%s", folder_inside, name);
    } else {
        const bool exists = has_folder && stat(program, &about) == 0;
        snprintf(path, room, "%s%s", exists ? folder : "", exists ? name : program);
    }
}

pdeme_status launch_staging_prepare(launch_staging *staging, launch_session *session,
                                    const pdeme_plan *plan, pdeme_error *err)
{
    const launch_request *request = session->request;
    char as_folder[PATH_MAX];
    snprintf(as_folder, sizeof as_folder, "%s/", request->stage);
    if (!realpath(as_folder, staging->source)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "cannot stage %s: %s", request->stage,
                          strerror(errno));
    }
    uint64_t token = 0;
    if (getrandom(&token, sizeof token, 0) < 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot name the copies: %s", strerror(errno));
    }
    snprintf(staging->token, sizeof staging->token, "%016" PRIx64, token);
    setenv(LAUNCH_TOKEN, staging->token, 1);
    launch_copy copy;
    launch_copy_locate(&copy, staging->token, 0);
    char scratch[PATH_MAX];
    *strrchr(copy.root, '/') = '\0';
    if (realpath(copy.root, scratch) && part_inside(staging, scratch)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "cannot stage %s into %s, which lies inside it; set TMPDIR to another "
                          "folder",
                          request->stage, scratch);
    }
    if (request->program) {
        aim_program(staging, session->origin, request->program[0]);
        launch_note(&session->console, NOTE_TROUBLE,
                    "the program runs in a copy that is removed at the end; it should keep its "
                    "results under $" LAUNCH_ORIGIN);
    } else if (!plan->problem) {
        aim_evaluator(staging, session, plan->settings.directory);
    }
    return PDEME_OK;
}

static void run_chore(launch_session *session, const char *chore, const char *first,
                      const char *second, launch_outcome *out)
{
    const char *const command[] = {session->self, LAUNCH_CHORE, chore, first, second, NULL};
    const launch_job job = {command, ROLE_CHORE, strcmp(chore, CHORE_REMOVE) == 0};
    /* Injected faults are meant for the job itself. */
    const char *faults = getenv(FAULTS_VARIABLE);
    char *kept = faults ? strdup(faults) : NULL;
    unsetenv(FAULTS_VARIABLE);
    launch_job_run(session, &job, out);
    if (kept) {
        setenv(FAULTS_VARIABLE, kept, 1);
    }
    free(kept);
}

void launch_staging_run(launch_staging *staging, launch_session *session, launch_outcome *out)
{
    const launch_request *request = session->request;
    const size_t nodes = launch_nodes_in_use(&session->placement);
    launch_note(&session->console, NOTE_ROUTINE, "staging %s on %zu node%s", request->stage, nodes,
                pdeme_plural(nodes));
    staging->has_begun = true;
    run_chore(session, CHORE_COPY, staging->source, request->folder, out);
    if (out->ending == JOB_REPORTED && out->status == PDEME_OK) {
        out->status = PDEME_STOPPED;
        if (!launch_await_stop(session, 0)) {
            run_chore(session, CHORE_SET_UP, request->setup, NULL, out);
        }
    }
}

void launch_staging_clean(const launch_staging *staging, launch_session *session)
{
    if (!staging->has_begun) {
        return;
    }
    const launch_placement *placement = &session->placement;
    if (placement->hosts.count > 0) {
        launch_outcome outcome;
        run_chore(session, CHORE_REMOVE, NULL, NULL, &outcome);
        if (outcome.ending != JOB_REPORTED || outcome.status != PDEME_OK) {
            launch_note(&session->console, NOTE_TROUBLE,
                        "some nodes may still hold a copy, in polydeme-%s-* under $TMPDIR or /tmp",
                        staging->token);
        }
    }
    /* What is on this machine goes even if mpiexec no longer works. */
    for (size_t node = 0; node < placement->node_count; node++) {
        launch_copy copy;
        launch_copy_locate(&copy, staging->token, node);
        launch_copy_remove(&copy);
    }
}
