#ifndef QUADRUPED_ROBOT_H
#define QUADRUPED_ROBOT_H

#include <polydeme/model.h>

#include <mujoco/mujoco.h>

enum { DISTANCE, ENERGY, OBJECTIVE_COUNT };
enum { UPRIGHT, SPEED, CONSTRAINT_COUNT };
enum { EPISODE_STEPS = 800 };

/* Is shown the state at the start of each step. */
typedef struct spectator {
    void (*watch)(void *context, int step, const mjModel *model, const mjData *data);
    void *context;
} spectator;

/* The context that it is opened with is a spectator, or NULL. */
extern const pdeme_model polydeme_model;

#endif
