/* What calling a simulator costs with no framework.
 *
 *   bare serve              the instant simulator as a program that loops
 *   bare pipe COUNT         sends it so many designs, and prints the seconds for each
 *   bare call COUNT MODEL   calls a shared object so often, and prints the same */
#include "instant.h"
#include "internal/clock.h"

#include <polydeme/model.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { VARIABLES = 10, OBJECTIVES = 2, LINE_SIZE = 1024 };

static void read_numbers(char *line, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = strtod(line, &line);
    }
}

static void write_numbers(FILE *out, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%.17g%c", values[i], i + 1 < count ? ' ' : '\n');
    }
    fflush(out);
}

static int serve(void)
{
    double x[VARIABLES];
    double f[OBJECTIVES];
    for (char line[LINE_SIZE]; fgets(line, sizeof line, stdin);) {
        read_numbers(line, x, VARIABLES);
        instant_answer(x, VARIABLES, f, OBJECTIVES);
        write_numbers(stdout, f, OBJECTIVES);
    }
    return 0;
}

static void draw(double *x)
{
    for (size_t i = 0; i < VARIABLES; i++) {
        x[i] = drand48();
    }
}

static int time_pipe(long count)
{
    int there[2];
    int back[2];
    if (pipe(there) != 0 || pipe(back) != 0) {
        return 1;
    }
    if (fork() == 0) {
        dup2(there[0], STDIN_FILENO);
        dup2(back[1], STDOUT_FILENO);
        close(there[1]);
        return serve();
    }
    close(back[1]);
    FILE *designs = fdopen(there[1], "w");
    FILE *answers = fdopen(back[0], "r");
    double x[VARIABLES];
    double f[OBJECTIVES];
    const double began = pdeme_now();
    for (long i = 0; i < count; i++) {
        char line[LINE_SIZE];
        draw(x);
        write_numbers(designs, x, VARIABLES);
        if (!fgets(line, sizeof line, answers)) {
            return 1;
        }
        read_numbers(line, f, OBJECTIVES);
    }
    printf("%g\n", (pdeme_now() - began) / (double)count);
    return 0;
}

static int time_calls(long count, const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    const pdeme_model *model = library ? dlsym(library, "polydeme_model") : NULL;
    if (!model) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    double x[VARIABLES];
    double f[OBJECTIVES];
    draw(x);
    pdeme_candidate candidate = {.variables = x,
                                 .variable_count = VARIABLES,
                                 .objectives = f,
                                 .objective_count = OBJECTIVES};
    const double began = pdeme_now();
    for (long i = 0; i < count; i++) {
        model->evaluate(NULL, &candidate);
    }
    printf("%g\n", (pdeme_now() - began) / (double)count);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "serve") == 0) {
        return serve();
    }
    if (argc == 3 && strcmp(argv[1], "pipe") == 0) {
        return time_pipe(strtol(argv[2], NULL, 10));
    }
    if (argc == 4 && strcmp(argv[1], "call") == 0) {
        return time_calls(strtol(argv[2], NULL, 10), argv[3]);
    }
    fputs("usage: bare serve | pipe COUNT | call COUNT MODEL\n", stderr);
    return 2;
}
