/* Walks a champion again, confirms its score and draws it. It needs no MPI launcher. */
#include "film.h"

#include <polydeme/polydeme.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = 1, BAD_INPUT = 2 };

static const double *scores(const pdeme_population *champions, size_t member)
{
    return pdeme_population_values(champions, member, PDEME_OBJECTIVES);
}

/* The member in that row, or else the farthest. Its size or more if there is no such member. */
static size_t choose(const pdeme_population *champions, const char *row)
{
    if (row) {
        char *end;
        const size_t number = strtoul(row, &end, 10);
        return *end ? SIZE_MAX : number - 1;
    }
    size_t farthest = 0;
    for (size_t i = 1; i < pdeme_population_size(champions); i++) {
        if (scores(champions, i)[DISTANCE] > scores(champions, farthest)[DISTANCE]) {
            farthest = i;
        }
    }
    return farthest;
}

static int save(const film *episode, const char *caption, const char *path)
{
    FILE *svg = fopen(path, "w");
    if (svg) {
        film_draw(episode, caption, svg);
        const bool written = !ferror(svg);
        if (fclose(svg) == 0 && written) {
            return EXIT_SUCCESS;
        }
    }
    fprintf(stderr, "replay: cannot write %s: %s\n", path, strerror(errno));
    return FAILED;
}

static int replay(const pdeme_plan *plan, const pdeme_population *champions, size_t member,
                  const char *path)
{
    static film episode;
    spectator recorder = {film_record, &episode};
    pdeme_error err;
    if (pdeme_champions_confirm(plan, champions, member, &polydeme_model, &recorder, &err) !=
        PDEME_OK) {
        fprintf(stderr, "replay: %s\n", err.message);
        return FAILED;
    }
    char caption[128];
    snprintf(caption, sizeof caption, "%.2f m in %.3g s, for %.1f J",
             scores(champions, member)[DISTANCE], episode.frame_count * episode.frame_seconds,
             scores(champions, member)[ENERGY]);
    printf("Row %zu is confirmed: %s\n", member + 1, caption);
    return save(&episode, caption, path);
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > 4) {
        fputs("Usage: replay RUN/front.csv OUT.svg [ROW]\n"
              "ROW counts from 1. Without it, the gait that went farthest is shown.\n",
              stderr);
        return BAD_INPUT;
    }
    pdeme_error err;
    pdeme_plan *plan;
    pdeme_population *champions;
    if (pdeme_champions_read(argv[1], &plan, &champions, &err) != PDEME_OK) {
        fprintf(stderr, "replay: %s\n", err.message);
        return BAD_INPUT;
    }
    const size_t count = pdeme_population_size(champions);
    const size_t member = choose(champions, argv[3]);
    int code = BAD_INPUT;
    if (member < count) {
        code = replay(plan, champions, member, argv[2]);
    } else {
        fprintf(stderr, "replay: %s has %zu rows, and no row %s\n", argv[1], count,
                argv[3] ? argv[3] : "1");
    }
    pdeme_population_destroy(champions);
    pdeme_plan_destroy(plan);
    return code;
}
