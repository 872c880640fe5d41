/* A film as an animated SVG. The camera has no perspective, so a rod is one thick line, a box is
 * three faces, and the floor is a flat picture under a matrix. */
#include "film.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 440, FOCUS_X = 480, FOCUS_Y = 300, PIXELS_PER_METRE = 900 };

/* The camera follows the torso's mean over this many frames either way, so it does not shake. */
enum { STEADYING = 20 };

/* From the robot's frame, where x is ahead and z is up, to the picture's. */
typedef struct view {
    double right[3];
    double down[3];
    double towards[3]; /* the direction in which points coincide */
} view;

typedef struct camera {
    double x, y, heading;
} camera;

typedef struct scene {
    const film *film;
    FILE *svg;
    camera cameras[MOST_FRAMES];
} scene;

/* What one SVG element shows: a rod, or of a box the visible face across `axis`. */
typedef struct shape {
    const part *part;
    int axis;
    const view *view;
} shape;

static view eye_view(void)
{
    const double azimuth = 0.5;
    const double elevation = 0.3;
    view eye = {
        .right = {cos(azimuth), sin(azimuth), 0},
        .towards = {sin(azimuth) * cos(elevation), -cos(azimuth) * cos(elevation), sin(elevation)}};
    mju_cross(eye.down, eye.right, eye.towards);
    return eye;
}

/* Puts each point where the eye sees its shadow. */
static view shadow_view(const view *eye)
{
    view shadow = *eye;
    mju_copy3(shadow.towards, (double[]){0.35, -0.2, 1});
    shadow.right[2] = -mju_dot(eye->right, shadow.towards, 2);
    shadow.down[2] = -mju_dot(eye->down, shadow.towards, 2);
    return shadow;
}

static void aim_cameras(scene *self)
{
    const pose *torso = self->film->parts[0].poses;
    const int count = self->film->frame_count;
    double heading = 0;
    for (int frame = 0; frame < count; frame++) {
        const int reach = mjMIN(STEADYING, mjMIN(frame, count - 1 - frame));
        double centre[3] = {0};
        double ahead[2] = {0};
        for (int i = frame - reach; i <= frame + reach; i++) {
            mju_addToScl3(centre, torso[i].centre, 1.0 / (2 * reach + 1));
            ahead[0] += torso[i].rotation[0];
            ahead[1] += torso[i].rotation[3];
        }
        /* By the shorter way, or the floor would spin once when the angle wraps. */
        heading += remainder(atan2(ahead[1], ahead[0]) - heading, 2 * mjPI);
        self->cameras[frame] = (camera){centre[0], centre[1], heading};
    }
}

static void turn_to_camera(const camera *from, const double world[3], double seen[3])
{
    seen[0] = cos(from->heading) * world[0] + sin(from->heading) * world[1];
    seen[1] = cos(from->heading) * world[1] - sin(from->heading) * world[0];
    seen[2] = world[2];
}

static void write_point(const scene *self, const shape *what, int frame, const double local[3])
{
    const pose *at = &what->part->poses[frame];
    const camera *from = &self->cameras[frame];
    double world[3];
    double seen[3];
    mju_rotVecMat(world, local, at->rotation);
    mju_addTo3(world, at->centre);
    mju_subFrom3(world, (double[]){from->x, from->y, 0});
    turn_to_camera(from, world, seen);
    fprintf(self->svg, "%.0f %.0f", FOCUS_X + PIXELS_PER_METRE * mju_dot3(what->view->right, seen),
            FOCUS_Y + PIXELS_PER_METRE * mju_dot3(what->view->down, seen));
}

static void write_face(const scene *self, const shape *what, int frame)
{
    const double *size = what->part->size;
    const double *rotation = what->part->poses[frame].rotation;
    const int axis = what->axis;
    double normal[3];
    turn_to_camera(&self->cameras[frame],
                   (double[]){rotation[axis], rotation[3 + axis], rotation[6 + axis]}, normal);
    double corner[3] = {size[0], size[1], size[2]};
    corner[axis] = copysign(size[axis], mju_dot3(normal, what->view->towards));
    for (int i = 0; i < 4; i++) {
        fputc(i == 0 ? 'M' : ' ', self->svg);
        write_point(self, what, frame, corner);
        corner[(axis + 1 + i % 2) % 3] *= -1;
    }
    fputc('Z', self->svg);
}

static void write_outline(const scene *self, const shape *what, int frame)
{
    if (what->part->is_box) {
        write_face(self, what, frame);
        return;
    }
    for (int end = -1; end <= 1; end += 2) {
        fputc(end < 0 ? 'M' : ' ', self->svg);
        write_point(self, what, frame, (double[]){0, 0, end * what->part->size[1]});
    }
}

static void write_turn(const scene *self, const shape *unused, int frame)
{
    (void)unused;
    fprintf(self->svg, "%.2f", self->cameras[frame].heading * 180 / mjPI);
}

static void write_shift(const scene *self, const shape *unused, int frame)
{
    (void)unused;
    fprintf(self->svg, "%.1f %.1f", -100 * self->cameras[frame].x, 100 * self->cameras[frame].y);
}

typedef void (*writer)(const scene *self, const shape *what, int frame);

static void animate(const scene *self, const char *element, writer write, const shape *what)
{
    const int count = self->film->frame_count;
    fprintf(self->svg, "<%s dur='%gs' repeatCount='indefinite' values='", element,
            count * self->film->frame_seconds);
    for (int frame = 0; frame < count; frame++) {
        fputs(frame > 0 ? ";" : "", self->svg);
        write(self, what, frame);
    }
    fputs("'/>", self->svg);
}

static void draw_part(const scene *self, const part *which, const view *through, bool coloured)
{
    static const double face_light[] = {0.62, 0.8, 1};
    for (int axis = 0; axis < (which->is_box ? 3 : 1); axis++) {
        const shape what = {which, axis, through};
        fprintf(self->svg, "<path stroke-width='%.0f'",
                which->is_box ? 3 : 2 * PIXELS_PER_METRE * which->size[0]);
        if (coloured) {
            const double light = 255 * (which->is_box ? face_light[axis] : 1);
            char colour[32];
            snprintf(colour, sizeof colour, "rgb(%.0f,%.0f,%.0f)", light * which->colour[0],
                     light * which->colour[1], light * which->colour[2]);
            fprintf(self->svg, " fill='%s' stroke='%s'", colour, colour);
        }
        fputs(" d='", self->svg);
        write_outline(self, &what, self->film->frame_count / 2);
        fputs("'>", self->svg);
        animate(self, "animate attributeName='d'", write_outline, &what);
        fputs("</path>\n", self->svg);
    }
}

/* SMIL cannot reorder elements. But the camera stays on the robot's right, so one order serves:
 * from its left to its right as it first stands, and otherwise as in the model. */
static int compare_depth(const void *first, const void *second)
{
    const part *a = *(const part *const *)first;
    const part *b = *(const part *const *)second;
    const long further = lround(1000 * (b->poses[0].centre[1] - a->poses[0].centre[1]));
    return further != 0 ? (further > 0) - (further < 0) : (a > b) - (a < b);
}

static void draw_robot(const scene *self, const view *through, bool coloured)
{
    const part *parts[MOST_PARTS];
    const size_t count = (size_t)self->film->part_count;
    for (size_t i = 0; i < count; i++) {
        parts[i] = &self->film->parts[i];
    }
    qsort(parts, count, sizeof(const part *), compare_depth);
    for (size_t i = 0; i < count; i++) {
        draw_part(self, parts[i], through, coloured);
    }
}

static void begin_moving_group(const scene *self, const char *motion, writer write)
{
    char element[80];
    snprintf(element, sizeof element, "animateTransform attributeName='transform' type='%s'",
             motion);
    fprintf(self->svg, "<g transform='%s(", motion);
    write(self, NULL, self->film->frame_count / 2);
    fputs(")'>", self->svg);
    animate(self, element, write, NULL);
    fputc('\n', self->svg);
}

/* In centimetres, with y reversed so that text reads the right way round. */
static void draw_floor(const scene *self, const view *eye)
{
    const double scale = PIXELS_PER_METRE / 100.0;
    fprintf(self->svg, "<g transform='matrix(%.4f %.4f %.4f %.4f %d %d)'>\n", scale * eye->right[0],
            scale * eye->down[0], -scale * eye->right[1], -scale * eye->down[1], FOCUS_X, FOCUS_Y);
    begin_moving_group(self, "rotate", write_turn);
    begin_moving_group(self, "translate", write_shift);

    const camera *last = &self->cameras[self->film->frame_count - 1];
    const int extent = 50 * (int)fmin(2 * hypot(last->x, last->y) + 4, 40);
    fputs("<path stroke='#d3dbe4' stroke-width='.2' d='", self->svg);
    for (int at = -extent; at <= extent; at += 10) {
        fprintf(self->svg, "M%d %dV%dM%d %dH%d", at, -extent, extent, -extent, at, extent);
    }
    fputs("'/>\n<g fill='#74839a' font-size='7'>\n", self->svg);
    for (int at = -100; at <= extent; at += 50) {
        const camera *nearest = self->cameras;
        for (const camera *other = nearest; other <= last; other++) {
            nearest = fabs(100 * other->x - at) < fabs(100 * nearest->x - at) ? other : nearest;
        }
        fprintf(self->svg,
                "<path stroke='#9aa8ba' stroke-width='.5' d='M%d %dV%d'/>"
                "<text x='%d' y='%.0f'>%g m</text>\n",
                at, -extent, extent, at + 2, 27 - 100 * nearest->y, at / 100.0);
    }
    fputs("</g></g></g></g>\n", self->svg);
}

void film_draw(const film *self, const char *caption, FILE *svg)
{
    scene stage = {self, svg};
    aim_cameras(&stage);
    const view eye = eye_view();
    const view shadow = shadow_view(&eye);

    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'\n"
            " font-family='Helvetica,Arial,sans-serif' stroke-linecap='round'"
            " stroke-linejoin='round'>\n<title>%s</title>\n"
            "<linearGradient id='haze' x2='0' y2='1'><stop offset='.2' stop-color='#fbfcfe'/>"
            "<stop offset='1' stop-color='#fbfcfe' stop-opacity='0'/></linearGradient>\n"
            "<rect width='100%%' height='100%%' fill='#edf1f6'/>\n",
            WIDTH * 3 / 4, HEIGHT * 3 / 4, WIDTH, HEIGHT, caption);
    draw_floor(&stage, &eye);
    fputs("<rect width='100%' height='55%' fill='url(#haze)'/>\n"
          "<g fill='#1d2b45' stroke='#1d2b45' opacity='.17'>\n",
          svg);
    draw_robot(&stage, &shadow, false);
    fputs("</g>\n", svg);
    draw_robot(&stage, &eye, true);
    fprintf(svg, "<text x='28' y='46' font-size='24' fill='#26334a'>%s</text>\n</svg>\n", caption);
}
