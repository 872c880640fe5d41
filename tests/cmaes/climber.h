/* CMA-ES on a landscape of a test's own, driven as an island drives it. */
#ifndef PDEME_TESTS_CMAES_CLIMBER_H
#define PDEME_TESTS_CMAES_CLIMBER_H

#include "src/algorithms/algorithm.h"
#include "src/algorithms/cmaes/merit.h"
#include "src/algorithms/rebreed.h"

typedef pdeme_merit landscape(const double *x, size_t n);

#define FAILURE ((pdeme_merit){INFINITY, 0.0})

typedef struct terrain {
    landscape *height;
    size_t n;
    size_t kinds; /* the variables take these genes in turn */
    pdeme_gene genes[4];
    size_t population;   /* 0 for the default */
    double initial_step; /* likewise */
    bool rebreeds;
    bool saves_parts;
} terrain;

typedef struct climber {
    terrain where;
    pdeme_gene *genes;
    double *bounds;
    pdeme_algorithm *algorithm;
    pdeme_rebreeder *rebreeder;
    pdeme_stream_key key;
    pdeme_population batch;
    size_t evaluations;
} climber;

climber climber_create(terrain where, uint64_t seed);
void climber_destroy(climber *self);

/* Fails if a design is not valid. */
void climber_ask(climber *self);
void climber_evaluate(climber *self);
/* Evaluates and tells the first `count` of the batch. */
void climber_tell(climber *self, size_t count);
void climber_step(climber *self);

/* Returns whether a feasible member reached the target within so many evaluations in all. */
bool climber_reaches(climber *self, double target, size_t budget);

pdeme_merit climber_best(const climber *self);

/* To be freed. */
double *climber_memory(const climber *self);

/* The squared distance from (1, ..., 1). */
pdeme_merit bowl(const double *x, size_t n);

#endif
