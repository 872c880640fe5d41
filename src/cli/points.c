/* polydeme rank and polydeme indicator */
#include "command/points.h"
#include "options.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

static pdeme_status read_points(const options *given, const char *path, pdeme_point_set **out,
                                pdeme_error *err)
{
    return pdeme_point_set_read(path, given->flag[FLAG_OBJECTIVES], given->flag[FLAG_MAXIMIZE], out,
                                err);
}

static pdeme_status rank(const options *given, pdeme_error *err)
{
    pdeme_point_set *points = NULL;
    pdeme_status status = read_points(given, given->operands[0], &points, err);
    if (status == PDEME_OK) {
        status = pdeme_point_set_write_ranks(points, stdout, err);
    }
    pdeme_point_set_destroy(points);
    return status;
}

static bool asks_for(const options *given, const char *indicator)
{
    return strcasecmp(given->operands[0], indicator) == 0;
}

static pdeme_status check_flags(const options *given, pdeme_error *err)
{
    const char *name = given->operands[0];
    const char *front = given->flag[FLAG_FRONT];
    if (asks_for(given, "hv")) {
        return front ? REFUSE(err, "--front goes with igd and igd+; hv takes --reference")
               : given->flag[FLAG_SEED] && !given->flag[FLAG_ESTIMATE]
                   ? REFUSE(err, "--seed goes with --estimate")
                   : PDEME_OK;
    }
    if (!asks_for(given, "igd") && !asks_for(given, "igd+")) {
        return REFUSE(err, "unknown indicator \"%s\"; there are hv, igd and igd+", name);
    }
    if (given->flag[FLAG_REFERENCE] || given->flag[FLAG_ESTIMATE] || given->flag[FLAG_SEED]) {
        return REFUSE(err, "--reference, --estimate and --seed go with hv; %s takes --front", name);
    }
    if (!front) {
        return REFUSE(err, "%s needs a reference front: --front FRONT.csv", name);
    }
    return strcmp(front, "-") == 0 && strcmp(given->operands[1], "-") == 0
               ? REFUSE(err, "only one of the two files can be standard input")
               : PDEME_OK;
}

static pdeme_status find_volume(const options *given, const pdeme_point_set *points, size_t seed,
                                double *volume, pdeme_error *err)
{
    const char *reference = given->flag[FLAG_REFERENCE];
    const bool estimates = given->flag[FLAG_ESTIMATE] != NULL;
    double error = 0.0;
    const pdeme_status status =
        estimates ? pdeme_point_set_estimate(points, reference, seed, volume, &error, err)
                  : pdeme_point_set_hypervolume(points, reference, volume, err);
    if (status == PDEME_OK && *volume == 0.0) {
        fputs("polydeme: note: no feasible row beats the reference point in every objective\n",
              stderr);
    } else if (status == PDEME_OK && estimates) {
        fprintf(stderr,
                "polydeme: note: an estimate from seed %zu, with a standard error of %.2g\n", seed,
                error);
    }
    return status;
}

static pdeme_status find_distance(const options *given, const pdeme_point_set *points,
                                  double *distance, pdeme_error *err)
{
    pdeme_point_set *front = NULL;
    pdeme_status status = pdeme_point_set_read_front(given->flag[FLAG_FRONT], points, &front, err);
    if (status == PDEME_OK) {
        const pdeme_distance kind = asks_for(given, "igd") ? PDEME_IGD : PDEME_IGD_PLUS;
        status = pdeme_point_set_distance(points, front, kind, distance, err);
    }
    pdeme_point_set_destroy(front);
    return status;
}

static pdeme_status indicate(const options *given, pdeme_error *err)
{
    size_t seed = 1;
    if (check_flags(given, err) != PDEME_OK ||
        read_count(given, FLAG_SEED, 0, LONG_MAX - 1, &seed, err) != PDEME_OK) {
        return PDEME_BAD_INPUT;
    }
    pdeme_point_set *points = NULL;
    double value = 0.0;
    pdeme_status status = read_points(given, given->operands[1], &points, err);
    if (status == PDEME_OK) {
        status = asks_for(given, "hv") ? find_volume(given, points, seed, &value, err)
                                       : find_distance(given, points, &value, err);
    }
    if (status == PDEME_OK) {
        printf("%.17g\n", value);
    }
    pdeme_point_set_destroy(points);
    return status;
}

static pdeme_status perform_rank(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    return share_status(comm, pdeme_comm_rank(comm) == 0 ? rank(given, err) : PDEME_OK, err);
}

static pdeme_status perform_indicator(const options *given, pdeme_comm *comm, pdeme_error *err)
{
    return share_status(comm, pdeme_comm_rank(comm) == 0 ? indicate(given, err) : PDEME_OK, err);
}

const command rank_command = {
    "rank",
    "POINTS.csv",
    {"a CSV file, or - for standard input"},
    "Prints the rows in their order, with a last column rank, which is 0 for the front.",
    1U << FLAG_OBJECTIVES | 1U << FLAG_MAXIMIZE,
    perform_rank,
};

const command indicator_command = {
    "indicator",
    "hv|igd|igd+ POINTS.csv",
    {"an indicator's name", "a name and then a CSV file"},
    "Prints the hypervolume of the rows, or their distance from a reference front.",
    1U << FLAG_OBJECTIVES | 1U << FLAG_MAXIMIZE | 1U << FLAG_REFERENCE | 1U << FLAG_ESTIMATE |
        1U << FLAG_SEED | 1U << FLAG_FRONT,
    perform_indicator,
};
