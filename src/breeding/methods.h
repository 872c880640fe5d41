/* The operators that a study can choose among. Each list's first is its default. */
#ifndef PDEME_BREEDING_METHODS_H
#define PDEME_BREEDING_METHODS_H

#include "operators/genes/gene.h"
#include "operators/genes/permutation.h"
#include "operators/random.h"

struct pdeme_breeder;
struct pdeme_breeding;

/* It sets the one function that goes with its list. */
typedef struct pdeme_method {
    const char *name;
    const char *summary; /* one sentence */
    const char *keys;    /* under [algorithm], that it alone reads; may be NULL */
    /* Turns two parents' values of a real or integer into valid ones for their children. sbx has
     * none, since it works in batches. */
    void (*blend)(pdeme_rng *rng, const pdeme_gene *gene, double *first, double *second);
    /* Returns a real's or integer's new place on its line. */
    double (*step)(const struct pdeme_breeding *how, pdeme_rng *rng, pdeme_line line, double place);
    /* Returns the stretch of the choices and binaries to swap. Without it, each has an even chance.
     */
    pdeme_splice (*cut)(const struct pdeme_breeder *breeder, pdeme_rng *rng, size_t length);
    void (*splice)(const pdeme_splice *splice, double *child);
    void (*move)(double *order, size_t from, size_t to);
} pdeme_method;

/* Each ends with an entry that has no name. */
extern const pdeme_method pdeme_crossovers[];
extern const pdeme_method pdeme_mutations[];
extern const pdeme_method pdeme_discrete_crossovers[];
extern const pdeme_method pdeme_permutation_crossovers[];
extern const pdeme_method pdeme_permutation_mutations[];

/* The places that code refers to. */
enum { PDEME_SBX };
enum { PDEME_POLYNOMIAL };
enum { PDEME_ANY_MOVE, PDEME_SWAP, PDEME_INSERT, PDEME_INVERT };

typedef struct pdeme_methods {
    size_t crossover; /* of reals and integers, like the next two */
    size_t mutation;
    double sigma; /* of a Gaussian step, as a share of the gene's line */
    size_t discrete_crossover;
    size_t permutation_crossover;
    size_t permutation_mutation;
} pdeme_methods;

/* Their names in turn, and NULL after the last. */
const char *pdeme_crossover_name(size_t index);
const char *pdeme_mutation_name(size_t index);
const char *pdeme_discrete_crossover_name(size_t index);
const char *pdeme_permutation_crossover_name(size_t index);
const char *pdeme_permutation_mutation_name(size_t index);

#endif
