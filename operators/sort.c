#include "operators/sort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT_RUN = 16 };

bool pdeme_sorter_init(pdeme_sorter *sorter, size_t capacity)
{
    sorter->items = calloc(2 * (capacity + 1), sizeof *sorter->items);
    sorter->spare = sorter->items ? sorter->items + capacity + 1 : NULL;
    sorter->bucket_end = calloc(2 * capacity + 1, sizeof *sorter->bucket_end);
    return sorter->items && sorter->bucket_end;
}

void pdeme_sorter_release(pdeme_sorter *sorter)
{
    free(sorter->items);
    free(sorter->bucket_end);
    *sorter = (pdeme_sorter){0};
}

/* `from` may be `to`. */
static void insertion_sort(pdeme_keyed *to, const pdeme_keyed *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const pdeme_keyed item = from[i];
        size_t at = i;
        for (; at > 0 && item.key < to[at - 1].key; at--) {
            to[at] = to[at - 1];
        }
        to[at] = item;
    }
}

static void merge_sort(pdeme_keyed *items, size_t count, pdeme_keyed *spare)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, items, count);
        return;
    }
    const size_t half = count / 2;
    merge_sort(items, half, spare);
    merge_sort(items + half, count - half, spare);
    memcpy(spare, items, half * sizeof *items);
    size_t left = 0;
    size_t right = half;
    while (left < half && right < count) {
        const bool right_first = items[right].key < spare[left].key;
        items[left + right - half] = *(right_first ? &items[right] : &spare[left]);
        right += right_first;
        left += !right_first;
    }
    memcpy(items + left + right - half, spare + left, (half - left) * sizeof *items);
}

/* Equal slices of the range of the finite keys. */
typedef struct buckets {
    double least;
    double per_unit;
    double last;
} buckets;

static buckets buckets_for(const pdeme_keyed *items, size_t count, size_t bucket_count)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double key = items[i].key;
        if (isfinite(key)) {
            least = key < least ? key : least;
            most = key > most ? key : most;
        }
    }
    const double last = (double)(bucket_count - 1);
    return most > least ? (buckets){least, last / (most - least), last} : (buckets){0.0, 1.0, last};
}

static uint32_t bucket_of(buckets slices, double key)
{
    double place = (key - slices.least) * slices.per_unit;
    place = place > 0.0 ? place : 0.0;
    return (uint32_t)(place < slices.last ? place : slices.last);
}

static void sort_range(pdeme_sorter *sorter, pdeme_keyed *items, size_t count)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, items, count);
        return;
    }
    const size_t bucket_count = 2 * count;
    const buckets slices = buckets_for(items, count, bucket_count);
    uint32_t *end = sorter->bucket_end;
    memset(end, 0, bucket_count * sizeof *end);
    for (size_t i = 0; i < count; i++) {
        end[bucket_of(slices, items[i].key)]++;
    }
    uint32_t fullest = 0;
    for (uint32_t b = 0, start = 0; b < bucket_count; b++) {
        const uint32_t size = end[b];
        fullest = size > fullest ? size : fullest;
        end[b] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        sorter->spare[end[bucket_of(slices, items[i].key)]++] = items[i];
    }
    for (uint32_t b = 0, start = 0; fullest > SHORT_RUN && b < bucket_count; start = end[b++]) {
        if (end[b] - start > SHORT_RUN) {
            merge_sort(sorter->spare + start, end[b] - start, items);
        }
    }
    /* No item is now more than a short run from its place. */
    insertion_sort(items, sorter->spare, count);
}

void pdeme_sort(pdeme_sorter *sorter, size_t count)
{
    sort_range(sorter, sorter->items, count);
}

static bool rows_all_equal(const pdeme_keyed *items, size_t count, pdeme_points points)
{
    for (size_t i = 1; i < count; i++) {
        if (!pdeme_same_point(pdeme_point(points, items[0].index),
                              pdeme_point(points, items[i].index), points.dimensions)) {
            return false;
        }
    }
    return true;
}

static bool row_goes_before(pdeme_points points, uint32_t a, uint32_t b, size_t column)
{
    const double *one = pdeme_point(points, a);
    const double *other = pdeme_point(points, b);
    while (column + 1 < points.dimensions && one[column] == other[column]) {
        column++;
    }
    return one[column] < other[column];
}

/* Children often share a value with a parent, so ties are common, short and unpredictable. They are
 * listed without a branch, and then put in place by insertion. */
static void sort_short_ties(pdeme_sorter *sorter, pdeme_keyed *items, size_t count,
                            pdeme_points points, size_t column)
{
    uint32_t *ties = sorter->bucket_end;
    size_t tie_count = 0;
    for (uint32_t i = 1; i < count; i++) {
        ties[tie_count] = i;
        tie_count += items[i].key == items[i - 1].key;
    }
    for (size_t t = 0; t < tie_count; t++) {
        size_t at = ties[t];
        const pdeme_keyed item = items[at];
        for (; at > 0 && items[at - 1].key == item.key &&
               row_goes_before(points, item.index, items[at - 1].index, column);
             at--) {
            items[at].index = items[at - 1].index;
        }
        items[at].index = item.index;
    }
}

static void sort_from_column(pdeme_sorter *sorter, pdeme_keyed *items, size_t count,
                             pdeme_points points, size_t column)
{
    for (size_t i = 0; i < count; i++) {
        items[i].key = pdeme_point(points, items[i].index)[column];
    }
    sort_range(sorter, items, count);
    if (column + 1 == points.dimensions) {
        return;
    }
    size_t done = 0;
    for (size_t first = 0; first + SHORT_RUN < count; first++) {
        if (items[first].key == items[first + SHORT_RUN].key) {
            size_t end = first + SHORT_RUN;
            while (end < count && items[end].key == items[first].key) {
                end++;
            }
            sort_short_ties(sorter, items + done, first - done, points, column + 1);
            if (!rows_all_equal(items + first, end - first, points)) {
                sort_from_column(sorter, items + first, end - first, points, column + 1);
            }
            done = end;
            first = end - 1;
        }
    }
    sort_short_ties(sorter, items + done, count - done, points, column + 1);
}

void pdeme_sort_rows(pdeme_sorter *sorter, size_t count, pdeme_points points)
{
    sort_from_column(sorter, sorter->items, count, points, 0);
}
