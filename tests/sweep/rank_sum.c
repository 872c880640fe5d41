/* Reads pairs of sorted samples, each a count and then its values. Prints for each pair the test's
 * p, the effect size, the least possible p and the first sample's quartiles. */
#include "src/sweep/statistics.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SAMPLE = 1000 };

static bool read_number(double *value)
{
    char word[64];
    const bool is_read = scanf("%63s", word) == 1;
    *value = is_read ? strtod(word, NULL) : 0;
    return is_read;
}

static bool read_sample(sweep_sample *sample)
{
    double count = 0;
    bool is_read = read_number(&count) && count <= LARGEST_SAMPLE;
    for (sample->count = 0; is_read && sample->count < (size_t)count; sample->count++) {
        is_read = read_number(&sample->values[sample->count]);
    }
    return is_read;
}

int main(void)
{
    static double values[2][LARGEST_SAMPLE];
    sweep_sample first = {values[0]};
    sweep_sample second = {values[1]};
    for (sweep_pair pair;
         read_sample(&first) && read_sample(&second) && sweep_rank_sum(first, second, &pair);) {
        printf("%.17g %.17g %.17g %.17g %.17g %.17g\n", pair.p, pair.effect_size,
               sweep_least_p(first.count, second.count), sweep_quantile(first, 0.25),
               sweep_quantile(first, 0.5), sweep_quantile(first, 0.75));
    }
    return feof(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
}
