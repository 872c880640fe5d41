/* CMA-ES as ask and tell. Folding and rounding lose the step that gave a design, and learning from
 * the design instead would bias the search. So tell finds each design among those that were asked
 * for, and takes its step. Any other design is foreign. */
#include "src/algorithms/algorithm.h"

#include "internal/elementary.h"
#include "src/algorithms/cmaes/elite.h"
#include "src/algorithms/cmaes/search.h"

#include <stdlib.h>
#include <string.h>

typedef struct cmaes {
    pdeme_breeder breeder;
    pdeme_elite elite;
    pdeme_search search;

    /* From ask to tell. */
    bool was_asked;
    pdeme_stream_key key; /* of the latest steps */
    uint16_t last_attempt;
    double *steps;
    double *design;       /* room for one */
    const double **found; /* for each place in the batch, its step or NULL */
    double *found_steps;  /* of attempts that are no longer at hand */
} cmaes;

static void destroy(pdeme_algorithm *algorithm)
{
    cmaes *self = (cmaes *)algorithm;
    pdeme_breeder_release(&self->breeder);
    pdeme_elite_release(&self->elite);
    pdeme_search_release(&self->search);
    free(self->steps);
    free(self->design);
    free(self->found);
    free(self->found_steps);
    free(self);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    cmaes *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    const size_t variables = setup->shape.width[PDEME_VARIABLES];
    const size_t numbers = setup->population * variables;
    *self = (cmaes){
        .steps = calloc(numbers + setup->population, sizeof(double)),
        .design = calloc(variables, sizeof(double)),
        .found = calloc(setup->population, sizeof(double *)),
        .found_steps = calloc(numbers + setup->population, sizeof(double)),
    };
    if (!pdeme_breeder_init(&self->breeder, &setup->breeding) ||
        !pdeme_elite_init(&self->elite, &setup->shape, setup->population) ||
        !pdeme_search_init(&self->search, setup) || !self->steps || !self->design || !self->found ||
        !self->found_steps) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    /* Fixed variables stay so. */
    for (size_t i = 0; i < variables; i++) {
        self->design[i] = pdeme_gene_at(&setup->breeding, i).lower;
    }
    return (pdeme_algorithm *)self;
}

static void draw(cmaes *self, pdeme_stream_key key)
{
    const pdeme_search *search = &self->search;
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_MUTATION);
    for (size_t i = 0; i < search->population; i++) {
        double *step = self->steps + i * pdeme_step_width(&search->gaussian);
        pdeme_gaussian_draw(&search->gaussian, &rng, step);
    }
    self->key = key;
}

static const double *design_at(cmaes *self, size_t place)
{
    const pdeme_gaussian *gaussian = &self->search.gaussian;
    pdeme_gaussian_design_of(gaussian, self->steps + place * pdeme_step_width(gaussian),
                             self->design);
    return self->design;
}

static void ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    cmaes *self = (cmaes *)algorithm;
    double *children = batch->column[PDEME_VARIABLES];
    batch->count = self->search.population;
    if (pdeme_search_is_scouting(&self->search)) {
        pdeme_breeder_sample(&self->breeder, pdeme_rng_open(key, PDEME_FOR_START), children,
                             batch->count);
        return;
    }
    if (!self->was_asked || key.attempt > self->last_attempt) {
        self->last_attempt = key.attempt;
    }
    self->was_asked = true;
    draw(self, key);
    for (size_t i = 0; i < batch->count; i++) {
        memcpy(pdeme_row(batch, PDEME_VARIABLES, i), design_at(self, i),
               self->search.variables * sizeof *children);
    }
}

/* Draws each attempt again, unless it is still at hand, until all are found. */
static void find_steps(cmaes *self, const pdeme_population *batch)
{
    const size_t width = pdeme_step_width(&self->search.gaussian);
    const size_t variables = self->search.variables;
    size_t missing = batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        self->found[i] = NULL;
    }
    const int attempts = self->was_asked ? self->last_attempt + 1 : 0;
    for (int attempt = attempts - 1; attempt >= 0 && missing > 0; attempt--) {
        pdeme_stream_key key = self->key;
        if (key.attempt != attempt) {
            key.attempt = (uint16_t)attempt;
            draw(self, key);
        }
        for (size_t i = 0; i < batch->count; i++) {
            if (!self->found[i] && pdeme_same_point(pdeme_row(batch, PDEME_VARIABLES, i),
                                                    design_at(self, i), variables)) {
                const double *step = self->steps + i * width;
                self->found[i] = attempt == 0 ? step
                                              : memcpy(self->found_steps + i * width, step,
                                                       width * sizeof *step);
                missing--;
            }
        }
    }
    self->was_asked = false;
}

static void tell(pdeme_algorithm *algorithm, const pdeme_population *batch)
{
    cmaes *self = (cmaes *)algorithm;
    find_steps(self, batch);
    for (size_t i = 0; i < batch->count; i++) {
        pdeme_search_collect(&self->search, pdeme_row(batch, PDEME_VARIABLES, i), self->found[i],
                             pdeme_merit_of(batch, i));
    }
    pdeme_search_advance(&self->search);
    pdeme_elite_offer(&self->elite, batch);
}

/* Only a design that beats all members leads. Lesser ones would draw each restart back to an
 * optimum that is known. */
static void follow_the_best(cmaes *self, const pdeme_population *arrivals)
{
    const pdeme_merit record = pdeme_elite_record(&self->elite);
    for (size_t i = 0; i < arrivals->count; i++) {
        const pdeme_merit merit = pdeme_merit_of(arrivals, i);
        if (pdeme_is_better(merit, record)) {
            pdeme_search_follow(&self->search, pdeme_row(arrivals, PDEME_VARIABLES, i), merit);
        }
    }
}

static void admit(pdeme_algorithm *algorithm, const pdeme_population *immigrants)
{
    cmaes *self = (cmaes *)algorithm;
    follow_the_best(self, immigrants);
    pdeme_elite_offer(&self->elite, immigrants);
}

static void adopt(pdeme_algorithm *algorithm, const pdeme_population *successors)
{
    cmaes *self = (cmaes *)algorithm;
    follow_the_best(self, successors);
    pdeme_population_assign(&self->elite.members, successors);
}

static const pdeme_population *members(const pdeme_algorithm *algorithm)
{
    return &((const cmaes *)algorithm)->elite.members;
}

static void copy_best(pdeme_algorithm *algorithm, size_t count, pdeme_population *out)
{
    pdeme_elite_copy_best(&((cmaes *)algorithm)->elite, count, out);
}

static size_t memory_size(const pdeme_algorithm *algorithm)
{
    return ((const cmaes *)algorithm)->search.memory_size;
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    const pdeme_search *search = &((const cmaes *)algorithm)->search;
    memcpy(memory, search->memory, search->memory_size * sizeof *memory);
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    cmaes *self = (cmaes *)algorithm;
    pdeme_population_assign(&self->elite.members, saved);
    pdeme_search_restore(&self->search, memory);
    self->was_asked = false;
}

static size_t population_for(size_t variables)
{
    return 4 + (size_t)(3.0 * pdeme_log_of((double)variables));
}

static const char *objection(const pdeme_algorithm_setup *setup)
{
    if (setup->shape.width[PDEME_OBJECTIVES] > 1) {
        return "takes one objective; for several, use nsga2, or nsga3 for more than three";
    }
    if (setup->breeding.genome_room > 0) {
        return "takes reals and integers; for a genome of your own, use nsga2";
    }
    for (size_t i = 0; i < setup->shape.width[PDEME_VARIABLES]; i++) {
        switch (pdeme_gene_at(&setup->breeding, i).kind) {
        case PDEME_CHOICE_GENE:
            return "takes reals and integers; for a choice, use nsga2";
        case PDEME_BINARY_GENE:
            return "takes reals and integers; for a binary variable, use nsga2";
        case PDEME_PERMUTATION_GENE:
            return "takes reals and integers; for a permutation, use nsga2";
        default:
            break;
        }
    }
    return NULL;
}

const pdeme_algorithm_kind pdeme_cmaes = {
    .name = "cmaes",
    .summary =
        "Adapts a normal distribution to one objective of reals and integers, with restarts.",
    .keys = "initial_step",
    .population_for = population_for,
    .objection = objection,
    .create = create,
    .destroy = destroy,
    .ask = ask,
    .tell = tell,
    .admit = admit,
    .adopt = adopt,
    .members = members,
    .copy_best = copy_best,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
