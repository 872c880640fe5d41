/* Problems for auto.py whose optima lie at neither a bound nor the centre, and whose variables act
 * together. problem.argument names one. Reals lie from 0 to 1. */
#include "internal/elementary.h"

#include <polydeme/model.h>

#include <string.h>

enum { MOST_VARIABLES = 64 };

typedef void landscape(const double *x, size_t n, double *f);

/* A fixed number from 0.1 to 0.9 for each index, without a pattern that a search could use. */
static double scattered(size_t index)
{
    const double turns = 43758.5453 * pdeme_sin(12.9898 * (double)(index + 1));
    return 0.1 + 0.8 * (turns - floor(turns));
}

static void shift(const double *x, size_t n, double *z)
{
    for (size_t i = 0; i < n; i++) {
        z[i] = x[i] - scattered(i);
    }
}

/* Shifts, and then turns the plane of every two variables. */
static void rotate(const double *x, size_t n, double *z)
{
    shift(x, n, z);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < i; j++) {
            const double tangent = (double)((7 * i + 13 * j * j) % 17) / 8.0 - 1.0;
            const double cosine = 1.0 / sqrt(1.0 + tangent * tangent);
            const double first = z[i];
            z[i] = cosine * (first - tangent * z[j]);
            z[j] = cosine * (tangent * first + z[j]);
        }
    }
}

static double ellipsoid(const double *z, size_t n, double condition)
{
    const double growth = pdeme_pow(condition, 1.0 / (double)(n - 1));
    double sum = 0.0;
    for (size_t i = 0; i < n; i++) {
        sum = sum * growth + z[i] * z[i];
    }
    return sum;
}

static double ripples(const double *z, size_t n, double waves, double depth)
{
    double sum = 0.0;
    for (size_t i = 0; i < n; i++) {
        sum += z[i] * z[i] + depth * (1.0 - pdeme_cos(2.0 * M_PI * waves * z[i]));
    }
    return sum;
}

static void convex(double position, double g, double *f)
{
    f[0] = position;
    f[1] = g * (1.0 - sqrt(position / g));
}

static void concave(double position, double g, double *f)
{
    f[0] = position;
    f[1] = g * (1.0 - pdeme_square(position / g));
}

static void spherical(const double *x, double radius, double *f)
{
    f[0] = radius * pdeme_cos(M_PI_2 * x[0]) * pdeme_cos(M_PI_2 * x[1]);
    f[1] = radius * pdeme_cos(M_PI_2 * x[0]) * pdeme_sin(M_PI_2 * x[1]);
    f[2] = radius * pdeme_sin(M_PI_2 * x[0]);
}

static void shifted_zdt3(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    shift(x + 1, n - 1, z);
    convex(x[0], 1.0 + ellipsoid(z, n - 1, 1.0), f);
    f[1] -= x[0] * pdeme_sin(10.0 * M_PI * x[0]);
}

/* Each variable has a period of its own. */
static void shifted_zdt4(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    shift(x + 1, n - 1, z);
    double g = 1.0;
    for (size_t i = 0; i + 1 < n; i++) {
        g += 100.0 * ripples(z + i, 1, 8.0 + 20.0 * scattered(n + i), 0.1);
    }
    convex(x[0], g, f);
}

static void shifted_dtlz3(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    shift(x + 2, n - 2, z);
    spherical(x, 1.0 + 100.0 * ripples(z, n - 2, 10.0, 1.0), f);
}

static void rotated_zdt2(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    rotate(x + 1, n - 1, z);
    concave(x[0], 1.0 + ellipsoid(z, n - 1, 100.0), f);
}

static void rotated_dtlz2(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    rotate(x + 2, n - 2, z);
    spherical(x, 1.0 + ellipsoid(z, n - 2, 1000.0), f);
}

static void rotated_ripples(const double *x, size_t n, double *f)
{
    double z[MOST_VARIABLES];
    rotate(x + 1, n - 1, z);
    convex(x[0], 1.0 + 2.0 * ripples(z, n - 1, 10.0, 0.1), f);
}

/* UF2 and UF8 of the CEC 2009 competition, whose best designs lie on a curve and on a surface. */
static void linked_uf2(const double *x, size_t n, double *f)
{
    double sums[2] = {0};
    double counts[2] = {0};
    for (size_t j = 2; j <= n; j++) {
        const double turn = (double)j * M_PI / (double)n;
        const double radius =
            0.3 * x[0] * x[0] * pdeme_cos(24.0 * M_PI * x[0] + 4.0 * turn) + 0.6 * x[0];
        const double angle = 6.0 * M_PI * x[0] + turn;
        const double best = radius * (j % 2 ? pdeme_cos(angle) : pdeme_sin(angle));
        sums[j % 2] += pdeme_square(2.0 * x[j - 1] - 1.0 - best);
        counts[j % 2]++;
    }
    f[0] = x[0] + 2.0 * sums[1] / counts[1];
    f[1] = 1.0 - sqrt(x[0]) + 2.0 * sums[0] / counts[0];
}

static void linked_uf8(const double *x, size_t n, double *f)
{
    spherical(x, 1.0, f);
    for (size_t d = 0; d < 3; d++) {
        double sum = 0.0;
        double count = 0.0;
        for (size_t j = 3 + (d + 1) % 3; j <= n; j += 3) {
            const double angle = 2.0 * M_PI * x[0] + (double)j * M_PI / (double)n;
            sum += pdeme_square(4.0 * x[j - 1] - 2.0 - 2.0 * x[1] * pdeme_sin(angle));
            count++;
        }
        f[d] += 2.0 * sum / count;
    }
}

/* The best value of each variable follows from the one before it. */
static void linked_chain(const double *x, size_t n, double *f)
{
    double g = 1.0;
    for (size_t i = 1; i < n; i++) {
        g += 5.0 * pdeme_square(x[i] - 0.9 + 0.8 * x[i - 1] * x[i - 1]);
    }
    convex(x[0], g, f);
}

/* The cost and the chance of failure of a chain of stages. Each has a size, a number of units in
 * parallel, one of four makes, and a guard or none. */
static void mixed_plant(const double *x, size_t n, double *f)
{
    const size_t stages = n / 4;
    double working = 1.0;
    f[0] = 0.0;
    for (size_t i = 0; i < stages; i++) {
        const double size = x[i];
        const double units = x[stages + i];
        const size_t make = 4 * i + (size_t)x[2 * stages + i];
        const double guard = x[3 * stages + i];
        const double misfit = pdeme_square(size - scattered(make));
        const double failing = (0.4 * scattered(100 + make) + 0.6 * misfit) * (1.0 - 0.4 * guard);
        f[0] += units * (0.5 + size + scattered(200 + make)) + 2.0 * guard * scattered(300 + i);
        working *= 1.0 - pdeme_pow(failing, units);
    }
    f[1] = 1.0 - working;
}

/* The time and the fuel of a round trip: an order of places, and a speed for leaving each. */
static void mixed_trip(const double *x, size_t n, double *f)
{
    const size_t places = n / 2;
    f[0] = f[1] = 0.0;
    for (size_t i = 0; i < places; i++) {
        const size_t from = (size_t)x[i];
        const size_t to = (size_t)x[(i + 1) % places];
        const double length = sqrt(pdeme_square(scattered(from) - scattered(to)) +
                                   pdeme_square(scattered(100 + from) - scattered(100 + to)));
        const double speed = 0.5 + x[places + from];
        f[0] += length / speed;
        f[1] += length * (0.5 + scattered(200 + from)) * speed * speed;
    }
}

typedef struct entry {
    const char *name;
    landscape *evaluate;
    size_t objectives;
} entry;

static const entry entries[] = {
    {"shifted_zdt3", shifted_zdt3, 2},   {"shifted_zdt4", shifted_zdt4, 2},
    {"shifted_dtlz3", shifted_dtlz3, 3}, {"rotated_zdt2", rotated_zdt2, 2},
    {"rotated_dtlz2", rotated_dtlz2, 3}, {"rotated_ripples", rotated_ripples, 2},
    {"linked_uf2", linked_uf2, 2},       {"linked_uf8", linked_uf8, 3},
    {"linked_chain", linked_chain, 2},   {"mixed_plant", mixed_plant, 2},
    {"mixed_trip", mixed_trip, 2},
};

static const char *open_landscape(const pdeme_model_setup *setup, void **context)
{
    if (setup->variable_count < 5 || setup->variable_count > MOST_VARIABLES) {
        return "it takes 5 to 64 variables";
    }
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        if (!strcmp(entries[i].name, setup->argument)) {
            *context = (void *)&entries[i];
            return entries[i].objectives == setup->objective_count
                       ? NULL
                       : "that problem has another number of objectives";
        }
    }
    return "problem.argument names none of its problems";
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    const entry *problem = context;
    problem->evaluate(candidate->variables, candidate->variable_count, candidate->objectives);
}

PDEME_DEFINE_MODEL = {PDEME_MODEL_VERSION, evaluate, open_landscape};
