#include "src/algorithms/grid.h"

size_t pdeme_cell_count(const pdeme_algorithm_setup *setup)
{
    size_t count = 0;
    for (size_t i = 0; i < setup->shape.width[PDEME_BEHAVIOURS] && count <= PDEME_CELL_LIMIT; i++) {
        if (setup->grid[i].cells > 0) {
            count = (count > 0 ? count : 1) * setup->grid[i].cells;
        }
    }
    return count;
}

static size_t place_on(const pdeme_grid_axis *axis, double value)
{
    const double cells = (double)axis->cells;
    const double span = axis->upper - axis->lower;
    /* Multiplied first where that is safe, so that a whole number on a border is exactly on it. */
    const double place = isinf(span * cells) ? (value - axis->lower) / span * cells
                                             : (value - axis->lower) * cells / span;
    return (size_t)fmin(fmax(place, 0.0), cells - 1);
}

size_t pdeme_cell_of(const pdeme_algorithm_setup *setup, const double *behaviours)
{
    size_t cell = 0;
    for (size_t i = 0; i < setup->shape.width[PDEME_BEHAVIOURS]; i++) {
        if (setup->grid[i].cells > 0) {
            cell = cell * setup->grid[i].cells + place_on(&setup->grid[i], behaviours[i]);
        }
    }
    return cell;
}
