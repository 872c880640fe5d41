/* A model whose genome is a word of 1 to 24 letters, from a to d. Objective k counts letter k at
 * every third place from k, the load counts the d's, and the behaviours are the length and the a's.
 * About one word in twelve fails. With any argument, its distance is negative. */
#include <polydeme/model.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 24 };

typedef struct word {
    size_t length;
    char letters[LONGEST];
} word;

static char draw_letter(pdeme_random *random)
{
    return (char)('a' + random->below(random, 4));
}

static void *create(void *context, pdeme_random *random)
{
    (void)context;
    word *made = calloc(1, sizeof *made);
    for (size_t length = 1 + random->below(random, 6); made && made->length < length;) {
        made->letters[made->length++] = draw_letter(random);
    }
    return made;
}

static void destroy(void *context, void *genome)
{
    (void)context;
    free(genome);
}

static void mutate(void *context, void *genome, pdeme_random *random)
{
    (void)context;
    word *self = genome;
    const uint32_t move = random->below(random, 4);
    if (move == 0 && self->length > 1) {
        self->length--;
    } else if (move > 1 && self->length < LONGEST) {
        self->letters[self->length++] = draw_letter(random);
    } else {
        const char letter = draw_letter(random);
        self->letters[random->below(random, (uint32_t)self->length)] = letter;
    }
}

/* Swaps their beginnings. */
static void cross(void *context, void *first, void *second, pdeme_random *random)
{
    (void)context;
    word *a = first;
    word *b = second;
    const word before = *a;
    const size_t cut = random->below(random, (uint32_t)(a->length < b->length ? a : b)->length);
    memcpy(a->letters, b->letters, cut);
    memcpy(b->letters, before.letters, cut);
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

static void *unpack(void *context, const void *bytes, size_t size)
{
    (void)context;
    word *made = size > 0 && size <= LONGEST ? calloc(1, sizeof *made) : NULL;
    if (made) {
        made->length = size;
        memcpy(made->letters, bytes, size);
    }
    return made;
}

static double count(const word *self, char letter, size_t first, size_t step)
{
    double found = 0.0;
    for (size_t i = first; i < self->length; i += step) {
        found += self->letters[i] == letter;
    }
    return found;
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    (void)context;
    const word *self = candidate->genome;
    size_t checksum = 0;
    for (size_t i = 0; i < self->length; i++) {
        checksum += (i + 1) * (size_t)self->letters[i];
    }
    if (checksum % 12 == 0) {
        candidate->failure = "an unlucky word";
        return;
    }
    for (size_t k = 0; k < candidate->objective_count; k++) {
        candidate->objectives[k] = count(self, (char)('a' + k), k, 3);
    }
    candidate->constraints[0] = count(self, 'd', 0, 1);
    candidate->behaviours[0] = (double)self->length;
    candidate->behaviours[1] = count(self, 'a', 0, 1);
}

static const char *open_model(const pdeme_model_setup *setup, void **context)
{
    static double signs[] = {1.0, -1.0};
    *context = &signs[*setup->argument != '\0'];
    return NULL;
}

static double distance(void *context, const double *first, const double *second, size_t width)
{
    (void)width;
    return *(double *)context * fabs(first[0] - second[0]);
}

static const pdeme_genome_type words = {create, destroy, mutate, cross, pack, unpack};

PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION, evaluate, open_model, NULL, &words, distance};
