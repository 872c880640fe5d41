#include "operators/cover_index.h"

#include <stdlib.h>

enum { LEVELS = PDEME_COVER_LEVELS, PAGE = PDEME_COVER_PAGE };

bool pdeme_cover_index_init(pdeme_cover_index *index, size_t dimensions, size_t capacity)
{
    const size_t pages = capacity / PAGE + 1;
    *index = (pdeme_cover_index){
        .dimensions = dimensions,
        .scales = calloc(dimensions, sizeof *index->scales),
        .below = calloc(dimensions * LEVELS * pages, sizeof *index->below),
        .present = calloc(pages, sizeof *index->present),
    };
    return pdeme_sorter_init(&index->sorter, capacity) && index->scales && index->below &&
           index->present;
}

void pdeme_cover_index_release(pdeme_cover_index *index)
{
    pdeme_sorter_release(&index->sorter);
    free(index->scales);
    free(index->below);
    free(index->present);
    *index = (pdeme_cover_index){0};
}

/* The least value that a level leaves out. The last leaves out none. */
static double beyond(const pdeme_keyed *sorted, size_t count, size_t level)
{
    return sorted[(level + 1) * count / LEVELS].key;
}

static int64_t bits_of(double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits > 0 ? bits : 0;
}

static void lay_scale(pdeme_cover_scale *scale, const pdeme_keyed *sorted, size_t count)
{
    size_t level = 0;
    while (level + 2 < LEVELS && beyond(sorted, count, level) <= 0.0) {
        level++;
    }
    scale->least = bits_of(beyond(sorted, count, level) / 2.0);
    scale->most = bits_of(beyond(sorted, count, LEVELS - 2));
    for (scale->shift = 0; (scale->most - scale->least) >> scale->shift >= PDEME_COVER_CELLS;) {
        scale->shift++;
    }
    size_t cell = 0;
    for (level = 0; level + 1 < LEVELS; level++) {
        const size_t end = pdeme_cell_of(scale, beyond(sorted, count, level));
        memset(scale->level + cell, (int)level, end - cell);
        cell = end;
    }
    memset(scale->level + cell, LEVELS - 1, PDEME_COVER_CELLS - cell);
}

void pdeme_cover_index_fill(pdeme_cover_index *index, pdeme_points points)
{
    index->pages = (points.count + PAGE - 1) / PAGE;
    const size_t bitset_size = index->pages * sizeof *index->present;
    pdeme_keyed *items = index->sorter.items;
    for (size_t d = 0; d < points.dimensions; d++) {
        for (uint32_t i = 0; i < points.count; i++) {
            items[i] = (pdeme_keyed){pdeme_point(points, i)[d], i};
        }
        pdeme_sort(&index->sorter, points.count);
        lay_scale(&index->scales[d], items, points.count);
        /* The points enter in rising order, and each level is a snapshot. */
        memset(index->present, 0, bitset_size);
        for (size_t level = 0, entered = 0; level < LEVELS; level++) {
            for (; entered < (level + 1) * points.count / LEVELS; entered++) {
                pdeme_toggle_presence(index, items[entered].index);
            }
            memcpy(index->below + (d * LEVELS + level) * index->pages, index->present, bitset_size);
        }
    }
}
