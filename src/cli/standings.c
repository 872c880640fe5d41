#include "standings.h"
#include "show.h"

#include <math.h>
#include <string.h>

enum { WIDEST_HEADING = 20, WIDEST_LABEL = 60, MOST_PROBLEMS = 30, MOST_SETTINGS = 100 };

static uint64_t saturated_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

void print_cells(const sweep_findings *findings, const char *folder)
{
    uint64_t total = 0;
    uint64_t missing = 0;
    size_t open_ended = 0;
    printf("%15s  %-8s  %s\n", "evaluations", "status", "cell");
    for (const sweep_cell *cell = findings->cells; cell < findings->cells + findings->cell_count;
         cell++) {
        const uint64_t budget = cell->traits.budget;
        printf("%15s  %-8s  %s\n", budget > 0 ? show_count(budget).text : "unknown",
               sweep_state_name(cell->result.state), cell->folder + sizeof SWEEP_CELLS);
        total = saturated_sum(total, budget);
        const bool has_more =
            cell->result.state != CELL_FINISHED && budget > cell->result.evaluations;
        missing = saturated_sum(missing, has_more ? budget - cell->result.evaluations : 0);
        open_ended += budget == 0;
    }
    printf("%s cell%s and %s evaluation%s in all", show_count(findings->cell_count).text,
           plural(findings->cell_count), show_count(total).text, plural(total));
    if (open_ended > 0) {
        printf(", besides those of %s cell%s that only time or stagnation will end",
               show_count(open_ended).text, plural(open_ended));
    }
    puts(".");
    if (findings->cells_finished_before > 0 || missing < total) {
        printf("%s has finished %s of the cells, and the others take at most %s evaluations.\n",
               folder, show_count(findings->cells_finished_before).text, show_count(missing).text);
    }
}

/* On a terminal, as far as each character takes one column. */
static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text++) {
        width += ((unsigned char)*text & 0xc0) != 0x80;
    }
    return width;
}

static void print_label(const char *label, int width)
{
    const int padding = width - width_of(label);
    printf("  %s%*s", label, padding > 0 ? padding : 0, "");
}

static void print_figure(double value, int width, int digits)
{
    if (isnan(value)) {
        printf(" %*s", width, "");
    } else {
        printf(" %*.*g", width, digits, value);
    }
}

static void print_setting(const sweep_setting *setting, int width)
{
    print_label(setting->label, width);
    printf(" %5zu", setting->seeds);
    print_figure(setting->median, 12, 6);
    print_figure(setting->lower_quartile, 12, 6);
    print_figure(setting->upper_quartile, 12, 6);
    print_figure(setting->against_best.p_holm, 9, 2);
    if (isnan(setting->against_best.effect_size)) {
        printf(" %6s", "");
    } else {
        printf(" %6.2f", setting->against_best.effect_size);
    }
    printf("  %s\n", setting->verdict);
}

static void print_heading(const sweep_problem *problem)
{
    printf("\n%s: %s (%s is better)", problem->name,
           problem->measure == BY_BEST ? "the best value" : sweep_measure_name(problem),
           sweep_measure_is_maximized(problem) ? "larger" : "smaller");
    if (problem->has_reference &&
        (problem->measure == BY_HYPERVOLUME || problem->measure == BY_QD_SCORE)) {
        printf(", from the reference point");
        for (size_t i = 0; i < problem->objective_count; i++) {
            printf(" %.6g", problem->objectives[i].reference);
        }
    }
    putchar('\n');
}

static void print_problem(const sweep_problem *problem)
{
    const size_t shown =
        problem->setting_count < MOST_SETTINGS ? problem->setting_count : MOST_SETTINGS;
    const bool has_long_heading = width_of(problem->heading) > WIDEST_HEADING;
    const char *heading = has_long_heading ? "setting" : problem->heading;
    int width = width_of(heading);
    for (size_t i = 0; i < shown; i++) {
        const int own = width_of(problem->settings[i].label);
        width = own > width && own <= WIDEST_LABEL ? own : width;
    }
    print_heading(problem);
    if (has_long_heading) {
        printf("  A setting is %s.\n", problem->heading);
    }
    print_label(heading, width);
    printf(" %5s %12s %12s %12s %9s %6s  %s\n", "seeds", "median", "quartile 1", "quartile 3",
           "p (Holm)", "effect", "verdict");
    for (size_t i = 0; i < problem->setting_count; i++) {
        const sweep_setting *setting = &problem->settings[i];
        const bool is_best = setting->seeds > 0 && isnan(setting->against_best.p);
        if (i < shown || is_best) {
            print_setting(setting, width);
        }
    }
    if (shown < problem->setting_count) {
        printf("  Of %s settings, these are the first %zu and the best.\n",
               show_count(problem->setting_count).text, shown);
    }
    for (size_t i = 0; i < problem->note_count; i++) {
        printf("  %s\n", problem->notes[i]);
    }
}

static void print_outcome(const sweep_findings *findings)
{
    const size_t finished = sweep_count_cells(findings, CELL_FINISHED);
    const size_t failed = sweep_count_cells(findings, CELL_FAILED);
    printf("Finished %s of %s cell%s", show_count(finished).text,
           show_count(findings->cell_count).text, plural(findings->cell_count));
    if (findings->cells_finished_before == findings->cell_count) {
        puts(", all of them before this start.");
        return;
    }
    printf(" in %s", show_duration(findings->seconds).text);
    if (findings->cells_finished_before > 0) {
        printf(", %s of them before this start", show_count(findings->cells_finished_before).text);
    }
    if (failed > 0) {
        printf("; %s failed", show_count(failed).text);
    }
    bool has_only_simulators = true;
    for (size_t i = 0; i < findings->cell_count; i++) {
        has_only_simulators &= findings->cells[i].traits.has_simulator;
    }
    if (has_only_simulators && findings->ranks > 1) {
        printf(". The %d ranks evaluated %.0f%% of the time", findings->ranks,
               100 * findings->seconds_evaluating / (findings->ranks * findings->seconds));
    }
    puts(".");
}

void print_standings(const sweep_findings *findings, const char *folder)
{
    print_outcome(findings);
    bool has_tests = false;
    for (size_t i = 0; i < findings->problem_count && i < MOST_PROBLEMS; i++) {
        print_problem(&findings->problems[i]);
        has_tests |= findings->problems[i].pair_count > 0;
    }
    if (findings->problem_count > MOST_PROBLEMS) {
        printf("\nThese are the first %d of %s problems.\n", MOST_PROBLEMS,
               show_count(findings->problem_count).text);
    }
    if (has_tests) {
        puts("\np: a rank-sum test against the best median, corrected for all pairs of settings.\n"
             "effect: the chance that a run of this setting beats one of the best.");
    }
    printf("\nEach cell is in %s/results.csv, and each setting in comparison.csv. For the plots:\n"
           "  polydeme report",
           folder);
    show_shell_path(stdout, folder);
    putchar('\n');
}
