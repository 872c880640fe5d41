/* Making children of any genome. Algorithms choose the parents, and leave the genes to this. Every
 * child is valid, and no call but the first allocates, unless the user's callbacks do. */
#ifndef PDEME_BREEDING_BREEDER_H
#define PDEME_BREEDING_BREEDER_H

#include "internal/binding.h"
#include "operators/genes/gene.h"
#include "operators/variation.h"
#include "src/breeding/methods.h"

typedef struct pdeme_breeding {
    pdeme_variation crossover; /* its box has the genome's width */
    pdeme_variation mutation;
    const pdeme_gene *genes; /* NULL if all are reals with a uniform start, as the box gives them */
    pdeme_methods methods;
    size_t genome_room;     /* the bytes of a genome of the user's own, or 0 */
    pdeme_binding *binding; /* NULL without a model, and while a study is only checked */
} pdeme_breeding;

static inline pdeme_gene pdeme_gene_at(const pdeme_breeding *breeding, size_t index)
{
    const pdeme_bounds *box = &breeding->crossover.box;
    return breeding->genes ? breeding->genes[index]
                           : (pdeme_gene){PDEME_REAL_GENE, box->lower[index], box->upper[index]};
}

typedef struct pdeme_breeder {
    pdeme_breeding how;
    size_t width;
    void *room; /* for a permutation, or a packed genome */
} pdeme_breeder;

/* Borrows the arrays of `how`. Returns false if memory runs out. It must be released either way. */
bool pdeme_breeder_init(pdeme_breeder *breeder, const pdeme_breeding *how);
void pdeme_breeder_release(pdeme_breeder *breeder);

/* Draws `rows` genomes for a first generation. */
void pdeme_breeder_sample(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows);

/* Crosses rows parents[2i] and parents[2i + 1] of `genes` into rows 2i and 2i + 1 of `children`. */
void pdeme_breeder_cross(const pdeme_breeder *breeder, pdeme_rng rng, const double *genes,
                         const uint32_t *parents, size_t pairs, double *children);

void pdeme_breeder_mutate(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows);

typedef struct pdeme_differential {
    const double *target;
    const double *base;
    const double *plus;
    const double *minus;
    double weight; /* F */
    double rate;   /* CR */
} pdeme_differential;

/* The step of differential evolution with binomial crossover (Storn and Price, 1997). Genes that
 * have no differences come from the target and the base. All but reals then mutate as usual, since
 * a population soon agrees on them. */
void pdeme_breeder_differ(const pdeme_breeder *breeder, pdeme_rng *rng,
                          const pdeme_differential *step, double *child);

#endif
