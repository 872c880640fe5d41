/* The cells into which the behaviours that are declared as a grid cut their ranges. */
#ifndef PDEME_ALGORITHMS_GRID_H
#define PDEME_ALGORITHMS_GRID_H

#include "src/algorithms/algorithm.h"

enum { PDEME_CELL_LIMIT = 1000000 };

/* 0 without a grid. Counting ends once it is past the limit. */
size_t pdeme_cell_count(const pdeme_algorithm_setup *setup);

/* The last behaviour counts fastest, and a value beyond its range is in the cell at that edge. */
size_t pdeme_cell_of(const pdeme_algorithm_setup *setup, const double *behaviours);

#endif
