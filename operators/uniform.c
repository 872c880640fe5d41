#include "operators/variation.h"

void pdeme_sample_uniform(const pdeme_bounds *box, pdeme_rng rng, double *genes, size_t rows)
{
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < box->count; i++) {
            const double range = box->upper[i] - box->lower[i];
            const double gene = box->lower[i] + pdeme_rng_unit(&rng) * range;
            /* Rounding can carry it just past the bound. */
            genes[row * box->count + i] = gene < box->upper[i] ? gene : box->upper[i];
        }
    }
}
