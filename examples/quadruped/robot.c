/* The simulator: one episode of a gait in MuJoCo. */
#include "robot.h"

#include <math.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { FOOT_GROUP = 1 };
static const double EASE_IN_SECONDS = 0.25;

typedef struct robot {
    mjModel *model;
    mjData *data;
    const spectator *spectator;
    void (*earlier_error)(const char *);
    void (*earlier_warning)(const char *);
} robot;

/* MuJoCo's handlers take no context. */
static jmp_buf escape;
static char complaint[1024];

/* MuJoCo's own would wait for Enter, and so hang the job. It must not return. */
static void on_error(const char *message)
{
    snprintf(complaint, sizeof complaint, "MuJoCo: %s", message);
    longjmp(escape, 1);
}

/* MuJoCo's own would print, and write MUJOCO_LOG.TXT. */
static void on_warning(const char *message)
{
    snprintf(complaint, sizeof complaint, "MuJoCo: %s", message);
}

/* A simulation that diverges is reset and carries on, so only these counters tell. */
static bool has_warned(const mjData *data)
{
    for (int i = 0; i < mjNWARNING; i++) {
        if (data->warning[i].number > 0) {
            return true;
        }
    }
    return false;
}

static bool has_fallen(const mjModel *model, const mjData *data)
{
    for (int i = 0; i < data->ncon; i++) {
        const mjContact *contact = &data->contact[i];
        if (model->geom_group[contact->geom1] != FOOT_GROUP &&
            model->geom_group[contact->geom2] != FOOT_GROUP) {
            return true;
        }
    }
    return false;
}

static void steer(const double *gait, int servos, double time, double *targets)
{
    const double frequency = gait[0];
    const double *offset = gait + 1;
    const double *amplitude = offset + servos;
    const double *phase = amplitude + servos;
    const double ease = fmin(time / EASE_IN_SECONDS, 1);
    for (int i = 0; i < servos; i++) {
        const double swing = sin(2 * mjPI * (frequency * time + phase[i]));
        targets[i] = ease * (offset[i] + amplitude[i] * swing);
    }
}

static double power(const mjModel *model, const mjData *data)
{
    double sum = 0;
    for (int i = 0; i < model->nu; i++) {
        sum += fabs(data->actuator_force[i] * data->actuator_velocity[i]);
    }
    return sum;
}

static void walk(const robot *self, pdeme_candidate *candidate)
{
    const mjModel *model = self->model;
    mjData *data = self->data;
    /* Or the solver would start warm from this rank's last episode. */
    mj_resetData(model, data);
    double energy = 0;
    int step = 0;
    for (; step < EPISODE_STEPS; step++) {
        steer(candidate->variables, model->nu, step * model->opt.timestep, data->ctrl);
        mj_step(model, data);
        if (has_warned(data)) {
            candidate->failure = complaint;
            return;
        }
        if (self->spectator) {
            self->spectator->watch(self->spectator->context, step, model, data);
        }
        if (has_fallen(model, data)) {
            break;
        }
        energy += power(model, data) * model->opt.timestep;
    }
    const double distance = data->qpos[0] - model->qpos0[0];
    candidate->objectives[DISTANCE] = distance;
    candidate->objectives[ENERGY] = energy;
    candidate->constraints[UPRIGHT] = (double)step / EPISODE_STEPS;
    candidate->constraints[SPEED] = distance / (EPISODE_STEPS * model->opt.timestep);
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    if (setjmp(escape) == 0) {
        walk(context, candidate);
    } else {
        candidate->failure = complaint;
    }
}

static void close_robot(void *context)
{
    robot *self = context;
    mj_deleteData(self->data);
    mj_deleteModel(self->model);
    mju_user_error = self->earlier_error;
    mju_user_warning = self->earlier_warning;
    free(self);
}

static bool load(robot *self, const pdeme_model_setup *setup)
{
    if (setjmp(escape) != 0) {
        return false;
    }
    char path[4096];
    char cause[512] = "";
    snprintf(path, sizeof path, "%s/%s", setup->directory, setup->argument);
    self->model = mj_loadXML(path, NULL, cause, sizeof cause);
    mj_freeLastXML();
    if (!self->model) {
        snprintf(complaint, sizeof complaint, "cannot load the robot %.400s: %s", path, cause);
        return false;
    }
    const int genes = 1 + 3 * self->model->nu;
    if (setup->variable_count != (size_t)genes || setup->objective_count != OBJECTIVE_COUNT ||
        setup->constraint_count != CONSTRAINT_COUNT) {
        snprintf(complaint, sizeof complaint,
                 "a robot with %d servos needs %d variables, 2 objectives and 2 constraints",
                 self->model->nu, genes);
        return false;
    }
    self->data = mj_makeData(self->model);
    return true;
}

static const char *open_robot(const pdeme_model_setup *setup, void **context)
{
    robot *self = malloc(sizeof *self);
    if (!self) {
        return "out of memory";
    }
    *self = (robot){NULL, NULL, *context, mju_user_error, mju_user_warning};
    mju_user_error = on_error;
    mju_user_warning = on_warning;
    if (!load(self, setup)) {
        close_robot(self);
        return complaint;
    }
    *context = self;
    return NULL;
}

PDEME_DEFINE_MODEL = {
    .version = PDEME_MODEL_VERSION,
    .evaluate = evaluate,
    .open = open_robot,
    .close = close_robot,
};
