/* polydeme launch */
#include "../launch/launch.h"
#include "../sweep/sweep.h"
#include "folder.h"
#include "options.h"
#include "show.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pdeme_status read_seconds(const options *given, flag_id id, double least, double *out,
                                 pdeme_error *err)
{
    const char *text = given->flag[id];
    if (!text) {
        return PDEME_OK;
    }
    if (strcmp(text, "none") == 0) {
        *out = INFINITY;
        return PDEME_OK;
    }
    char *rest = NULL;
    *out = strtod(text, &rest);
    if (rest == text || *rest || !(*out >= least)) {
        return REFUSE(err, "%s takes seconds from %g, or none, not \"%s\"", flag_name(id), least,
                      text);
    }
    return PDEME_OK;
}

static pdeme_status check_together(const options *given, pdeme_error *err)
{
    static const flag_id paths[] = {FLAG_OUT, FLAG_HOSTFILE, FLAG_STAGE};
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        if (given->flag[paths[i]] && !*given->flag[paths[i]]) {
            return REFUSE(err, "%s needs a name", flag_name(paths[i]));
        }
    }
    if (given->flag[FLAG_SETUP] && !given->flag[FLAG_STAGE]) {
        return REFUSE(err,
                      "--setup runs in the copies that --stage makes, so it needs --stage DIR");
    }
    if (given->program &&
        (given->flag[FLAG_OUT] || given->flag[FLAG_SET] || given->flag[FLAG_ACCEPT_CHANGES])) {
        return REFUSE(
            err,
            "--out, --set and --accept-changes are for a study; a program's own flags go after it");
    }
    return PDEME_OK;
}

static pdeme_status read_request(const options *given, launch_request *out, pdeme_error *err)
{
    struct stat about;
    const bool exists = given->study && stat(given->study, &about) == 0;
    const bool is_folder = exists && S_ISDIR(about.st_mode);
    *out = (launch_request){
        .program = given->program,
        .study = is_folder ? NULL : given->study,
        .folder = is_folder ? given->study : given->flag[FLAG_OUT],
        .settings = given->settings,
        .setting_count = given->setting_count,
        .hostfile = given->flag[FLAG_HOSTFILE],
        .stage = given->flag[FLAG_STAGE],
        .setup = given->flag[FLAG_SETUP],
        .restarts = 5,
        .stall = 60,
        .grace = 20,
        .quiet = given->flag[FLAG_QUIET] != NULL,
        .retry_from = given->flag[FLAG_RETRY_FROM],
        .accepts_changes = given->flag[FLAG_ACCEPT_CHANGES] != NULL,
    };
    if (!is_folder && out->retry_from) {
        return REFUSE(err, "--retry-from is for a run folder");
    }
    if (is_folder && given->flag[FLAG_OUT]) {
        return REFUSE(err, "%s is a folder, whose run carries on in place; leave out --out",
                      given->study);
    }
    if (exists && S_ISFIFO(about.st_mode)) {
        return REFUSE(err,
                      "%s is a pipe, and launch reads a study more than once; save it to a file",
                      given->study);
    }
    const bool is_wrong = check_together(given, err) ||
                          read_count(given, FLAG_RANKS, 1, MOST_RANKS, &out->ranks, err) ||
                          read_count(given, FLAG_PER_NODE, 1, MOST_RANKS, &out->per_node, err) ||
                          read_count(given, FLAG_RESTARTS, 0, INT_MAX, &out->restarts, err) ||
                          read_seconds(given, FLAG_STALL, 1, &out->stall, err) ||
                          read_seconds(given, FLAG_GRACE, 0, &out->grace, err);
    return is_wrong ? PDEME_BAD_INPUT : PDEME_OK;
}

static pdeme_status load(const options *given, const launch_request *request, pdeme_study **out,
                         pdeme_error *err)
{
    if (request->study) {
        return load_study(given, out, err);
    }
    if (request->program) {
        return PDEME_OK;
    }
    options resolved = *given;
    resolved.study = request->folder;
    return load_folder_study(&resolved, out, err);
}

static void put_resuming_command(FILE *out, const options *given, const launch_request *request,
                                 const launch_result *result)
{
    static const flag_id kept[] = {FLAG_RANKS, FLAG_HOSTFILE, FLAG_PER_NODE, FLAG_STAGE,
                                   FLAG_SETUP, FLAG_RESTARTS, FLAG_STALL,    FLAG_GRACE};
    fputs("polydeme launch", out);
    fputs(request->swept ? " sweep" : "", out);
    if (request->study && !result->folder_holds_run) {
        show_shell_word(out, request->study);
        for (size_t i = 1; i < request->swept_count; i++) {
            show_shell_word(out, request->swept[i]);
        }
        show_shell_word(out, "--out");
    }
    if (request->folder) {
        show_shell_path(out, request->folder);
    }
    for (size_t i = 0; i < sizeof kept / sizeof kept[0]; i++) {
        if (given->flag[kept[i]]) {
            show_shell_word(out, flag_name(kept[i]));
            show_shell_word(out, given->flag[kept[i]]);
        }
    }
    for (size_t i = 0; i < request->setting_count && !result->folder_holds_run; i++) {
        show_shell_word(out, "--set");
        show_shell_word(out, request->settings[i]);
    }
    if (result->refused_changes || (request->accepts_changes && !result->folder_holds_run)) {
        show_shell_word(out, flag_name(FLAG_ACCEPT_CHANGES));
    }
    fputs(request->program ? " --" : "", out);
    for (char *const *word = request->program; word && *word; word++) {
        show_shell_word(out, *word);
    }
}

static void say_how_to_resume(const options *given, const launch_request *request,
                              const launch_result *result, pdeme_error *err)
{
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    if (!out) {
        return;
    }
    put_resuming_command(out, given, request, result);
    const bool is_whole = fclose(out) == 0;
    /* A long traceback gives way, since the log has it. */
    const size_t needed = size + sizeof "...\nTo carry on:\n  ";
    if (needed < sizeof err->message / 2 && strlen(err->message) + needed > sizeof err->message) {
        memcpy(err->message + sizeof err->message - needed, "...", sizeof "...");
    }
    const size_t used = strlen(err->message);
    const size_t room = sizeof err->message - used;
    /* Half a command would be worse than none. */
    if (!is_whole ||
        (size_t)snprintf(err->message + used, room, "\nTo carry on:\n  %s", line) >= room) {
        snprintf(err->message + used, room, "\nTo carry on, launch it again%s%s.",
                 request->folder ? " into " : "", request->folder ? request->folder : "");
    }
    free(line);
}

static pdeme_status supervise(const options *given, launch_request request, pdeme_error *err)
{
    char default_folder[PATH_MAX];
    const bool picks_folder = request.study && !request.folder;
    if (picks_folder) {
        (request.swept ? name_sweep_folder : make_default_folder)(request.study, default_folder,
                                                                  sizeof default_folder);
        request.folder = default_folder;
    }
    launch_result result;
    const pdeme_status status = launch_supervise(&request, &result, err);
    if (result.can_resume) {
        say_how_to_resume(given, &request, &result, err);
    }
    if (picks_folder && status != PDEME_OK) {
        rmdir(default_folder);
    }
    return status;
}

static bool is_program(const char *path)
{
    char start[4] = "";
    FILE *file = fopen(path, "re");
    if (!file) {
        return false;
    }
    const bool is_read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_read && (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
}

/* The job itself checks the other cells. */
static pdeme_status plan_sweep(const options *given, launch_request *request, pdeme_study *study,
                               pdeme_error *err)
{
    if (!request->study) {
        return REFUSE(err, "a sweep takes study files, and %s is a folder", request->folder);
    }
    request->swept = given->studies;
    request->swept_count = given->study_count;
    return sweep_select_first_cell(study, err);
}

static pdeme_status launch(const options *given, bool is_sweep, pdeme_error *err)
{
    launch_request request;
    pdeme_study *study = NULL;
    pdeme_status status = read_request(given, &request, err);
    if (status != PDEME_OK) {
        return status;
    }
    pdeme_error cause;
    status = load(given, &request, &study, &cause);
    if (status == PDEME_OK && (is_sweep || (request.study && sweep_is_in_study(study)))) {
        status = plan_sweep(given, &request, study, &cause);
    }
    if (status == PDEME_OK) {
        request.loaded = study;
        status = supervise(given, request, err);
    } else {
        snprintf(err->message, sizeof err->message, "failed while preparing: %.1900s%s",
                 cause.message,
                 request.study && is_program(request.study) ? "\nA program goes after --." : "");
    }
    pdeme_study_destroy(study);
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    if (comm) {
        return REFUSE(err, "launch starts the MPI job itself; run it without mpirun");
    }
    if (given->study_count < 2) {
        return launch(given, false, err);
    }
    if (strcmp(given->study, sweep_command.name) != 0) {
        return REFUSE(err,
                      "launch takes STUDY, and \"%s\" is one word too many; a program goes after "
                      "--, and several studies after the word sweep",
                      given->studies[1]);
    }
    options rest = *given;
    memmove((void *)rest.studies, (void *)(rest.studies + 1),
            --rest.study_count * sizeof *rest.studies);
    rest.study = rest.studies[0];
    return launch(&rest, true, err);
}

const command launch_command = {
    "launch",
    "STUDY",
    {"a study file"},
    "Starts the MPI job of a study, a sweep, a run folder or a program, and restarts it when it "
    "dies.",
    1U << FLAG_RANKS | 1U << FLAG_OUT | 1U << FLAG_SET | 1U << FLAG_RESTARTS | 1U << FLAG_STALL |
        1U << FLAG_GRACE | 1U << FLAG_HOSTFILE | 1U << FLAG_PER_NODE | 1U << FLAG_STAGE |
        1U << FLAG_SETUP | 1U << FLAG_ACCEPT_CHANGES | 1U << FLAG_RETRY_FROM | 1U << FLAG_QUIET,
    perform,
    true,
    .takes_studies = true,
};
