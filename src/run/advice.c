#include "src/run/advice.h"
#include "command/plans.h"
#include "src/evaluators/diagnosis.h"
#include "src/run/sharing.h"
#include "src/run/timesheet.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdarg.h>

enum { HANDFUL = 10, AMPLE_DESIGNS_PER_RANK = 4, NOTABLE_SLOWNESS = 3 };

static const double least_busy_share = 0.75;
/* Before this, starting and ending weigh too much for idling to mean anything. */
static const double telling_seconds = 3.0;
static const double patience_seconds = 10.0;

PDEME_PRINTF(2) static void say(const pdeme_adviser *adviser, const char *format, ...)
{
    char notice[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice, sizeof notice, format, arguments);
    va_end(arguments);
    adviser->listener(adviser->context, notice);
}

/* The share of the ranks that `pieces` of equal length keep busy. */
static double evenness(uint64_t pieces, uint64_t ranks)
{
    const uint64_t turns = (pieces + ranks - 1) / ranks;
    return (double)pieces / (double)(turns * ranks);
}

static bool foresee_idling(const pdeme_adviser *adviser)
{
    const pdeme_settings *settings = &adviser->plan->settings;
    const uint64_t ranks = adviser->ranks;
    const uint64_t islands = settings->islands;
    const uint64_t designs = islands * settings->population;
    if (adviser->plan->problem && islands < ranks) {
        say(adviser,
            "%" PRIu64 " of the %" PRIu64 " ranks will stay idle, since a built-in problem is too "
            "cheap to send to a rank with no island; raise islands.count, or set it to ranks",
            ranks - islands, ranks);
    } else if (adviser->plan->problem && evenness(islands, ranks) < least_busy_share) {
        say(adviser,
            "%" PRIu64 " islands on %" PRIu64
            " ranks will leave them idle %.0f%% of the time; make "
            "islands.count a multiple of the ranks",
            islands, ranks, 100 * (1 - evenness(islands, ranks)));
    } else if (designs < ranks) {
        say(adviser,
            "at least %" PRIu64 " of the %" PRIu64
            " ranks will be idle, since a generation has only "
            "%" PRIu64 " designs; raise algorithm.population or islands.count",
            ranks - designs, ranks, designs);
    } else if (islands == 1 && evenness(designs, ranks) < least_busy_share) {
        say(adviser,
            "a generation of %" PRIu64 " designs will leave %" PRIu64 " ranks idle about %.0f%% of "
            "the time; make algorithm.population a multiple of the ranks, or raise islands.count",
            designs, ranks, 100 * (1 - evenness(designs, ranks)));
    } else {
        return false;
    }
    return true;
}

static void speak_of_handful(const pdeme_adviser *adviser, const char *limit, uint64_t generations)
{
    const pdeme_settings *settings = &adviser->plan->settings;
    say(adviser,
        "stop.%s allows only %" PRIu64 " generation%s of %" PRIu64 " designs, which is little more "
        "than a random search; raise it, or lower algorithm.population%s",
        limit, generations, pdeme_plural(generations), settings->islands * settings->population,
        settings->islands > 1 ? " or islands.count" : "");
}

static bool first_island_is_alone(const pdeme_network *network)
{
    pdeme_neighbours targets = {0};
    pdeme_neighbours sources = {0};
    const bool listed =
        pdeme_network_targets(network, 0, &targets) && pdeme_network_sources(network, 0, &sources);
    free(targets.list);
    free(sources.list);
    return listed && targets.count + sources.count == 0;
}

static void foresee_isolation(const pdeme_adviser *adviser)
{
    const pdeme_network *network = &adviser->plan->network;
    const size_t parts = pdeme_network_parts(network);
    if (parts > 1) {
        say(adviser,
            "the links of islands.topology are not connected: the %" PRIu32 " islands fall apart "
            "into %zu groups, which never exchange migrants%s",
            network->islands, parts,
            first_island_is_alone(network)
                ? "; islands are counted from 0, and island 0 has no link"
                : "");
    }
}

static void foresee_no_arrival(const pdeme_adviser *adviser, uint64_t last_generation)
{
    const pdeme_settings *settings = &adviser->plan->settings;
    const uint64_t delay = settings->mode == PDEME_SYNC ? settings->delay : 0;
    if (last_generation <= settings->interval + delay) {
        say(adviser,
            "the run ends with generation %" PRIu64
            ", before the first migrants arrive; let it run "
            "longer, or lower islands.%s",
            last_generation, delay > settings->interval ? "delay" : "interval");
    }
}

void pdeme_advise_beforehand(pdeme_adviser *adviser)
{
    const pdeme_settings *settings = &adviser->plan->settings;
    const uint64_t last = pdeme_schedule_of(adviser->plan).last;
    const bool is_handful = last < HANDFUL && last != settings->stop_generations;
    adviser->spoke_of_idling = foresee_idling(adviser);
    if (is_handful) {
        speak_of_handful(adviser, "evaluations", last);
    }
    const char *doubt = pdeme_doubt_about_seeds(adviser->plan);
    if (doubt) {
        say(adviser, "%s", doubt);
    }
    if (settings->refresh && last % settings->refresh == 0 && last < UINT64_MAX &&
        pdeme_algorithm_at(settings->algorithms.at[0]) == &pdeme_mapelites) {
        say(adviser,
            "the last generation, %" PRIu64 ", is one of noise.refresh. Elites whose behaviour is "
            "noisy then leave their cells, and none come to fill them; run a few generations more",
            last);
    }
    if (settings->migrants == 0 || pdeme_network_is_none(&adviser->plan->network)) {
        return;
    }
    if (settings->islands > 1) {
        foresee_isolation(adviser);
        if (!is_handful) {
            foresee_no_arrival(adviser, last);
        }
    } else if (settings->mode == PDEME_ASYNC ||
               strcmp(settings->topology, pdeme_key_rules[PDEME_KEY_TOPOLOGY].key.initial) != 0) {
        say(adviser, "islands.%s has no effect on one island; raise islands.count",
            settings->mode == PDEME_ASYNC ? "mode" : "topology");
    }
}

void pdeme_plan_advise(const pdeme_plan *plan, int ranks, pdeme_listener listener, void *context)
{
    pdeme_advise_beforehand(
        &(pdeme_adviser){plan, ranks > 0 ? (uint64_t)ranks : 1, listener, context});
}

static const char *remedy_for_idling(const pdeme_adviser *adviser, pdeme_effort effort)
{
    const pdeme_settings *settings = &adviser->plan->settings;
    const pdeme_stopwatch *own = adviser->stopwatch;
    if (2 * own->spent[PDEME_COMMUNICATING] > pdeme_elapsed_seconds(own)) {
        return settings->keep_evaluations
                   ? "they wait for rank 0 to write, so set output.evaluations = no"
               : settings->keep_migrations
                   ? "they wait for rank 0 to write, so set output.migrations = no"
                   : "they wait for rank 0, so raise output.history or islands.interval";
    }
    const bool is_quick = effort.busy_seconds < PDEME_MESSAGE_SECONDS * (double)effort.evaluations;
    if (is_quick && settings->islands < adviser->ranks) {
        return "evaluations this quick gain little from ranks with no island, so raise "
               "islands.count";
    }
    if (!is_quick &&
        settings->islands * settings->population < AMPLE_DESIGNS_PER_RANK * adviser->ranks) {
        return "raise islands.count or algorithm.population until a generation has four designs "
               "for each rank";
    }
    if (settings->islands == 1) {
        return "a lone island waits for the slowest evaluation of each generation, so raise "
               "islands.count";
    }
    return settings->mode == PDEME_SYNC
               ? "islands wait for each other, so if each rank has a core to itself, raise "
                 "algorithm.population, or set islands.mode "
                 "= async, which gives up the same result in every run"
               : "raise islands.count or algorithm.population, or use fewer ranks";
}

static double busy_share_of(pdeme_effort effort)
{
    return effort.busy_seconds / (effort.busy_seconds + effort.idle_seconds);
}

static void judge_idling(pdeme_adviser *adviser, pdeme_effort effort)
{
    const double busy_share = busy_share_of(effort);
    if (!adviser->spoke_of_idling && adviser->ranks > 1 && busy_share < least_busy_share) {
        adviser->spoke_of_idling = true;
        say(adviser, "the ranks have been idle %.0f%% of the time; %s", 100 * (1 - busy_share),
            remedy_for_idling(adviser, effort));
    }
}

void pdeme_advise_meanwhile(pdeme_adviser *adviser, const pdeme_progress *progress,
                            pdeme_effort effort)
{
    if (progress->seconds < patience_seconds) {
        return;
    }
    if (effort.evaluations == 0 && adviser->plan->settings.calling == PDEME_LOOP &&
        !adviser->spoke_of_flushing) {
        adviser->spoke_of_flushing = true;
        say(adviser, "the evaluator has not answered yet; unless it is just slow, check that it "
                     "answers each line at once, with a newline, and flushes its output");
    }
    if (progress->generation > 1 && effort.evaluations >= HANDFUL * adviser->ranks) {
        judge_idling(adviser, effort);
    }
}

/* A rank that had few designs may only have met a slow one. */
static void point_at_slow_rank(pdeme_adviser *adviser, const pdeme_rank_time *times,
                               pdeme_effort effort)
{
    const double usual = effort.busy_seconds / (double)effort.evaluations;
    for (size_t rank = 0; rank < adviser->ranks; rank++) {
        const pdeme_rank_time *time = &times[rank];
        if (time->evaluations >= HANDFUL &&
            time->evaluating > NOTABLE_SLOWNESS * usual * (double)time->evaluations) {
            adviser->spoke_of_idling = true;
            say(adviser,
                "the ranks have been idle %.0f%% of the time, and rank %zu took %.0f times as long "
                "as the average for an evaluation; leave out its node, or raise islands.count or "
                "algorithm.population",
                100 * (1 - busy_share_of(effort)), rank,
                time->evaluating / (double)time->evaluations / usual);
            return;
        }
    }
}

void pdeme_advise_afterwards(pdeme_adviser *adviser, const pdeme_progress *progress,
                             const pdeme_rank_time *times)
{
    const pdeme_rank_time total = pdeme_timesheets_sum(times, adviser->ranks);
    const pdeme_effort effort = {total.evaluations, pdeme_timesheet_busy(&total), total.waiting};
    const double seconds = (effort.busy_seconds + effort.idle_seconds) / (double)adviser->ranks;
    if (seconds >= telling_seconds && busy_share_of(effort) < least_busy_share) {
        point_at_slow_rank(adviser, times, effort);
        judge_idling(adviser, effort);
    }
    const pdeme_settings *settings = &adviser->plan->settings;
    const uint64_t generations = progress->evaluations / (settings->islands * settings->population);
    if (generations < HANDFUL && strcmp(progress->stop_reason, "seconds") == 0) {
        speak_of_handful(adviser, "seconds", generations);
    }
}
