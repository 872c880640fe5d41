#include "operators/contribution_rays.h"
#include "operators/place_set.h"
#include "operators/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RAYS = PDEME_CONTRIBUTION_RAYS, SIMILAR = PDEME_SIMILAR_RAYS, TRIES_PER_AIM = 6 };

/* In place of the point that ends a ray. One that has not been cast has UINT32_MAX. */
static const uint32_t at_reference = UINT32_MAX - 1;

/* Each ray ends on a far face of the unit cube, and the faces take turns. */
static void lay_rays(pdeme_rays *rays, size_t dimensions)
{
    pdeme_rng rng = pdeme_rng_open((pdeme_stream_key){0}, PDEME_FOR_ESTIMATE);
    for (size_t d = 0; d < dimensions; d++) {
        for (size_t ray = 0; ray < RAYS; ray++) {
            const double direction = ray % dimensions == d ? 1.0 : 1.0 - pdeme_rng_unit(&rng);
            rays->inverses[ray * dimensions + d] = 1.0 / direction;
            /* So that no rounding can hide a point from the index. */
            rays->directions[ray * dimensions + d] = direction * (1.0 + 0x1p-40);
        }
    }
}

static void find_similar(pdeme_rays *rays, size_t dimensions)
{
    pdeme_keyed *items = rays->index.sorter.items;
    for (uint32_t ray = 1; ray < RAYS; ray++) {
        for (uint32_t earlier = 0; earlier < ray; earlier++) {
            items[earlier] = (pdeme_keyed){0.0, earlier};
            for (size_t d = 0; d < dimensions; d++) {
                items[earlier].key += fabs(rays->directions[ray * dimensions + d] -
                                           rays->directions[earlier * dimensions + d]);
            }
        }
        pdeme_sort(&rays->index.sorter, ray);
        for (size_t i = 0; i < SIMILAR; i++) {
            rays->similar[ray][i] = (uint8_t)items[i % ray].index;
        }
    }
}

bool pdeme_rays_init(pdeme_rays *rays, size_t dimensions, size_t capacity)
{
    *rays = (pdeme_rays){
        .directions = calloc(RAYS * dimensions, sizeof *rays->directions),
        .inverses = calloc(RAYS * dimensions, sizeof *rays->inverses),
        .ends = calloc(capacity + 1, sizeof *rays->ends),
    };
    if (!pdeme_cover_index_init(&rays->index, dimensions, capacity > RAYS ? capacity : RAYS) ||
        !rays->directions || !rays->inverses || !rays->ends) {
        return false;
    }
    lay_rays(rays, dimensions);
    find_similar(rays, dimensions);
    return true;
}

void pdeme_rays_release(pdeme_rays *rays)
{
    pdeme_cover_index_release(&rays->index);
    free(rays->directions);
    free(rays->inverses);
    free(rays->ends);
    *rays = (pdeme_rays){0};
}

void pdeme_rays_start(pdeme_rays *rays, pdeme_points points, double reference)
{
    rays->points = points;
    rays->reference = reference;
    memset(rays->ends, UINT8_MAX, points.count * sizeof *rays->ends);
    pdeme_cover_index_fill(&rays->index, points);
}

void pdeme_rays_remove(pdeme_rays *rays, uint32_t point)
{
    pdeme_toggle_presence(&rays->index, point);
}

typedef struct ray {
    const double *from;
    const double *direction;
    const double *inverse;
    double length;
    uint32_t end;
} ray;

static inline double length_to_reference(const pdeme_rays *rays, const ray *self)
{
    double length = INFINITY;
    for (size_t d = 0; d < rays->points.dimensions; d++) {
        const double exit = (rays->reference - self->from[d]) * self->inverse[d];
        length = exit < length ? exit : length;
    }
    return length;
}

/* To where the ray enters what `other` dominates. */
static inline double length_to(const pdeme_rays *rays, const ray *self, uint32_t other)
{
    const double *row = pdeme_point(rays->points, other);
    double length = 0.0;
    for (size_t d = 0; d < rays->points.dimensions; d++) {
        const double entry = (row[d] - self->from[d]) * self->inverse[d];
        length = entry > length ? entry : length;
    }
    return length;
}

static inline void shorten(const pdeme_rays *rays, ray *self, uint32_t other)
{
    const double length = length_to(rays, self, other);
    self->end ^= (self->end ^ other) & (0U - (length < self->length));
    self->length = length < self->length ? length : self->length;
}

/* Only a point that covers the ray's tip can shorten it. */
static inline void aim(const pdeme_rays *rays, const ray *self, const pdeme_cover_page **bitsets)
{
    for (size_t d = 0; d < rays->points.dimensions; d++) {
        bitsets[d] =
            pdeme_points_up_to(&rays->index, d, self->from[d] + self->length * self->direction[d]);
    }
}

/* Returns a bit for each word that is not empty. */
static inline uint64_t filled_words(const pdeme_cover_page *page)
{
    uint64_t filled = 0;
    for (size_t w = 0; w < PDEME_COVER_WORDS; w++) {
        filled |= (uint64_t)(page->word[w] != 0) << w;
    }
    return filled;
}

static void cast(const pdeme_rays *rays, ray *self)
{
    const pdeme_cover_page *bitsets[PDEME_OBJECTIVE_LIMIT];
    aim(rays, self, bitsets);
    size_t tries = 0;
    for (size_t page = 0; page < rays->index.pages; page++) {
        const size_t first = page * PDEME_COVER_PAGE;
        if (pdeme_point(rays->points, first)[0] - self->from[0] >= self->length) {
            return;
        }
        pdeme_cover_page suspects = pdeme_common_page(&rays->index, bitsets, page);
        for (uint64_t filled = filled_words(&suspects); filled; filled = filled_words(&suspects)) {
            const size_t w = pdeme_lowest_bit(filled);
            shorten(rays, self, (uint32_t)(first + 64 * w + pdeme_lowest_bit(suspects.word[w])));
            suspects.word[w] &= suspects.word[w] - 1;
            if (++tries % TRIES_PER_AIM == 0) {
                aim(rays, self, bitsets);
                const pdeme_cover_page fewer = pdeme_common_page(&rays->index, bitsets, page);
                for (size_t i = 0; i < PDEME_COVER_WORDS; i++) {
                    suspects.word[i] &= fewer.word[i];
                }
            }
        }
    }
}

static double length_of(pdeme_rays *rays, uint32_t point, size_t number)
{
    const size_t row = number * rays->points.dimensions;
    uint32_t *ends = rays->ends[point];
    ray self = {pdeme_point(rays->points, point), rays->directions + row, rays->inverses + row,
                .end = at_reference};
    if (ends[number] < at_reference && pdeme_is_present(&rays->index, ends[number])) {
        return length_to(rays, &self, ends[number]);
    }
    self.length = length_to_reference(rays, &self);
    if (ends[number] == at_reference) {
        return self.length;
    }
    /* What ends a similar ray is a good guess, and a short ray has few suspects. */
    for (size_t i = 0; number > 0 && i < SIMILAR; i++) {
        const uint32_t guess = ends[rays->similar[number][i]];
        if (guess != at_reference) {
            shorten(rays, &self, guess);
        }
    }
    cast(rays, &self);
    ends[number] = self.end;
    return self.length;
}

double pdeme_rays_estimate(pdeme_rays *rays, uint32_t point)
{
    double lengths[RAYS];
    double cones[RAYS];
    pdeme_toggle_presence(&rays->index, point);
    for (size_t number = 0; number < RAYS; number++) {
        cones[number] = lengths[number] = length_of(rays, point, number);
    }
    pdeme_toggle_presence(&rays->index, point);
    for (size_t d = 1; d < rays->points.dimensions; d++) {
        for (size_t number = 0; number < RAYS; number++) {
            cones[number] *= lengths[number];
        }
    }
    double total = 0.0;
    for (size_t number = 0; number < RAYS; number++) {
        total += cones[number];
    }
    return total / RAYS;
}
