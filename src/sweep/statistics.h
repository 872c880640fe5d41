/* Order statistics and tests. Samples are sorted and not empty, and may hold infinities. */
#ifndef PDEME_SWEEP_STATISTICS_H
#define PDEME_SWEEP_STATISTICS_H

#include "src/sweep/findings.h"

typedef struct sweep_sample {
    double *values;
    size_t count;
} sweep_sample;

/* For qsort. */
int sweep_compare_doubles(const void *left, const void *right);

/* Interpolates linearly between the two nearest values. */
double sweep_quantile(sweep_sample sample, double share);

/* The two-sided test of Wilcoxon, Mann and Whitney. It is exact if a sample has at most 8 values
 * and none is tied, and otherwise normal, corrected for ties and continuity. Sets `p`, and
 * `effect_size` to Vargha and Delaney's A for larger values. Returns false if memory runs out. */
bool sweep_rank_sum(sweep_sample first, sweep_sample second, sweep_pair *out);

/* The least p that samples of these sizes can give without ties. */
double sweep_least_p(size_t first, size_t second);

/* Sets each `p_holm`, and orders the pairs by p. Of the `family`, those that are not listed count
 * as having p = 1. */
void sweep_holm(sweep_pair *pairs, size_t count, double family);

#endif
