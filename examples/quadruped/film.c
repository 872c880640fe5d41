#include "film.h"

#include <string.h>

void film_record(void *context, int step, const mjModel *model, const mjData *data)
{
    if (step % STEPS_PER_FRAME != 0) {
        return;
    }
    film *self = context;
    const int frame = step / STEPS_PER_FRAME;
    self->frame_seconds = STEPS_PER_FRAME * model->opt.timestep;
    self->frame_count = frame + 1;
    self->part_count = 0;
    for (ptrdiff_t geom = 0; geom < model->ngeom && self->part_count < MOST_PARTS; geom++) {
        if (model->geom_type[geom] == mjGEOM_PLANE) {
            continue;
        }
        part *next = &self->parts[self->part_count++];
        next->is_box = model->geom_type[geom] == mjGEOM_BOX;
        memcpy(next->size, model->geom_size + 3 * geom, sizeof next->size);
        memcpy(next->colour, model->geom_rgba + 4 * geom, sizeof next->colour);
        mju_copy3(next->poses[frame].centre, data->geom_xpos + 3 * geom);
        mju_copy(next->poses[frame].rotation, data->geom_xmat + 9 * geom, 9);
    }
}
