#include "src/run/judge.h"
#include "operators/hypervolume.h"
#include "src/run/front.h"

#include <float.h>
#include <math.h>

enum { ESTIMATE_SAMPLES = 2000 };

static const double reference_margin = 0.1;

static void find_best(const pdeme_population *front, double *best)
{
    for (size_t d = 0; d < front->width[PDEME_OBJECTIVES]; d++) {
        best[d] = INFINITY;
        for (size_t i = 0; i < front->count; i++) {
            const double value = pdeme_row(front, PDEME_OBJECTIVES, i)[d];
            best[d] = value < best[d] ? value : best[d];
        }
    }
}

/* Strictly beyond the worst feasible member, so that every one of them adds volume. */
static void choose_reference(pdeme_judge *judge, const double *best, const double *worst)
{
    const pdeme_layout *layout = &judge->plan->layout;
    pdeme_reference *reference = &judge->reference;
    if (pdeme_plan_shares_reference(judge->plan)) {
        *reference = judge->plan->settings.reference;
        return;
    }
    reference->count = layout->width[PDEME_OBJECTIVES];
    for (size_t d = 0; d < reference->count; d++) {
        const double range = worst[d] > best[d] ? worst[d] - best[d] : fabs(worst[d]);
        const double beyond = worst[d] + reference_margin * (range > 0.0 ? range : 1.0);
        reference->values[d] = fmin(fmax(beyond, nextafter(worst[d], INFINITY)), DBL_MAX);
    }
    pdeme_layout_flip(layout, reference->values, 1);
}

static bool measure_volume(pdeme_points points, const double *reference, uint64_t seed,
                           pdeme_milestone *milestone)
{
    milestone->hypervolume_exact = pdeme_hypervolume_is_affordable(points.count, points.dimensions);
    if (milestone->hypervolume_exact) {
        return pdeme_hypervolume(points, reference, &milestone->hypervolume);
    }
    /* The same rays at every mark, so that a change in the estimate is a change in the front. */
    const pdeme_rng rays = pdeme_rng_open((pdeme_stream_key){.seed = seed}, PDEME_FOR_ESTIMATE);
    return pdeme_hypervolume_estimate(points, reference, rays, ESTIMATE_SAMPLES,
                                      &milestone->hypervolume);
}

static double least_excess(pdeme_points points, const double *reference)
{
    double least = INFINITY;
    for (size_t i = 0; i < points.count; i++) {
        double excess = 0.0;
        for (size_t d = 0; d < points.dimensions; d++) {
            excess += fmax(pdeme_point(points, i)[d] - reference[d], 0.0);
        }
        least = fmin(least, excess);
    }
    return least;
}

static bool measure_front(pdeme_judge *judge, const pdeme_tally *tally, bool is_check,
                          pdeme_score *score)
{
    pdeme_milestone *milestone = &judge->latest;
    if (tally->feasible_members == 0) {
        *score = (pdeme_score){PDEME_INFEASIBLE, -milestone->least_violation};
        return true;
    }
    milestone->front_size = tally->front.count;
    find_best(&tally->front, milestone->best);
    if (judge->reference.count == 0 && !is_check) {
        return true;
    }
    if (judge->reference.count == 0) {
        choose_reference(judge, milestone->best, tally->worst);
    }
    pdeme_reference reference = judge->reference;
    pdeme_layout_flip(&judge->plan->layout, reference.values, 1);
    const pdeme_points points = pdeme_objectives_of(&tally->front);
    for (size_t i = 0; i < points.count; i++) {
        milestone->front_outside +=
            !pdeme_is_inside(pdeme_point(points, i), reference.values, points.dimensions);
    }
    if (!measure_volume(points, reference.values, judge->plan->settings.seed, milestone)) {
        return false;
    }
    *score = milestone->hypervolume > 0.0
                 ? (pdeme_score){PDEME_INSIDE, milestone->hypervolume}
                 : (pdeme_score){PDEME_OUTSIDE, -least_excess(points, reference.values)};
    return true;
}

static void note_score(pdeme_judge *judge, pdeme_score score)
{
    const pdeme_settings *settings = &judge->plan->settings;
    const pdeme_score best = judge->best;
    const double to_beat = best.value + settings->stop_tolerance * fabs(best.value);
    if (score.stage > best.stage || (score.stage == best.stage && score.value > to_beat)) {
        judge->best = score;
        judge->best_generation = judge->latest.generation;
    }
    memmove(judge->stalls + 1, judge->stalls, sizeof judge->stalls - sizeof *judge->stalls);
    const uint64_t generation = judge->latest.generation;
    judge->stalls[0] = (pdeme_stall){generation, generation - judge->best_generation};
}

static void stop_after(pdeme_schedule *schedule, uint64_t generation, const char *reason)
{
    if (generation < schedule->last) {
        schedule->last = generation;
        schedule->stop_reason = reason;
    }
}

void pdeme_judge_stagnation(const pdeme_judge *judge, pdeme_schedule *schedule)
{
    const uint64_t limit = judge->plan->settings.stop_stagnation;
    for (const pdeme_stall *stall = judge->stalls; stall < judge->stalls + PDEME_MOST_LEAD;
         stall++) {
        if (limit > 0 && stall->length >= limit) {
            stop_after(schedule, stall->generation + schedule->lead * schedule->check_period,
                       "stagnation");
        }
    }
}

static pdeme_milestone milestone_of(const pdeme_tally *tally, uint64_t generation)
{
    return (pdeme_milestone){
        .generation = generation,
        .evaluations = tally->evaluations,
        .hypervolume_exact = true,
        .feasible_members = tally->feasible_members,
        .least_violation =
            tally->front.count > 0 ? tally->front.column[PDEME_VIOLATION][0] : (double)INFINITY,
    };
}

bool pdeme_judge_front(pdeme_judge *judge, const pdeme_tally *tally)
{
    pdeme_score score = {0};
    judge->latest = milestone_of(tally, judge->latest.generation);
    return measure_front(judge, tally, true, &score);
}

/* Stops as soon as possible if that was asked for, or if the next chance would come too late. What
 * was paid for is replayed first, so that no start leaves less than the one before. */
static void mind_the_time(pdeme_judge *judge, pdeme_schedule *schedule, uint64_t mark,
                          double seconds)
{
    const uint64_t generation = pdeme_generation_of(schedule, mark);
    const double pace =
        (seconds - judge->latest_seconds) / (double)(generation - judge->latest.generation);
    judge->latest_seconds = seconds;
    if (generation < schedule->replayed) {
        return;
    }
    const uint64_t soonest = pdeme_generation_of(schedule, pdeme_horizon(schedule, mark));
    const uint64_t next = pdeme_generation_of(schedule, pdeme_horizon(schedule, mark + 1));
    const double limit = pdeme_plan_seconds_allowed(judge->plan);
    if (limit > 0.0 && seconds + pace * (double)(next - generation) > limit) {
        stop_after(schedule, soonest, "seconds");
    }
    if (judge->is_asked_to_stop) {
        stop_after(schedule, soonest, PDEME_STOPPED_BY_SIGNAL);
    }
}

bool pdeme_judge_mark(pdeme_judge *judge, pdeme_schedule *schedule, uint64_t mark,
                      const pdeme_tally *tally, double seconds)
{
    const uint64_t generation = pdeme_generation_of(schedule, mark);
    const uint64_t last = schedule->last;
    const uint64_t previous = judge->latest.generation;
    mind_the_time(judge, schedule, mark, seconds);
    judge->latest = milestone_of(tally, generation);
    const bool is_check = previous == 0 || generation == schedule->last ||
                          pdeme_period_ends(schedule->check_period, previous, generation);
    pdeme_score score = {0};
    if (!measure_front(judge, tally, is_check, &score)) {
        return false;
    }
    if (is_check) {
        note_score(judge, score);
        pdeme_judge_stagnation(judge, schedule);
    }
    judge->repeats_mark = schedule->is_async && schedule->last < last;
    return true;
}
