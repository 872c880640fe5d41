#include "tests/run/dawdler.h"

typedef struct dawdler {
    pdeme_evaluator base;
    pdeme_evaluator_kind kind;
    pdeme_evaluator *problem;
    pdeme_rng rng;
    double done_at; /* 0 while it is free */
} dawdler;

static pdeme_status advance(pdeme_evaluator *evaluator, pdeme_population *batch, size_t *done,
                            pdeme_error *err)
{
    dawdler *self = (dawdler *)evaluator;
    if (self->done_at == 0.0) {
        self->done_at = pdeme_now() + 3e-3 * pdeme_rng_unit(&self->rng);
    }
    if (pdeme_now() < self->done_at) {
        return PDEME_OK;
    }
    self->done_at = 0.0;
    return self->problem->kind->advance(self->problem, batch, done, err);
}

static void destroy(pdeme_evaluator *evaluator)
{
    pdeme_evaluator_destroy(((dawdler *)evaluator)->problem);
    free(evaluator);
}

void make_evaluator_dawdle(pdeme_run *run)
{
    pdeme_evaluator *problem = run->bench.evaluator;
    dawdler *self = malloc(sizeof *self);
    *self = (dawdler){
        .base = {&self->kind},
        .kind = {advance, problem->kind->finish, problem->kind->watch, destroy},
        .problem = problem,
        .rng = pdeme_rng_open((pdeme_stream_key){.seed = (uint64_t)run->roster.rank}, 0),
    };
    run->bench.evaluator = &self->base;
}
