#include "tests/cmaes/climber.h"

#include "tests/support/harness.h"

#include <stdlib.h>

climber climber_create(terrain where, uint64_t seed)
{
    const size_t n = where.n;
    where.population = where.population ? where.population : pdeme_cmaes.population_for(n);
    climber self = {where, calloc(n, sizeof(pdeme_gene)), calloc(2 * n, sizeof(double)),
                    .key = {seed}, .batch = pdeme_population_shaped(n, 1, 0)};
    for (size_t i = 0; i < n; i++) {
        self.genes[i] = where.genes[i % where.kinds];
        self.bounds[i] = self.genes[i].lower;
        self.bounds[n + i] = self.genes[i].upper;
    }
    const pdeme_algorithm_setup setup = {
        .shape = self.batch,
        .population = where.population,
        .saves_parts = where.saves_parts,
        .breeding = {.crossover.box = {n, self.bounds, self.bounds + n}, .genes = self.genes},
        .tuning.initial_step = where.initial_step > 0.0 ? where.initial_step : 0.3,
    };
    self.algorithm = pdeme_cmaes.create(&setup);
    self.rebreeder = pdeme_rebreeder_create(&pdeme_cmaes, &setup);
    HOLDS(self.algorithm && self.rebreeder);
    HOLDS(pdeme_population_reserve(&self.batch, where.population + 1));
    return self;
}

void climber_destroy(climber *self)
{
    pdeme_cmaes.destroy(self->algorithm);
    pdeme_rebreeder_destroy(self->rebreeder);
    pdeme_population_release(&self->batch);
    free(self->genes);
    free(self->bounds);
}

void climber_ask(climber *self)
{
    self->key.generation++;
    pdeme_cmaes.ask(self->algorithm, self->key, &self->batch);
    if (self->where.rebreeds) {
        pdeme_rebreed(self->rebreeder, self->algorithm, self->key, &self->batch);
    }
    HOLDS(self->batch.count == self->where.population);
    for (size_t i = 0; i < self->batch.count * self->where.n; i++) {
        const pdeme_gene *gene = &self->genes[i % self->where.n];
        const double x = self->batch.column[PDEME_VARIABLES][i];
        EXPECT(x >= gene->lower && x <= gene->upper && (pdeme_is_continuous(gene) || x == floor(x)),
               "generation %d: %g", (int)self->key.generation, x);
    }
}

void climber_evaluate(climber *self)
{
    pdeme_population *batch = &self->batch;
    for (size_t i = 0; i < batch->count; i++) {
        const pdeme_merit merit =
            self->where.height(pdeme_row(batch, PDEME_VARIABLES, i), self->where.n);
        batch->column[PDEME_OBJECTIVES][i] = merit.objective;
        batch->column[PDEME_VIOLATION][i] = merit.violation;
        batch->column[PDEME_ID][i] = (double)++self->evaluations;
    }
}

void climber_tell(climber *self, size_t count)
{
    self->batch.count = count;
    climber_evaluate(self);
    pdeme_cmaes.tell(self->algorithm, &self->batch);
}

void climber_step(climber *self)
{
    climber_ask(self);
    climber_tell(self, self->batch.count);
}

bool climber_reaches(climber *self, double target, size_t budget)
{
    while (pdeme_is_better((pdeme_merit){0.0, target}, climber_best(self))) {
        if (self->evaluations >= budget) {
            return false;
        }
        climber_step(self);
    }
    return true;
}

pdeme_merit climber_best(const climber *self)
{
    const pdeme_population *members = pdeme_cmaes.members(self->algorithm);
    pdeme_merit best = PDEME_NO_MERIT;
    for (size_t i = 0; i < members->count; i++) {
        best =
            pdeme_is_better(pdeme_merit_of(members, i), best) ? pdeme_merit_of(members, i) : best;
    }
    return best;
}

double *climber_memory(const climber *self)
{
    double *memory = calloc(pdeme_cmaes.memory_size(self->algorithm), sizeof *memory);
    pdeme_cmaes.save(self->algorithm, memory);
    return memory;
}

pdeme_merit bowl(const double *x, size_t n)
{
    double sum = 0.0;
    for (size_t i = 0; i < n; i++) {
        sum += (x[i] - 1.0) * (x[i] - 1.0);
    }
    return (pdeme_merit){0.0, sum};
}
