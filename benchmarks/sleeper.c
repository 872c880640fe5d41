/* sleeper.py as a model for problem.library, which holds up its rank while it sleeps. */
#include "internal/clock.h"

#include <polydeme/model.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct sleeper {
    double slowness;
    double busy;
} sleeper;

static const char *open_sleeper(const pdeme_model_setup *setup, void **context)
{
    (void)setup;
    const char *slowness = getenv("SLOWNESS");
    sleeper *self = *context = slowness ? malloc(sizeof *self) : NULL;
    if (!self) {
        return "it needs the variable SLOWNESS";
    }
    *self = (sleeper){strtod(slowness, NULL)};
    return NULL;
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    sleeper *self = context;
    const double began = pdeme_now();
    const double *x = candidate->variables;
    double distance = 1;
    for (size_t i = 1; i < candidate->variable_count; i++) {
        distance += 9 * x[i] / (double)(candidate->variable_count - 1);
    }
    candidate->objectives[0] = x[0];
    candidate->objectives[1] = distance * (1 - sqrt(x[0] / distance));
    usleep((useconds_t)(self->slowness * (1e4 + 6e4 * candidate->random->unit(candidate->random))));
    self->busy += pdeme_now() - began;
}

static void close_sleeper(void *context)
{
    char name[32];
    snprintf(name, sizeof name, "%d.busy", getpid());
    FILE *account = fopen(name, "a");
    if (account) {
        fprintf(account, "%f\n", ((sleeper *)context)->busy);
        fclose(account);
    }
    free(context);
}

PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION, evaluate, open_sleeper, close_sleeper};
