/* What a run will come to. Time passes in turns, in which each rank can evaluate one design. */
#include "command/plans.h"
#include "src/run/archive.h"
#include "src/run/schedule.h"
#include "src/run/sharing.h"

#include <math.h>
#include <polydeme/run.h>
#include <stdlib.h>

/* After so many turns the pace is steady, and the rest follows from it. */
enum { MOST_TURNS = 1000000 };

typedef struct stretch {
    double evaluations;
    double turns;
} stretch;

/* Goes on until either limit is met. The ranks take the earliest designs, and an island breeds no
 * more until its batch is done. */
static stretch play(const pdeme_schedule *schedule, uint64_t ranks, stretch limit)
{
    const uint64_t population = schedule->population;
    uint64_t done = 0;
    uint64_t turns = 0;
    while ((double)done < limit.evaluations && (double)turns < limit.turns) {
        if (turns == MOST_TURNS) {
            const double pace = (double)done / (double)turns;
            return (stretch){fmin(limit.evaluations, floor(limit.turns * pace)),
                             fmin(limit.turns, ceil(limit.evaluations / pace))};
        }
        const uint64_t bred = (done / population + schedule->islands) * population;
        done = done + ranks < bred ? done + ranks : bred;
        turns++;
    }
    return (stretch){fmin((double)done, limit.evaluations), (double)turns};
}

/* The first generation is finished, however late that is. */
static void cut_to_time(pdeme_schedule *schedule, uint64_t ranks, double turns)
{
    const double evaluations = play(schedule, ranks, (stretch){INFINITY, floor(turns)}).evaluations;
    const double generations =
        fmax(floor(evaluations / (double)(schedule->islands * schedule->population)), 1);
    const uint64_t total = pdeme_total_evaluations(schedule);
    if (generations < (double)schedule->last && (total == 0 || evaluations < (double)total)) {
        schedule->last = (uint64_t)generations;
        schedule->stop_reason = "seconds";
    }
}

size_t pdeme_plan_cores(const pdeme_plan *plan)
{
    return plan->problem ? 0 : plan->settings.cores;
}

static pdeme_forecast foresee(const pdeme_plan *plan, int ranks, double seconds)
{
    const pdeme_settings *settings = &plan->settings;
    const uint64_t count = ranks > 0 ? (uint64_t)ranks : 1;
    /* With quicker evaluations, breeding and messages set the pace. */
    const bool is_timed = !plan->problem && seconds >= PDEME_MESSAGE_SECONDS;
    const double turn = is_timed ? seconds : (double)NAN;
    pdeme_schedule schedule = pdeme_schedule_of(plan);
    if (is_timed && settings->stop_seconds > 0.0) {
        cut_to_time(&schedule, count, settings->stop_seconds / turn);
    }
    const bool has_end = schedule.stop_reason != NULL;
    const double designs = (double)(schedule.islands * schedule.population);
    const double total =
        fmin((double)schedule.last * designs,
             settings->stop_evaluations ? (double)schedule.budget : (double)INFINITY);
    const stretch whole = play(&schedule, count, (stretch){total, INFINITY});
    const uint64_t most_islands = (schedule.islands + count - 1) / count;
    const bool may_stagnate =
        settings->stop_stagnation && settings->stop_stagnation < schedule.last;
    const uint64_t front = plan->layout.width[PDEME_OBJECTIVES] > 1 ? (uint64_t)designs : 1;
    const uint64_t checked = pdeme_archive_room(plan) > 0 ? pdeme_archive_room(plan) : front;
    const double check_turns = ceil((double)(checked * settings->check) / (double)count);
    const double check_seconds = check_turns * turn / (double)settings->repeats;
    return (pdeme_forecast){
        .stop_reason = schedule.stop_reason,
        .earlier_reason = !is_timed && settings->stop_seconds > 0.0 ? "seconds"
                          : may_stagnate                            ? "stagnation"
                                                                    : NULL,
        .generations = has_end ? schedule.last : 0,
        .evaluations = has_end ? pdeme_total_evaluations(&schedule) : 0,
        /* A built-in problem is evaluated on its island's rank. */
        .busy_share = plan->problem ? (double)schedule.islands / (double)(most_islands * count)
                                    : total / (whole.turns * (double)count),
        .generation_seconds = turn * whole.turns * fmin(designs / total, 1),
        .seconds = has_end ? turn * whole.turns + check_seconds : (double)NAN,
        .repeats = settings->repeats,
        .check_seeds = settings->check,
        .check_designs = checked,
        .check_seconds = check_seconds,
    };
}

pdeme_status pdeme_plan_forecast(const pdeme_plan *plan, int ranks, double seconds,
                                 pdeme_forecast **out, pdeme_error *err)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        return PDEME_NO_MEMORY(err);
    }
    **out = foresee(plan, ranks, seconds);
    return PDEME_OK;
}
