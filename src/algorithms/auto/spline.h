/* A smooth guess at several results from their values at scattered samples: a cubic radial spline
 * over a trend that is a parabola in each coordinate, fitted as a Gaussian process. */
#ifndef PDEME_ALGORITHMS_AUTO_SPLINE_H
#define PDEME_ALGORITHMS_AUTO_SPLINE_H

#include "src/algorithms/auto/chart.h"

enum { PDEME_MOST_SAMPLES = 180 };

typedef struct pdeme_spline {
    size_t width; /* coordinates */
    size_t results;
    size_t capacity;
    size_t count;

    double *samples; /* a row for each coordinate, with a number for each sample */
    double *weights; /* a row for each result: its values, which fitting replaces */
    double *doubts;  /* of each sample, above 0; the larger, the more the spline may miss it */
    double *trends;  /* for each result, a constant and then the factor of each term */
    double *terms;   /* of the trend, a row for each, with a number for each sample */
    double *factor;  /* of the covariances, by Cholesky */
    double centre[PDEME_MOST_COORDINATES];
    double inverse_spread[PDEME_MOST_COORDINATES];
    double inverse_radius; /* the samples are held about their centre, at a mean square of 1 */
} pdeme_spline;

/* Returns false if memory runs out. The spline must be released either way. */
bool pdeme_spline_init(pdeme_spline *spline, size_t width, size_t results, size_t capacity);
void pdeme_spline_release(pdeme_spline *spline);

/* Set `count` to 0, add at least one sample and at most `capacity`, and fit. */
void pdeme_spline_add(pdeme_spline *spline, const double *coordinates, const double *results,
                      double doubt);
void pdeme_spline_fit(pdeme_spline *spline);

/* Returns false if the place is that of a sample. It guesses all the same. */
bool pdeme_spline_guess(const pdeme_spline *spline, const double *coordinates, double *results);

/* A row for each of the first results, with its slope along each coordinate. */
void pdeme_spline_slopes(const pdeme_spline *spline, const double *coordinates, size_t results,
                         double *slopes);

#endif
