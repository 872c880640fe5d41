/* A planar hexapod whose one network must obey six commands. docs/hexapod.md describes it. */
#include <polydeme/model.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { LEGS = 6, COMMANDS = 6, STEPS = 8, HIDDEN = 12 };
enum { SINE = COMMANDS, COSINE, INPUTS };
enum { SWING = 0, LIFT = LEGS, OUTPUTS = 2 * LEGS };
enum { FORWARD, LEFT, TURN, AXES };
enum { WEIGHTS = INPUTS * HIDDEN + HIDDEN * OUTPUTS, BEHAVIOURS = COMMANDS * AXES };

#define SIN_45 0.70710678118654752
#define SIN_60 0.86602540378443865

static const double sine_of_step[STEPS] = {0, SIN_45, 1, SIN_45, 0, -SIN_45, -1, -SIN_45};

/* How a foot's clockwise stroke moves the body. The hips lie 30, 90, ... 330 degrees left of the
 * nose, so the first three legs are the left ones. */
static const double push_of_leg[LEGS][AXES] = {
    {-0.5, SIN_60, 1}, {-1, 0, 1}, {-0.5, -SIN_60, 1},
    {0.5, -SIN_60, 1}, {1, 0, 1},  {0.5, SIN_60, 1},
};

/* What two tripods achieve in a cycle if each makes one full stroke. */
static const double tripod_motion[AXES] = {4 * 2.0 / 3, 4 * 2 * SIN_60 / 3, 4};

/* Nearly tanh, but cheaper, and with the same bits on every machine. */
static double squash(double sum)
{
    const double square = sum * sum;
    const double value = sum * (27 + square) / (27 + 9 * square);
    const double capped = value < 1 ? value : 1;
    return capped > -1 ? capped : -1;
}

static void think(const double *weights, int command, int step, double pose[OUTPUTS])
{
    const double sine = sine_of_step[step];
    const double cosine = sine_of_step[(step + STEPS / 4) % STEPS];
    double hidden[HIDDEN];
    for (int i = 0; i < HIDDEN; i++) {
        hidden[i] = squash(weights[command * HIDDEN + i] + sine * weights[SINE * HIDDEN + i] +
                           cosine * weights[COSINE * HIDDEN + i]);
    }
    for (int output = 0; output < OUTPUTS; output++) {
        double sum = 0;
        for (int i = 0; i < HIDDEN; i++) {
            sum += hidden[i] * weights[INPUTS * HIDDEN + i * OUTPUTS + output];
        }
        pose[output] = squash(sum);
    }
}

static void take_step(const double before[OUTPUTS], const double pose[OUTPUTS], double motion[AXES])
{
    int down_on_side[2] = {0, 0};
    double push[AXES] = {0};
    for (int leg = 0; leg < LEGS; leg++) {
        const int is_down = pose[LIFT + leg] < 0;
        const double stroke = is_down * (before[SWING + leg] - pose[SWING + leg]);
        down_on_side[leg / (LEGS / 2)] += is_down;
        for (int axis = 0; axis < AXES; axis++) {
            push[axis] += stroke * push_of_leg[leg][axis];
        }
    }
    const int down = down_on_side[0] + down_on_side[1];
    if (down >= 3 && down_on_side[0] > 0 && down_on_side[1] > 0) {
        for (int axis = 0; axis < AXES; axis++) {
            motion[axis] += push[axis] / down / tripod_motion[axis];
        }
    }
}

static void walk(const double *weights, int command, double motion[AXES])
{
    double poses[STEPS][OUTPUTS];
    for (int step = 0; step < STEPS; step++) {
        think(weights, command, step, poses[step]);
    }
    for (int step = 0; step < STEPS; step++) {
        take_step(poses[(step + STEPS - 1) % STEPS], poses[step], motion);
    }
}

/* Each axis has two commands, the second of which reverses the first. */
static double score(int command, const double motion[AXES])
{
    const int axis = command / 2;
    const double wanted = command % 2 ? -motion[axis] : motion[axis];
    const double stray = fabs(motion[(axis + 1) % AXES]) + fabs(motion[(axis + 2) % AXES]);
    const double value = wanted - stray / 2;
    return value > 1 ? 1 : value > 0 ? value : 0;
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    const bool *is_sloped = context;
    int zeros = 0;
    double motions[COMMANDS][AXES] = {{0}};
    double results[COMMANDS + 1] = {[COMMANDS] = 1};
    for (int command = 0; command < COMMANDS; command++) {
        walk(candidate->variables, command, motions[command]);
        results[command] = score(command, motions[command]);
        results[COMMANDS] *= results[command];
        zeros += results[command] == 0;
    }
    results[COMMANDS] -= *is_sloped ? zeros : 0;
    const size_t count = candidate->objective_count;
    memcpy(candidate->objectives, count == 1 ? &results[COMMANDS] : results,
           count * sizeof *results);
    if (candidate->behaviour_count > 0) {
        memcpy(candidate->behaviours, motions, sizeof motions);
    }
}

/* The product is flat while any score is 0. With problem.argument = sloped, each such score takes 1
 * from it. */
static const char *open_hexapod(const pdeme_model_setup *setup, void **context)
{
    static bool truth[] = {false, true};
    const bool is_sloped = strcmp(setup->argument, "sloped") == 0;
    const size_t count = setup->objective_count;
    *context = &truth[is_sloped];
    if (*setup->argument && !is_sloped) {
        return "the hexapod's argument is sloped, or none";
    }
    if (setup->variable_count != WEIGHTS) {
        return "the hexapod's network has 240 weights";
    }
    if (count != 1 && count != COMMANDS && count != COMMANDS + 1) {
        return "the hexapod's objectives are its six scores, their product, or all seven";
    }
    if (setup->constraint_count > 0) {
        return "the hexapod has no constraints";
    }
    if (setup->behaviour_count != 0 && setup->behaviour_count != BEHAVIOURS) {
        return "the hexapod has 18 behaviours, or none";
    }
    return NULL;
}

PDEME_DEFINE_MODEL = {.version = PDEME_MODEL_VERSION, .evaluate = evaluate, .open = open_hexapod};
