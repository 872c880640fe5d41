#include "forecast.h"
#include "command/plans.h"
#include "show.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_generations(const pdeme_forecast *forecast)
{
    const char *earlier = forecast->earlier_reason;
    printf(";   generations  ");
    if (!forecast->stop_reason) {
        printf("until %s%s ends the run\n", earlier ? "stop." : "", earlier ? earlier : "a signal");
        return;
    }
    printf("%s%s", strcmp(forecast->stop_reason, "seconds") == 0 ? "about " : "",
           show_count(forecast->generations).text);
    if (forecast->evaluations > 0) {
        printf(", with %s evaluation%s", show_count(forecast->evaluations).text,
               plural(forecast->evaluations));
    }
    printf(", at the limit stop.%s", forecast->stop_reason);
    if (earlier) {
        printf("; stop.%s may end the run sooner", earlier);
    }
    putchar('\n');
}

static void print_calls(const pdeme_forecast *forecast)
{
    if (forecast->repeats > 1) {
        printf(";   calls        %s for each evaluation", show_count(forecast->repeats).text);
        if (forecast->evaluations > 0 && forecast->evaluations <= UINT64_MAX / forecast->repeats) {
            printf(", so %s", show_count(forecast->evaluations * forecast->repeats).text);
        }
        putchar('\n');
    }
    if (forecast->check_seeds > 0) {
        printf(";   last check   %s more call%s if it has %s design%s",
               show_count(forecast->check_seeds * forecast->check_designs).text,
               plural(forecast->check_seeds * forecast->check_designs),
               show_count(forecast->check_designs).text, plural(forecast->check_designs));
        if (!isnan(forecast->check_seconds)) {
            printf(", in about %s", show_duration(forecast->check_seconds).text);
        }
        putchar('\n');
    }
}

static void print_time(const pdeme_forecast *forecast, size_t cores, double seconds)
{
    printf(";   wall time    ");
    if (isnan(forecast->generation_seconds)) {
        printf("unknown: %s\n", cores > 0 && seconds == 0.0
                                    ? "the trial failed"
                                    : "evaluations this quick do not set the pace");
        return;
    }
    if (isnan(forecast->seconds)) {
        printf("about %s for each generation", show_duration(forecast->generation_seconds).text);
    } else {
        printf("about %s", show_duration(forecast->seconds).text);
    }
    if (seconds < 1) {
        printf(", if every evaluation takes the trial's %.0f ms\n", 1e3 * seconds);
    } else {
        printf(", if every evaluation takes the trial's %s\n", show_duration(seconds).text);
    }
}

void print_forecast(const pdeme_plan *plan, int ranks, double seconds)
{
    pdeme_forecast *forecast = NULL;
    if (pdeme_plan_forecast(plan, ranks, seconds, &forecast, NULL) != PDEME_OK) {
        return;
    }
    const size_t cores = pdeme_plan_cores(plan);
    const uint64_t all_cores = (uint64_t)ranks * (cores > 0 ? cores : 1);
    printf("\n; Forecast for %s rank%s, on %s core%s:\n", show_count((uint64_t)ranks).text,
           plural((uint64_t)ranks), show_count(all_cores).text, plural(all_cores));
    print_generations(forecast);
    print_calls(forecast);
    printf(";   busy ranks   %.*f%%\n", forecast->busy_share < 0.01 ? 2 : 0,
           100 * forecast->busy_share);
    print_time(forecast, cores, seconds);
    free(forecast);
}
