#include "tests/embedding/toys.h"
#include "operators/random.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST = 64, MOST_HELD = 64 };

typedef struct word {
    size_t length;
    unsigned char letters[LONGEST];
} word;

static void evaluate(void *context, pdeme_candidate *candidate)
{
    toy *self = context;
    double x[3] = {0};
    const word *genome = candidate->genome;
    for (size_t i = 0; i < (genome ? genome->length : 3); i++) {
        x[i % 3] = genome ? (x[i % 3] + genome->letters[i] / 255.0) / 2 : candidate->variables[i];
    }
    const double size = genome ? (double)genome->length / LONGEST : x[1];
    candidate->objectives[0] =
        x[0] + size + self->noise * candidate->random->unit(candidate->random);
    if (candidate->objective_count > 1) {
        candidate->objectives[1] = 1 - x[0] * x[0] + x[2];
    }
    candidate->constraints[0] = x[2];
    candidate->behaviours[0] = x[1];
    candidate->note_size = candidate->seed % 5;
    memcpy(candidate->note, &candidate->seed, candidate->note_size);
    candidate->failure = x[2] > 0.97 ? "it broke" : NULL;
    if (++self->calls == self->stop_at) {
        pdeme_run_request_stop(self->run);
    }
}

static const char *open_toy(const pdeme_model_setup *setup, void **context)
{
    toy *self = *context;
    HOLDS(setup->constraint_count == 1 && setup->behaviour_count == 1 && setup->note_room == 8);
    self->opened++;
    return self->refusal;
}

static void close_toy(void *context)
{
    toy *self = context;
    HOLDS(self->live_genomes == 0);
    self->closed++;
}

static void *unpack(void *context, const void *bytes, size_t size)
{
    toy *self = context;
    HOLDS(self->opened > self->closed);
    word *genome = size > 0 ? calloc(1, sizeof *genome) : NULL;
    if (genome) {
        genome->length = size;
        memcpy(genome->letters, bytes, size);
        self->live_genomes++;
    }
    return genome;
}

static void *create(void *context, pdeme_random *random)
{
    const uint64_t letters = random->bits(random);
    return unpack(context, &letters, 1 + random->below(random, 4));
}

static void destroy(void *context, void *genome)
{
    ((toy *)context)->live_genomes--;
    free(genome);
}

static void mutate(void *context, void *genome, pdeme_random *random)
{
    (void)context;
    word *self = genome;
    self->length += random->normal(random) > 0 && self->length < LONGEST;
    self->letters[random->below(random, (uint32_t)self->length)] =
        (unsigned char)random->below(random, 256);
}

/* Swaps their tails, so that the lengths change hands. */
static void cross(void *context, void *first, void *second, pdeme_random *random)
{
    (void)context;
    const word a = *(word *)first;
    const word b = *(word *)second;
    const size_t cut = random->below(random, (uint32_t)(a.length < b.length ? a.length : b.length));
    *(word *)first = b;
    *(word *)second = a;
    memcpy(((word *)first)->letters, a.letters, cut);
    memcpy(((word *)second)->letters, b.letters, cut);
}

static size_t pack(void *context, const void *genome, void *bytes, size_t room)
{
    (void)context;
    const word *self = genome;
    if (self->length <= room) {
        memcpy(bytes, self->letters, self->length);
    }
    return self->length;
}

static const pdeme_genome_type words = {create, destroy, mutate, cross, pack, unpack};

const pdeme_model real_toy = {PDEME_MODEL_VERSION, evaluate, open_toy, close_toy};
const pdeme_model word_toy = {PDEME_MODEL_VERSION, evaluate, open_toy, close_toy, &words};

pdeme_run *toy_run(const char *settings, pdeme_comm *comm, toy *context, bool is_asked)
{
    pdeme_model model = strstr(settings, "genome") ? word_toy : real_toy;
    model.evaluate = is_asked ? NULL : evaluate;
    pdeme_study *study = !comm || pdeme_comm_rank(comm) == 0 ? study_of(settings) : NULL;
    ASSERT_OK(pdeme_run_embed(study, comm, &model, context, &context->run, &err));
    pdeme_study_destroy(study);
    return context->run;
}

pdeme_status ask_and_tell(pdeme_run *run, toy *context, size_t most, pdeme_error *err)
{
    pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){most}, PDEME_FOR_START);
    pdeme_candidate *held[MOST_HELD];
    size_t count = 0;
    HOLDS(most <= MOST_HELD);
    for (;;) {
        pdeme_candidate *candidate = NULL;
        const pdeme_status status = count < most ? pdeme_run_ask(run, &candidate, err) : PDEME_OK;
        if (pdeme_run_has_ended(run)) {
            return status;
        }
        HOLDS(status == PDEME_OK && (candidate || count > 0));
        if (candidate) {
            held[count++] = candidate;
            continue;
        }
        const size_t place = pdeme_rng_below(&rng, (uint32_t)count);
        evaluate(context, held[place]);
        HOLDS(pdeme_run_tell(run, held[place], err) == PDEME_OK);
        held[place] = held[--count];
    }
}

pdeme_run *finished_toy_run(const char *settings, toy *context)
{
    pdeme_run *run = toy_run(settings, NULL, context, false);
    ASSERT_OK(pdeme_run_execute(run, &err));
    return run;
}

#define ISLANDS "islands.count=5|islands.interval=2|stop.evaluations=333|"
#define NOISE "noise.repeats=2|noise.refresh=3|noise.check=3|"

const char *toy_study(size_t index)
{
    static const char *const studies[TOY_STUDIES + 1] = {
        REALS TWO_OBJECTIVES "stop.evaluations=100",
        WORDS TWO_OBJECTIVES ISLANDS "algorithm.name=nsga2+gde3+moead+smsemoa+nsga3",
        REALS TWO_OBJECTIVES ISLANDS NOISE "algorithm.name=nsga2+gde3+moead+smsemoa+nsga3",
        WORDS TWO_OBJECTIVES ISLANDS NOISE "noise.seeds=generation",
        REALS TWO_OBJECTIVES ISLANDS "algorithm.name=cmoea",
        WORDS TWO_OBJECTIVES ISLANDS NOISE "algorithm.name=cmoea|algorithm.bin_size=5",
        REALS TWO_OBJECTIVES "islands.count=19|stop.evaluations=400|algorithm.name=cmoea",
        REALS TWO_OBJECTIVES "islands.count=3|stop.stagnation=2|algorithm.name=cmoea|"
                             "stop.generations=30",
        WORDS TWO_OBJECTIVES "stop.generations=9|algorithm.name=cmoea|noise.refresh=2",
        WORDS TOY_RESULTS ISLANDS "algorithm.name=mapelites",
        REALS TOY_RESULTS ISLANDS NOISE "algorithm.name=mapelites",
        REALS TOY_RESULTS ISLANDS NOISE "algorithm.name=cmaes",
        REALS TWO_OBJECTIVES "stop.evaluations=90|problem.retries=2|noise.check=70",
        REALS TWO_OBJECTIVES "stop.evaluations=90|noise.seeds=none|noise.check=2",
        WORDS TWO_OBJECTIVES ISLANDS "algorithm.name=auto",
        REALS TWO_OBJECTIVES ISLANDS NOISE "algorithm.name=auto+nsga2",
    };
    return studies[index];
}
