/* A row for each core and GPU. The colours are from Okabe and Ito's palette for the colour-blind,
 * and a task on several cores also has a dark outline. */
#include "src/scheduling/bound.h"
#include "src/scheduling/output.h"
#include "src/text/number.h"
#include "src/text/words.h"

/* In pixels. */
enum {
    LEFT = 80,
    TOP = 76,
    RIGHT = 40,
    BOTTOM = 52,
    LEAST_WIDTH = 1000,
    MOST_WIDTH = 2400,
    WIDTH_OF_A_TASK = 6,
    TALLEST_ROW = 28,
    LOWEST_ROW = 4,
    HEIGHT_OF_ROWS = 1400,
    GAP_ABOVE_GPUS = 14,
    LINE = 13,
    LETTER = 7,
    MOST_TICKS = 12,
    MOST_LABELS_APART = 4,
};

enum { ONE_CORE, SEVERAL_CORES, GPU, KIND_COUNT };

static const struct {
    const char *legend;
    const char *paint;
} kinds[KIND_COUNT] = {
    [ONE_CORE] = {"on one core", "fill=\"#56B4E9\" stroke=\"#FFFFFF\""},
    [SEVERAL_CORES] = {"on several cores", "fill=\"#F0E442\" stroke=\"#000000\""},
    [GPU] = {"on a GPU", "fill=\"#E69F00\" stroke=\"#FFFFFF\""},
};

#define BOUND_PAINT "stroke=\"#000000\" stroke-width=\"1.5\" stroke-dasharray=\"6 4\""

typedef struct chart {
    FILE *out;
    const pdeme_instance *instance;
    size_t width;
    size_t row_height;
    size_t bottom;
    double span; /* the time at the right edge */
    size_t tasks_on_gpus;
} chart;

static void print(const chart *self, const char *before, int digits, char letter, double value)
{
    fputs(before, self->out);
    pdeme_print_number(self->out, (pdeme_number_style){0, digits, letter}, value);
}

static void print_figure(const chart *self, const char *before, double value)
{
    print(self, before, 6, 'g', value);
}

static void print_attribute(const chart *self, const char *name, double pixels)
{
    fprintf(self->out, " %s", name);
    print(self, "=\"", 2, 'f', pixels);
    fputc('"', self->out);
}

static void print_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

static double x_of(const chart *self, double time)
{
    return LEFT + time / self->span * (double)self->width;
}

static size_t y_of(const chart *self, bool is_gpu, size_t unit)
{
    return TOP + unit * self->row_height +
           (is_gpu ? self->instance->cores * self->row_height + GAP_ABOVE_GPUS : 0);
}

static void begin_text(const chart *self, double x, size_t middle, const char *anchor)
{
    fputs("<text", self->out);
    print_attribute(self, "x", x);
    fprintf(self->out, " y=\"%zu\" text-anchor=\"%s\">", middle + LINE / 3, anchor);
}

static void draw_upright(const chart *self, double time, const char *paint)
{
    fputs("<line", self->out);
    print_attribute(self, "x1", x_of(self, time));
    print_attribute(self, "x2", x_of(self, time));
    fprintf(self->out, " y1=\"%d\" y2=\"%zu\" %s/>\n", TOP - 6, self->bottom + 6, paint);
}

/* One bar for `rows` neighbouring units. A name that does not fit shows only under the pointer. */
static void draw_bar(const chart *self, const pdeme_slot *slot, size_t first, size_t rows)
{
    const char *name = self->instance->names[slot->task];
    const int kind = slot->is_on_gpu ? GPU : slot->width > 1 ? SEVERAL_CORES : ONE_CORE;
    const double x = x_of(self, slot->start);
    const double width = x_of(self, slot->end) - x;
    const size_t y = y_of(self, slot->is_on_gpu, first);
    const size_t height = rows * self->row_height;
    fputs("<rect", self->out);
    print_attribute(self, "x", x);
    print_attribute(self, "width", width);
    print_attribute(self, "stroke-width", fmin(1.0, width / 4));
    fprintf(self->out, " y=\"%zu\" height=\"%zu\" %s><title>", y, height - 1, kinds[kind].paint);
    print_escaped(self->out, name);
    print_figure(self, ": from ", slot->start);
    print_figure(self, " to ", slot->end);
    if (kind == SEVERAL_CORES) {
        fprintf(self->out, " on %zu cores", slot->width);
    }
    fputs("</title></rect>\n", self->out);
    if (height >= LINE && width >= (double)(LETTER * strlen(name) + 2)) {
        begin_text(self, x + width / 2, y + height / 2, "middle");
        print_escaped(self->out, name);
        fputs("</text>\n", self->out);
    }
}

static void draw_task(void *context, const pdeme_slot *slot)
{
    for (size_t first = 0, end = 1; first < slot->width; first = end++) {
        while (end < slot->width && slot->units[end] == slot->units[end - 1] + 1) {
            end++;
        }
        draw_bar(context, slot, slot->units[first], end - first);
    }
}

static void count_task(void *context, const pdeme_slot *slot)
{
    ((chart *)context)->tasks_on_gpus += slot->is_on_gpu;
}

/* 1, 2 or 5 times a power of ten. */
static double tick_step(double span)
{
    double step = 1e-300;
    for (int i = 0; step * MOST_TICKS < span; i++) {
        step *= i % 3 == 1 ? 2.5 : 2.0;
    }
    return step;
}

static void draw_time_axis(const chart *self)
{
    const double step = tick_step(self->span);
    for (int tick = 0; tick * step <= self->span * (1 + 1e-9); tick++) {
        draw_upright(self, tick * step, "stroke=\"#CCCCCC\"");
        begin_text(self, x_of(self, tick * step), self->bottom + 17, "middle");
        print_figure(self, "", tick * step);
        fputs("</text>\n", self->out);
    }
    begin_text(self, x_of(self, self->span / 2), self->bottom + 36, "middle");
    fputs("time</text>\n", self->out);
}

static void label_rows(const chart *self, bool is_gpu, size_t count)
{
    const size_t apart = self->row_height >= LINE ? 1 : MOST_LABELS_APART;
    for (size_t unit = 0; unit < count; unit += apart) {
        begin_text(self, LEFT - 8, y_of(self, is_gpu, unit) + self->row_height / 2, "end");
        fprintf(self->out, "%s %zu</text>\n", is_gpu ? "GPU" : "core", unit);
    }
}

static void draw_heading(const chart *self, const pdeme_menu *menu, const double *objectives)
{
    enum { APART = 150, MIDDLE = 52 };
    const size_t tasks = self->instance->tasks;
    const double gap = pdeme_gap_of(menu, objectives[PDEME_MAKESPAN]);
    fprintf(self->out, "<text x=\"%d\" y=\"28\" font-size=\"16\">%zu task%s", LEFT, tasks,
            pdeme_plural(tasks));
    print_figure(self, ": makespan ", objectives[PDEME_MAKESPAN]);
    print_figure(self, ", lower bound ", menu->lower_bound);
    if (isfinite(gap)) {
        print(self, ", gap ", 2, 'f', 100 * gap);
        fputc('%', self->out);
    }
    print_figure(self, ", energy ", objectives[PDEME_ENERGY]);
    fputs("</text>\n", self->out);
    int x = LEFT;
    for (int kind = 0; kind < (self->instance->gpus > 0 ? KIND_COUNT : GPU); kind++, x += APART) {
        fprintf(self->out, "<path d=\"M%d %dh22v14h-22z\" %s/>\n", x, MIDDLE - 7,
                kinds[kind].paint);
        begin_text(self, x + 28, MIDDLE, "start");
        fprintf(self->out, "%s</text>\n", kinds[kind].legend);
    }
    fprintf(self->out, "<path d=\"M%d %dh26\" " BOUND_PAINT "/>\n", x, MIDDLE);
    begin_text(self, x + 32, MIDDLE, "start");
    fputs("lower bound</text>\n", self->out);
}

static size_t clamp(size_t value, size_t least, size_t most)
{
    return value < least ? least : value > most ? most : value;
}

static void measure(chart *self, double makespan)
{
    const pdeme_instance *instance = self->instance;
    const size_t on_a_gpu = instance->gpus > 0 ? self->tasks_on_gpus / instance->gpus : 0;
    const size_t on_a_core = (instance->tasks - self->tasks_on_gpus) / instance->cores;
    self->width = clamp(WIDTH_OF_A_TASK * (on_a_gpu > on_a_core ? on_a_gpu : on_a_core),
                        LEAST_WIDTH, MOST_WIDTH);
    self->row_height =
        clamp(HEIGHT_OF_ROWS / (instance->cores + instance->gpus), LOWEST_ROW, TALLEST_ROW);
    self->bottom =
        instance->gpus > 0 ? y_of(self, true, instance->gpus) : y_of(self, false, instance->cores);
    self->span = makespan > 0.0 ? makespan : 1.0;
}

void pdeme_write_gantt(FILE *out, pdeme_decoder *decoder, const double *genes)
{
    const pdeme_menu *menu = decoder->menu;
    chart self = {out, &menu->instance};
    double objectives[PDEME_SCHEDULE_OBJECTIVES];
    pdeme_decode(decoder, genes, (pdeme_viewer){count_task, &self}, objectives);
    measure(&self, objectives[PDEME_MAKESPAN]);
    const size_t width = LEFT + self.width + RIGHT;
    const size_t height = self.bottom + BOTTOM;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
            "viewBox=\"0 0 %zu %zu\" font-family=\"sans-serif\" font-size=\"12\">\n"
            "<title>The shortest schedule</title>\n"
            "<path d=\"M0 0H%zuV%zuH0z\" fill=\"#FFFFFF\"/>\n",
            width, height, width, height, width, height);
    draw_heading(&self, menu, objectives);
    draw_time_axis(&self);
    label_rows(&self, false, menu->instance.cores);
    label_rows(&self, true, menu->instance.gpus);
    pdeme_decode(decoder, genes, (pdeme_viewer){draw_task, &self}, objectives);
    draw_upright(&self, menu->lower_bound, BOUND_PAINT);
    fputs("</svg>\n", out);
}
