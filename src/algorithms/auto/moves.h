/* The ways of varying a design that need no model. */
#ifndef PDEME_ALGORITHMS_AUTO_MOVES_H
#define PDEME_ALGORITHMS_AUTO_MOVES_H

#include "src/algorithms/auto/circles.h"

/* The order is a part of the checkpoints' format. */
typedef enum pdeme_move {
    PDEME_CROSS,  /* the study's crossover and mutation */
    PDEME_NUDGE,  /* one gene, by a step of any scale */
    PDEME_GRAFT,  /* a few genes, by differences between members */
    PDEME_DIFFER, /* all genes by such a difference, which no rotation of the problem affects */
    PDEME_LEAP,   /* one gene, by a long step of a length that has succeeded */
    PDEME_MOVES,
} pdeme_move;

enum { PDEME_LEAPS = 32 };

typedef struct pdeme_mover {
    const pdeme_breeder *breeder;
    const pdeme_circles *circles;
    bool suits[PDEME_MOVES]; /* the genome */
    bool mates_nearby;
    double *leaps; /* as shares of a range, the latest first, and 0 after the last */
    double *room;
} pdeme_mover;

/* Where a child comes from. */
typedef struct pdeme_descent {
    size_t circle;
    size_t seat; /* of its parent */
} pdeme_descent;

/* Borrows all three. Returns false if memory runs out. The mover must be released either way. */
bool pdeme_mover_init(pdeme_mover *mover, const pdeme_breeder *breeder,
                      const pdeme_circles *circles, double *leaps);
void pdeme_mover_release(pdeme_mover *mover);

/* Varies a design, which is the parent's copy or stems from it. */
void pdeme_mover_vary(const pdeme_mover *mover, pdeme_rng *rng, pdeme_move move,
                      pdeme_descent descent, double *design);

/* Notes the step to a child that dominates its parent, if that was a leap. */
void pdeme_mover_learn(pdeme_mover *mover, const double *parent, const double *child);

#endif
