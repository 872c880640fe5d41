#include "src/sweep/doubts.h"
#include "src/sweep/index.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

static const double notable_share_outside = 0.25;

void sweep_add_note(sweep_problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem->note_count += vasprintf(&problem->notes[problem->note_count], format, arguments) >= 0;
    va_end(arguments);
}

typedef struct span {
    uint64_t least;
    uint64_t most;
} span;

static span widened(span old, uint64_t value)
{
    return (span){value < old.least ? value : old.least, value > old.most ? value : old.most};
}

/* Of a problem's finished cells. */
typedef struct totals {
    size_t cells;
    span evaluations;
    span repeats;
    span calls;
    size_t barren;
    size_t estimated;
    uint64_t designs; /* on the fronts */
    uint64_t designs_outside;
    size_t of_other_simulator;
    const sweep_cell *first_of_other;
} totals;

static totals totals_of(const sweep_problem *problem, const sweep_cell *cells)
{
    const span none = {UINT64_MAX, 0};
    totals sum = {0, none, none, none};
    for (size_t i = 0; i < problem->cell_count; i++) {
        const sweep_cell *cell = &cells[problem->cells[i]];
        const sweep_result *result = &cell->result;
        if (result->state != CELL_FINISHED) {
            continue;
        }
        sum.cells++;
        sum.evaluations = widened(sum.evaluations, result->evaluations);
        sum.repeats = widened(sum.repeats, cell->traits.repeats);
        sum.calls = widened(sum.calls, result->evaluations * cell->traits.repeats);
        sum.barren +=
            problem->measure == BY_BEST ? isnan(result->best) != 0 : result->hypervolume == 0;
        sum.estimated += result->is_estimate;
        sum.designs += result->front_size;
        sum.designs_outside += result->front_outside;
        if (cell->has_other_simulator && sum.of_other_simulator++ == 0) {
            sum.first_of_other = cell;
        }
    }
    return sum;
}

static void note_costs(sweep_problem *problem, const totals *sum)
{
    problem->has_unequal_evaluations = sum->evaluations.least < sum->evaluations.most;
    if (problem->has_unequal_evaluations) {
        sweep_add_note(problem,
                       "The cells spent unequal evaluations, from %" PRIu64 " to %" PRIu64
                       ", which favours those that had more.",
                       sum->evaluations.least, sum->evaluations.most);
    }
    if (sum->repeats.least < sum->repeats.most && sum->calls.least < sum->calls.most) {
        sweep_add_note(problem,
                       "With noise.repeats, the cells called the simulator from %" PRIu64
                       " to %" PRIu64 " times.",
                       sum->calls.least, sum->calls.most);
    }
}

static void note_hypervolume(sweep_problem *problem, const totals *sum)
{
    if (sum->barren > 0) {
        sweep_add_note(
            problem,
            "In %zu of the cells no feasible design beats the reference point, so they tie at 0.",
            sum->barren);
    }
    if ((double)sum->designs_outside > notable_share_outside * (double)sum->designs) {
        sweep_add_note(problem,
                       "%.0f%% of the fronts' designs lie beyond the reference point, and count "
                       "for nothing. If they should, sweep into a new folder with an "
                       "output.reference beyond them.",
                       100 * (double)sum->designs_outside / (double)sum->designs);
    }
    if (sum->estimated > 0) {
        sweep_add_note(problem, "The hypervolume is an estimate in %zu of the cells.",
                       sum->estimated);
    }
}

/* A sample of one value proves nothing: both settings may just have found the optimum. */
static void note_twins(sweep_problem *problem, const sweep_sample *samples)
{
    sweep_index seen = {0};
    for (size_t i = 0; i < problem->setting_count; i++) {
        const sweep_sample sample = samples[i];
        if (sample.count == 0 || sample.values[0] == sample.values[sample.count - 1]) {
            continue;
        }
        const uint64_t hash = XXH3_64bits(sample.values, sample.count * sizeof *sample.values);
        const size_t twin = sweep_index_enter(&seen, hash, i);
        if (twin != i) {
            sweep_add_note(problem,
                           "The settings (%s) and (%s) have the very same results. A key that has "
                           "no effect only weakens the tests, so sweep it in a study of its own.",
                           pdeme_excerpt_of(problem->settings[twin].label, SIZE_MAX).text,
                           pdeme_excerpt_of(problem->settings[i].label, SIZE_MAX).text);
            break;
        }
    }
    sweep_index_release(&seen);
}

void sweep_note_doubts(sweep_problem *problem, const sweep_cell *cells, const sweep_sample *samples)
{
    const totals sum = totals_of(problem, cells);
    if (sum.first_of_other) {
        sweep_add_note(problem,
                       "%zu of the %zu finished cells ran with another simulator than this start "
                       "began with: %s. The first is %s.",
                       sum.of_other_simulator, sum.cells,
                       pdeme_excerpt_of(problem->changes ? problem->changes : "", SIZE_MAX).text,
                       sum.first_of_other->folder);
    }
    note_costs(problem, &sum);
    if (sum.cells < problem->cell_count) {
        sweep_add_note(problem, "Left out, as failed or unfinished: %zu of %zu cells.",
                       problem->cell_count - sum.cells, problem->cell_count);
    }
    if (problem->measure == BY_HYPERVOLUME) {
        note_hypervolume(problem, &sum);
    } else if (problem->measure == BY_BEST && sum.barren > 0) {
        sweep_add_note(problem,
                       "Nothing was feasible in %zu of the cells, which count as the worst.",
                       sum.barren);
    }
    note_twins(problem, samples);
}
