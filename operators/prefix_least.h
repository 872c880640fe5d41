/* The least of the values that have been entered at places before a given one. It is a tree of
 * fan-out 8, in which a node holds the least under its earlier siblings. So neither a question nor
 * an entry takes a branch on the data, and an entry is a few operations on vectors. */
#ifndef PDEME_OPERATORS_PREFIX_LEAST_H
#define PDEME_OPERATORS_PREFIX_LEAST_H

#include <math.h>
#include <stddef.h>

enum { PDEME_SIBLINGS = 8, PDEME_MOST_TIERS = 11 };

typedef struct pdeme_prefix_least {
    double *tier[PDEME_MOST_TIERS]; /* the leaves first */
    size_t tiers;
} pdeme_prefix_least;

/* The doubles that a tree takes, for fewer than 2^32 places. */
static inline size_t pdeme_prefix_least_size(size_t places)
{
    return places + places / (PDEME_SIBLINGS - 1) + (size_t)(PDEME_SIBLINGS + 1) * PDEME_MOST_TIERS;
}

static inline pdeme_prefix_least pdeme_prefix_least_in(double *room, size_t places)
{
    pdeme_prefix_least tree = {0};
    do {
        places = (places + PDEME_SIBLINGS - 1) / PDEME_SIBLINGS;
        tree.tier[tree.tiers++] = room;
        for (size_t i = 0; i < places * PDEME_SIBLINGS; i++) {
            *room++ = INFINITY;
        }
    } while (places > 1);
    return tree;
}

/* Enters a value. Returns the least before its place, or infinity if there is none. */
static inline double pdeme_prefix_least_enter(const pdeme_prefix_least *tree, size_t place,
                                              double value)
{
    static const double floors[2 * PDEME_SIBLINGS] = {
        INFINITY,  INFINITY,  INFINITY,  INFINITY,  INFINITY,  INFINITY,  INFINITY,  INFINITY,
        -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
    double least = INFINITY;
    for (size_t t = 0; t < tree->tiers; t++, place /= PDEME_SIBLINGS) {
        const size_t own = place % PDEME_SIBLINGS;
        double *siblings = tree->tier[t] + (place - own);
        const double *floor = floors + (PDEME_SIBLINGS - 1 - own);
        least = least < siblings[own] ? least : siblings[own];
        /* If it were unrolled in full first, gcc would not make vectors of it. */
#pragma GCC unroll 4
        for (size_t i = 0; i < PDEME_SIBLINGS; i++) {
            const double offer = floor[i] > value ? floor[i] : value;
            siblings[i] = offer < siblings[i] ? offer : siblings[i];
        }
    }
    return least;
}

#endif
