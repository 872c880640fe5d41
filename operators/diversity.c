#include "operators/diversity.h"

#include <math.h>

double pdeme_l1_distance(void *context, const double *first, const double *second, size_t width)
{
    (void)context;
    double sum = 0.0;
    for (size_t i = 0; i < width; i++) {
        sum += fabs(first[i] - second[i]);
    }
    return sum;
}

double pdeme_l2_distance(void *context, const double *first, const double *second, size_t width)
{
    (void)context;
    double sum = 0.0;
    for (size_t i = 0; i < width; i++) {
        sum += (first[i] - second[i]) * (first[i] - second[i]);
    }
    return sqrt(sum);
}

double pdeme_hamming_distance(void *context, const double *first, const double *second,
                              size_t width)
{
    (void)context;
    double sum = 0.0;
    for (size_t i = 0; i < width; i++) {
        sum += first[i] != second[i];
    }
    return sum;
}

static void add_distances_to(const pdeme_metric *metric, const double *row, double *sum,
                             pdeme_behaviours others)
{
    for (size_t i = 0; row && i < others.count; i++) {
        if (others.rows[i]) {
            const double distance =
                metric->distance(metric->context, row, others.rows[i], metric->width);
            *sum += distance;
            others.sums[i] += distance;
        }
    }
}

void pdeme_add_distances_within(const pdeme_metric *metric, pdeme_behaviours group)
{
    for (size_t i = 1; i < group.count; i++) {
        add_distances_to(metric, group.rows[i], &group.sums[i],
                         (pdeme_behaviours){group.rows, group.sums, i});
    }
}

void pdeme_add_distances_between(const pdeme_metric *metric, pdeme_behaviours one,
                                 pdeme_behaviours other)
{
    for (size_t i = 0; i < one.count; i++) {
        add_distances_to(metric, one.rows[i], &one.sums[i], other);
    }
}
