#include "operators/staircase.h"

/* A fixed scramble stands in for random priorities. It keeps 0 the lowest. */
static uint32_t priority(uint32_t step)
{
    step *= 0x9e3779b1U;
    return (step ^ step >> 15) * 0x85ebca6bU;
}

typedef struct halves {
    uint32_t root[2]; /* of the steps before and after the cut */
} halves;

/* Cuts a tree before its first step that has x >= `limit`, or, if `by_y`, y < `limit`. */
static inline halves split(pdeme_step *steps, uint32_t root, bool by_y, double limit)
{
    halves parts = {0};
    uint32_t *open_end[2] = {&parts.root[0], &parts.root[1]};
    for (uint32_t at = root; at;) {
        const bool side = by_y ? steps[at].y < limit : steps[at].x >= limit;
        *open_end[side] = at;
        open_end[side] = &steps[at].child[!side];
        at = *open_end[side];
    }
    *open_end[0] = *open_end[1] = 0;
    return parts;
}

void pdeme_staircase_add(pdeme_step *steps, uint32_t *root, uint32_t step, double x, double y)
{
    const halves by_x = split(steps, *root, false, x);
    const halves by_y = split(steps, by_x.root[1], true, y);

    uint32_t rest[2] = {by_x.root[0], by_y.root[1]};
    uint32_t *link = root;
    for (;;) {
        const bool side = priority(rest[1]) > priority(rest[0]);
        if (priority(rest[side]) <= priority(step)) {
            break;
        }
        *link = rest[side];
        link = &steps[rest[side]].child[!side];
        rest[side] = *link;
    }
    steps[step] = (pdeme_step){x, y, {rest[0], rest[1]}};
    *link = step;
}
