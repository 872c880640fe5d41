#include "src/sweep/comparison.h"
#include "src/sweep/doubts.h"

#include <math.h>
#include <stdlib.h>

/* Beyond so many settings, only the pairs with the best one are tested. */
enum { MOST_FULLY_PAIRED = 100 };

typedef struct comparison {
    const sweep_cell *cells;
    sweep_problem *problem;
    sweep_sample *samples; /* of each setting */
    size_t entrants;       /* the settings with results */
    size_t best;
    double family; /* all their pairs, since the best is picked after the event */
    bool lacks_seeds;
} comparison;

/* NULL unless that cell of the problem has finished. */
static const sweep_cell *finished_cell(const comparison *on, size_t index)
{
    const sweep_cell *cell = &on->cells[on->problem->cells[index]];
    return cell->result.state == CELL_FINISHED ? cell : NULL;
}

/* A hypervolume would round away the small differences of a lone objective, and say nothing of
 * an archive. */
static sweep_measure choose_measure(const comparison *on)
{
    size_t finished = 0;
    size_t with_qd_score = 0;
    size_t with_performance = 0;
    for (size_t i = 0; i < on->problem->cell_count; i++) {
        const sweep_cell *cell = finished_cell(on, i);
        finished += cell != NULL;
        with_qd_score += cell && !isnan(cell->result.qd_score);
        with_performance += cell && !isnan(cell->result.performance);
    }
    return finished > 0 && with_qd_score == finished      ? BY_QD_SCORE
           : on->problem->objective_count == 1            ? BY_BEST
           : finished > 0 && with_performance == finished ? BY_PERFORMANCE
                                                          : BY_HYPERVOLUME;
}

/* `room` has a place for each cell. */
static void take_samples(comparison *on, double *room)
{
    sweep_problem *problem = on->problem;
    for (size_t i = 0; i < problem->cell_count; i++) {
        on->samples[on->cells[problem->cells[i]].setting].count++;
    }
    for (size_t i = 0; i < problem->setting_count; i++) {
        const size_t cells = on->samples[i].count;
        sweep_setting *setting = &problem->settings[i];
        *setting = (sweep_setting){setting->first_cell,
                                   setting->name,
                                   setting->label,
                                   0,
                                   NAN,
                                   NAN,
                                   NAN,
                                   .against_best = {.p = NAN, .p_holm = NAN, .effect_size = NAN},
                                   .verdict = "no results"};
        on->samples[i] = (sweep_sample){room};
        room += cells;
    }
    for (size_t i = 0; i < problem->cell_count; i++) {
        const sweep_cell *cell = finished_cell(on, i);
        if (cell) {
            sweep_sample *sample = &on->samples[cell->setting];
            sweep_setting *setting = &problem->settings[cell->setting];
            const uint64_t spent = cell->result.evaluations;
            if (setting->seeds++ == 0 || spent < setting->least_evaluations) {
                setting->least_evaluations = spent;
            }
            if (spent > setting->most_evaluations) {
                setting->most_evaluations = spent;
            }
            sample->values[sample->count++] = sweep_measure_of(problem, &cell->result);
        }
    }
}

static void summarise(comparison *on)
{
    sweep_problem *problem = on->problem;
    const double sign = sweep_measure_is_maximized(problem) ? 1 : -1;
    for (size_t i = 0; i < problem->setting_count; i++) {
        const sweep_sample sample = on->samples[i];
        sweep_setting *setting = &problem->settings[i];
        if (sample.count == 0) {
            continue;
        }
        qsort(sample.values, sample.count, sizeof *sample.values, sweep_compare_doubles);
        setting->lower_quartile = sweep_quantile(sample, 0.25);
        setting->median = sweep_quantile(sample, 0.5);
        setting->upper_quartile = sweep_quantile(sample, 0.75);
        if (on->entrants++ == 0 ||
            sign * setting->median > sign * problem->settings[on->best].median) {
            on->best = i;
        }
    }
    on->family = (double)on->entrants * ((double)on->entrants - 1) / 2;
}

static bool test_pair(comparison *on, size_t first, size_t second)
{
    if (first == second || on->samples[first].count == 0 || on->samples[second].count == 0) {
        return true;
    }
    sweep_problem *problem = on->problem;
    sweep_pair *pair = &problem->pairs[problem->pair_count++];
    *pair = (sweep_pair){first, second};
    const bool has_room = sweep_rank_sum(on->samples[first], on->samples[second], pair);
    if (!sweep_measure_is_maximized(problem)) {
        pair->effect_size = 1 - pair->effect_size;
    }
    return has_room;
}

/* The best setting is the second of each of its pairs. */
static bool test_pairs(comparison *on)
{
    sweep_problem *problem = on->problem;
    const bool tests_all = on->entrants <= MOST_FULLY_PAIRED;
    problem->pairs =
        calloc((tests_all ? (size_t)on->family : on->entrants) + 1, sizeof *problem->pairs);
    bool has_room = problem->pairs != NULL;
    for (size_t i = 0; has_room && i < problem->setting_count; i++) {
        has_room = test_pair(on, i, on->best);
        const bool is_rival = tests_all && i != on->best && on->samples[i].count > 0;
        for (size_t k = i + 1; has_room && is_rival && k < problem->setting_count; k++) {
            has_room = k == on->best || test_pair(on, i, k);
        }
    }
    if (has_room) {
        sweep_holm(problem->pairs, problem->pair_count, on->family);
    }
    return has_room;
}

/* Ties can give tiny samples a small p, since the test is then only approximate. */
static const char *verdict_on(comparison *on, const sweep_pair *pair)
{
    const double least =
        sweep_least_p(on->samples[pair->first].count, on->samples[pair->second].count);
    if (pair->p_holm < SWEEP_ALPHA && least < SWEEP_ALPHA) {
        return pair->effect_size < 0.5 ? "worse" : "better";
    }
    const bool lacks_seeds = least * on->family >= SWEEP_ALPHA;
    on->lacks_seeds |= lacks_seeds;
    return lacks_seeds ? "too few seeds" : "no clear difference";
}

static void give_verdicts(comparison *on)
{
    sweep_problem *problem = on->problem;
    if (on->entrants > 0) {
        problem->settings[on->best].verdict = "best median";
    }
    for (const sweep_pair *pair = problem->pairs; pair < problem->pairs + problem->pair_count;
         pair++) {
        if (pair->second == on->best) {
            problem->settings[pair->first].against_best = *pair;
            problem->settings[pair->first].verdict = verdict_on(on, pair);
        }
    }
    size_t seeds = 2;
    while (on->lacks_seeds && sweep_least_p(seeds, seeds) * on->family >= SWEEP_ALPHA) {
        seeds++;
    }
    if (on->lacks_seeds) {
        sweep_add_note(
            problem,
            "There are too few seeds to tell: among %zu settings, no difference can show with "
            "fewer than %zu each. Sweep more values of run.seed.",
            on->entrants, seeds);
    }
}

static bool compare_settings(const sweep_cell *cells, sweep_problem *problem)
{
    comparison on = {cells, problem, calloc(problem->setting_count, sizeof *on.samples)};
    double *room = calloc(problem->cell_count, sizeof *room);
    free(problem->pairs);
    problem->pairs = NULL;
    problem->pair_count = 0;
    sweep_forget_notes(problem);
    bool has_room = on.samples && room;
    if (has_room) {
        problem->measure = choose_measure(&on);
        take_samples(&on, room);
        summarise(&on);
        has_room = test_pairs(&on);
    }
    if (has_room) {
        give_verdicts(&on);
        sweep_note_doubts(problem, cells, on.samples);
    }
    free(on.samples);
    free(room);
    return has_room;
}

bool sweep_compare(sweep_findings *findings)
{
    bool has_room = true;
    for (size_t i = 0; has_room && i < findings->problem_count; i++) {
        has_room = compare_settings(findings->cells, &findings->problems[i]);
    }
    return has_room;
}
