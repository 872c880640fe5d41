/* A model for problem.library that misbehaves as problem.argument says: a way, and then a number.
 * Each call of its functions leaves a line in the file `calls`, in the study's folder. */
#include <polydeme/model.h>

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct fragile {
    char way[16];
    double number;
    FILE *calls;
} fragile;

static const char *open_model(const pdeme_model_setup *setup, void **context)
{
    if (strcmp(setup->argument, "refuse") == 0) {
        return "the robot's file is missing";
    }
    if (strcmp(setup->argument, "crash_at_once") == 0) {
        raise(SIGSEGV);
    }
    fragile *self = *context = calloc(1, sizeof *self);
    const size_t length = strcspn(setup->argument, " ");
    snprintf(self->way, sizeof self->way, "%.*s", (int)length, setup->argument);
    self->number = strtod(setup->argument + length, NULL);
    char path[4096];
    snprintf(path, sizeof path, "%s/calls", setup->directory);
    self->calls = fopen(path, "ae");
    setvbuf(self->calls, NULL, _IOLBF, 0);
    fprintf(self->calls, "open %d\n", getpid());
    return NULL;
}

static void close_model(void *context)
{
    fragile *self = context;
    fprintf(self->calls, "close %d\n", getpid());
    fclose(self->calls);
    free(self);
}

/* A design misbehaves if its first variable is above the number; or, for "unseen", on every other
 * seed of the last check. */
static void evaluate(void *context, pdeme_candidate *candidate)
{
    const fragile *self = context;
    const double *x = candidate->variables;
    fprintf(self->calls, "evaluate %d\n", getpid());
    const bool is_unseen = strcmp(self->way, "unseen") == 0;
    const bool misbehaves =
        is_unseen ? candidate->evaluation > 1000000 && candidate->seed % 2 : x[0] > self->number;
    if (strcmp(self->way, "sleep") == 0) {
        usleep((useconds_t)(1e6 * self->number));
    } else if (misbehaves && (is_unseen || strcmp(self->way, "crash") == 0)) {
        raise(SIGSEGV);
    } else if (misbehaves && strcmp(self->way, "hang") == 0) {
        sleep(1000);
    } else if (misbehaves && strcmp(self->way, "exit") == 0) {
        exit(0);
    } else if (misbehaves && strcmp(self->way, "report") == 0) {
        candidate->failure = "=it fell, \"twice\"";
    }
    candidate->objectives[0] = x[0] + 0.01 * candidate->random->unit(candidate->random);
    candidate->objectives[1] = x[0] * x[1];
}

#if defined LATER_VERSION
PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION + 1, evaluate, open_model, close_model};
#elif defined OTHER_NAME
const pdeme_model robot = {PDEME_MODEL_VERSION, evaluate, open_model, close_model};
#else
PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION, evaluate, open_model, close_model};
#endif
