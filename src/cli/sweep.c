/* polydeme sweep */
#include "../sweep/sweep.h"
#include "../launch/launch.h"
#include "folder.h"
#include "options.h"
#include "progress.h"
#include "show.h"
#include "signals.h"
#include "standings.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct display {
    progress_line line;
    const char *folder;
    bool has_begun;
} display;

static void say_where(const display *self, const sweep_progress *progress)
{
    fprintf(stderr, "Sweeping %s cell%s into %s", show_count(progress->cells).text,
            plural(progress->cells), self->folder);
    if (progress->ended > 0) {
        fprintf(stderr, ", which has %s of them", show_count(progress->ended).text);
    }
    fputc('\n', stderr);
}

static void observe(void *context, const sweep_progress *progress, const char *notice)
{
    display *self = context;
    if (notice) {
        progress_line_erase(&self->line);
        show_notice(NULL, notice);
        return;
    }
    if (!self->has_begun) {
        self->has_begun = true;
        if (!self->line.quiet) {
            say_where(self, progress);
        }
        return;
    }
    char failed[56] = "";
    char left[56] = "";
    char text[256];
    if (progress->failed > 0) {
        snprintf(failed, sizeof failed, " (%s failed)", show_count(progress->failed).text);
    }
    if (!isnan(progress->seconds_left)) {
        snprintf(left, sizeof left, "  %s left", show_duration(progress->seconds_left).text);
    }
    snprintf(text, sizeof text, "%s of %s cells done%s  %s running%s",
             show_count(progress->ended).text, show_count(progress->cells).text, failed,
             show_count(progress->running).text, left);
    progress_line_show(&self->line, progress->seconds, text);
}

static pdeme_status conduct(const options *given, sweep_request request, pdeme_comm *comm,
                            pdeme_error *err)
{
    char default_folder[PATH_MAX];
    name_sweep_folder(given->studies[0], default_folder, sizeof default_folder);
    const bool leads = pdeme_comm_rank(comm) == 0;
    display screen = {progress_line_create(!leads || given->flag[FLAG_QUIET], (cores_hint){0}),
                      given->flag[FLAG_OUT] ? given->flag[FLAG_OUT] : default_folder};
    request.folder = screen.folder;
    request.observer = observe;
    request.context = &screen;
    sweep_findings findings;
    forbid_exit(true);
    const pdeme_status status = sweep_perform(&request, comm, &findings, err);
    forbid_exit(false);
    progress_line_erase(&screen.line);
    if (findings.cell_count > 0 && request.is_dry_run) {
        print_cells(&findings, request.folder);
    } else if (findings.cell_count > 0 && status != PDEME_COMM_BROKEN &&
               status != PDEME_SYSTEM_FAILED) {
        print_standings(&findings, request.folder);
    }
    if (status == PDEME_STOPPED && !launch_is_supervised()) {
        const size_t used = strlen(err->message);
        snprintf(err->message + used, sizeof err->message - used,
                 ". To carry on, repeat the command");
    }
    sweep_findings_release(&findings);
    return status;
}

static pdeme_status load_studies(const options *given, pdeme_study **studies, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < given->study_count && status == PDEME_OK; i++) {
        options one = *given;
        one.study = given->studies[i];
        status = load_study(&one, &studies[i], err);
    }
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    pdeme_study *studies[MOST_STUDIES] = {0};
    const sweep_request request = {
        .stop_flag = signals_catch(),
        .workplace = staged_directory(),
        .studies = studies,
        .study_count = given->study_count,
        .is_dry_run = given->flag[FLAG_DRY_RUN] != NULL,
        .accepts_changes = given->flag[FLAG_ACCEPT_CHANGES] != NULL,
    };
    pdeme_status status = pdeme_comm_rank(comm) == 0 ? load_studies(given, studies, err) : PDEME_OK;
    status = share_status(comm, status, err);
    if (status == PDEME_OK) {
        status = conduct(given, request, comm, err);
    }
    for (size_t i = 0; i < given->study_count; i++) {
        pdeme_study_destroy(studies[i]);
    }
    return status;
}

const command sweep_command = {
    "sweep",
    "STUDY...",
    {"a study file"},
    "Runs every combination of the values under [sweep], in each study, and compares them. Run "
    "again, it finishes what is missing.",
    1U << FLAG_OUT | 1U << FLAG_DRY_RUN | 1U << FLAG_ACCEPT_CHANGES | 1U << FLAG_SET |
        1U << FLAG_QUIET,
    perform,
    true,
    .takes_studies = true,
};
