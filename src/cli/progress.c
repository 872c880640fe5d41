#include "progress.h"
#include "show.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static const double shortest_gap = 1.0;
static const double longest_gap = 60.0;

progress_line progress_line_create(bool quiet, cores_hint hint)
{
    return (progress_line){quiet, !quiet && isatty(STDERR_FILENO), shortest_gap, hint};
}

void progress_line_erase(const progress_line *line)
{
    if (line->redraws) {
        fputs(ERASE_LINE, stderr);
    }
}

static void describe(const pdeme_progress *progress, char *text, size_t size)
{
    char share[16] = "";
    char volume[48] = "none yet";
    char left[48] = "";
    char failed[56] = "";
    if (progress->checks_due > 0) {
        snprintf(text, size, "checking the front: %s of %s calls",
                 show_count(progress->checks_done).text, show_count(progress->checks_due).text);
        return;
    }
    if (progress->budget > 0) {
        snprintf(share, sizeof share, " (%.0f%%)",
                 floor(100.0 * (double)progress->evaluations / (double)progress->budget));
    }
    if (progress->front_size > 0) {
        snprintf(volume, sizeof volume, "%s%.6g", progress->hypervolume_exact ? "" : "about ",
                 progress->hypervolume);
    } else if (progress->generation > 0) {
        snprintf(volume, sizeof volume, "0 (nothing feasible)");
    }
    if (progress->failed_evaluations > 0) {
        snprintf(failed, sizeof failed, "  %s failed",
                 show_count(progress->failed_evaluations).text);
    }
    if (!isnan(progress->seconds_left)) {
        snprintf(left, sizeof left, "  %s left", show_duration(progress->seconds_left).text);
    }
    snprintf(text, size, "%s evaluations%s%s  hypervolume %s  %s%s",
             show_count(progress->evaluations).text, share, failed, volume,
             show_rate(progress->evaluations_per_second).text, left);
}

/* A line that wrapped could not be redrawn. */
static int terminal_room(void)
{
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    return window.ws_col > 0 ? window.ws_col - 1 : 79;
}

void progress_line_show(progress_line *line, double seconds, const char *text)
{
    if (line->redraws) {
        fprintf(stderr, ERASE_LINE "%.*s", terminal_room(), text);
    } else if (!line->quiet && seconds >= line->next_at) {
        fprintf(stderr, "[%s] %s\n", show_duration(seconds).text, text);
        line->next_at = seconds + fmin(fmax(seconds / 4, shortest_gap), longest_gap);
    }
}

void progress_line_update(void *context, const pdeme_progress *progress, const char *notice)
{
    progress_line *line = context;
    if (notice) {
        progress_line_erase(line);
        show_notice(NULL, notice);
        return;
    }
    if (cores_hint_is_due(&line->hint, progress)) {
        progress_line_erase(line);
        cores_hint_give(&line->hint);
    }
    char text[320];
    describe(progress, text, sizeof text);
    progress_line_show(line, progress->seconds, text);
}
