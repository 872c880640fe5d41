/* What the breeder's files share. */
#ifndef PDEME_BREEDING_PARTS_H
#define PDEME_BREEDING_PARTS_H

#include "operators/genes/permutation.h"
#include "src/breeding/breeder.h"

/* With random cuts, and no parents yet. */
pdeme_splice pdeme_draw_splice(const pdeme_breeder *breeder, pdeme_rng *rng, size_t length);

void pdeme_cross_permutations(const pdeme_breeder *breeder, const pdeme_splice *splice,
                              double *child);

/* Mutates each gene of the rows with the study's chance, but no real if `spares_reals`. */
void pdeme_mutate_genes(const pdeme_breeder *breeder, pdeme_rng *rng, double *genes, size_t rows,
                        bool spares_reals);

/* The breeder's calls for a genome of the user's own. The last crosses a child with `base`, and
 * mutates it. */
void pdeme_own_sample(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows);
void pdeme_own_cross(const pdeme_breeder *breeder, pdeme_rng rng, const double *genes,
                     const uint32_t *parents, size_t pairs, double *children);
void pdeme_own_mutate(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows);
void pdeme_own_differ(const pdeme_breeder *breeder, pdeme_rng *rng, const double *base,
                      double *child);

#endif
