#include "src/algorithms/auto/spline.h"
#include "src/algorithms/cmaes/eigen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 8 };

/* At a distance r the covariance is level - reach r^2 + r^3, which is positive definite over
 * distances well below the reach. A cubic has no length scale that would need tuning. */
static const double reach = 30.0;
static const double level = 27000.0;
static const double term_variance = 0.1;
static const double least_variance = 1e-200;

bool pdeme_spline_init(pdeme_spline *spline, size_t width, size_t results, size_t capacity)
{
    *spline = (pdeme_spline){
        .width = width,
        .results = results,
        .capacity = capacity,
        .samples = calloc(width * capacity + LANES, sizeof(double)),
        .weights = calloc(results * capacity, sizeof(double)),
        .doubts = calloc(capacity, sizeof(double)),
        .trends = calloc(results * (1 + 2 * width), sizeof(double)),
        .terms = calloc(2 * width * capacity, sizeof(double)),
        .factor = calloc(capacity * capacity, sizeof(double)),
    };
    return spline->samples && spline->weights && spline->doubts && spline->trends &&
           spline->terms && spline->factor;
}

void pdeme_spline_release(pdeme_spline *spline)
{
    free(spline->samples);
    free(spline->weights);
    free(spline->doubts);
    free(spline->trends);
    free(spline->terms);
    free(spline->factor);
}

void pdeme_spline_add(pdeme_spline *spline, const double *coordinates, const double *results,
                      double doubt)
{
    for (size_t c = 0; c < spline->width; c++) {
        spline->samples[c * spline->capacity + spline->count] = coordinates[c];
    }
    for (size_t r = 0; r < spline->results; r++) {
        spline->weights[r * spline->capacity + spline->count] = results[r];
    }
    spline->doubts[spline->count++] = doubt;
}

/* Separate sums, so that the compiler can use vectors without changing the order. */
static double dot(const double *a, const double *b, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            sums[lane] += a[i + lane] * b[i + lane];
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]) + pdeme_dot(a + i, b + i, count - i);
}

/* Fills `squares` up to a multiple of LANES. */
static void square_distances(const pdeme_spline *spline, const double *place, size_t count,
                             double *restrict squares)
{
    for (size_t first = 0; first < count; first += LANES) {
        double sums[LANES] = {0};
        for (size_t c = 0; c < spline->width; c++) {
            const double *row = spline->samples + c * spline->capacity + first;
            for (size_t lane = 0; lane < LANES; lane++) {
                sums[lane] += (row[lane] - place[c]) * (row[lane] - place[c]);
            }
        }
        memcpy(squares + first, sums, sizeof sums);
    }
}

static void to_covariances(double *squares, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        squares[i] *= sqrt(squares[i]) - reach;
    }
}

static double inverse_root(double variance)
{
    return variance > least_variance ? 1.0 / sqrt(variance) : 0.0;
}

static void standardise(pdeme_spline *spline)
{
    const size_t count = spline->count;
    double total_variance = 0.0;
    for (size_t c = 0; c < spline->width; c++) {
        double *row = spline->samples + c * spline->capacity;
        double *linear = spline->terms + 2 * c * spline->capacity;
        double sum = 0.0;
        for (size_t i = 0; i < count; i++) {
            sum += row[i] - row[0];
        }
        spline->centre[c] = row[0] + sum / (double)count;
        for (size_t i = 0; i < count; i++) {
            row[i] -= spline->centre[c];
        }
        const double variance = dot(row, row, count) / (double)count;
        total_variance += variance;
        spline->inverse_spread[c] = inverse_root(variance);
        for (size_t i = 0; i < count; i++) {
            linear[i] = row[i] * spline->inverse_spread[c];
            linear[spline->capacity + i] = linear[i] * linear[i];
        }
    }
    spline->inverse_radius = inverse_root(total_variance);
    for (size_t c = 0; c < spline->width; c++) {
        for (size_t i = 0; i < count; i++) {
            spline->samples[c * spline->capacity + i] *= spline->inverse_radius;
        }
    }
}

static void factorise(pdeme_spline *spline)
{
    const size_t capacity = spline->capacity;
    for (size_t i = 0; i < spline->count; i++) {
        double place[PDEME_MOST_COORDINATES];
        double row[PDEME_MOST_SAMPLES + LANES];
        for (size_t c = 0; c < spline->width; c++) {
            place[c] = spline->samples[c * capacity + i];
        }
        square_distances(spline, place, i + 1, row);
        to_covariances(row, i + 1);
        for (size_t t = 0; t < 2 * spline->width; t++) {
            const double *term = spline->terms + t * capacity;
            pdeme_add_multiple(row, term_variance * term[i], term, i + 1);
        }
        double *own = spline->factor + i * capacity;
        for (size_t j = 0; j < i; j++) {
            const double *other = spline->factor + j * capacity;
            own[j] = (row[j] + level - dot(own, other, j)) * other[j];
        }
        const double pivot = row[i] + level + spline->doubts[i] - dot(own, own, i);
        /* The diagonal holds inverses, and 0 leaves out a sample that tells nothing new. */
        own[i] = pivot > 0.5 * spline->doubts[i] ? 1.0 / sqrt(pivot) : 0.0;
    }
}

static void solve(const pdeme_spline *spline, double *values)
{
    for (size_t i = 0; i < spline->count; i++) {
        const double *row = spline->factor + i * spline->capacity;
        values[i] = (values[i] - dot(row, values, i)) * row[i];
    }
    for (size_t i = spline->count; i-- > 0;) {
        const double *row = spline->factor + i * spline->capacity;
        values[i] *= row[i];
        pdeme_add_multiple(values, -values[i], row, i);
    }
}

void pdeme_spline_fit(pdeme_spline *spline)
{
    standardise(spline);
    factorise(spline);
    for (size_t r = 0; r < spline->results; r++) {
        double *weights = spline->weights + r * spline->capacity;
        double *trend = spline->trends + r * (1 + 2 * spline->width);
        solve(spline, weights);
        trend[0] = 0.0;
        for (size_t i = 0; i < spline->count; i++) {
            trend[0] += level * weights[i];
        }
        for (size_t t = 0; t < 2 * spline->width; t++) {
            trend[1 + t] =
                term_variance * dot(spline->terms + t * spline->capacity, weights, spline->count);
        }
    }
}

bool pdeme_spline_guess(const pdeme_spline *spline, const double *coordinates, double *results)
{
    double place[PDEME_MOST_COORDINATES];
    double terms[1 + 2 * PDEME_MOST_COORDINATES];
    double covariances[PDEME_MOST_SAMPLES + LANES];
    terms[0] = 1.0;
    for (size_t c = 0; c < spline->width; c++) {
        const double offset = coordinates[c] - spline->centre[c];
        place[c] = offset * spline->inverse_radius;
        terms[1 + 2 * c] = offset * spline->inverse_spread[c];
        terms[2 + 2 * c] = terms[1 + 2 * c] * terms[1 + 2 * c];
    }
    square_distances(spline, place, spline->count, covariances);
    bool is_new = true;
    for (size_t i = 0; i < spline->count; i++) {
        is_new &= covariances[i] > 0.0;
    }
    to_covariances(covariances, spline->count);
    const size_t length = 1 + 2 * spline->width;
    for (size_t r = 0; r < spline->results; r++) {
        results[r] = dot(spline->trends + r * length, terms, length) +
                     dot(spline->weights + r * spline->capacity, covariances, spline->count);
    }
    return is_new;
}

void pdeme_spline_slopes(const pdeme_spline *spline, const double *coordinates, size_t results,
                         double *slopes)
{
    double place[PDEME_MOST_COORDINATES];
    double rises[PDEME_MOST_SAMPLES + LANES];
    for (size_t c = 0; c < spline->width; c++) {
        place[c] = (coordinates[c] - spline->centre[c]) * spline->inverse_radius;
    }
    square_distances(spline, place, spline->count, rises);
    for (size_t i = 0; i < spline->count; i++) {
        rises[i] = 3.0 * sqrt(rises[i]) - 2.0 * reach;
    }
    for (size_t r = 0; r < results; r++) {
        const double *trend = spline->trends + r * (1 + 2 * spline->width);
        double pulls[PDEME_MOST_SAMPLES];
        double total = 0.0;
        for (size_t i = 0; i < spline->count; i++) {
            pulls[i] = rises[i] * spline->weights[r * spline->capacity + i];
            total += pulls[i];
        }
        for (size_t c = 0; c < spline->width; c++) {
            const double z = (coordinates[c] - spline->centre[c]) * spline->inverse_spread[c];
            const double radial = total * place[c] -
                                  dot(pulls, spline->samples + c * spline->capacity, spline->count);
            slopes[r * spline->width + c] =
                radial * spline->inverse_radius +
                (trend[1 + 2 * c] + 2.0 * z * trend[2 + 2 * c]) * spline->inverse_spread[c];
        }
    }
}
