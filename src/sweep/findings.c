#include "src/sweep/findings.h"

#include <math.h>
#include <stdlib.h>

const char *sweep_state_name(sweep_state state)
{
    static const char *const names[CELL_STATE_COUNT] = {"waiting", "running", "stopped", "failed",
                                                        "finished"};
    return names[state];
}

size_t sweep_count_cells(const sweep_findings *findings, sweep_state state)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->cell_count; i++) {
        count += findings->cells[i].result.state == state;
    }
    return count;
}

const char *sweep_measure_name(const sweep_problem *problem)
{
    static const char *const names[] = {[BY_HYPERVOLUME] = "hypervolume",
                                        [BY_QD_SCORE] = "qd_score",
                                        [BY_PERFORMANCE] = "performance"};
    return problem->measure == BY_BEST ? problem->objectives[0].name : names[problem->measure];
}

bool sweep_measure_is_maximized(const sweep_problem *problem)
{
    return problem->measure != BY_BEST || problem->objectives[0].is_maximized;
}

double sweep_measure_of(const sweep_problem *problem, const sweep_result *result)
{
    const double worst = sweep_measure_is_maximized(problem) ? -INFINITY : INFINITY;
    const double figures[] = {[BY_HYPERVOLUME] = result->hypervolume,
                              [BY_BEST] = isnan(result->best) ? worst : result->best,
                              [BY_QD_SCORE] = result->qd_score,
                              [BY_PERFORMANCE] = result->performance};
    return figures[problem->measure];
}

static void release_texts(char **texts, size_t count)
{
    for (size_t i = 0; texts && i < count; i++) {
        free(texts[i]);
    }
    free((void *)texts);
}

void sweep_forget_notes(sweep_problem *problem)
{
    while (problem->note_count > 0) {
        free(problem->notes[--problem->note_count]);
    }
}

static void release_problem(sweep_problem *problem)
{
    sweep_forget_notes(problem);
    for (size_t i = 0; i < problem->objective_count; i++) {
        free(problem->objectives[i].name);
    }
    for (size_t i = 0; problem->settings && i < problem->setting_count; i++) {
        free(problem->settings[i].name);
        free(problem->settings[i].label);
    }
    free(problem->name);
    free(problem->heading);
    free(problem->changes);
    free(problem->objectives);
    free(problem->cells);
    free(problem->settings);
    free(problem->pairs);
}

void sweep_findings_release(sweep_findings *findings)
{
    for (size_t i = 0; i < findings->cell_count; i++) {
        release_texts(findings->cells[i].values, findings->key_count);
        free(findings->cells[i].folder);
        free(findings->cells[i].error);
    }
    for (size_t i = 0; i < findings->problem_count; i++) {
        release_problem(&findings->problems[i]);
    }
    release_texts(findings->keys, findings->key_count);
    free(findings->cells);
    free(findings->problems);
    *findings = (sweep_findings){0};
}
