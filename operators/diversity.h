/* How unlike behaviours are, summed for each one, so that no matrix of distances is kept. */
#ifndef PDEME_OPERATORS_DIVERSITY_H
#define PDEME_OPERATORS_DIVERSITY_H

#include <stddef.h>

typedef double pdeme_distance(void *context, const double *first, const double *second,
                              size_t width);

/* These need no context. The last counts the numbers that differ. */
pdeme_distance pdeme_l1_distance, pdeme_l2_distance, pdeme_hamming_distance;

typedef struct pdeme_metric {
    pdeme_distance *distance;
    void *context;
    size_t width;
} pdeme_metric;

/* A row that is NULL is at no distance from any other. */
typedef struct pdeme_behaviours {
    const double **rows;
    double *sums;
    size_t count;
} pdeme_behaviours;

/* Both measure each pair once, and add to each sum in the order of the other rows. So a sum has the
 * bits that a plain loop over all rows would give. */
void pdeme_add_distances_within(const pdeme_metric *metric, pdeme_behaviours group);
void pdeme_add_distances_between(const pdeme_metric *metric, pdeme_behaviours one,
                                 pdeme_behaviours other);

#endif
