/* polydeme run and polydeme resume */
#include "../launch/launch.h"
#include "command/plans.h"
#include "folder.h"
#include "options.h"
#include "progress.h"
#include "show.h"
#include "signals.h"
#include "summary.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_resume(const options *given)
{
    return given->command == &resume_command;
}

static void say_how_to_resume(const char *folder, pdeme_status status, pdeme_error *err)
{
    const size_t used = strlen(err->message);
    FILE *out = fmemopen(err->message + used, sizeof err->message - used, "w");
    if (out) {
        fputs(status == PDEME_STOPPED ? ". To carry on:" : "\nOnce that is mended, carry on with:",
              out);
        fputs(*folder == '-' ? "\n  polydeme resume --" : "\n  polydeme resume", out);
        show_shell_word(out, folder);
        fclose(out);
    }
}

static void say_where(const pdeme_run *run, const options *given, const char *folder)
{
    const pdeme_progress *progress = pdeme_run_progress(run);
    if (progress->starts > 1) {
        fprintf(stderr, "Resuming %s, with %s evaluation%s done\n", folder,
                show_count(progress->earlier_evaluations).text,
                plural(progress->earlier_evaluations));
    } else {
        fprintf(stderr, "Running %s into %s\n", given->study, folder);
    }
}

/* Raising one limit is no use while another ends the run. */
static void speak_of_standstill(const pdeme_progress *progress, const options *given)
{
    const bool was_asked = given->setting_count > 0 || !launch_is_supervised();
    if (is_resume(given) && was_asked && progress->evaluations == progress->earlier_evaluations &&
        progress->checks_due == 0) {
        char notice[160];
        snprintf(
            notice, sizeof notice,
            "the run had reached stop.%s; to go further, raise that with --set, or set it to none",
            progress->stop_reason);
        show_notice(NULL, notice);
    }
}

static pdeme_status execute_guarded(pdeme_run *run, pdeme_error *err)
{
    forbid_exit(strstr(pdeme_plan_text(pdeme_run_plan(run)), "[problem]\nlibrary = ") != NULL);
    const pdeme_status status = pdeme_run_execute(run, err);
    forbid_exit(false);
    return status;
}

static pdeme_status execute(pdeme_run *run, const options *given, const char *folder,
                            pdeme_comm *comm, pdeme_error *err)
{
    const bool leads = pdeme_comm_rank(comm) == 0;
    const cores_hint hint = cores_hint_create(pdeme_run_plan(run), pdeme_comm_size(comm), folder);
    progress_line line = progress_line_create(!leads || given->flag[FLAG_QUIET], hint);
    pdeme_run_set_observer(run, progress_line_update, &line);
    if (given->flag[FLAG_ACCEPT_CHANGES]) {
        pdeme_run_accept_changes(run);
    }
    size_t retry_from = 0;
    if (read_count(given, FLAG_RETRY_FROM, 1, LONG_MAX, &retry_from, err) != PDEME_OK) {
        return PDEME_BAD_INPUT;
    }
    pdeme_run_retry_from(run, retry_from);
    pdeme_status status = is_resume(given) || given->flag[FLAG_RESUME]
                              ? pdeme_run_resume_folder(run, folder, err)
                              : pdeme_run_set_folder(run, folder, err);
    if (status != PDEME_OK) {
        return status;
    }
    if (!line.quiet) {
        say_where(run, given, folder);
    }
    status = execute_guarded(run, err);
    progress_line_erase(&line);
    if (leads && status == PDEME_OK) {
        speak_of_standstill(pdeme_run_progress(run), given);
    }
    if (leads && (status == PDEME_OK || status == PDEME_STOPPED)) {
        print_summary(run, pdeme_comm_size(comm), folder);
    }
    /* A supervisor names its own command. */
    if (leads && status != PDEME_OK && !launch_is_supervised() &&
        (status == PDEME_SYSTEM_FAILED || pdeme_run_progress(run)->stop_reason)) {
        say_how_to_resume(folder, status, err);
    }
    return status;
}

static pdeme_status execute_in_folder(pdeme_run *run, const options *given, pdeme_comm *comm,
                                      pdeme_error *err)
{
    const char *folder = is_resume(given) ? given->study : given->flag[FLAG_OUT];
    if (pdeme_comm_rank(comm) > 0) {
        return execute(run, given, folder ? folder : "", comm, err);
    }
    const bool is_new = !folder || access(folder, F_OK) != 0;
    char default_folder[PATH_MAX];
    if (!folder) {
        make_default_folder(given->study, default_folder, sizeof default_folder);
        folder = default_folder;
    }
    const pdeme_status status = execute(run, given, folder, comm, err);
    if (status == PDEME_BAD_INPUT && is_new) {
        rmdir(folder);
    }
    return status;
}

static pdeme_status load(const options *given, pdeme_study **out, pdeme_error *err)
{
    if (given->flag[FLAG_RESUME] && !given->flag[FLAG_OUT]) {
        snprintf(err->message, sizeof err->message, "--resume needs --out, to name the folder");
        return PDEME_BAD_INPUT;
    }
    const pdeme_status status =
        is_resume(given) ? load_folder_study(given, out, err) : load_study(given, out, err);
    if (status == PDEME_OK) {
        speak_of_unused_sweep(*out);
    }
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    const volatile sig_atomic_t *stop_flag = signals_catch();
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    pdeme_status status = pdeme_comm_rank(comm) == 0 ? load(given, &study, err) : PDEME_OK;
    status = share_status(comm, status, err);
    if (status == PDEME_OK) {
        status = pdeme_run_create(study, comm, &run, err);
    }
    if (status == PDEME_OK) {
        const char *directory = staged_directory();
        status = share_status(
            comm, directory ? pdeme_run_set_directory(run, directory, err) : PDEME_OK, err);
    }
    if (status == PDEME_OK) {
        pdeme_run_set_stop_flag(run, stop_flag);
        status = execute_in_folder(run, given, comm, err);
    }
    if (status == PDEME_BAD_INPUT && run) {
        pdeme_study_place_fault(study, err);
    }
    pdeme_run_destroy(run);
    pdeme_study_destroy(study);
    return status;
}

const command run_command = {
    "run",
    "STUDY",
    {"a study file"},
    "Optimises the study, and writes the results to a new folder.",
    1U << FLAG_OUT | 1U << FLAG_RESUME | 1U << FLAG_ACCEPT_CHANGES | 1U << FLAG_SET |
        1U << FLAG_QUIET,
    perform,
    true,
};

const command resume_command = {
    "resume",
    "DIR",
    {"a run folder"},
    "Carries on the run in a folder, on any number of ranks. --set may raise its limits.",
    1U << FLAG_ACCEPT_CHANGES | 1U << FLAG_RETRY_FROM | 1U << FLAG_SET | 1U << FLAG_QUIET,
    perform,
    true,
};
