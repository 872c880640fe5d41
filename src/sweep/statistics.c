#include "src/sweep/statistics.h"
#include "internal/elementary.h"

#include <stdlib.h>

enum { LARGEST_EXACT = 8 };

int sweep_compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double sweep_quantile(sweep_sample sample, double share)
{
    const double place = share * (double)(sample.count - 1);
    const double below = sample.values[(size_t)floor(place)];
    const double above = sample.values[(size_t)ceil(place)];
    return isinf(below)   ? below
           : isinf(above) ? above
                          : below + (above - below) * (place - floor(place));
}

/* The ways to interleave two samples. */
static double orders_of(size_t fewer, size_t more)
{
    double orders = 1;
    for (size_t i = 1; i <= fewer; i++) {
        orders = orders * (double)(more + i) / (double)i;
    }
    return orders;
}

/* The orders with u wins are the coefficient of q^u in the product of (1 - q^(more + i)) /
 * (1 - q^i), for i up to `fewer`. */
static bool exact_p(size_t wins, size_t fewer, size_t more, double *p)
{
    double *orders = calloc(wins + 1, sizeof *orders);
    if (!orders) {
        return false;
    }
    orders[0] = 1;
    for (size_t i = 1; i <= fewer; i++) {
        for (size_t u = wins; u >= more + i; u--) {
            orders[u] -= orders[u - more - i];
        }
        for (size_t u = i; u <= wins; u++) {
            orders[u] += orders[u - i];
        }
    }
    double tail = 0;
    for (size_t u = 0; u <= wins; u++) {
        tail += orders[u];
    }
    free(orders);
    *p = fmin(2 * tail / orders_of(fewer, more), 1);
    return true;
}

/* `ties` is the sum of t^3 - t over the groups of t equal values. */
static double normal_p(double wins, size_t fewer, size_t more, double ties)
{
    const double meetings = (double)fewer * (double)more;
    const double all = (double)(fewer + more);
    const double variance = meetings / 12 * (all + 1 - ties / (all * (all - 1)));
    const double excess = meetings / 2 - wins - 0.5;
    return excess > 0 ? pdeme_erfc(excess / sqrt(2 * variance)) : 1;
}

static size_t run_of(sweep_sample sample, size_t from, double value)
{
    size_t end = from;
    while (end < sample.count && sample.values[end] == value) {
        end++;
    }
    return end - from;
}

bool sweep_rank_sum(sweep_sample first, sweep_sample second, sweep_pair *out)
{
    double wins = 0;
    double ties = 0;
    for (size_t i = 0, k = 0; i < first.count || k < second.count;) {
        const double value = fmin(i < first.count ? first.values[i] : (double)INFINITY,
                                  k < second.count ? second.values[k] : (double)INFINITY);
        const size_t ours = run_of(first, i, value);
        const size_t theirs = run_of(second, k, value);
        const double equals = (double)(ours + theirs);
        wins += (double)ours * ((double)k + (double)theirs / 2);
        ties += equals * equals * equals - equals;
        i += ours;
        k += theirs;
    }
    const size_t fewer = first.count < second.count ? first.count : second.count;
    const size_t more = first.count + second.count - fewer;
    const double meetings = (double)fewer * (double)more;
    out->effect_size = wins / meetings;
    wins = fmin(wins, meetings - wins);
    if (fewer <= LARGEST_EXACT && ties == 0) {
        return exact_p((size_t)wins, fewer, more, &out->p);
    }
    out->p = normal_p(wins, fewer, more, ties);
    return true;
}

double sweep_least_p(size_t first, size_t second)
{
    const size_t fewer = first < second ? first : second;
    const size_t more = first + second - fewer;
    return fewer <= LARGEST_EXACT ? fmin(2 / orders_of(fewer, more), 1)
                                  : normal_p(0, fewer, more, 0);
}

static int compare_pairs(const void *left, const void *right)
{
    const sweep_pair *a = left;
    const sweep_pair *b = right;
    return a->p != b->p           ? (a->p > b->p) - (a->p < b->p)
           : a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                  : (a->second > b->second) - (a->second < b->second);
}

void sweep_holm(sweep_pair *pairs, size_t count, double family)
{
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    double adjusted = 0;
    for (size_t i = 0; i < count; i++) {
        adjusted = fmax(adjusted, fmin((family - (double)i) * pairs[i].p, 1));
        pairs[i].p_holm = adjusted;
    }
}
