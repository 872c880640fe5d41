/* A chart gives each design coordinates from 0 to 1, in which near designs are alike. */
#ifndef PDEME_ALGORITHMS_AUTO_CHART_H
#define PDEME_ALGORITHMS_AUTO_CHART_H

#include "src/breeding/breeder.h"

enum { PDEME_MOST_COORDINATES = 128 };

/* Their number, or 0 if there are too many or the genome is the user's own. */
size_t pdeme_chart_width(const pdeme_breeding *breeding);

/* An ordered gene has its place on its line, a binary its value, a choice a flag for each value,
 * and a permutation the place of each item. */
void pdeme_chart_locate(const pdeme_breeding *breeding, const double *genome, double *coordinates);

/* Moves the ordered genes by `length` times their parts of `direction`. */
void pdeme_chart_travel(const pdeme_breeding *breeding, pdeme_rng *rng, const double *direction,
                        double length, double *genome);

/* The coordinate of an ordered gene. */
double pdeme_chart_place(const pdeme_gene *gene, double value);

/* Its value after a step in that coordinate. One past a bound ends half way to the bound. */
double pdeme_chart_step(const pdeme_gene *gene, pdeme_rng *rng, double value, double step);

#endif
