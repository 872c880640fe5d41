#include "src/algorithms/auto/circles.h"

#include <stdlib.h>
#include <string.h>

static const double shrinkage = 0.4;
static const double chance_of_an_end = 0.1;

/* The share of the sum of all objectives that is added to each. A design that is barely the best
 * in one and far behind in the others is then dominated, and breeds only in the first circle. */
static const double blend = 0.1;

bool pdeme_circles_init(pdeme_circles *circles, const pdeme_pool *pool)
{
    const size_t objectives = pool->members.width[PDEME_OBJECTIVES];
    circles->members = &pool->members;
    circles->seated = calloc(pool->setup.population, sizeof *circles->seated);
    circles->placed = calloc(pool->setup.population * objectives, sizeof *circles->placed);
    return pdeme_gauge_init(&circles->gauge, objectives) && circles->seated && circles->placed;
}

void pdeme_circles_release(pdeme_circles *circles)
{
    pdeme_gauge_release(&circles->gauge);
    free(circles->seated);
    free(circles->placed);
}

static void scale_to_seats(pdeme_circles *circles, size_t count)
{
    const pdeme_population *members = circles->members;
    const pdeme_points points = {members->column[PDEME_OBJECTIVES], members->count,
                                 members->width[PDEME_OBJECTIVES]};
    pdeme_scale_fit(&circles->gauge.scale, points, members->column[PDEME_VIOLATION],
                    circles->seated, count);
}

/* Moves the best `keep` of the first `count` seats to the start. */
static void narrow(pdeme_circles *circles, pdeme_pool *pool, pdeme_culler *culler, size_t count,
                   size_t keep)
{
    const size_t objectives = circles->gauge.scale.objectives;
    scale_to_seats(circles, count);
    for (size_t seat = 0; seat < count; seat++) {
        double *point = pool->objectives + seat * objectives;
        pdeme_scale_place(&circles->gauge.scale, pdeme_seated_row(circles, PDEME_OBJECTIVES, seat),
                          point);
        double sum = 0.0;
        for (size_t d = 0; d < objectives; d++) {
            sum += point[d];
        }
        for (size_t d = 0; d < objectives; d++) {
            point[d] += blend * sum;
        }
        pool->violation[seat] = *pdeme_seated_row(circles, PDEME_VIOLATION, seat);
    }
    pool->rivals = (pdeme_points){pool->objectives, count, objectives};
    pool->keep = keep;
    pdeme_cull(culler, pool);
    for (size_t seat = 0; seat < count; seat++) {
        pool->deck[seat] = circles->seated[pool->ranking.order[seat]];
    }
    memcpy(circles->seated, pool->deck, count * sizeof *circles->seated);
}

static void find_ends(pdeme_circles *circles, size_t circle)
{
    const size_t objectives = circles->gauge.scale.objectives;
    for (size_t d = 0; d < objectives; d++) {
        size_t end = 0;
        for (size_t seat = 1; seat < circles->size[circle]; seat++) {
            if (circles->placed[seat * objectives + d] < circles->placed[end * objectives + d] &&
                pdeme_is_feasible(circles->members, circles->seated[seat])) {
                end = seat;
            }
        }
        circles->ends[circle][d] = end;
    }
}

void pdeme_circles_form(pdeme_circles *circles, pdeme_pool *pool, pdeme_culler *culler)
{
    const size_t objectives = circles->gauge.scale.objectives;
    circles->size[0] = pool->members.count;
    for (uint32_t seat = 0; seat < circles->size[0]; seat++) {
        circles->seated[seat] = seat;
    }
    for (size_t circle = 1; circle < PDEME_CIRCLES; circle++) {
        const size_t count = circles->size[circle - 1];
        const size_t part = (size_t)(shrinkage * (double)count);
        const size_t keep = part > objectives ? part : objectives + 1;
        circles->size[circle] = keep < count ? keep : count;
        if (keep < count) {
            narrow(circles, pool, culler, count, keep);
        }
    }
    scale_to_seats(circles, circles->size[1]);
    for (size_t seat = 0; seat < circles->size[0]; seat++) {
        pdeme_scale_place(&circles->gauge.scale, pdeme_seated_row(circles, PDEME_OBJECTIVES, seat),
                          circles->placed + seat * objectives);
    }
    for (size_t circle = 0; circle < PDEME_CIRCLES; circle++) {
        find_ends(circles, circle);
    }
    pdeme_pool_gather(pool, &pool->setup.shape);
    pdeme_pool_rank(pool);
    pdeme_gauge_survey(&circles->gauge, circles->members, &pool->ranking);
}

size_t pdeme_circles_draw(const pdeme_circles *circles, pdeme_rng *rng, size_t circle)
{
    return circles->favours_ends && pdeme_rng_unit(rng) < chance_of_an_end
               ? circles
                     ->ends[circle][pdeme_rng_below(rng, (uint32_t)circles->gauge.scale.objectives)]
               : pdeme_rng_below(rng, (uint32_t)circles->size[circle]);
}

size_t pdeme_circles_near(const pdeme_circles *circles, pdeme_rng *rng, size_t circle, size_t seat,
                          size_t tries)
{
    const size_t objectives = circles->gauge.scale.objectives;
    const size_t others = circles->size[circle] - (seat < circles->size[circle]);
    size_t nearest = seat;
    double least = INFINITY;
    for (size_t i = 0; i < tries && others > 0; i++) {
        size_t other = pdeme_rng_below(rng, (uint32_t)others);
        other += other >= seat;
        double square = 0.0;
        for (size_t d = 0; d < objectives; d++) {
            const double gap =
                circles->placed[other * objectives + d] - circles->placed[seat * objectives + d];
            square += gap * gap;
        }
        if (square < least) {
            least = square;
            nearest = other;
        }
    }
    return nearest;
}
