/* Where the robot's parts were during an episode. */
#ifndef QUADRUPED_FILM_H
#define QUADRUPED_FILM_H

#include "robot.h"

#include <stdbool.h>
#include <stdio.h>

enum { STEPS_PER_FRAME = 5, MOST_FRAMES = EPISODE_STEPS / STEPS_PER_FRAME, MOST_PARTS = 64 };

typedef struct pose {
    double centre[3];
    double rotation[9];
} pose;

/* A box, or else a rod with round ends, which for a ball has no length. */
typedef struct part {
    bool is_box;
    double size[3];
    float colour[3];
    pose poses[MOST_FRAMES];
} part;

/* The first part is the torso. */
typedef struct film {
    double frame_seconds;
    int frame_count;
    int part_count;
    part parts[MOST_PARTS];
} film;

/* A spectator's function, whose context is a film. */
void film_record(void *context, int step, const mjModel *model, const mjData *data);

/* An SVG that plays in a loop. A viewer without SMIL shows the middle frame. */
void film_draw(const film *self, const char *caption, FILE *svg);

#endif
