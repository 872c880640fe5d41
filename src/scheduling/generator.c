/* Random instances. Each task has a stream of its own, so more tasks leave the first as they are.
 */
#include "command/scheduling.h"
#include "internal/elementary.h"
#include "operators/random.h"
#include "src/scheduling/instance.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <stdlib.h>

/* The whole numbers come first, and an upper limit follows its lower. */
enum {
    SEED,
    TASKS,
    CORES,
    GPUS,
    LEAST_FRACTION,
    MOST_FRACTION,
    LEAST_TIME,
    MOST_TIME,
    LEAST_FACTOR,
    MOST_FACTOR,
    MEAN_FACTOR,
    FACTOR_DEVIATION,
    SETTING_COUNT,
};

/* In standard deviations: limits beyond the first are met once in a billion draws, and beyond the
 * second lies less than a double can tell. */
enum { FARTHEST_LIMIT = 6, FARTHEST_DRAW = 11 };

static const struct {
    pdeme_key key;
    double least;
    double most;
} rules[SETTING_COUNT] = {
    [SEED] = {{"--seed", NULL, "The same flags and seed give the same file."}, 0, 0x1p64},
    [TASKS] = {{"--ntasks", "10", "Tasks."}, 1, PDEME_TASK_LIMIT},
    [CORES] = {{"--mcores", "8", "Cores."}, 1, PDEME_UNIT_LIMIT},
    [GPUS] = {{"--kgpus", "1", "GPUs."}, 0, PDEME_UNIT_LIMIT},
    [LEAST_FRACTION] = {{"--sfrac_min", "0", "The least sequential fraction."}, 0, 1},
    [MOST_FRACTION] = {{"--sfrac_max", "0.5", "The greatest sequential fraction."}, 0, 1},
    [LEAST_TIME] = {{"--min_seq_time", "10", "The least time on one core."}, 0, 1e9},
    [MOST_TIME] = {{"--max_seq_time", "100", "The greatest time on one core."}, 0, 1e9},
    [LEAST_FACTOR] = {{"--gpu_min_factor", "0.1", "The least GPU factor."}, 0, 1e6},
    [MOST_FACTOR] = {{"--gpu_max_factor", "1.5", "The greatest GPU factor."}, 0, 1e6},
    [MEAN_FACTOR] = {{"--gpu_mean_factor", "0.5", "The mean of its normal draws."}, -1e6, 1e6},
    [FACTOR_DEVIATION] = {{"--gpu_sd_factor", "0.5", "Their standard deviation."}, 0, 1e6},
};

typedef struct recipe {
    uint64_t counts[LEAST_FRACTION];
    double values[SETTING_COUNT];
} recipe;

const pdeme_key *pdeme_scheduling_flag_at(size_t index)
{
    return index < SETTING_COUNT ? &rules[index].key : NULL;
}

static pdeme_status take_value(recipe *out, size_t id, const char *text, pdeme_error *err)
{
    const bool is_count = id < LEAST_FRACTION;
    double *value = &out->values[id];
    const bool is_read =
        is_count ? pdeme_parse_count(text, &out->counts[id]) : pdeme_parse_real(text, value);
    *value = is_count ? (double)out->counts[id] : *value;
    if (is_read && *value >= rules[id].least && *value <= rules[id].most) {
        return PDEME_OK;
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s takes a %snumber from %s to %s, not \"%s\"%s",
                      rules[id].key.name, is_count ? "whole " : "",
                      pdeme_format_short(rules[id].least).text,
                      id == SEED ? "2^64 - 1" : pdeme_format_short(rules[id].most).text,
                      pdeme_excerpt_of(text, SIZE_MAX).text,
                      !is_count && strchr(text, ',') ? "; decimals take a point" : "");
}

static pdeme_status read_recipe(recipe *out, const char *const *flags, pdeme_error *err)
{
    for (size_t id = SEED + 1; id < SETTING_COUNT; id++) {
        PDEME_TRY(take_value(out, id, rules[id].key.initial, err));
    }
    for (; flags && flags[0]; flags += 2) {
        size_t id = 0;
        while (id < SETTING_COUNT && strcmp(flags[0], rules[id].key.name) != 0) {
            id++;
        }
        if (id == SETTING_COUNT || !flags[1]) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s %s",
                              pdeme_excerpt_of(*flags, SIZE_MAX).text,
                              id == SETTING_COUNT ? "is no flag of the generator" : "has no value");
        }
        PDEME_TRY(take_value(out, id, flags[1], err));
    }
    return PDEME_OK;
}

/* The allowed factor that is nearest to the mean. */
static double likeliest_factor(const double *values)
{
    return fmin(fmax(values[MEAN_FACTOR], values[LEAST_FACTOR]), values[MOST_FACTOR]);
}

static pdeme_status check_limits(const double *values, pdeme_error *err)
{
    for (size_t id = LEAST_FRACTION; id <= LEAST_FACTOR; id += 2) {
        if (values[id] > values[id + 1]) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s (%s) is above %s (%s)", rules[id].key.name,
                              pdeme_format_short(values[id]).text, rules[id + 1].key.name,
                              pdeme_format_short(values[id + 1]).text);
        }
    }
    if (fabs(likeliest_factor(values) - values[MEAN_FACTOR]) >
        FARTHEST_LIMIT * values[FACTOR_DEVIATION]) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "no draw would lie between --gpu_min_factor (%s) and --gpu_max_factor "
                          "(%s): they are over %d times --gpu_sd_factor (%s) away from "
                          "--gpu_mean_factor (%s)",
                          pdeme_format_short(values[LEAST_FACTOR]).text,
                          pdeme_format_short(values[MOST_FACTOR]).text, FARTHEST_LIMIT,
                          pdeme_format_short(values[FACTOR_DEVIATION]).text,
                          pdeme_format_short(values[MEAN_FACTOR]).text);
    }
    if (values[TASKS] * values[CORES] > PDEME_TIMES_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "--ntasks times --mcores is past the limit of %d",
                          PDEME_TIMES_LIMIT);
    }
    return PDEME_OK;
}

static double between(double least, double most, double share)
{
    return fmin(least + share * (most - least), most);
}

/* The third smallest of seven uniform numbers is Beta(3, 5). */
static double draw_beta(pdeme_rng *rng)
{
    double smallest[] = {1, 1, 1};
    for (int draw = 0; draw < 7; draw++) {
        double value = pdeme_rng_unit(rng);
        for (int i = 0; i < 3; i++) {
            const double larger = fmax(value, smallest[i]);
            smallest[i] = fmin(value, smallest[i]);
            value = larger;
        }
    }
    return smallest[2];
}

/* Uniform proposals, accepted by the normal density. That is the law of redrawing a normal number
 * until it fits, but takes few draws however close the limits are. */
static double draw_factor(const double *values, pdeme_rng *rng)
{
    const double mean = values[MEAN_FACTOR];
    const double deviation = values[FACTOR_DEVIATION];
    const double likeliest = likeliest_factor(values);
    const double least = fmax(values[LEAST_FACTOR], mean - FARTHEST_DRAW * deviation);
    const double most = fmin(values[MOST_FACTOR], mean + FARTHEST_DRAW * deviation);
    while (least < most) {
        const double factor = between(least, most, pdeme_rng_unit(rng));
        const double excess = pdeme_square((factor - mean) / deviation) -
                              pdeme_square((likeliest - mean) / deviation);
        if (pdeme_rng_unit(rng) < pdeme_exp(-excess / 2)) {
            return factor;
        }
    }
    return likeliest;
}

static bool draw_tasks(pdeme_instance *instance, const recipe *given)
{
    const double *values = given->values;
    for (uint32_t i = 0; i < instance->cores; i++) {
        instance->widths[i] = i + 1;
    }
    for (size_t task = 0; task < instance->tasks; task++) {
        const pdeme_stream_key key = {.seed = given->counts[SEED], .generation = task};
        pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_START);
        const double alone = between(values[LEAST_TIME], values[MOST_TIME], draw_beta(&rng));
        const double sequential =
            between(values[LEAST_FRACTION], values[MOST_FRACTION], pdeme_rng_unit(&rng));
        double *times = instance->cpu_times + task * instance->cores;
        for (size_t i = 0; i < instance->cores; i++) {
            times[i] = alone * (sequential + (1 - sequential) / instance->widths[i]);
        }
        instance->gpu_times[task] = times[instance->cores - 1] * draw_factor(values, &rng);
        char name[PDEME_NUMBER_SIZE];
        snprintf(name, sizeof name, "t%zu", task + 1);
        instance->names[task] = strdup(name);
        if (!instance->names[task]) {
            return false;
        }
    }
    return true;
}

pdeme_status pdeme_scheduling_generate(const char *const *flags, char **json, pdeme_error *err)
{
    *json = NULL;
    recipe given = {0};
    PDEME_TRY(read_recipe(&given, flags, err));
    PDEME_TRY(check_limits(given.values, err));
    const uint64_t *counts = given.counts;
    pdeme_instance instance = {counts[TASKS], counts[CORES], counts[GPUS], counts[CORES]};
    if (pdeme_instance_allocate(&instance, true) && draw_tasks(&instance, &given)) {
        *json = pdeme_instance_format(&instance);
    }
    pdeme_instance_release(&instance);
    return *json ? PDEME_OK : PDEME_NO_MEMORY(err);
}
