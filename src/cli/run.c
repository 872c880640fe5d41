/* polydeme run */
#include "options.h"
#include "progress.h"
#include "show.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUNS "runs"

/* Makes the first of runs/STUDY-001, -002, ... that is free. If none can be made, the library will
 * say why when it is given the name. */
static void make_default_folder(const char *study, char *folder, size_t size)
{
    const char *slash = strrchr(study, '/');
    const char *name = slash ? slash + 1 : study;
    const char *dot = strrchr(name, '.');
    const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    mkdir(RUNS, 0777);
    for (unsigned number = 1;; number++) {
        snprintf(folder, size, RUNS "/%.*s-%03u", length, name, number);
        if (mkdir(folder, 0777) == 0 || errno != EEXIST) {
            return;
        }
    }
}

static void print_front(const pdeme_run *run)
{
    const pdeme_progress *progress = pdeme_run_progress(run);
    const pdeme_population *front = pdeme_run_front(run);
    const size_t objectives = pdeme_population_width(front, PDEME_OBJECTIVES);
    printf("  front        %s design%s\n", show_count(progress->front_size).text,
           plural(progress->front_size));
    for (size_t d = 0; d < objectives; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < pdeme_population_size(front); i++) {
            least = fmin(least, pdeme_population_values(front, i, PDEME_OBJECTIVES)[d]);
            most = fmax(most, pdeme_population_values(front, i, PDEME_OBJECTIVES)[d]);
        }
        printf("    %-10s %.6g", pdeme_plan_name(pdeme_run_plan(run), PDEME_OBJECTIVES, d), least);
        if (most > least) {
            printf(" to %.6g", most);
        }
        putchar('\n');
    }
    printf("  hypervolume  %s%.7g, up to the reference point",
           progress->hypervolume_exact ? "" : "about ", progress->hypervolume);
    for (size_t d = 0; d < objectives; d++) {
        printf(" %.6g", progress->reference[d]);
    }
    putchar('\n');
    if (progress->front_outside > 0) {
        printf("               (it leaves out %s design%s beyond that point; output.reference "
               "moves it)\n",
               show_count(progress->front_outside).text, plural(progress->front_outside));
    }
}

static void print_summary(const pdeme_run *run, int ranks, const char *folder)
{
    const pdeme_progress *progress = pdeme_run_progress(run);
    printf("Finished in %s, at the limit stop.%s.\n", show_duration(progress->seconds).text,
           progress->stop_reason);
    printf("  evaluations  %s in %s generation%s (%s)\n", show_count(progress->evaluations).text,
           show_count(progress->generation).text, plural(progress->generation),
           show_rate(progress->evaluations_per_second).text);
    printf("  islands      %s on %d rank%s, %s kernels\n", show_count(progress->islands).text,
           ranks, plural((uint64_t)ranks), progress->simd);
    if (progress->front_size > 0) {
        print_front(run);
    } else {
        const pdeme_population *closest = pdeme_run_least_violating(run);
        printf("  front        empty: no feasible design was found. The least violating one "
               "(violation %.6g) is\n",
               pdeme_population_violation(closest, 0));
        show_design(stdout, "    ", pdeme_run_plan(run), closest);
    }
    printf("  results      %s (start with %s)\n", folder,
           progress->front_size > 0 ? "front.csv" : "population.csv");
}

static pdeme_status execute(pdeme_run *run, const options *given, pdeme_comm *comm,
                            pdeme_error *err)
{
    const bool leads = pdeme_comm_rank(comm) == 0;
    const char *folder = given->flag[FLAG_OUT];
    char default_folder[PATH_MAX];
    if (leads && !folder) {
        make_default_folder(given->study, default_folder, sizeof default_folder);
        folder = default_folder;
    }
    pdeme_status status = pdeme_run_set_folder(run, folder, err);
    if (status != PDEME_OK) {
        return status;
    }
    progress_line line = progress_line_create(!leads || given->flag[FLAG_QUIET]);
    if (!line.quiet) {
        fprintf(stderr, "Running %s into %s\n", given->study, folder);
    }
    pdeme_run_set_observer(run, progress_line_update, &line);
    status = pdeme_run_execute(run, err);
    progress_line_erase(&line);
    if (status == PDEME_BAD_INPUT && folder == default_folder) {
        rmdir(folder);
    }
    if (leads && status == PDEME_OK) {
        print_summary(run, pdeme_comm_size(comm), folder);
    }
    return status;
}

static pdeme_status perform(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    pdeme_study *study = NULL;
    pdeme_run *run = NULL;
    pdeme_status status = pdeme_comm_rank(comm) == 0 ? load_study(given, &study, err) : PDEME_OK;
    status = share_status(comm, status, err);
    if (status == PDEME_OK) {
        status = pdeme_run_create(study, comm, &run, err);
    }
    pdeme_study_destroy(study);
    if (status == PDEME_OK) {
        status = execute(run, given, comm, err);
    }
    pdeme_run_destroy(run);
    return status;
}

const command run_command = {
    "run",
    "Optimises the study, and writes the results to a new folder.",
    1U << FLAG_OUT | 1U << FLAG_SET | 1U << FLAG_QUIET,
    perform,
};
