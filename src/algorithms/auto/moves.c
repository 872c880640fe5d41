#include "src/algorithms/auto/moves.h"

#include "internal/elementary.h"
#include "src/algorithms/auto/chart.h"

#include <stdlib.h>
#include <string.h>

/* The first is the design as it was. A crossing needs a mate beside it, and two children. */
enum { ROWS_OF_ROOM = 4, MOST_RETRIES = 8, NEIGHBOURHOODS = 4 };

/* Lengths are shares of a gene's range. */
static const double longest_nudge = 0.5;
static const double octaves_of_nudges = 4.0;
static const double chance_of_redrawing = 0.15;
static const double grafted_genes = 1.5;
static const double chance_of_whole_difference = 0.3;
static const double least_weight = 0.2;
static const double shortest_leap = 0.01;
static const double leap_jitter = 0.02;
static const double chance_of_two_leaps = 0.3;

bool pdeme_mover_init(pdeme_mover *mover, const pdeme_breeder *breeder,
                      const pdeme_circles *circles, double *leaps)
{
    *mover = (pdeme_mover){
        .breeder = breeder,
        .circles = circles,
        .suits = {[PDEME_CROSS] = true, [PDEME_NUDGE] = true},
        .room = calloc(ROWS_OF_ROOM * breeder->width, sizeof(double)),
    };
    mover->leaps = leaps;
    for (size_t i = 0; breeder->how.genome_room == 0 && i < breeder->width; i++) {
        const pdeme_gene gene = pdeme_gene_at(&breeder->how, i);
        mover->suits[PDEME_GRAFT] = true;
        mover->suits[PDEME_DIFFER] |= pdeme_is_ordered(&gene);
        mover->suits[PDEME_LEAP] |= pdeme_is_continuous(&gene);
    }
    return mover->room != NULL;
}

void pdeme_mover_release(pdeme_mover *mover)
{
    free(mover->room);
}

static const double *genes_at(const pdeme_mover *mover, size_t seat)
{
    return pdeme_seated_row(mover->circles, PDEME_VARIABLES, seat);
}

/* From the whole circle down to about an eighth of it. */
static size_t draw_tries(pdeme_rng *rng)
{
    return (size_t)1 << pdeme_rng_below(rng, NEIGHBOURHOODS);
}

static double either_way(pdeme_rng *rng, double length)
{
    return pdeme_rng_bits(rng) & 1 ? length : -length;
}

static void mutate(const pdeme_mover *mover, pdeme_rng *rng, double *design)
{
    pdeme_breeder_mutate(mover->breeder, pdeme_rng_fork(rng), design, 1);
}

static void cross(const pdeme_mover *mover, pdeme_rng *rng, pdeme_descent descent, double *design)
{
    static const uint32_t couple[] = {0, 1};
    const size_t width = mover->breeder->width;
    const size_t mate = pdeme_circles_near(mover->circles, rng, descent.circle, descent.seat,
                                           mover->mates_nearby ? draw_tries(rng) : 1);
    memcpy(mover->room + width, genes_at(mover, mate), width * sizeof *design);
    pdeme_breeder_cross(mover->breeder, pdeme_rng_fork(rng), mover->room, couple, 1,
                        mover->room + 2 * width);
    memcpy(design, mover->room + 2 * width, width * sizeof *design);
    mutate(mover, rng, design);
}

static void nudge(const pdeme_mover *mover, pdeme_rng *rng, size_t index, double *design)
{
    const pdeme_breeding *how = &mover->breeder->how;
    if (how->genome_room > 0 || (how->genes && !pdeme_is_continuous(&how->genes[index]))) {
        mutate(mover, rng, design);
        return;
    }
    const pdeme_gene gene = pdeme_gene_at(how, index);
    const double draw = pdeme_rng_unit(rng);
    const double step =
        pdeme_rng_unit(rng) < chance_of_redrawing
            ? draw - pdeme_chart_place(&gene, design[index])
            : either_way(rng, longest_nudge * pdeme_exp(-M_LN2 * octaves_of_nudges * draw));
    design[index] = pdeme_chart_step(&gene, rng, design[index], step);
}

static void graft(const pdeme_mover *mover, pdeme_rng *rng, pdeme_descent descent, double *design)
{
    const size_t donor = pdeme_circles_near(mover->circles, rng, descent.circle, descent.seat, 1);
    const size_t plus = pdeme_circles_near(mover->circles, rng, 0, donor, 1);
    const size_t minus = pdeme_circles_near(mover->circles, rng, 0, plus, 1);
    pdeme_differential step = {
        .target = mover->room,
        .base = pdeme_rng_bits(rng) & 1 ? genes_at(mover, donor) : mover->room,
        .plus = genes_at(mover, plus),
        .minus = genes_at(mover, minus),
        .rate = grafted_genes / (double)mover->breeder->width,
    };
    step.weight = pdeme_rng_unit(rng) < chance_of_whole_difference ? 1.0 : pdeme_rng_unit(rng);
    pdeme_breeder_differ(mover->breeder, rng, &step, design);
}

static void add_difference(const pdeme_mover *mover, pdeme_rng *rng, const double *plus,
                           const double *minus, double weight, double *design)
{
    double *start = mover->room + mover->breeder->width;
    memcpy(start, design, mover->breeder->width * sizeof *design);
    const pdeme_differential step = {start, start, plus, minus, weight, 1.0};
    pdeme_breeder_differ(mover->breeder, rng, &step, design);
}

/* The difference points to the earlier seat. Half of the time the design first goes half way to a
 * member of its circle, as in current-to-pbest (Zhang and Sanderson, 2009). */
static void differ(const pdeme_mover *mover, pdeme_rng *rng, pdeme_descent descent, double *design)
{
    const pdeme_circles *circles = mover->circles;
    const size_t tries = draw_tries(rng);
    const size_t one = pdeme_circles_near(circles, rng, 0, descent.seat, tries);
    const size_t other = pdeme_circles_near(circles, rng, 0, one, tries);
    double weight = least_weight + (1.0 - least_weight) * pdeme_rng_unit(rng);
    if (pdeme_rng_bits(rng) & 1) {
        const size_t leader = pdeme_circles_near(circles, rng, descent.circle, descent.seat, tries);
        add_difference(mover, rng, genes_at(mover, leader), mover->room, 0.5, design);
        weight /= 2;
    }
    add_difference(mover, rng, genes_at(mover, one < other ? one : other),
                   genes_at(mover, one < other ? other : one), weight, design);
}

/* Local optima often lie about equally far apart. Then so does the difference of two leaps. */
static void leap(const pdeme_mover *mover, pdeme_rng *rng, double *design)
{
    uint32_t known = 0;
    while (known < PDEME_LEAPS && mover->leaps[known] > 0.0) {
        known++;
    }
    const size_t index = pdeme_rng_below(rng, (uint32_t)mover->breeder->width);
    const pdeme_gene gene = pdeme_gene_at(&mover->breeder->how, index);
    if (known == 0 || !pdeme_is_continuous(&gene)) {
        return;
    }
    double length = mover->leaps[pdeme_rng_below(rng, known)];
    if (pdeme_rng_unit(rng) < chance_of_two_leaps) {
        length -= mover->leaps[pdeme_rng_below(rng, known)];
    }
    const double up = pdeme_rng_unit(rng);
    length *= 1.0 + leap_jitter * (up - pdeme_rng_unit(rng));
    design[index] = pdeme_chart_step(&gene, rng, design[index], either_way(rng, length));
}

static size_t count_changes(const pdeme_mover *mover, const double *a, const double *b)
{
    size_t changes = 0;
    for (size_t i = 0; i < mover->breeder->width; i++) {
        changes += a[i] != b[i];
    }
    return changes;
}

void pdeme_mover_vary(const pdeme_mover *mover, pdeme_rng *rng, pdeme_move move,
                      pdeme_descent descent, double *design)
{
    const uint32_t width = (uint32_t)mover->breeder->width;
    memcpy(mover->room, design, width * sizeof *design);
    switch (move) {
    case PDEME_CROSS:
        cross(mover, rng, descent, design);
        break;
    case PDEME_GRAFT:
        graft(mover, rng, descent, design);
        break;
    case PDEME_DIFFER:
        differ(mover, rng, descent, design);
        break;
    case PDEME_LEAP:
        leap(mover, rng, design);
        break;
    default:
        nudge(mover, rng, pdeme_rng_below(rng, width), design);
    }
    /* The user's own mutation is promised one call for each child. */
    const int retries = mover->breeder->how.genome_room > 0 ? 0 : MOST_RETRIES;
    for (int retry = 0; retry < retries && count_changes(mover, design, mover->room) == 0;
         retry++) {
        nudge(mover, rng, pdeme_rng_below(rng, width), design);
    }
}

void pdeme_mover_learn(pdeme_mover *mover, const double *parent, const double *child)
{
    if (!mover->suits[PDEME_LEAP] || count_changes(mover, child, parent) != 1) {
        return;
    }
    size_t index = 0;
    while (child[index] == parent[index]) {
        index++;
    }
    const pdeme_gene gene = pdeme_gene_at(&mover->breeder->how, index);
    const double length =
        fabs(pdeme_chart_place(&gene, child[index]) - pdeme_chart_place(&gene, parent[index]));
    if (pdeme_is_continuous(&gene) && length > shortest_leap) {
        memmove(mover->leaps + 1, mover->leaps, (PDEME_LEAPS - 1) * sizeof *mover->leaps);
        mover->leaps[0] = length;
    }
}
