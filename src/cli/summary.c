#include "summary.h"
#include "command/scheduling.h"
#include "show.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES_OF_TIMES = 64 };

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
    const double bound = pdeme_scheduling_lower_bound(pdeme_run_plan(run));
    if (bound > 0.0) {
        printf("  lower bound  %.6g on the makespan, a gap of %.2f%% (see gantt.svg)\n", bound,
               100 * (pdeme_population_values(front, 0, PDEME_OBJECTIVES)[0] / bound - 1));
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

/* Returns the file to start with. */
static const char *print_archive(const pdeme_run *run)
{
    const pdeme_progress *progress = pdeme_run_progress(run);
    const size_t rows = pdeme_population_size(pdeme_run_archive(run));
    if (!isnan(progress->performance)) {
        printf("  performance  %.6g, the best on all subtasks together\n", progress->performance);
        return "bins.csv";
    }
    if (!isnan(progress->coverage)) {
        printf("  coverage     %.4g%% of the grid, with %s elite%s\n", 100 * progress->coverage,
               show_count(rows).text, plural(rows));
        printf("  QD score     %.7g, from the same reference point\n", progress->qd_score);
        return "archive.csv";
    }
    return "front.csv";
}

static double seconds_of(const pdeme_rank_time *time)
{
    return time->evaluating + time->breeding + time->communicating + time->waiting;
}

static void print_time(const char *label, const pdeme_rank_time *time)
{
    const double percent = seconds_of(time) / 100;
    printf("    %-10s %9.1f%% %8.1f%% %13.1f%% %7.1f%% %12s\n", label, time->evaluating / percent,
           time->breeding / percent, time->communicating / percent, time->waiting / percent,
           show_count(time->evaluations).text);
}

/* A line for each rank or, in a large job, for each run of ranks. */
static void print_times(const pdeme_run *run, int ranks)
{
    const int per_line = (ranks + MOST_LINES_OF_TIMES - 1) / MOST_LINES_OF_TIMES;
    printf("  time         evaluating  breeding  communicating  waiting  evaluations\n");
    for (int first = 0; first < ranks; first += per_line) {
        pdeme_rank_time sum = {0};
        int end = first;
        for (; end < first + per_line && end < ranks; end++) {
            const pdeme_rank_time *time = pdeme_run_rank_time(run, end);
            sum.evaluations += time->evaluations;
            sum.evaluating += time->evaluating;
            sum.breeding += time->breeding;
            sum.communicating += time->communicating;
            sum.waiting += time->waiting;
        }
        phrase label;
        if (per_line == 1) {
            snprintf(label.text, sizeof label.text, "rank %d", first);
        } else {
            snprintf(label.text, sizeof label.text, "%d-%d", first, end - 1);
        }
        print_time(label.text, &sum);
    }
}

void print_summary(const pdeme_run *run, int ranks, const char *folder)
{
    const pdeme_progress *progress = pdeme_run_progress(run);
    const phrase seconds = show_duration(progress->seconds);
    const phrase evaluations = show_count(progress->evaluations);
    const phrase rate = show_rate(progress->evaluations_per_second);
    if (strcmp(progress->stop_reason, "signal") == 0) {
        printf("Stopped by a signal after %s, with these results so far.\n", seconds.text);
        printf("  evaluations  %s (%s)\n", evaluations.text, rate.text);
    } else {
        printf("Finished in %s, at the limit stop.%s.\n", seconds.text, progress->stop_reason);
        printf("  evaluations  %s in %s generation%s (%s)\n", evaluations.text,
               show_count(progress->generation).text, plural(progress->generation), rate.text);
    }
    if (progress->starts > 1) {
        printf("               %s of them from earlier starts\n",
               show_count(progress->earlier_evaluations).text);
    }
    if (progress->failed_evaluations > 0) {
        printf("  failed       %s of them", show_count(progress->failed_evaluations).text);
        if (progress->timeouts > 0) {
            printf(", %s by timeout", show_count(progress->timeouts).text);
        }
        printf(" (see failures.csv)\n");
    }
    printf("  islands      %s on %d rank%s, %s kernels\n", show_count(progress->islands).text,
           ranks, plural((uint64_t)ranks), progress->simd);
    print_times(run, ranks);
    const char *first_file = "population.csv";
    if (progress->front_size > 0) {
        print_front(run);
        first_file = print_archive(run);
    } else if (pdeme_population_size(pdeme_run_least_violating(run)) == 0) {
        printf("  front        empty: no evaluation has given a result\n");
    } else {
        const pdeme_population *closest = pdeme_run_least_violating(run);
        printf("  front        empty: no feasible design was found. The least violating one "
               "(violation %.6g) is\n",
               pdeme_population_violation(closest, 0));
        show_design(stdout, "    ", pdeme_run_plan(run), closest);
    }
    if (progress->checks_due > 0 && progress->checks_done == progress->checks_due) {
        printf("  check        %s calls on unseen seeds, of which %s failed\n",
               show_count(progress->checks_done).text, show_count(progress->failed_checks).text);
        first_file = "check.csv";
    }
    printf("  results      %s (start with %s)\n", folder, first_file);
}
